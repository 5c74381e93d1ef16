package sandbox

import (
	"math"
	"strings"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Operations are the functions that rewritten code calls in place of syntax.
const (
	opSet     = "set"     // t[k] = v
	opTable   = "table"   // {…}
	opRecord  = "record"  // a short {a = …, b = …}
	opSpread  = "spread"  // the last item of a long {…}
	opClosure = "closure" // function … end
	opConcat  = "concat"  // a .. b
	opLength  = "length"  // #t
	opModulo  = "modulo"  // a % b
	opBound   = "bound"   // for i = a, b
)

func operation(name string) *lua.LFunction {
	fn := Func(map[string]lua.LGFunction{
		opSet: setField, opTable: madeTable, opRecord: record, opSpread: spread, opClosure: madeClosure,
		opConcat: concatenate, opLength: length, opModulo: modulo, opBound: loopBound,
	}[name])
	fn.Env = readOnly // no Go function reads its Env, so it can serve as a mark
	return fn
}

func isOperation(fn *lua.LFunction) bool { return fn.Env == readOnly }

func setField(l *lua.LState) int {
	r := From(l)
	object, key, value := l.Get(1), l.Get(2), l.Get(3)
	for range lua.MaxTableGetLoop {
		t, isTable := object.(*lua.LTable)
		handler := metamethod(object, "__newindex")
		if handler != lua.LNil {
			r.extra(linkWork + keyWork(key))
		}
		switch {
		case isTable && (handler == lua.LNil || t.RawGet(key) != lua.LNil):
			r.Set(t, key, value)
			return 0
		case handler == lua.LNil:
			typeError(l, "index", object, 1)
		case handler.Type() == lua.LTFunction:
			call(l, handler, object, key, value)
			return 0
		}
		object = handler
	}
	r.Errorf("loop in settable")
	return 0
}

func madeTable(l *lua.LState) int {
	t := inside(l.Get(1).(*lua.LTable))
	r := From(l)
	r.Allocate(t.size())
	r.Charge(tableSteps + len(t.keys) + len(t.array)/slotsPerStep)
	t.trim()
	return 1
}

// record makes a table of its arguments: names, each different, and their values.
// gopher-lua's own constructor would copy each name and index them all.
func record(l *lua.LState) int {
	r, n := From(l), l.GetTop()/2
	made := l.CreateTable(0, n)
	t := inside(made)
	t.keys = make([]lua.LValue, 0, n)
	for i := range n {
		if name, value := l.Get(2*i+1), l.Get(2*i+2); value != lua.LNil {
			t.strdict[name.String()], t.keys = value, append(t.keys, name)
		}
	}
	r.Allocate(tableBytes + hashBytes + n*smallKeyBytes)
	r.Charge(tableSteps + n)
	return Push(l, made)
}

func spread(l *lua.LState) int {
	r := From(l)
	t, first := l.Get(1).(*lua.LTable), int(l.Get(2).(lua.LNumber))
	r.Charge(l.GetTop())
	for i := 3; i <= l.GetTop(); i++ {
		r.setIndex(t, first+i-3, l.Get(i))
	}
	return Push(l, t)
}

func madeClosure(l *lua.LState) int {
	From(l).Allocate(closureBytes + upvalueBytes*len(l.Get(1).(*lua.LFunction).Upvalues))
	return 1
}

// concatenate works from the right, as Lua does, and joins each stretch of
// strings and numbers at once.
func concatenate(l *lua.LState) int {
	r := From(l)
	last := l.GetTop()
	for last > 1 {
		first := last + 1
		for first > 1 && lua.LVCanConvToString(l.Get(first-1)) {
			first--
		}
		if first < last {
			l.Replace(first, r.join(l, first, last))
			last = first
			continue
		}
		left, right := l.Get(last-1), l.Get(last)
		handler := binaryMetamethod(left, right, "__concat")
		if handler == lua.LNil && lua.LVCanConvToString(left) {
			typeError(l, "concatenate", right, last)
		} else if handler == lua.LNil {
			typeError(l, "concatenate", left, last-1)
		}
		last--
		l.Replace(last, call(l, handler, left, right))
	}
	return Push(l, l.Get(1))
}

func (r *Run) join(l *lua.LState, first, last int) lua.LValue {
	parts := make([]string, 0, 8)
	size := 0
	for i := first; i <= last; i++ {
		if l.Get(i).Type() == lua.LTNumber {
			r.extra(numberWork)
		}
		s, _ := asString(l.Get(i))
		parts = append(parts, s)
		size += len(s)
	}
	if len(parts[0]) >= longString {
		return r.extend(parts[0], parts[1:], size)
	}
	r.allocateString(size)
	return lua.LString(strings.Join(parts, ""))
}

// longString is the length from which copying a string costs more than keeping room after it.
const longString = 256

// extend joins parts to a long string. If that is the last one that it made, it
// writes them into spare room after it, which no earlier string includes. So a
// loop of s = s .. x is charged for the string that it builds, not for each copy.
func (r *Run) extend(head string, parts []string, size int) lua.LValue {
	r.checkStringSize(size)
	growing := len(head) == len(r.tail) && unsafe.StringData(head) == unsafe.SliceData(r.tail)
	if !growing || size > cap(r.tail) {
		room := size
		if growing {
			room = 2 * size
		}
		r.Allocate(room)
		r.scan(len(head))
		r.tail = append(make([]byte, 0, room), head...)
	}
	r.Allocate(stringBytes)
	r.scan(size - len(head))
	for _, part := range parts {
		r.tail = append(r.tail, part...)
	}
	return lua.LString(unsafe.String(unsafe.SliceData(r.tail), size))
}

func length(l *lua.LState) int {
	switch v := l.Get(1).(type) {
	case *lua.LTable:
		return pushInt(l, Len(v))
	case lua.LString:
		return pushInt(l, len(v))
	default:
		handler := metamethod(v, "__len")
		if handler == lua.LNil {
			typeError(l, "get length of", v, 1)
		}
		return Push(l, call(l, handler, v))
	}
}

func loopBound(l *lua.LState) int {
	if s, ok := l.Get(1).(lua.LString); ok {
		if n, ok := From(l).asNumber(s); ok {
			return pushNumber(l, n)
		}
	}
	return 1
}

func modulo(l *lua.LState) int {
	if a, ok := l.Get(1).(lua.LNumber); ok {
		if b, ok := l.Get(2).(lua.LNumber); ok {
			return pushNumber(l, floorMod(float64(a), float64(b)))
		}
	}
	return arithmetic("__mod", floorMod)(l)
}

// floorMod is Lua 5.1's formula. The conversion stops a fused multiply-add,
// which would round differently on some processors.
func floorMod(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) }

// arithmetic returns an operator for operands that are not both numbers.
// Strings have these as metamethods, since gopher-lua would read "010" as 8.
func arithmetic(event string, apply func(a, b float64) float64) lua.LGFunction {
	return func(l *lua.LState) int {
		r := From(l)
		left, right := l.Get(1), l.Get(min(2, l.GetTop()))
		a, leftOK := r.asNumber(left)
		b, rightOK := r.asNumber(right)
		if leftOK && rightOK {
			return pushNumber(l, apply(a, b))
		}
		handler := binaryMetamethod(left, right, event)
		if handler == lua.LNil && leftOK {
			typeError(l, "perform arithmetic on", right, 2)
		} else if handler == lua.LNil {
			typeError(l, "perform arithmetic on", left, 1)
		}
		return Push(l, call(l, handler, left, right))
	}
}

// metatable returns the metatable of a table or userdata, protected or not.
func metatable(v lua.LValue) *lua.LTable {
	var meta lua.LValue
	switch v := v.(type) {
	case *lua.LTable:
		meta = v.Metatable
	case *lua.LUserData:
		meta = v.Metatable
	}
	t, _ := meta.(*lua.LTable)
	return t
}

func metamethod(v lua.LValue, event string) lua.LValue {
	if meta := metatable(v); meta != nil {
		return meta.RawGetString(event)
	}
	return lua.LNil
}

func binaryMetamethod(left, right lua.LValue, event string) lua.LValue {
	if handler := metamethod(left, event); handler != lua.LNil {
		return handler
	}
	return metamethod(right, event)
}

// call calls fn, unprotected, for its first result.
func call(l *lua.LState, fn lua.LValue, args ...lua.LValue) lua.LValue {
	From(l).Charge(1)
	l.Push(fn)
	for _, arg := range args {
		l.Push(arg)
	}
	l.Call(len(args), 1)
	result := l.Get(-1)
	l.Pop(1)
	return result
}
