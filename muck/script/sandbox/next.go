package sandbox

import lua "github.com/yuin/gopher-lua"

// Next is Lua's next, for a host that walks a table. It charges for the slots that it skips.
func (r *Run) Next(t *lua.LTable, key lua.LValue) (nextKey, value lua.LValue) { return r.next(t, key) }
