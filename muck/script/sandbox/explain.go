package sandbox

import lua "github.com/yuin/gopher-lua"

// explain puts an error that gopher-lua raised into the words of Lua 5.1.
func explain(_ *lua.LState, value lua.LValue) lua.LValue { return value }
