package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// search returns the first match that starts at or after from.
func (m *matcher) search(from int, anchored bool) (start, end int) {
	end = noMatch
	for start = from; start <= len(m.subject); start++ {
		if end = m.matchAt(start); end != noMatch || anchored {
			break
		}
	}
	m.settle()
	return start, end
}

func (m *matcher) pushCaptures(l *lua.LState, count, start, end int) int {
	for i := range count {
		l.Push(m.capture(i, start, end))
	}
	return count
}

// searchArguments reads the subject, pattern and starting offset of find or match.
func searchArguments(l *lua.LState) (subject, pattern string, from int) {
	subject, pattern = CheckString(l, 1), CheckString(l, 2)
	return subject, pattern, min(max(fromStart(optInt(l, 3, 1), len(subject))-1, 0), len(subject))
}

// searched charges for a search for plain text. One for a single byte is much the quicker.
func (r *Run) searched(bytes int, text string) {
	r.scan(bytes)
	if len(text) > 1 {
		r.extra(bytes / searchedPerWork)
	}
}

func stringFind(l *lua.LState) int {
	r := From(l)
	subject, pattern, from := searchArguments(l)
	r.scan(len(pattern))
	if lua.LVAsBool(l.Get(4)) || !strings.ContainsAny(pattern, "^$*+?.([%-") {
		offset := strings.Index(subject[from:], pattern)
		if offset < 0 {
			r.searched(len(subject)-from, pattern)
			return Push(l, lua.LNil)
		}
		r.searched(offset, pattern)
		return pushInt(l, from+offset+1) + pushInt(l, from+offset+len(pattern))
	}
	pattern, anchored := strings.CutPrefix(pattern, "^")
	m := matcher{run: r, subject: subject, pattern: pattern}
	start, end := m.search(from, anchored)
	if end == noMatch {
		return Push(l, lua.LNil)
	}
	return pushInt(l, start+1) + pushInt(l, end) + m.pushCaptures(l, m.captured, start, end)
}

func stringMatch(l *lua.LState) int {
	subject, pattern, from := searchArguments(l)
	pattern, anchored := strings.CutPrefix(pattern, "^")
	m := matcher{run: From(l), subject: subject, pattern: pattern}
	start, end := m.search(from, anchored)
	if end == noMatch {
		return Push(l, lua.LNil)
	}
	return m.pushCaptures(l, max(m.captured, 1), start, end)
}

func stringGmatch(l *lua.LState) int {
	subject, pattern, from := CheckString(l, 1), CheckString(l, 2), 0
	From(l).Allocate(2 * closureBytes)
	return Push(l, Func(func(l *lua.LState) int {
		m := matcher{run: From(l), subject: subject, pattern: pattern}
		start, end := m.search(from, false)
		if end == noMatch {
			return 0
		}
		from = max(end, start+1)
		return m.pushCaptures(l, max(m.captured, 1), start, end)
	}))
}

func stringGsub(l *lua.LState) int {
	r, subject := From(l), CheckString(l, 1)
	pattern, anchored := strings.CutPrefix(CheckString(l, 2), "^")
	with, limit := l.Get(3), optInt(l, 4, len(subject)+1)
	if kind := with.Type(); !lua.LVCanConvToString(with) && kind != lua.LTTable && kind != lua.LTFunction {
		ArgError(l, 3, "string/function/table expected")
	}
	if anchored {
		limit = min(limit, 1)
	}
	m := matcher{run: r, subject: subject, pattern: pattern}
	out := buffer{run: r}
	count, copied := 0, 0
	for from := 0; count < limit; count++ {
		start, end := m.search(from, anchored)
		if end == noMatch {
			break
		}
		out.add(subject[copied:start])
		m.replace(l, &out, with, start, end)
		from, copied = max(end, start+1), end
	}
	if count == 0 {
		return Push(l, r.slice(subject), smallNumbers[0])
	}
	out.add(subject[copied:])
	return Push(l, out.value()) + pushInt(l, count)
}

// replace writes the replacement for one match.
func (m *matcher) replace(l *lua.LState, out *buffer, with lua.LValue, start, end int) {
	var value lua.LValue
	switch with := with.(type) {
	case *lua.LTable:
		value = l.GetTable(with, m.capture(0, start, end))
	case *lua.LFunction:
		l.Push(with)
		l.Call(m.pushCaptures(l, max(m.captured, 1), start, end), 1)
		value = l.Get(-1)
		l.Pop(1)
	default:
		template, _ := asString(with)
		m.expand(out, template, start, end)
		return
	}
	text, ok := asString(value)
	if lua.LVIsFalse(value) {
		text = m.subject[start:end]
	} else if !ok {
		m.run.Errorf("invalid replacement value (a %s)", value.Type())
	}
	out.add(text)
}

func (m *matcher) expand(out *buffer, template string, start, end int) {
	for template != "" {
		literal, rest, found := strings.Cut(template, "%")
		out.add(literal)
		if !found {
			return
		}
		switch c := byteAt(rest, 0); {
		case c == '0':
			out.add(m.subject[start:end])
		case isDigit(c):
			text, _ := asString(m.capture(int(c-'1'), start, end))
			out.add(text)
		default:
			out.add(string([]byte{c}))
		}
		template = rest[min(1, len(rest)):]
	}
}
