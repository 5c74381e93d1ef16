package sandbox

import (
	"reflect"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Charging for what a table holds and an instruction does, and naming the variable in an
// error, need fields that gopher-lua keeps private. The structs below
// mirror its own; TestLayouts fails if a new version changes them.

// table mirrors lua.LTable.
type table struct {
	Metatable lua.LValue
	array     []lua.LValue // every whole key from 1 to maxArray
	dict      map[lua.LValue]lua.LValue
	strdict   map[string]lua.LValue
	keys      []lua.LValue       // the keys of both maps, oldest first, removed ones too
	k2i       map[lua.LValue]int // their places there; see index
}

// frame mirrors gopher-lua's callFrame.
type frame struct {
	Idx        int
	Fn         *lua.LFunction
	Parent     *frame
	Pc         int
	Base       int
	LocalBase  int
	ReturnBase int
	NArgs      int
	NRet       int
	TailCall   int
}

func inside(t *lua.LTable) *table { return (*table)(unsafe.Pointer(t)) }

// upvalue mirrors the start of lua.Upvalue.
type upvalue struct{ next *upvalue }

// Where an LState keeps the running function's frame, and its list of open upvalues.
var frameOffset, upvaluesOffset = stateField("currentFrame").Offset, stateField("uvcache").Offset

func stateField(name string) reflect.StructField {
	field, _ := reflect.TypeFor[lua.LState]().FieldByName(name)
	return field
}

// topFrame returns the running function's frame, or nil.
func topFrame(l *lua.LState) *frame { return *(**frame)(unsafe.Add(unsafe.Pointer(l), frameOffset)) }

func openUpvalues(l *lua.LState) (n int) {
	for u := *(**upvalue)(unsafe.Add(unsafe.Pointer(l), upvaluesOffset)); u != nil; u = u.next {
		n++
	}
	return n
}

// maxArray is the highest key kept in a table's array. gopher-lua fills every
// slot below such a key, so its default of 67 million lets one write take 1 GB.
const maxArray = 1<<16 - 1

func init() {
	lua.MaxArrayIndex = maxArray + 1
	lua.CompatVarArg = false // else each call of a vararg function builds an uncharged table
}
