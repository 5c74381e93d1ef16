package fuzzball

import (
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
	format            string
	records           int
	parameters        []parameter
	claimedParameters int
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
	if bits&hasParameters != 0 {
		h.claimedParameters = int(l.integer("the number of parameters", 0, math.MaxInt32))
		h.parameters = readParameters(l)
	}
	return h
}

// readParameters reads up to the first record. It does not go by the header's
// count, which people who edit the parameters by hand forget to change.
func readParameters(l *lines) (parameters []parameter) {
	for l.scanText() {
		name, value, ok := strings.Cut(string(l.last), "=")
		if !ok || l.unended {
			l.unread()
			break
		}
		name, isDefault := strings.CutPrefix(strings.TrimSpace(name), "%")
		parameters = append(parameters, parameter{strings.ToLower(name), strings.TrimSpace(value), isDefault})
	}
	return parameters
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
