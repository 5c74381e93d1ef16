package sandbox_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/script/sandbox"
)

func hostWith(strs map[string]string) *testHost {
	host := &testHost{globals: map[string]lua.LValue{}}
	for name, s := range strs {
		host.globals[name] = lua.LString(s)
	}
	return host
}

func TestJSON(t *testing.T) {
	for _, tt := range []struct{ name, source, want string }{
		{"keys are sorted", `return json.encode{b = {1, true}, a = "x", c = {}}`, `{"a":"x","b":[1,true],"c":[]}`},
		{"numbers are exact", `return json.encode{0.1 + 0.2, 2^53, -1e300}`, `[0.30000000000000004,9007199254740992,-1e+300]`},
		{"any bytes make valid JSON", `return json.encode("<é>\n\"\0\200")`, `"<é>\n\"\u0000\ufffd"`},
		{"null is a gap", `local t = json.decode("[1,null,3]") return t[2], json.encode(t), json.decode("null")`, "nil [1,null,3] nil"},
		{"keys keep their order", `return next(json.decode('{"z":1,"a":2}'))`, "z 1"},
		{"escapes", `return json.decode('"\\u00e9\\ud83d\\ude00\\\\"')`, `é😀\`},
		{"a BOM, CRLF and Latin-1", `return json.decode('\239\187\191[\r\n"caf\233"]\r\n')[1]`, "café"},
		{"what is decoded can be changed", `local t = json.decode("[]") t[1] = 2 return t[1]`, "2"},
		{"100 deep", `return #json.encode(json.decode(("["):rep(100) .. ("]"):rep(100)))`, "200"},
		{"101 deep", `json.decode(("["):rep(101) .. ("]"):rep(101))`, "error: test:1: bad JSON on line 1: nested more than 100 deep"},
		{"an error names the line", `json.decode('[1,\n2,]')`, "error: test:1: bad JSON on line 2: invalid character ']'"},
		{"nothing", `json.decode("")`, "error: test:1: bad JSON on line 1: unexpected end"},
		{"too large", `json.decode("1e999")`, "error: test:1: bad JSON on line 1: the number 1e999 is too large"},
		{"mixed keys", `json.encode{1, a = 2}`, "error: test:1: JSON cannot hold this table"},
		{"sparse", `json.encode{[5000] = 1}`, "error: test:1: JSON cannot hold this table"},
		{"NaN", `json.encode(0/0)`, "error: test:1: JSON cannot hold the number nan"},
		{"a function", `json.encode{type}`, "error: test:1: JSON cannot hold a function"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := eval(tt.source); got != tt.want && (!strings.HasPrefix(tt.want, "error") || !strings.HasPrefix(got, tt.want)) {
				t.Errorf("got %s, want %s", got, tt.want)
			}
		})
	}
}

func TestKeysKeepTheirOrder(t *testing.T) {
	const helpers = `local function fill(n) local t = {} for i = 1, n do t[("abcdefghijkl"):sub(i, i)] = i end return t end
		local function keys(t) local s = "" for k in pairs(t) do s = s .. tostring(k) end return s end `
	for _, tt := range []struct{ name, source, want string }{
		{"in a record", `local t = {z = 1, y = nil, a = 2} t.y, t.z = 3, 4 return keys(t)`, "zay"},
		{"of other types", `local t = {z = 1} t[true] = 1 t[-1] = 1 t[true] = 2 return keys(t)`, "ztrue-1"},
		{"added after a walk", `local t = fill(10) keys(t) t.z = 1 return keys(t)`, "abcdefghijz"},
		{"removed and put back", `local t = fill(3) t.a = nil t.z = 1 t.a = 1 return keys(t)`, "abcz"},
		{"removed in a walk", `local t, n = fill(12), 0 for k in pairs(t) do t[k], n = nil, n + 1 end return n, next(t)`, "12 nil"},
		{"of globals", `a = 1 b = 1 a = 2 b = nil b = 3 return next(_G, "a")`, "b 3"},
		{"a key that was never there", `next(fill(3), "z")`, "error: invalid key to 'next'"},
	} {
		if got := eval(helpers + tt.source); got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}

func TestReadOnlyData(t *testing.T) {
	var data lua.LValue
	err := sandbox.New().NewRun(&testHost{}, sandbox.NewMeter(playerLimits)).Do(func(l *lua.LState) {
		var err error
		if data, err = sandbox.From(l).ReadJSON(`{"list": [3, 1, 2], "name": "x"}`); err != nil {
			t.Error(err)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	freeze := sandbox.Func(func(l *lua.LState) int {
		l.Push(sandbox.From(l).Freeze(l.Get(1)))
		return 1
	})
	cases := map[string]string{
		`local n = 0 for _, v in ipairs(data.list) do n = n + v end return n, #data.list, next(data), getmetatable(data)`:  "6 3 list nil",
		`local own = setmetatable({}, {__index = data}) own.name = "y" return own.name, data.name, table.concat(own.list)`: "y x 312",
		`local t = {n = 1} local f = freeze{t, t, data} t.n = 2 return f[1].n, f[1] == f[2], f[3] == data`:                 "1 true true",
		`local t = {} t.t = t local f = freeze(t) return f.t == f`:                                                         "true",
		`freeze{type}`: "a function is not plain data",
		`local t = {} for i = 1, 5000 do t = {t} end freeze(t)`: "nested more than 100 deep",
	}
	for _, write := range []string{
		`data.name = "y"`, `data.new = 1`, `data.list[1] = nil`, `function data.f() end`, `data.a, data.b = 1, 2`,
		`rawset(data, "name", 1)`, `table.insert(data.list, 1)`, `table.insert(data.list, 1, 1)`, `table.remove(data.list, 1)`,
		`table.sort(data.list)`, `setmetatable(data, nil)`, `setmetatable({}, {__newindex = data}).name = 1`, `freeze{{}}[1][1] = 1`,
	} {
		cases[write] = "attempt to change read-only data"
	}
	var group sync.WaitGroup
	for source, want := range cases {
		group.Go(func() {
			host := &testHost{globals: map[string]lua.LValue{"data": data, "freeze": freeze}}
			if got := outcome(sandbox.New(), host, playerLimits, source); !strings.Contains(got, want) {
				t.Errorf("%s: got %q, want %q", source, got, want)
			}
		})
	}
	group.Wait()
}

// asLuaHoldsIt drops what Lua's tables cannot tell apart: nulls at the end or
// in an object, and the two kinds of emptiness.
func asLuaHoldsIt(value any) any {
	switch v := value.(type) {
	case []any:
		for len(v) > 0 && v[len(v)-1] == nil {
			v = v[:len(v)-1]
		}
		for i := range v {
			v[i] = asLuaHoldsIt(v[i])
		}
		return v
	case map[string]any:
		for key, item := range v {
			if v[key] = asLuaHoldsIt(item); item == nil {
				delete(v, key)
			}
		}
		if len(v) == 0 {
			return []any{}
		}
	}
	return value
}

func FuzzJSON(f *testing.F) {
	for _, seed := range []string{`{"a":[1,2.5e3,null,{"b":"\u00e9\n"}],"a\"":true}`, ` -0.1 `, `[[],{}]`, `{"a":1,"a":null}`, `[1,]`} {
		f.Add(seed)
	}
	vm := sandbox.New()
	f.Fuzz(func(t *testing.T, text string) {
		got := outcome(vm, hostWith(map[string]string{"text": text}), roomyLimits, `return json.encode((json.decode(text)))`)
		var want, again any
		switch {
		case strings.HasPrefix(got, "panic"):
			t.Error(got)
		case !utf8.ValidString(text) || strings.HasPrefix(text, "\ufeff") || strings.Contains(got, "100 deep") || strings.Contains(got, "cannot hold this"):
		case json.Unmarshal([]byte(text), &want) != nil:
			if !strings.Contains(got, "bad JSON") {
				t.Errorf("%q was read as %s", text, got)
			}
		case json.Unmarshal([]byte(got), &again) != nil || !reflect.DeepEqual(again, asLuaHoldsIt(want)):
			t.Errorf("%q came back as %s", text, got)
		}
	})
}

func FuzzPatternsAndFormats(f *testing.F) {
	f.Add("key = (a(b))", "^(%w+)%s*=%s*(%b())%f[%z]()", "%2%%")
	f.Add("abab", "([^]%-a-c]?)(a.-)%2$", "%-5.2s%#x%q")
	vm := sandbox.New()
	f.Fuzz(func(t *testing.T, s, p, r string) {
		fuzzOutcome(t, vm, hostWith(map[string]string{"s": s, "p": p, "r": r}),
			`pcall(s.find, s, p, -#r) pcall(s.gsub, s, p, r) pcall(s.format, r, #s, -0.5, s) tonumber(s) for _ in s:gmatch(p) do end`)
	})
}
