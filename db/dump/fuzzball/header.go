package fuzzball

import (
	"bytes"
	"math"
	"regexp"
	"strings"
)

// The bits of the header's third line.
const (
	hasParameters = 1
	isCompressed  = 2
)

type header struct {
	format     string
	records    int
	parameters []parameter
}

// parameter is one of Fuzzball's @tune settings.
type parameter struct {
	name, value string
	isDefault   bool
}

func readHeader(l *lines) header {
	h := header{format: readFormat(l)}
	h.records = int(l.integer("the number of records", 0, math.MaxInt32-1))
	bits := l.integer("the header's bit field", 0, math.MaxInt32)
	if bits&isCompressed != 0 {
		l.fail("the text in this %s dump is compressed; undo that with Fuzzball's fb-olddecompress, and import the result", h.format)
	}
	if bits&hasParameters == 0 {
		return h
	}
	count := l.integer("the number of parameters", 0, math.MaxInt32)
	for l.err == nil && int64(len(h.parameters)) < count {
		line := l.next("a parameter")
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		name, value, ok := strings.Cut(string(line), "=")
		if !ok { // not quoted, as it may be part of a secret
			l.fail("parameter %d of %d should read name=value", len(h.parameters)+1, count)
		}
		name, isDefault := strings.CutPrefix(strings.TrimSpace(name), "%")
		h.parameters = append(h.parameters, parameter{strings.ToLower(name), strings.TrimSpace(value), isDefault})
	}
	return h
}

func readFormat(l *lines) string {
	if !l.scanText() {
		l.fail("the file is empty")
		return ""
	}
	for _, format := range []string{"Foxen9", "Foxen8"} {
		if isMark(l.last, "***"+format+" TinyMUCK DUMP Format***") {
			return format
		}
	}
	l.fail("the file starts with %s: %s", quote(l.last), nameFormat(l.last))
	return ""
}

// nameFormat says what a file that we do not read is, and how to convert it.
func nameFormat(firstLine []byte) string {
	const resave = "load and save it once with Fuzzball 6, and import the result"
	for _, known := range []struct{ pattern, answer string }{
		{`^\*+Foxen\d* Deltas`, "that is a Fuzzball deltas file, which holds only changes; append it to its dump, " + resave},
		{`^\*+Foxen[2-7]? TinyMUCK`, "that is Foxen7 or older, from an early Fuzzball; " + resave},
		{`^\*+Foxen\d+ TinyMUCK`, "that is a Fuzzball format other than Foxen8 and Foxen9; save the world with Fuzzball 6 or 7, and import the result"},
		{`^\*+NeonMuck`, "that is a ProtoMUCK or NeonMuck dump, whose flags and times differ from Fuzzball's; convert it to Foxen8 or Foxen9 first"},
		{`^\*+((Lachesis|WhiteFire|Mage) )?TinyMUCK`, "that is a TinyMUCK format from before Fuzzball's own; " + resave},
		{`^#0$`, "that is a TinyMUCK dump from before there were headers; " + resave},
		{`^\+[VX]-?\d+$`, "that is a MUSH or MUX flatfile, which cannot be converted; only Fuzzball dumps are read"},
		{`^SQLite format 3`, "that is a SQLite file, not a dump; if it is a Muckle world, serve it with --db"},
		{`^(BZh\d|PK\x03\x04|\x{fd}7zXZ|\x1f\x{9d}|\(\x{b5}/\x{fd})`, "that is packed with something other than gzip; unpack it first"},
	} {
		if regexp.MustCompile("(?i)" + known.pattern).Match(firstLine) {
			return known.answer
		}
	}
	return "that is no format that Muckle reads; a Fuzzball dump starts with ***Foxen9 TinyMUCK DUMP Format***"
}
