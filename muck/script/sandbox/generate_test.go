package sandbox_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"muckle/muck/mucktest"
	"muckle/muck/script/sandbox"
)

var generated = flag.Int("generated", mucktest.Rounds(200, 1000), "how many programs, patterns and formats to compare with Lua 5.1")

// A generator writes random programs that end, and that log what they compute.
type generator struct {
	*rand.Rand
	names  []string // in scope
	fresh  int
	inLoop bool
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// expand fills a template: E is an expression, N a number, V a variable and L a list.
func (g *generator) expand(template string, depth int) string {
	var out strings.Builder
	for _, c := range template {
		switch c {
		case 'E':
			out.WriteString(g.expr(depth - 1))
		case 'N':
			out.WriteString(g.expand(g.pick("num(E)", "num(V)", "2", "7", "(num(E) or 1)"), depth-1))
		case 'V':
			out.WriteString(g.pick(g.names...))
		case 'L':
			out.WriteString(g.expand(g.pick("E", "E, E", "E, E, E"), depth))
		default:
			out.WriteRune(c)
		}
	}
	return out.String()
}

func (g *generator) expr(depth int) string {
	if depth <= 0 {
		return g.expand(g.pick("V", "V", "V", "V", "nil", "true", "false", "1", "2", `"s"`, "t.x", "t[1]", "...", "(...)", "none()"), 0)
	}
	return g.expand(g.pick("V", "E", "E and E", "E or E", "(E and E)", "(E or E)", "E and E or E", "not E", "not (E)",
		"(E == E)", "(E ~= E)", "(N < N)", "(N >= N)", "(N + N)", "(N - N * N)", "(N % 3)", "(- N)", "(str(E) .. str(E) .. N)",
		"id(L)", "(id(L))", "t:pass(L)", "(t:pass(L))", "select('#', L)", "({L})[2]", "({k = E, L}).k", "count{E, k = E}",
		"(function(...) return L end)(L)", "id(t)[key(E)]", "#str(E)"), depth)
}

// block writes statements in a scope that starts with the given names.
func (g *generator) block(depth int, names ...string) string {
	outer := len(g.names)
	g.names = append(g.names, names...)
	var out []string
	for range g.IntN(4) {
		out = append(out, g.statement(depth))
	}
	if g.inLoop && g.IntN(4) == 0 {
		out = append(out, "break")
	}
	g.names = g.names[:outer]
	return " " + strings.Join(out, ";\n") + " "
}

func (g *generator) nested(inLoop bool, depth int, names ...string) string {
	outer := g.inLoop
	g.inLoop = inLoop
	body := g.block(depth-1, names...)
	g.inLoop = outer
	return body
}

func (g *generator) statement(depth int) string {
	g.fresh++
	v, w := fmt.Sprint("v", g.fresh), fmt.Sprint("w", g.fresh)
	fill := func(template string) string { return g.expand(template, 1+g.IntN(3)) }
	switch g.IntN(6 + min(depth, 1)*9) {
	case 0:
		s := fill("local " + v + ", " + w + " = L")
		g.names = append(g.names, v, w)
		return s
	case 1:
		return fill("keep(function(...) V = E return V, V end)")
	case 2, 3:
		return fill(g.pick("V = E", "V = L", "V, V = L", "V, t.x, V = L", "t[key(E)] = E", "t[key(V)], V = L"))
	case 4, 5:
		return fill("log(L)")
	case 6:
		return fill("if E then") + g.block(depth-1) + "end"
	case 7:
		return fill("if E then") + g.block(depth-1) + fill("elseif E then") + g.block(depth-1) + "else" + g.block(depth-1) + "end"
	case 8:
		return "do" + g.block(depth-1) + "end"
	case 9:
		return fill("for "+v+" = 1, N % 3 do") + g.nested(true, depth, v) + "end"
	case 10:
		return "for " + v + ", " + w + " in " + g.pick("ipairs{4, 5}", "next, {4, 5}", "id(id)(next), {6}") + " do" + g.nested(true, depth, v, w) + "end"
	case 11:
		return fill(g.pick("while fuel() do", "while (E) and fuel() do")) + g.nested(true, depth) + "end"
	case 12:
		return "repeat" + g.nested(true, depth) + fill("until E or not fuel()")
	case 13:
		return "while true do do" + g.nested(true, depth) + "end if not fuel() then break end end"
	}
	return "log(pcall(function(" + v + ", " + w + ", ...)" + g.nested(false, depth, v, w) +
		g.pick("error(t)", "return "+v+", "+w, "return id("+w+", ...)") + fill(" end, L))")
}

const programFrame = `local out, kept, left, t = {}, {}, 12, {}
local function str(v) return type(v) == "table" and "table" or tostring(v):sub(1, 20) end
local function num(v) return type(v) == "number" and v %% 100 + 1 or #str(v) end
local function key(v) return v and 1 or "x" end
local function id(...) return ... end
local function none() end
local function fuel() left = left - 1 return left > 0 end
local function keep(f) kept[#kept + 1] = f end
local function count(items) local n = 0 for _ in pairs(items) do n = n + 1 end return n end
local function log(...) out[#out + 1] = select("#", ...) for i = 1, select("#", ...) do out[#out + 1] = str((select(i, ...))) end end
function t:pass(...) return ... end
local up = 9
local function main(a, b, ...)
%s
log(a, b, up, g, t.x, t[1])
end
main(false, 3, 4, nil)
for _, f in ipairs(kept) do log(f()) end
return (table.concat(out, " "):gsub("%%-0", "0"))`

func TestGeneratedProgramsMeanWhatTheyDoInLua51(t *testing.T) {
	programs, vm := make([]string, *generated), sandbox.New()
	for seed := range programs {
		g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), names: []string{"a", "b", "up", "g"}}
		programs[seed] = fmt.Sprintf(programFrame, g.statement(3)+";\n"+g.statement(2)+";")
		if got := outcome(vm, &testHost{}, roomyLimits, programs[seed]); strings.Contains(got, "test:") {
			t.Fatalf("program %d tests little, as it fails: %s\n%s", seed, got, programs[seed])
		}
	}
	compareWithReference(t, programs)
}

func TestGeneratedPatternsMatchAsInLua51(t *testing.T) {
	g := &generator{Rand: rand.New(rand.NewPCG(1, 0))}
	text := func(most int, pieces ...string) string {
		var s string
		for range g.IntN(most + 1) {
			s += g.pick(pieces...)
		}
		return s
	}
	snippets := make([]string, 4**generated)
	for i := range snippets {
		subject := text(8, "a", "a", "b", "B", " ", "(", ")", "1", "-", "]", "^", `\200`)
		pattern := text(6, "a", "b", ".", "%a", "%S", "%d", "%p", "%u", "[ab]", "[^a]", "[a-]", "[]a]", "[%w-z]", "[", "]", "%",
			"*", "+", "-", "?", "(", ")", "(.)", "(a*)", "()", "^", "$", "%1", "%2", "%b()", "%f[%w]", "%f[^a]", "%(")
		snippets[i] = fmt.Sprintf(`local s, p, i = "%s", "%s", %d `, subject, pattern, g.IntN(8)-3) + g.pick(
			`return s:find(p, i)`, `return s:match(p, i)`, `return s:gsub(p, "<%0%1>")`, `return s:gsub(p, {a = 1, b = false}, i)`,
			`return s:gsub(p, function(a, b) return b end)`,
			`local out = "" for a, b in s:gmatch(p) do out = out .. a .. "," .. tostring(b) .. ";" end return out`)
	}
	compareWithReference(t, snippets)
}

func TestGeneratedFormatsAreAsInLua51(t *testing.T) {
	g := &generator{Rand: rand.New(rand.NewPCG(2, 0))}
	snippets := make([]string, 2**generated)
	for i := range snippets {
		verb := g.pick("d", "i", "u", "o", "x", "X", "e", "E", "f", "g", "G", "s", "q")
		value := g.pick("0", "1", "42", "0.5", "2.5", "1e-5", "123456789.125", "1e15", "2^53", "100000", fmt.Sprint(g.Float64()*1000))
		if strings.Contains("dieEfgGsq", verb) && value != "0" {
			value = g.pick("", "-") + value
		}
		snippets[i] = fmt.Sprintf(`return ("%%%s%s%s%s%s"):format(%s), %[6]s`, g.pick("", "", "-", "+", " ", "#", "0"),
			g.pick("", "", "0", "-"), g.pick("", "1", "12"), g.pick("", "", ".", ".0", ".3", ".17"), verb, value)
	}
	compareWithReference(t, snippets)
}
