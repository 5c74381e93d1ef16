package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const (
	maxCaptures     = 32
	maxPatternDepth = 200 // repeats and captures in one pattern
	probesPerStep   = 4   // of one byte against one item of a pattern

	noMatch         = -1
	captureOpen     = -1
	capturePosition = -2
)

// A matcher matches Lua patterns by backtracking, and charges as it goes.
type matcher struct {
	run              *Run
	subject, pattern string
	captures         [maxCaptures]capture
	captured         int
	depth            int
	probes           int // not yet charged
}

type capture struct{ start, length int }

func (m *matcher) count(probes int) {
	m.probes += probes
	if m.probes >= 16*probesPerStep {
		m.settle()
	}
}

func (m *matcher) settle() {
	m.run.Charge(m.probes / probesPerStep)
	m.probes %= probesPerStep
}

// matchAt returns where a match that starts at s ends, or noMatch.
func (m *matcher) matchAt(s int) int {
	m.captured, m.depth = 0, 0
	return m.match(s, 0)
}

// match matches pattern[p:] against the start of subject[s:].
func (m *matcher) match(s, p int) int {
	m.depth++
	if m.depth > maxPatternDepth {
		m.run.Errorf("pattern too complex")
	}
	for done := false; !done && s != noMatch && p < len(m.pattern); {
		m.count(1)
		s, p, done = m.matchItem(s, p)
	}
	m.depth--
	return s
}

// matchItem matches the item at p. An item that may need to backtrack matches
// the rest of the pattern too, and reports that it is done.
func (m *matcher) matchItem(s, p int) (end, next int, done bool) {
	switch rest := m.pattern[p:]; {
	case rest[0] == '(':
		return m.openCapture(s, p+1), 0, true
	case rest[0] == ')':
		return m.closeCapture(s, p+1), 0, true
	case rest == "$":
		if s != len(m.subject) {
			s = noMatch
		}
		return s, 0, true
	case rest[0] != '%' || len(rest) == 1:
	case rest[1] == 'b':
		return m.matchBalanced(s, p+2), p + 4, false
	case rest[1] == 'f':
		end, next = m.matchFrontier(s, p+2)
		return end, next, false
	case isDigit(rest[1]):
		return m.matchAgain(s, rest[1]), p + 2, false
	}
	return m.matchClass(s, p)
}

func (m *matcher) matchClass(s, p int) (end, next int, done bool) {
	next = m.classEnd(p)
	class := m.pattern[p:next]
	switch byteAt(m.pattern, next) {
	case '?':
		if m.accepts(class, s) {
			if end = m.match(s+1, next+1); end != noMatch {
				return end, 0, true
			}
		}
		return s, next + 1, false
	case '*':
		return m.longest(class, s, 0, next+1), 0, true
	case '+':
		return m.longest(class, s, 1, next+1), 0, true
	case '-':
		return m.shortest(class, s, next+1), 0, true
	}
	if !m.accepts(class, s) {
		return noMatch, 0, true
	}
	return s + 1, next, false
}

func (m *matcher) longest(class string, s, least, p int) int {
	n := 0
	for m.accepts(class, s+n) {
		n++
	}
	for ; n >= least; n-- {
		if end := m.match(s+n, p); end != noMatch {
			return end
		}
	}
	return noMatch
}

func (m *matcher) shortest(class string, s, p int) int {
	for ; ; s++ {
		if end := m.match(s, p); end != noMatch || !m.accepts(class, s) {
			return end
		}
	}
}

func (m *matcher) openCapture(s, p int) int {
	if m.captured == maxCaptures {
		m.run.Errorf("too many captures")
	}
	m.captures[m.captured] = capture{s, captureOpen}
	if byteAt(m.pattern, p) == ')' {
		m.captures[m.captured].length = capturePosition
		p++
	}
	m.captured++
	end := m.match(s, p)
	if end == noMatch {
		m.captured--
	}
	return end
}

func (m *matcher) closeCapture(s, p int) int {
	for i := m.captured - 1; i >= 0; i-- {
		if c := &m.captures[i]; c.length == captureOpen {
			c.length = s - c.start
			end := m.match(s, p)
			if end == noMatch {
				c.length = captureOpen
			}
			return end
		}
	}
	m.run.Errorf("invalid pattern capture")
	return noMatch
}

// matchAgain matches a back reference.
func (m *matcher) matchAgain(s int, digit byte) int {
	i := int(digit) - '1'
	if i < 0 || i >= m.captured || m.captures[i].length == captureOpen {
		m.run.Errorf("invalid capture index")
	}
	c := m.captures[i]
	m.run.scan(max(c.length, 0))
	if c.length < 0 || !strings.HasPrefix(m.subject[s:], m.subject[c.start:c.start+c.length]) {
		return noMatch
	}
	return s + c.length
}

func (m *matcher) matchBalanced(s, p int) int {
	if p+2 > len(m.pattern) {
		m.run.Errorf("unbalanced pattern")
	}
	opener, closer := m.pattern[p], m.pattern[p+1]
	if s == len(m.subject) || m.subject[s] != opener {
		return noMatch
	}
	for open := 1; s+1 < len(m.subject); {
		m.count(1)
		s++
		switch m.subject[s] {
		case closer:
			open--
			if open == 0 {
				return s + 1
			}
		case opener:
			open++
		}
	}
	return noMatch
}

func (m *matcher) matchFrontier(s, p int) (end, next int) {
	if byteAt(m.pattern, p) != '[' {
		m.run.Errorf("missing '[' after '%%f' in pattern")
	}
	next = m.classEnd(p)
	set := m.pattern[p:next]
	if inSet(set, byteAt(m.subject, s-1)) || !inSet(set, byteAt(m.subject, s)) {
		return noMatch, next
	}
	return s, next
}

// classEnd returns where the single-character class at p ends.
func (m *matcher) classEnd(p int) int {
	switch m.pattern[p] {
	case '%':
		if p+1 == len(m.pattern) {
			m.run.Errorf("malformed pattern (ends with '%%')")
		}
		return p + 2
	case '[':
		first := p + 1
		if byteAt(m.pattern, first) == '^' {
			first++
		}
		for i := first; i < len(m.pattern); i++ {
			if c := m.pattern[i]; c == '%' {
				i++
			} else if c == ']' && i > first {
				m.count((i - p) / 4)
				return i + 1
			}
		}
		m.run.Errorf("malformed pattern (missing ']')")
	}
	return p + 1
}

// accepts reports whether the subject's byte at s is of the class.
func (m *matcher) accepts(class string, s int) bool {
	m.count(1 + len(class)/4)
	if s >= len(m.subject) {
		return false
	}
	switch c := m.subject[s]; class[0] {
	case '.':
		return true
	case '%':
		return inNamedClass(class[1], c)
	case '[':
		return inSet(class, c)
	default:
		return class[0] == c
	}
}

// inSet reports whether c is in a set, given with its brackets.
func inSet(set string, c byte) bool {
	set, negated := strings.CutPrefix(set[1:], "^")
	for i := 0; i < len(set)-1; i++ {
		var found bool
		switch {
		case set[i] == '%':
			i++
			found = inNamedClass(set[i], c)
		case set[i+1] == '-' && i+2 < len(set)-1:
			found = set[i] <= c && c <= set[i+2]
			i += 2
		default:
			found = set[i] == c
		}
		if found {
			return !negated
		}
	}
	return negated
}

func inNamedClass(name, c byte) bool {
	if !isLetter(name) {
		return name == c
	}
	var in bool
	switch name | 0x20 {
	case 'a':
		in = isLetter(c)
	case 'c':
		in = c < ' ' || c == 0x7f
	case 'd':
		in = isDigit(c)
	case 'l':
		in = isLower(c)
	case 'p':
		in = c > ' ' && c < 0x7f && !isLetter(c) && !isDigit(c)
	case 's':
		in = c == ' ' || (c >= '\t' && c <= '\r')
	case 'u':
		in = isUpper(c)
	case 'w':
		in = isLetter(c) || isDigit(c)
	case 'x':
		in = isDigit(c) || (isLetter(c) && c|0x20 <= 'f')
	case 'z':
		in = c == 0
	default:
		return name == c
	}
	return in == isLower(name)
}

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLower(c byte) bool  { return c >= 'a' && c <= 'z' }
func isUpper(c byte) bool  { return c >= 'A' && c <= 'Z' }
func isLetter(c byte) bool { return isLower(c) || isUpper(c) }

// byteAt returns s[i], or 0 beyond either end.
func byteAt(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i]
}

// capture returns capture i of the match from start to end. With no captures,
// the first is the whole match.
func (m *matcher) capture(i, start, end int) lua.LValue {
	if i >= m.captured {
		if i > 0 {
			m.run.Errorf("invalid capture index")
		}
		return m.run.slice(m.subject[start:end])
	}
	c := m.captures[i]
	switch c.length {
	case captureOpen:
		m.run.Errorf("unfinished capture")
	case capturePosition:
		return number(float64(c.start + 1))
	}
	return m.run.slice(m.subject[c.start : c.start+c.length])
}
