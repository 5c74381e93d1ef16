package muf

import (
	"math/bits"
	"strings"

	"muckle/muck/fuzzball"
)

func cutPrimitives() []primitive {
	return []primitive{
		{"strcut", 2, wordStrcut, "s n -- s1 s2", "Cuts a string after its first n characters."},
		{"midstr", 3, wordMidstr, "s start n -- s", "Gives up to n characters of a string from a place, counting from 1."},
		{"split", 2, wordSplit, "s mark -- before after", "Cuts a string around the first mark in it. With none, all of it is before."},
		{"rsplit", 2, wordRsplit, "s mark -- before after", "Cuts a string around the last mark in it. With none, all of it is before, unless the mark is the longer: then both are empty."},
		{"explode", 2, wordExplode, "s mark -- sn … s1 n", "Cuts a string around each mark, and leaves the parts with the first uppermost, and their count."},
		{"explode_array", 2, wordExplodeArray, "s mark -- list", "Cuts a string around each mark, and lists the parts."},
		{"tokensplit", 3, wordTokensplit, "s marks escape -- before after mark", "Cuts a string around the first of any of some characters that has no escape before it. The escapes up to there are taken out."},
	}
}

// pushPart pushes some of a string. It is copied each time that its length falls below a power of two,
// so that no series of cuts leaves a small string keeping a large one in memory.
func (m *machine) pushPart(part, whole string) { m.push(partOf(part, whole)) }

func partOf(part, whole string) value {
	if len(whole) > bytesPerWork && bits.Len(uint(len(part))) < bits.Len(uint(len(whole))) {
		part = strings.Clone(part)
	}
	return stringValue(part)
}

func (m *machine) pushParts(before, after, whole string) {
	m.pushPart(before, whole)
	m.pushPart(after, whole)
}

func wordStrcut(m *machine) {
	a, b := m.pop2()
	n := m.needLeast(m.asInt(b, "Non-integer argument (2)"), 0, "Argument must be a positive integer.")
	s := m.asText(a, notString1)
	at := fuzzball.Offset(s, n)
	m.pushParts(s[:at], s[at:], s)
}

func wordMidstr(m *machine) {
	a, b, c := m.pop3()
	s := m.asText(a, notFirstText)
	start := m.needLeast(m.asInt(b, "Non-integer argument. (2)"), 1, "Data must be a positive integer. (2)")
	n := m.needLeast(m.asInt(c, "Non-integer argument. (3)"), 0, "Data must be a positive integer. (3)")
	rest := s[fuzzball.Offset(s, start-1):]
	m.pushPart(rest[:fuzzball.Offset(rest, n)], s)
}

func (m *machine) popSplit(noMark string) (s, mark string) {
	a, b := m.pop2()
	if mark = m.asText(b, notSecondText); mark == "" {
		m.fail(noMark)
	}
	return m.asText(a, notFirstText), mark
}

func wordSplit(m *machine) {
	s, mark := m.popSplit("Null string split argument. (2)")
	before, after, _ := strings.Cut(s, mark)
	m.pushParts(before, after, s)
}

func wordRsplit(m *machine) {
	s, mark := m.popSplit("Null split argument. (2)")
	switch at := strings.LastIndex(s, mark); {
	case at >= 0:
		m.pushParts(s[:at], s[at+len(mark):], s)
	case fuzzball.Length(mark) > fuzzball.Length(s):
		m.pushParts("", "", s)
	default:
		m.pushParts(s, "", s)
	}
}

func (m *machine) popExplode() (s, mark string) {
	a, b := m.pop2()
	if mark, s = m.asText(b, notString2), m.asText(a, notString1); mark == "" {
		m.fail(emptyString2)
	}
	return s, mark
}

// wordExplode looks from the end, which shows where marks overlap.
func wordExplode(m *machine) {
	s, mark := m.popExplode()
	rest, count := s, 1
	for at := strings.LastIndex(rest, mark); at >= 0; at = strings.LastIndex(rest, mark) {
		m.charge(1)
		m.pushPart(rest[at+len(mark):], s)
		rest, count = rest[:at], count+1
	}
	m.pushPart(rest, s)
	m.pushInt(count)
}

func wordExplodeArray(m *machine) {
	s, mark := m.popExplode()
	m.push(listOf(m, strings.Split(s, mark), func(part string) value { return partOf(part, s) }))
}

func wordTokensplit(m *machine) {
	a, b, c := m.pop3()
	s, marks := m.asString(a, "Not a string argument. (1)"), m.asText(b, "Not a string argument. (2)")
	escape, _ := firstRune(m.asString(c, "Not a string argument. (3)"))
	if marks == "" {
		m.fail("Invalid null delimiter string. (2)")
	}
	m.charge(len(s) * (2 + len(marks)/bytesPerWork) / lettersPerWork)
	escapeIsMark := strings.ContainsRune(marks, escape)
	var before strings.Builder
	mark, rest := "", s
	for rest != "" && mark == "" {
		var r rune
		r, rest = firstRune(rest)
		switch next, after := firstRune(rest); {
		case r == escape && (!escapeIsMark || next == escape): // an escape that is a mark too escapes only itself
			before.WriteString(rest[:len(rest)-len(after)])
			rest = after
		case strings.ContainsRune(marks, r):
			mark = string(r)
		default:
			before.WriteRune(r)
		}
	}
	m.pushString(before.String())
	m.pushPart(rest, s)
	m.pushString(mark)
}
