package sandbox_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"muckle/muck/script/sandbox"
)

func numbered(format string, n int) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, format, i)
	}
	return out.String()
}

func TestSyntaxErrorsNameTheLine(t *testing.T) {
	for _, tt := range []struct{ source, want string }{
		{"x = 1\nx = = 2", "2: syntax error near '='"},
		{"function f()\n  if x then\n  end\n", "3: 'end' expected (to close 'function' at line 1) near <eof>"},
		{"if x then\n  print(1\nend", "3: ')' expected (to close '(' at line 2) near 'end'"},
		{"print({1)", "1: '}' expected near ')'"},
		{"x = 1\r\nx = 'open\r\ny = 2", "2: unterminated string near 'open'"},
		{"\nif x != 1 then end", "2: invalid token near '!'"},
		{"\n\nreturn 1e+", "3: malformed number near '1e+'"},
		{"\nbreak", "2: no loop to break"},
		{"\ngoto done", "2: Lua 5.1 has no goto or labels"},
	} {
		if got, want := eval(tt.source), "syntax: test:"+tt.want; got != want {
			t.Errorf("%q\n got %s\nwant %s", tt.source, got, want)
		}
	}
}

func TestSourcesAsPeopleSaveThem(t *testing.T) {
	const clean = "-- caf\xe9\nlocal s = [[a\nb]]\n\nerror(#s)"
	for name, source := range map[string]string{
		"clean": clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
		"BOM": "\xef\xbb\xbf" + clean, "shebang": "#!/usr/bin/lua " + clean,
	} {
		if got, want := eval(source), "error: test:5: 3"; got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestLimitsOfTheCompiler(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles megabytes of source")
	}
	for _, tt := range []struct {
		name        string
		source      func(n int) string
		under, over int
		want        string
	}{
		{"size", func(n int) string { return strings.Repeat(" ", n) }, sandbox.MaxSource, 50 << 20, "over 256 KB"},
		{"brackets", func(n int) string { return "return " + strings.Repeat("(", n) + "1" + strings.Repeat(")", n) }, 190, 100_000, "200 deep"},
		{"blocks", func(n int) string { return strings.Repeat("do ", n) + strings.Repeat("end ", n) }, 190, 30_000, "200 deep"},
		{"a sum", func(n int) string { return "local a = 1 return a" + strings.Repeat("+a", n) }, 190, 100_000, "200 deep"},
		{"signs", func(n int) string { return "return " + strings.Repeat("- ", n) + "1" }, 190, 100_000, "200 deep"},
		{"joins", func(n int) string { return "return ''" + strings.Repeat("..''", n) }, 190, 50_000, "200 deep"},
		{"branches", func(n int) string { return "if x then " + strings.Repeat("elseif x then ", n) + "end" }, 490, 15_000, "elseif"},
		{"statements", func(n int) string { return strings.Repeat("a=1;", n) }, 16_000, 60_000, "50000 statements"},
		{"functions", func(n int) string { return strings.Repeat("f=function()end ", n) }, 2000, 15_000, "2000 functions"},
		{"constants", func(n int) string { return "return {" + numbered("%d,", n) + "}" }, 5000, 40_000, "too many constants"},
		{"locals", func(n int) string { return numbered("local v%d ", n) }, 190, 15_000, "too many local"},
		{"records", func(n int) string {
			return "return " + strings.Repeat("{"+numbered("k%d=1,", 7)+"z=", n) + "1" + strings.Repeat("}", n)
		}, 70, 1000, "200 deep"},
		{"locals and a record", func(n int) string { return numbered("local v%d ", n) + "return {" + numbered("k%d=1,", 8) + "}" }, 190, 15_000, "too many local"},
		{"arguments", func(n int) string { return "type(1" + strings.Repeat(",1", n) + ")" }, 190, 40_000, "register overflow"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := eval(tt.source(tt.under)); strings.Contains(got, "test:") {
				t.Errorf("%d: %s", tt.under, got)
			}
			var got string
			source := tt.source(tt.over)
			made := allocatedBy(func() { got = eval(source) })
			if !strings.HasPrefix(got, "syntax: ") || !strings.Contains(got, tt.want) || made > 100<<20 {
				t.Errorf("%d: got %.80q after %d MB, want a refusal with %q", tt.over, got, made>>20, tt.want)
			}
		})
	}
}

func fuzzOutcome(t *testing.T, vm *sandbox.VM, host sandbox.Host, source string) {
	t.Helper()
	limits := sandbox.Limits{Steps: 20_000, Memory: 1 << 20, Time: time.Second}
	if got := outcome(vm, host, limits, source); strings.HasPrefix(got, "panic: internal") {
		t.Error(got)
	}
}

func FuzzSource(f *testing.F) {
	for _, snippet := range snippetsOf(f, "testdata/corpus.lua.txt") {
		f.Add(snippet)
	}
	vm := sandbox.New()
	f.Fuzz(func(t *testing.T, source string) { fuzzOutcome(t, vm, &testHost{}, source) })
}
