package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"
	"golang.org/x/text/encoding/charmap"
)

func jsonLibrary() *Library {
	return NewLibrary(map[string]lua.LGFunction{
		"encode": func(l *lua.LState) int { return Push(l, lua.LString(From(l).EncodeJSON(checkAny(l, 1)))) },
		"decode": func(l *lua.LState) int {
			value, err := From(l).decodeJSON(CheckString(l, 1), false)
			if err != nil {
				From(l).Errorf("%v", err)
			}
			return Push(l, value)
		},
	})
}

// ReadJSON decodes text as read-only data that runs may share, and charges
// for it. Null is nil, and an object's keys keep their order. The error, for
// text that is not JSON, names the line.
func (r *Run) ReadJSON(text string) (lua.LValue, error) { return r.decodeJSON(text, true) }

func (r *Run) decodeJSON(text string, shared bool) (lua.LValue, error) {
	r.Charge(len(text) / 16)
	text = strings.TrimPrefix(text, byteOrderMark)
	if !utf8.ValidString(text) {
		r.Allocate(3 * len(text))
		text, _ = charmap.Windows1252.NewDecoder().String(text) // it maps every byte
	}
	d := decoder{run: r, text: text, shared: shared}
	if data := []byte(text); !json.Valid(data) {
		err := json.Unmarshal(data, new(json.RawMessage))
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			d.at = max(int(syntax.Offset)-1, 0)
		}
		return nil, d.errorf("%w", err)
	}
	return d.value(0)
}

// A decoder builds Lua values from text that is known to be valid JSON.
// encoding/json's own values would lose the order of keys, and be made before
// they could be charged.
type decoder struct {
	run    *Run
	text   string
	at     int
	shared bool // whether its tables are read-only
}

func (d *decoder) errorf(format string, args ...any) error {
	line := 1 + strings.Count(d.text[:d.at], "\n")
	return fmt.Errorf("bad JSON on line %d: %w", line, fmt.Errorf(format, args...))
}

// peek skips space and punctuation, and returns the next byte.
func (d *decoder) peek() byte {
	for {
		if c := d.text[d.at]; c > ' ' && c != ',' && c != ':' {
			return c
		}
		d.at++
	}
}

// word takes a number, true, false or null.
func (d *decoder) word() string {
	start := d.at
	for ; d.at < len(d.text); d.at++ {
		if c := d.text[d.at]; c <= ' ' || c == ',' || c == ']' || c == '}' {
			break
		}
	}
	return d.text[start:d.at]
}

func (d *decoder) value(depth int) (lua.LValue, error) {
	d.run.Charge(1)
	switch d.peek() {
	case '{', '[':
		return d.table(depth)
	case '"':
		return d.string()
	}
	word := d.word()
	switch word {
	case "null":
		return lua.LNil, nil
	case "true", "false":
		return lua.LBool(word == "true"), nil
	}
	d.run.extra(readingWork(word))
	n, _ := strconv.ParseFloat(word, 64)
	if math.IsInf(n, 0) {
		return nil, d.errorf("the number %s is too large", abridge(word))
	}
	return number(n), nil
}

func (d *decoder) table(depth int) (lua.LValue, error) {
	if depth == maxDataDepth {
		return nil, d.errorf("nested more than %d deep", maxDataDepth)
	}
	t, isObject := d.run.NewTable(0), d.text[d.at] == '{'
	d.at++
	for i := 1; d.peek() != '}' && d.peek() != ']'; i++ {
		var key lua.LValue
		var err error
		if isObject {
			if key, err = d.string(); err != nil {
				return nil, err
			}
		}
		switch value, err := d.value(depth + 1); {
		case err != nil:
			return nil, err
		case isObject:
			d.run.Set(t, key, value)
		default:
			d.run.setIndex(t, i, value)
		}
	}
	d.at++
	if d.shared {
		d.run.seal(t)
	}
	return t, nil
}

func (d *decoder) string() (lua.LValue, error) {
	start, escaped := d.at, false
	for d.at++; d.text[d.at] != '"'; d.at++ {
		if d.text[d.at] == '\\' {
			d.at++
			escaped = true
		}
	}
	d.at++
	if !escaped {
		return d.run.slice(d.text[start+1 : d.at-1]), nil
	}
	d.run.Charge(8)
	var s string
	if err := json.Unmarshal([]byte(d.text[start:d.at]), &s); err != nil {
		return nil, d.errorf("%w", err)
	}
	return d.run.NewString(s), nil
}
