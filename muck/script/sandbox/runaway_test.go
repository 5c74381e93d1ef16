package sandbox_test

import (
	"iter"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"muckle/muck/script/sandbox"
)

// allows reports whether an outcome is one that a runaway's comment permits.
func allows(comment, got string) bool {
	if want := regexp.MustCompile(`returns "?([\d ]*\d)`).FindStringSubmatch(comment); want != nil {
		return got == want[1]
	}
	ending, detail, _ := strings.Cut(got, ": ")
	switch ending {
	case "stopped":
		return regexp.MustCompile(`stopped \([a-z ]*` + strings.TrimSuffix(detail, " limit")).MatchString(comment)
	case "error":
		cause := regexp.MustCompile(`^-- error \((stack overflow|invalid format|pattern too complex|contains itself|bad JSON)\)`)
		if want := cause.FindStringSubmatch(comment); want != nil {
			return strings.Contains(detail, want[1])
		}
		return strings.HasPrefix(comment, "-- error")
	}
	return got == "" && strings.Contains(comment, "finishes")
}

// runaways yields each snippet after its comment.
func runaways(t *testing.T) iter.Seq2[string, string] {
	t.Helper()
	data, err := os.ReadFile("testdata/runaway.lua.txt")
	if err != nil {
		t.Fatal(err)
	}
	return func(yield func(comment, source string) bool) {
		for pair := range slices.Chunk(strings.Split(strings.TrimSpace(string(data)), "\n"), 2) {
			if !yield(strings.TrimSpace(pair[0]), strings.TrimSpace(pair[1])) {
				return
			}
		}
	}
}

func TestRunawaysEndAsTheirCommentsSay(t *testing.T) {
	vm := sandbox.New()
	for comment, source := range runaways(t) {
		limits := playerLimits
		if strings.Contains(comment, "(time") {
			limits.Time = 100 * time.Millisecond
		}
		var got string
		made := allocatedBy(func() { got = outcome(vm, &testHost{}, limits, source) })
		if !allows(comment, got) {
			t.Errorf("%s\n%s\nended with %q", comment, source, got)
		}
		if made > 6*limits.Memory {
			t.Errorf("%s\nallocated %d MB", source, made>>20)
		}
		const next = `return ("a"):upper(), type(string), type(pairs), type(tostring), leaked, pcall(math.abs, -1)`
		if got, want := outcome(vm, &testHost{}, limits, next), "A table function function nil true 1"; got != want {
			t.Errorf("after %s\nthe next run gave %q, want %q", source, got, want)
		}
	}
}

func allocatedBy(work func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestMemoryChargesAreRealistic(t *testing.T) {
	for _, item := range []string{
		`{}`, `{i, i, i}`, `{hp = i}`, `{a = i, b = i, c = i, d = i, e = i, f = i}`, `fill({}, 3)`, `fill({}, 9)`, `fill({}, 40)`,
		`{[-i] = i, name = i}`, `"name " .. i`, `("x"):rep(300)`, `function() return i end`, `json.decode('{"a":[1,2,3],"b":"c"}')`,
	} {
		program, err := sandbox.Compile("test", `local keys = {} for i = 1, 40 do keys[i] = "k" .. i end
			local function fill(t, n) for i = 1, n do t[keys[i]] = i end return t end
			local all = {} for i = 1, 4000 do all[i] = `+item+` end return all`)
		if err != nil {
			t.Fatal(err)
		}
		run := sandbox.New().NewRun(&testHost{}, sandbox.NewMeter(roomyLimits))
		before := liveHeap()
		kept, err := run.Call(run.Load(program))
		if err != nil {
			t.Fatal(err)
		}
		live, charged := liveHeap()-before, run.Meter().Used().Memory
		if ratio := float64(charged) / float64(live); ratio < 0.5 || ratio > 1.6 {
			t.Errorf("%s: charged %d bytes each for %d", item, charged/4000, live/4000)
		}
		runtime.KeepAlive(kept)
	}
}

func TestEndedRunsAreNotKeptAlive(t *testing.T) {
	vm := sandbox.New()
	before := liveHeap()
	for depth := 40; depth > 0; depth-- {
		outcome(vm, &testHost{}, playerLimits, `local big = {} for i = 1, 4 do big[i] = ("x"):rep(1e6) end
			local function f(n) if n > 0 then f(n - 1) end return big end f(`+sandbox.FormatNumber(float64(depth))+`)`)
	}
	if kept := liveHeap() - before; kept > 20<<20 {
		t.Errorf("40 runs of 4 MB left %d MB alive", kept>>20)
	}
	runtime.KeepAlive(vm)
}
