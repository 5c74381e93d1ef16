package luatest

import (
	"context"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/script"
	"muckle/muck/script/sandbox"
	"muckle/muck/world"
)

// property returns get, set or keys, which the wizard calls on the object.
func (t *test) property(method string) lua.LGFunction {
	return func(l *lua.LState) int {
		t.toObject(l.Get(1))
		return t.inside(l, world.God, 1, func(inner *lua.LState, args []lua.LValue) (lua.LValue, []lua.LValue) {
			return inner.GetField(args[0], method), args
		})
	}
}

// store returns a stand-in whose methods the script calls on its own store.
func (t *test) store(id world.ID) lua.LValue {
	methods := map[string]lua.LGFunction{}
	for _, method := range []string{"get", "set", "add", "keys"} {
		methods[method] = func(l *lua.LState) int {
			return t.inside(l, id, 2, func(inner *lua.LState, args []lua.LValue) (lua.LValue, []lua.LValue) {
				store := inner.GetField(sandbox.From(inner).Globals(), "store")
				return inner.GetField(store, method), slices.Insert(args, 0, store)
			})
		}
	}
	return functions(methods)
}

func (t *test) runAs(l *lua.LState) int {
	program, err := sandbox.Detach(checkFunction(l, 2))
	if err != nil {
		t.fail("%v, which is not there when it runs in the world; pass it as an argument", err)
	}
	return t.inside(l, t.toObject(l.Get(1)), 3, func(inner *lua.LState, args []lua.LValue) (lua.LValue, []lua.LValue) {
		return sandbox.From(inner).Load(program), args
	})
}

// inside calls a function in the world, as a script or a player. It copies the
// arguments from first on in, and the results out.
func (t *test) inside(l *lua.LState, subject world.ID, first int, choose func(*lua.LState, []lua.LValue) (lua.LValue, []lua.LValue)) int {
	args, results := sandbox.Arguments(l, first), []lua.LValue{}
	s := t.world()
	var failed error
	err := s.engine.Do(context.Background(), func(turn *act.Turn) error {
		failed = s.as(turn, subject, func(run *sandbox.Run, inner *lua.LState) {
			fn, args := choose(inner, copyValues(inner, args, asObject, func(id world.ID) lua.LValue { return script.Handle(run, id) }))
			inner.Push(fn)
			inner.Call(sandbox.Push(inner, args...), lua.MultRet)
			results = copyValues(inner, sandbox.Arguments(inner, 1), script.ObjectOf, t.object)
		})
		if failed != nil {
			return world.Refusal(failed.Error()) // so that the turn is undone, and nothing is logged
		}
		return nil
	})
	t.settle()
	if failed != nil {
		t.run.Raise(asLuaError(failed, t.run))
	}
	t.must(err)
	return sandbox.Push(l, results...)
}

// asLuaError makes a failure inside the world one that the test can catch.
func asLuaError(err error, run *sandbox.Run) error {
	message, traceback := explain(err)
	return &sandbox.Error{Value: lua.LString(message), Traceback: strings.TrimSpace(traceback + "\n" + run.Traceback())}
}

// copyValues copies data between the test and the world, each of which has its
// own handles. It charges neither, and raises its errors in l.
func copyValues(l *lua.LState, values []lua.LValue, from func(lua.LValue) (world.ID, bool), to func(world.ID) lua.LValue) []lua.LValue {
	const deepest = 200
	copies := map[*lua.LTable]*lua.LTable{}
	var copyValue func(value lua.LValue, depth int) lua.LValue
	copyValue = func(value lua.LValue, depth int) lua.LValue {
		if id, ok := from(value); ok {
			return to(id)
		}
		table, isTable := value.(*lua.LTable)
		switch {
		case value.Type() == lua.LTFunction || value.Type() == lua.LTUserData:
			sandbox.From(l).Errorf("a %s cannot pass between a test and the world; only plain data and objects can", value.Type())
		case depth > deepest:
			sandbox.From(l).Errorf("the data is nested more than %d deep", deepest)
		case !isTable:
			return value
		case copies[table] == nil:
			copies[table] = l.CreateTable(table.Len(), 1)
			for key, item := range sandbox.Entries(table) {
				copies[table].RawSet(copyValue(key, depth+1), copyValue(item, depth+1))
			}
		}
		return copies[table]
	}
	copied := make([]lua.LValue, len(values))
	for i, value := range values {
		copied[i] = copyValue(value, 0)
	}
	return copied
}
