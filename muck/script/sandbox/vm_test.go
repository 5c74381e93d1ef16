package sandbox_test

import (
	"errors"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/script/sandbox"
)

func mustCompile(t testing.TB, source string) *sandbox.Program {
	t.Helper()
	program, err := sandbox.Compile("test", source)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestWhereWeDifferFromLua51OnPurpose(t *testing.T) {
	for _, tt := range []struct{ name, source, want string }{
		{"nothing reaches outside", `return io, os, debug, load, loadstring, dofile, coroutine, getfenv, string.dump`, strings.Repeat("nil ", 8) + "nil"},
		{"a removed global stays removed", `local t = type type, pairs = nil return type, pairs`, "nil nil"},
		{"addresses replay", `local a, b = {}, {} return tostring(a), tostring(b), tostring(a)`, "table: 0x00000001 table: 0x00000002 table: 0x00000001"},
		{"pairs keeps the order of insertion", `local t, s = {z = 1, 7, a = 1, m = 1}, "" for k in pairs(t) do s = s .. k end return s`, "1zam"},
		{"sort is stable", `local t = {"b1", "a1", "b2", "a2", "a3"} table.sort(t, function(x, y) return x:byte() < y:byte() end) return table.concat(t)`, "a1a2a3b1b2"},
		{"words are not numbers", `return tonumber("inf"), tonumber("nan"), tonumber("-infinity")`, "nil nil nil"},
		{"a seed gives the run its own dice", `math.randomseed(7) local a = math.random(1e9) math.randomseed(7) return a == math.random(1e9)`, "true"},
		{"appending to a string is not charged for each copy", `local s = "" for i = 1, 50000 do s = s .. "word " end return #s`, "250000"},
		{"shared metatables are hidden", `return getmetatable(""), getmetatable(_G), getmetatable(math)`, "false false false"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := eval(tt.source); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestNoRunAltersWhatAnotherSees(t *testing.T) {
	vm := sandbox.New()
	for _, attack := range []string{
		`math.floor = nil math.pi = 3`, `rawset(string, "upper", print)`, `for k in pairs(string) do string[k] = nil end`,
		`function string.extra() end`, `setmetatable(math, {})`, `setmetatable(_G, nil)`, `table.insert(math, 1)`,
		`local f = math.floor f.x = 1`, `("").upper = nil`, `_G.json.encode = nil`,
	} {
		outcome(vm, &testHost{}, playerLimits, attack)
		got := outcome(vm, &testHost{}, playerLimits, `return math.floor(math.pi * 10), string.upper("a"), ("b"):upper(), ("").extra, math[1], json.encode(1)`)
		if want := "31 A B nil nil 1"; got != want {
			t.Errorf("after %s: got %q, want %q", attack, got, want)
		}
	}
}

func TestFailedPcallRollsTheHostBack(t *testing.T) {
	host := &testHost{}
	outcome(sandbox.New(), host, playerLimits, `print(1)
		pcall(function() print(2) pcall(function() print(3) error() end) print(4) end)
		xpcall(function() pcall(print, 5) error() end, function() print(6) end)`)
	if got, want := strings.Join(host.lines, ""), "1246"; got != want {
		t.Errorf("kept %s, want %s", got, want)
	}
}

func TestHostFailures(t *testing.T) {
	host := &testHost{globals: map[string]lua.LValue{
		"crash": sandbox.Func(func(*lua.LState) int { panic("oops") }),
		"decline": sandbox.Func(func(l *lua.LState) int {
			sandbox.From(l).Raise(&sandbox.Error{Value: lua.LString("no"), Cause: errRefused})
			return 0
		}),
	}}
	vm := sandbox.New()
	for _, tt := range []struct{ name, source, want string }{
		{"a host's error passes every pcall", `return pcall(xpcall, refuse, print)`, "error: refused"},
		{"so does a panic", `return pcall(crash)`, "panic: internal error: oops"},
		{"a Lua error with a cause is caught", `return pcall(decline)`, "false no"},
	} {
		if got := outcome(vm, host, playerLimits, tt.source); !strings.HasPrefix(got, tt.want) {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
	run := vm.NewRun(host, sandbox.NewMeter(playerLimits))
	if _, err := run.Call(run.Load(mustCompile(t, "decline()"))); !errors.Is(err, errRefused) {
		t.Errorf("an uncaught error lost its cause: %v", err)
	}
}

func TestNestedRuns(t *testing.T) {
	vm, host := sandbox.New(), &testHost{}
	nest := func(meter func(*sandbox.Run) *sandbox.Meter) lua.LValue {
		return sandbox.Func(func(l *lua.LState) int {
			inner := vm.NewRun(host, meter(sandbox.From(l)))
			results, err := inner.Call(inner.Load(mustCompile(t, sandbox.CheckString(l, 1))))
			if err != nil {
				results = []lua.LValue{lua.LString(err.Error())}
			}
			l.Push(results[0])
			return 1
		})
	}
	host.globals = map[string]lua.LValue{
		"sharing": nest((*sandbox.Run).Meter),
		"apart":   nest(func(*sandbox.Run) *sandbox.Meter { return sandbox.NewMeter(playerLimits) }),
	}
	for _, tt := range []struct{ name, source, want string }{
		{"globals are separate", `x = 1 return sharing("local seen = x x = 2 return seen"), x`, "nil 1"},
		{"a shared meter stops the caller too", `sharing("while true do end") return "went on"`, "stopped: step limit"},
		{"another meter does not", `return apart("while true do end"), "went on"`, "step limit went on"},
		{"an inner error leaves upvalues shared", `local n = 0 local function inc() n = 1 end sharing("error()") inc() return n`, "1"},
	} {
		if got := outcome(vm, host, playerLimits, tt.source); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestStepsReplayAndTheLimitIsExact(t *testing.T) {
	const source = `local t = {} for i = 1, 200 do t["k" .. i] = ("x"):rep(i):gsub("x", "y") end return #json.encode(t)`
	run := sandbox.New().NewRun(&testHost{}, sandbox.NewMeter(playerLimits))
	if _, err := run.Call(run.Load(mustCompile(t, source))); err != nil {
		t.Fatal(err)
	}
	exact := run.Meter().Used()
	exact.Time = playerLimits.Time
	for want, limits := range map[string]sandbox.Limits{
		"21993":               {Steps: exact.Steps, Memory: playerLimits.Memory, Time: exact.Time},
		"stopped: step limit": {Steps: exact.Steps - 1, Memory: playerLimits.Memory, Time: exact.Time},
		"stopped: time limit": {Steps: exact.Steps, Memory: playerLimits.Memory, Time: -1},
	} {
		if got := outcome(sandbox.New(), &testHost{}, limits, source); got != want {
			t.Errorf("under %+v: got %q, want %q", limits, got, want)
		}
	}
	if got := eval(`return #("x"):rep(2^20)`); got != "1048576" {
		t.Errorf("the longest string: %s", got)
	}
}

func TestTraceback(t *testing.T) {
	run := sandbox.New().NewRun(&testHost{}, sandbox.NewMeter(playerLimits))
	_, err := run.Call(run.Load(mustCompile(t, "local function inner(t)\n t.x = 1\nend\nfunction outer()\n inner()\nend\nouter()")))
	failure, _ := errors.AsType[*sandbox.Error](err)
	want := "test:2: in function 'inner'\ntest:5: in function 'outer'\ntest:7: in main chunk"
	if failure == nil || failure.Traceback != want {
		t.Errorf("got %#v, want the traceback\n%s", err, want)
	}
}

func BenchmarkRun(b *testing.B) {
	for _, bm := range []struct{ name, source string }{
		{"trivial", `function on(e) return 1 end return on()`},
		{"libraries", `return string.format("%d", math.floor(1.5))`},
		{"arithmetic", `local n = 0 for i = 1, 10000 do n = (n * 48271 + i) % 2147483647 end`},
		{"fields", `local t = {hp = 1} for i = 1, 10000 do t.hp = t.hp + 1 end`},
		{"lists", `local t = {} for i = 1, 10000 do t[#t + 1] = i end for _ in ipairs(t) do end`},
		{"records", `for i = 1, 10000 do local r = {id = i, name = "n" .. i} end`},
		{"pcall", `for i = 1, 10000 do pcall(type, i) end`},
		{"patterns", `local s = ("some words, "):rep(1000) for w in s:gmatch("%a+") do end s:gsub("%s+", "_")`},
	} {
		b.Run(bm.name, func(b *testing.B) {
			vm, host, program := sandbox.New(), &testHost{}, mustCompile(b, bm.source)
			var steps int64
			for b.Loop() {
				run := vm.NewRun(host, sandbox.NewMeter(playerLimits))
				if _, err := run.Call(run.Load(program)); err != nil {
					b.Fatal(err)
				}
				steps = run.Meter().Used().Steps
			}
			b.ReportMetric(float64(steps), "steps/op")
		})
	}
}
