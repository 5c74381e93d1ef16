package sandbox

import lua "github.com/yuin/gopher-lua"

// maxDataDepth bounds the nesting of JSON and of read-only data.
const maxDataDepth = 100

// readOnly is the metatable that marks a table as read-only. It is empty, so
// reads cost no more than any other table's; every write passes checkWritable.
var readOnly = &lua.LTable{Metatable: lua.LNil}

// isReadOnly reports whether t is data that no script can change, so that runs
// may share it.
func isReadOnly(t *lua.LTable) bool { return t.Metatable == lua.LValue(readOnly) }

// seal makes t read-only. Walking it must not change it either, so it is indexed now.
func (r *Run) seal(t *lua.LTable) {
	r.index(inside(t))
	t.Metatable = readOnly
}

// Freeze returns a read-only copy of plain data: nil, booleans, numbers,
// strings and tables of these, without their metatables. Parts that are
// read-only already are shared, not copied. Anything else raises an error.
func (r *Run) Freeze(value lua.LValue) lua.LValue {
	return r.freeze(value, map[*lua.LTable]*lua.LTable{}, 0)
}

func (r *Run) freeze(value lua.LValue, copies map[*lua.LTable]*lua.LTable, depth int) lua.LValue {
	switch v := value.(type) {
	case *lua.LNilType, lua.LBool, lua.LNumber, lua.LString:
	case *lua.LTable:
		if isReadOnly(v) {
			return v
		}
		if frozen, seen := copies[v]; seen {
			return frozen
		}
		if depth == maxDataDepth {
			r.Errorf("the data is nested more than %d deep", maxDataDepth)
		}
		frozen := r.NewTable(v.Len())
		copies[v] = frozen
		for key, item := r.Next(v, lua.LNil); key != lua.LNil; key, item = r.Next(v, key) {
			r.Charge(1)
			r.Set(frozen, r.freeze(key, copies, depth+1), r.freeze(item, copies, depth+1))
		}
		r.seal(frozen)
		return frozen
	default:
		r.Errorf("a %s is not plain data", value.Type())
	}
	return value
}
