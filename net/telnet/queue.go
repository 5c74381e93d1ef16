package telnet

import (
	"bytes"

	"muckle/muck/text"
)

const (
	// compressionStart is the last thing sent before the zlib stream.
	compressionStart = "\xff\xfa\x56\xff\xf0"
	// compressionEnd marks where the stream finishes. It is never sent itself.
	compressionEnd = "\xff\xfa\x56\x00\xff\xf0"

	lossNotice = "[Some output was dropped here, because your client was not reading it.]\r\n"
)

// queue is the output that waits for one client, as telnet bytes before any
// compression. It is a series of units: lines and whole commands. Nothing
// records where they end, because only a slow reader makes us need to know.
type queue struct {
	pending    []byte
	lost       bool // lines were dropped from the front, and the reader has not been told
	compressed bool // compression has been used, so pending cannot go out as it is
}

func (q *queue) command(codes ...byte) { q.pending = append(append(q.pending, iac), codes...) }

func (q *queue) subnegotiation(option byte, parts ...[]byte) {
	q.command(sb, option)
	start := len(q.pending)
	for _, part := range parts {
		q.pending = append(q.pending, part...)
	}
	q.doubleIACs(start)
	q.command(se)
}

func (q *queue) message(profile text.Profile, m *text.Message) {
	start := len(q.pending)
	q.pending = profile.Render(q.pending, m)
	if profile.Charset == text.Latin1 { // no other charset has the byte 255
		q.doubleIACs(start)
	}
}

func (q *queue) prompt(profile text.Profile, prompt string) {
	q.message(profile, text.New(text.Plain(prompt)))
	q.pending = bytes.TrimSuffix(q.pending, []byte("\r\n"))
}

func (q *queue) doubleIACs(start int) {
	if data := q.pending[start:]; bytes.IndexByte(data, iac) >= 0 {
		q.pending = append(q.pending[:start], bytes.ReplaceAll(data, []byte{iac}, []byte{iac, iac})...)
	}
}

func (q *queue) startCompression() {
	q.pending, q.compressed = append(q.pending, compressionStart...), true
}

func (q *queue) endCompression() { q.pending = append(q.pending, compressionEnd...) }

// take removes whole units from the front until it has size bytes or more.
// The queue will not touch them again. A compression mark always comes alone.
func (q *queue) take(size int) []byte {
	if q.lost {
		q.lost = false
		return []byte(lossNotice)
	}
	end := 0
	for end < min(size, len(q.pending)) {
		length := unitLength(q.pending[end:])
		if unit := string(q.pending[end : end+length]); unit == compressionStart || unit == compressionEnd {
			if end == 0 {
				end = length
			}
			break
		}
		end += length
	}
	taken := q.pending[:end:end]
	q.pending = q.pending[end:]
	return taken
}

// dropOldest drops lines and GMCP messages until at most size bytes wait, or
// only negotiation does. It returns how many it dropped.
func (q *queue) dropOldest(size int) (dropped int) {
	var kept []byte
	rest := q.pending
	for len(rest) > 0 && len(kept)+len(rest) > size {
		unit := rest[:unitLength(rest)]
		if isCommand(unit) && !bytes.HasPrefix(unit, []byte{iac, sb, optionGMCP}) {
			kept = append(kept, unit...)
		} else {
			dropped++
		}
		rest = rest[len(unit):]
	}
	q.pending = append(kept, rest...)
	q.lost = q.lost || dropped > 0
	return dropped
}

func isCommand(b []byte) bool { return b[0] == iac && b[1] != iac }

// unitLength measures the line, prompt or command that b starts with.
func unitLength(b []byte) int {
	switch {
	case !isCommand(b):
		if end := bytes.IndexByte(b, '\n'); end >= 0 {
			b = b[:end+1]
		}
		return dataLength(b)
	case b[1] == sb:
		return 3 + dataLength(b[3:]) + 2
	case isVerb(b[1]):
		return 3
	}
	return 2
}

// dataLength is how much of b comes before a command.
func dataLength(b []byte) int {
	for n := 0; ; n += 2 {
		next := bytes.IndexByte(b[n:], iac)
		if next < 0 {
			return len(b)
		}
		n += next
		if isCommand(b[n:]) {
			return n
		}
	}
}
