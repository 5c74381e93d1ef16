package sandbox

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// explain puts an error that gopher-lua raised into the words of Lua 5.1,
// which name the variable at fault.
func (r *Run) explain(l *lua.LState, value lua.LValue) lua.LValue {
	raw, _ := value.(lua.LString)
	where := r.Where()
	message, ok := strings.CutPrefix(string(raw), where)
	if !ok {
		if message, ok = strings.CutPrefix(string(raw), " "); !ok { // its thread has no Lua call
			return value
		}
	}
	return lua.LString(where + reword(l, strings.TrimPrefix(message, " ")))
}

func reword(l *lua.LState, message string) string {
	f := topFrame(l)
	if rest, ok := strings.CutPrefix(message, "attempt to index a non-table object("); ok {
		kind, _, _ := strings.Cut(rest, ")")
		return blame("index", kind, f.operand(1))
	}
	if rest, ok := strings.CutPrefix(message, "cannot perform "); ok {
		_, kinds, _ := strings.Cut(rest, " between ")
		left, right, _ := strings.Cut(kinds, " and ")
		if left == "number" {
			return blame("perform arithmetic on", right, f.operand(2))
		}
		return blame("perform arithmetic on", left, f.operand(1))
	}
	if kinds, ok := strings.CutPrefix(message, "attempt to compare "); ok {
		if left, right, _ := strings.Cut(kinds, " with "); left == right {
			return "attempt to compare two " + left + " values"
		}
	}
	switch message {
	case "attempt to call a non-function object":
		return f.blameCall(l)
	case "__unm undefined":
		return blame("perform arithmetic on", l.Get(f.instruction().b()+1).Type().String(), f.operand(1))
	case "registry overflow":
		return "stack overflow"
	case "too many recursions in gettable":
		return "loop in gettable"
	case "for statement init must be a number":
		return "'for' initial value must be a number"
	case "for statement limit must be a number":
		return "'for' limit must be a number"
	case "for statement step must be a number":
		return "'for' step must be a number"
	}
	return message
}

func (f *frame) blameCall(l *lua.LState) string {
	if f.Fn.IsG {
		return "attempt to call a value that is not a function"
	}
	operand := 1
	if f.site().method {
		operand = 2
	}
	return blame("call", l.Get(f.instruction().a()+1).Type().String(), f.operand(operand))
}

// typeError blames an operand, counted from 1, of the operation or string
// metamethod that is running.
func typeError(l *lua.LState, verb string, value lua.LValue, operand int) {
	From(l).Errorf("%s", blame(verb, value.Type().String(), topFrame(l).Parent.operand(operand)))
}

func blame(verb, kind, variable string) string {
	if variable == "" {
		return fmt.Sprintf("attempt to %s a %s value", verb, kind)
	}
	return fmt.Sprintf("attempt to %s %s (a %s value)", verb, variable, kind)
}

// operand names an operand of the frame's current instruction, or returns "".
func (f *frame) operand(n int) string {
	if s := f.site(); n <= int(s.operands) {
		return sitesOf(f.Fn.Proto).table.name(int(s.first) + n - 1)
	}
	return ""
}

func (f *frame) site() site {
	if f == nil || f.Fn.IsG {
		return site{}
	}
	return sitesOf(f.Fn.Proto).at(f.Pc - 1)
}

type instruction uint32

func (f *frame) instruction() instruction { return instruction(f.Fn.Proto.Code[f.Pc-1]) }

func (i instruction) opcode() int { return int(i >> 26) }
func (i instruction) a() int      { return int(i >> 18 & 0xff) }
func (i instruction) b() int      { return int(i & 0x1ff) }

func (i instruction) c() int { return int(i >> 9 & 0x1ff) }

func (i instruction) bx() int { return int(i & 0x3ffff) }
