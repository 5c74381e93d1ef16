package sandbox_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"muckle/muck/script/sandbox"
)

// slowSteps are endless loops of the dearest single steps that are known. The
// meter must hear of what each really costs, or only the clock would stop them.
func slowSteps() map[string]string {
	const long = `local a, b = ("x"):rep(1e6), ("x"):rep(1e6) `
	const big = `local t = {} for i = 1, 20 do t["k" .. i] = i end `
	names := make([]string, 180)
	for i := range names {
		names[i] = "v" + sandbox.FormatNumber(float64(i))
	}
	locals := strings.Join(names, ",")
	deep := `local function f(n) local ` + locals + ` local function hold() return ` + locals + ` end if n > 0 then f(n - 1) return end `
	return map[string]string{
		"ordering long strings":        long + `while a <= b do end`,
		"comparing long strings":       long + `while a == b do end`,
		"rawequal of long strings":     long + `while rawequal(a, b) do end`,
		"reading a long key":           long + big + `while true do local _ = t[a] end`,
		"rawget of a long key":         long + big + `while true do rawget(t, a) end`,
		"writing a long key":           long + big + `while true do t[a] = 1 end`,
		"next after a long key":        long + big + `t[a] = 1 while true do next(t, b) end`,
		"next over removed long keys":  long + big + `for i = 1, 99 do t[a:sub(i)] = 1 end for i = 1, 99 do t[a:sub(i)] = nil end while true do next(t, "k20") end`,
		"a long key in a constructor":  long + `while true do local _ = { [a] = 1 } end`,
		"a long name":                  big + `while true do local _ = t.` + strings.Repeat("x", 200_000) + ` end`,
		"a long global":                `while true do local _ = ` + strings.Repeat("x", 200_000) + ` end`,
		"a chain of __index":           `local t = {} for _ = 1, 98 do t = setmetatable({}, { __index = t }) end while true do local _ = t.a or t.a or t.a end`,
		"a chain of __newindex":        `local t = {} for _ = 1, 98 do t = setmetatable({}, { __newindex = t }) end while true do t.a = 1 end`,
		"a long key along a chain":     long + big + `for _ = 1, 98 do local u = {} for k in pairs(t) do u[k] = 1 end t = setmetatable(u, { __index = t }) end while true do local _ = t[a] end`,
		"passing many arguments on":    `local function f(...) return f(...) end f(unpack({}, 1, 7000))`,
		"returning many results":       `local function f(n) if n == 0 then return unpack({}, 1, 7000) end return 1, f(n - 1) end while true do f(900) end`,
		"calls with many locals":       `local function f(go) if go then local ` + locals + ` end end while true do f() end`,
		"clearing many locals":         `while true do local ` + locals + ` end`,
		"moving many locals":           `local a = 1 local function f() end while true do f(` + strings.Repeat("a,", 180) + `a) end`,
		"returns under many upvalues":  deep + `local function g() end while true do g() end end f(80)`,
		"closures under many upvalues": deep + `while true do local function g() return ` + locals + ` end end end f(80)`,
		"reading a tiny number":        `local s = "4.9e-324" while true do local _ = s + 0 end`,
		"reading a long number":        `local s = "2.2250738585072011" .. ("0"):rep(800) .. "1e-308" while true do tonumber(s) end`,
		"reading a halfway number":     `local s = "8.98846567431158e307" while true do tonumber("9007199254740993") end`,
		"a tiny number in JSON":        `while true do json.decode("4.9e-324") end`,
		"writing fractions":            `local x = 1 / 3 while true do local _ = x .. x .. x .. x end`,
		"formatting a huge number":     `while true do ("%.99f"):format(1e308) end`,
		"formatting a tiny number":     `while true do ("%.99e"):format(4.9e-324) end`,
		"powers":                       `local x, y = 0.9999999, 123456789012.5 while true do local _ = x ^ y ^ 1 end`,
		"errors deep in a stack":       `local function f(n) if n > 0 then f(n - 1) return end while true do pcall(error, "x", 900) end end f(900)`,
		"errors among many calls":      `local function f(go) if go then ` + strings.Repeat("f() ", 8000) + ` end local _ = ("x"):rep() end while true do pcall(f) end`,
		"runtime errors in long code":  `local function f(go) if go then ` + strings.Repeat("f() ", 8000) + ` end local _ = go.x end while true do pcall(f) end`,
		"stack overflows":              `local function f() f() end while true do pcall(f) end`,
		"trimming a list":              `local t = {} while true do t[65535] = 1 t[65535] = nil end`,
		"a plain search":               `local a, b = ("x"):rep(1e6), ("x"):rep(100) .. "y" while true do a:find(b, 1, true) end`,
		"a long class in a pattern":    `local a, p = ("x"):rep(1000), "[" .. ("a"):rep(50000) .. "]" while true do a:find(p) end`,
		"a table in gsub":              long + big + `while true do a:gsub("^.*", t) end`,
		"an empty loop":                `while true do end`,
		"making tables":                `while true do local _ = { a = 1, b = {} } end`,
	}
}

var errEnough = errors.New("enough")

// runFor runs a source until it has reported some work, and gives the steps that it took.
func runFor(tb testing.TB, vm *sandbox.VM, source string, work int) (steps int64) {
	program, err := sandbox.Compile("test", source)
	if err != nil {
		tb.Fatal(err)
	}
	meter := sandbox.NewMeter(sandbox.Limits{Steps: 1e9, Memory: 1 << 30, Time: 20 * time.Second})
	run := vm.NewRun(&testHost{}, meter)
	meter.ReportTo(func(done int) {
		work -= done
		if work < 0 {
			run.Raise(errEnough)
		}
	})
	if b, timed := tb.(*testing.B); timed {
		b.StartTimer()
		defer b.StopTimer()
	}
	if _, err = run.Call(run.Load(program)); !errors.Is(err, errEnough) {
		tb.Fatalf("it ended with %v", err)
	}
	return meter.Used().Steps
}

func TestSlowStepsAreReportedAsMoreWork(t *testing.T) {
	vm, sources := sandbox.New(), slowSteps()
	for _, name := range []string{
		"ordering long strings", "comparing long strings", "rawequal of long strings", "reading a long key", "writing a long key", "a long global",
		"a long key along a chain", "passing many arguments on", "returns under many upvalues", "reading a tiny number", "formatting a huge number",
	} {
		if steps := runFor(t, vm, sources[name], 2e6); steps > 2e5 {
			t.Errorf("%s: %d steps pass for 2,000,000 units of work", name, steps)
		}
	}
	if steps := runFor(t, vm, sources["an empty loop"], 1e5); steps < 1e5 {
		t.Errorf("%d plain steps were reported as 100,000 units", steps)
	}
}

// BenchmarkSlowSteps gives the time of one unit of work, which should be 50 ns or not much more.
func BenchmarkSlowSteps(b *testing.B) {
	const work = 1_000_000
	vm := sandbox.New()
	for name, source := range slowSteps() {
		b.Run(name, func(b *testing.B) {
			b.StopTimer()
			for range b.N {
				runFor(b, vm, source, work)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/work, "ns/unit")
		})
	}
}
