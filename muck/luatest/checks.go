package luatest

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/script/sandbox"
)

// The methods of Test that check. Argument 1 is the Test itself.

func (t *test) equal(l *lua.LState) int {
	if place, got, want, differ := difference(l.Get(2), l.Get(3), map[[2]lua.LValue]bool{}); differ {
		if place != "" {
			place = "at " + strings.TrimSpace(place) + ": "
		}
		t.fail("%s%sgot %s, want %s", note(l, 4), place, show(got), show(want))
	}
	return 0
}

func (t *test) near(l *lua.LState) int {
	got, want, margin := sandbox.CheckNumber(l, 2), sandbox.CheckNumber(l, 3), sandbox.CheckNumber(l, 4)
	if gap := math.Abs(got - want); gap > margin || math.IsNaN(gap) {
		t.fail("%sgot %v, want %v give or take %v", note(l, 5), got, want, margin)
	}
	return 0
}

func (t *test) ok(l *lua.LState) int {
	if lua.LVIsFalse(l.Get(2)) {
		t.fail("%sgot %s", note(l, 3), show(l.Get(2)))
	}
	return sandbox.Push(l, l.Get(2))
}

func note(l *lua.LState, n int) string {
	if l.Get(n) == lua.LNil {
		return ""
	}
	return sandbox.ToString(l, l.Get(n)) + ": "
}

func (t *test) contains(l *lua.LState) int {
	text := sandbox.CheckString(l, 2)
	rest := text
	for _, part := range checkStrings(l, 3) {
		_, after, found := strings.Cut(rest, part)
		if !found && strings.Contains(text, part) {
			t.fail("%q comes too early in %s", part, showText(text))
		} else if !found {
			t.fail("%q is not in %s", part, showText(text))
		}
		rest = after
	}
	return 0
}

func (t *test) lacks(l *lua.LState) int {
	text := sandbox.CheckString(l, 2)
	for _, part := range checkStrings(l, 3) {
		if strings.Contains(text, part) {
			t.fail("%q should not be in %s", part, showText(text))
		}
	}
	return 0
}

// checkStrings returns the arguments from first on. There must be one.
func checkStrings(l *lua.LState, first int) []string {
	parts := []string{sandbox.CheckString(l, first)}
	for i := first + 1; i <= l.GetTop(); i++ {
		parts = append(parts, sandbox.CheckString(l, i))
	}
	return parts
}

func (t *test) matches(l *lua.LState) int {
	text, pattern := lua.LString(sandbox.CheckString(l, 2)), lua.LString(sandbox.CheckString(l, 3))
	captures := t.call(l.GetField(text, "match"), text, pattern)
	if captures[0] == lua.LNil {
		t.fail("the pattern %q does not match %s", string(pattern), showText(string(text)))
	}
	return sandbox.Push(l, captures...)
}

func (t *test) fails(l *lua.LState) int {
	_, err := t.run.Call(checkFunction(l, 2))
	if err == nil {
		t.fail("the function should have failed")
	}
	if _, ok := errors.AsType[*sandbox.Error](err); !ok {
		t.run.Raise(err)
	}
	if l.Get(3) != lua.LNil && !strings.Contains(err.Error(), sandbox.CheckString(l, 3)) {
		t.fail("%q is not in the error %q", l.Get(3).String(), err.Error())
	}
	return sandbox.Push(l, lua.LString(err.Error()))
}

func (t *test) skip(l *lua.LState) int {
	t.run.Raise(skip{reason: sandbox.CheckString(l, 2)})
	return 0
}

// call calls a function of the test's, and passes any failure on.
func (t *test) call(fn lua.LValue, args ...lua.LValue) []lua.LValue {
	results, err := t.run.Call(fn, args...)
	if err != nil {
		t.run.Raise(err)
	}
	return results
}

// difference finds the first place at which two values differ.
func difference(got, want lua.LValue, compared map[[2]lua.LValue]bool) (place string, a, b lua.LValue, differ bool) {
	gotTable, _ := got.(*lua.LTable)
	wantTable, _ := want.(*lua.LTable)
	if gotTable == nil || wantTable == nil {
		place, a, b = firstOtherLine(got, want)
		return place, a, b, got != want
	}
	if pair := [2]lua.LValue{got, want}; !compared[pair] {
		compared[pair] = true
		for _, t := range []*lua.LTable{wantTable, gotTable} {
			for key := range sandbox.Entries(t) {
				if place, a, b, differ := difference(gotTable.RawGet(key), wantTable.RawGet(key), compared); differ {
					return showKey(key, ".") + place, a, b, true
				}
			}
		}
	}
	return "", nil, nil, false
}

// firstOtherLine narrows two texts of several lines to the first that differs.
func firstOtherLine(got, want lua.LValue) (place string, a, b lua.LValue) {
	gotLines, wantLines := strings.Split(lua.LVAsString(got), "\n"), strings.Split(lua.LVAsString(want), "\n")
	if len(gotLines) == 1 || len(wantLines) == 1 {
		return "", got, want
	}
	i := 0
	for i < min(len(gotLines), len(wantLines)) && gotLines[i] == wantLines[i] {
		i++
	}
	line := func(lines []string) lua.LValue {
		if i == len(lines) {
			return lua.LNil
		}
		return lua.LString(lines[i])
	}
	return fmt.Sprintf(" line %d", i+1), line(gotLines), line(wantLines)
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func showKey(key lua.LValue, dot string) string {
	if name, ok := key.(lua.LString); ok && identifier.MatchString(string(name)) {
		return dot + string(name)
	}
	return "[" + showTo(key, 0) + "]"
}

// show writes a value as Lua would, cutting large tables short.
func show(v lua.LValue) string { return showTo(v, 3) }

func showTo(value lua.LValue, depth int) string {
	switch v := value.(type) {
	case lua.LString:
		return strconv.Quote(string(v))
	case lua.LNumber:
		if short := sandbox.FormatNumber(float64(v)); short == strconv.FormatFloat(float64(v), 'f', -1, 64) {
			return short
		}
		return fmt.Sprint(float64(v)) // every digit, or two that differ would look the same
	case *lua.LTable:
		return showTable(v, depth)
	case *lua.LUserData:
		return fmt.Sprint(v.Value)
	case *lua.LFunction:
		return "a function"
	}
	return value.String()
}

func showTable(t *lua.LTable, depth int) string {
	const most = 20
	var items []string
	for key, value := range sandbox.Entries(t) {
		if depth == 0 || len(items) == most {
			items = append(items, "...")
			break
		}
		item := showTo(value, depth-1)
		if key != lua.LNumber(len(items)+1) {
			item = showKey(key, "") + " = " + item
		}
		items = append(items, item)
	}
	return "{" + strings.Join(items, ", ") + "}"
}

func showText(text string) string {
	const most = 60
	lines := strings.Split(text, "\n")
	if len(lines) == 1 {
		return strconv.Quote(text)
	}
	if cut := len(lines) - most; cut > 0 {
		lines = append(append(lines[:most/2:most/2], fmt.Sprintf("(%d more lines)", cut)), lines[most/2+cut:]...)
	}
	return "this text:\n" + indent(strings.Join(lines, "\n"))
}
