package sandbox_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestLimitsWhileRunning(t *testing.T) {
	for _, tt := range []struct {
		name, source string
		under, over  int
		want         string
	}{
		{"calls", `local function f(k) if k > 0 then f(k - 1) end end f(n)`, 990, 1e6, "stack overflow"},
		{"locals of nested calls", `local function f(k) local ` + strings.Repeat("_, ", 99) + `_ if k > 0 then f(k - 1) end end f(n)`, 300, 900, "overflow"},
		{"protected calls", `local function f(k) if k > 0 then assert(pcall(f, k - 1)) end end f(n)`, 30, 1000, "stack overflow"},
		{"results", `unpack({}, 1, n)`, 8000, 1e9, "too many results"},
		{"bytes as results", `("x"):rep(n):byte(1, -1)`, 8000, 1e6, "too long"},
		{"captures", `("x"):rep(n):find(("(x)"):rep(n))`, 32, 1000, "too many captures"},
		{"repeats in a pattern", `("x"):rep(n):find(("x?"):rep(n))`, 190, 10_000, "too complex"},
		{"a chain of __index", `local t = {} for _ = 1, n do t = setmetatable({}, {__index = t}) end local _ = t.x`, 99, 1000, "error: "},
		{"one string", `("x"):rep(n)`, 1 << 20, 1 << 30, "memory limit"},
		{"memory", `for _ = 1, n do local _ = ("x"):rep(2^20) end`, 15, 1000, "memory limit"},
		{"JSON read", `json.decode(("["):rep(n) .. ("]"):rep(n))`, 100, 5000, "100 deep"},
		{"JSON written", `local t = {} for _ = 2, n do t = {t} end json.encode(t)`, 100, 10_000, "100 deep"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			with := func(n int) string { return eval(fmt.Sprintf("local n = %d; %s return 'done'", n, tt.source)) }
			if got := with(tt.under); got != "done" {
				t.Errorf("%d: got %.200q, want it done", tt.under, got)
			}
			if got := with(tt.over); !strings.Contains(got, tt.want) {
				t.Errorf("%d: got %.200q, want %q", tt.over, got, tt.want)
			}
		})
	}
}

func TestUpvalueLimit(t *testing.T) {
	source := func(n int) (s string) { // each level declares a hundred or fewer, and the innermost function reads them all
		for i := range n {
			s += fmt.Sprintf("local v%d ", i)
			if i%100 == 99 || i == n-1 {
				s += "return function() "
			}
		}
		for i := range n {
			s += fmt.Sprintf("type(v%d) ", i)
		}
		return s + strings.Repeat("end ", (n+99)/100)
	}
	for n, want := range map[int]string{255: "function", 900: "more than 255 upvalues", 1500: "too many local"} {
		if got := eval(source(n)); !strings.Contains(got, want) || n == 255 && strings.Contains(got, "test:") {
			t.Errorf("%d: got %.200q, want %q", n, got, want)
		}
	}
}
