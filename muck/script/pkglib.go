package script

import (
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/program"
	"muckle/muck/script/sandbox"
	"muckle/muck/text"
	"muckle/muck/world"
)

// reloadPause is the least time between the reloads that a package asks for.
const reloadPause = time.Minute

func (in *invocation) openPackage() lua.LValue {
	if in.folder == nil {
		return nil
	}
	library := in.api.libraries["pkg"].Open()
	in.run.Set(library, lua.LString("name"), lua.LString(in.folder.Name))
	in.run.Set(library, lua.LString("version"), lua.LNumber(in.folder.Version))
	return library
}

func (in *invocation) checkFileName(l *lua.LState, n int) string {
	return path.Clean(in.scanned(sandbox.CheckString(l, n)))
}

func (in *invocation) pkgRead(l *lua.LState) int {
	if content, ok := in.folder.files[in.checkFileName(l, 1)]; ok {
		return sandbox.Push(l, lua.LString(content))
	}
	return sandbox.Push(l, lua.LNil)
}

func (in *invocation) pkgLines(l *lua.LState) int {
	content, ok := in.folder.files[in.checkFileName(l, 1)]
	if !ok {
		return sandbox.Push(l, lua.LNil)
	}
	const lineBytes = 16
	in.run.Allocate(len(content) + lineBytes*strings.Count(content, "\n"))
	in.run.Charge(len(content) / 8)
	return sandbox.Push(l, in.stringList(text.DecodeLines([]byte(content))))
}

func (in *invocation) pkgList(l *lua.LState) int {
	prefix := ""
	if l.Get(1) != lua.LNil && in.checkFileName(l, 1) != "." {
		prefix = in.checkFileName(l, 1) + "/"
	}
	in.run.Charge(4 * len(in.folder.files))
	names := map[string]bool{}
	for file := range in.folder.files {
		if below, ok := strings.CutPrefix(file, prefix); ok {
			names[strings.SplitAfterN(below, "/", 2)[0]] = true
		}
	}
	return sandbox.Push(l, in.stringList(slices.Sorted(maps.Keys(names))))
}

func (in *invocation) pkgJSON(l *lua.LState) int {
	name := in.checkFileName(l, 1)
	return sandbox.Push(l, in.cached(cacheKey{true, name}, func() lua.LValue {
		content, ok := in.folder.files[name]
		if !ok {
			in.run.Errorf("there is no file %s/%s", in.folder.Name, name)
		}
		data, err := in.run.ReadJSON(text.Decode([]byte(content)))
		if err != nil {
			in.run.Errorf("%s/%s: %v", in.folder.Name, name, err)
		}
		return data
	}))
}

func (in *invocation) pkgPay(l *lua.LState) int {
	from := world.Nothing
	if l.Get(3) != lua.LNil {
		from = checkHandle(l, 3).id // who may have been removed since
	}
	in.must(program.PayOut(in.turn, in.script, in.checkPlayer(l, 1), in.pennies(l.Get(2)), from))
	return 0
}

func (in *invocation) pkgReload(l *lua.LState) int {
	name, t := in.folder.Name, in.turn
	last, asked := in.rt.reloaded[name]
	if asked && t.Now.Sub(last) < reloadPause {
		return sandbox.Push(l, lua.LFalse)
	}
	in.rt.reloaded[name] = t.Now
	t.Tx.OnRollback(func() { in.rt.reloaded[name] = last })
	in.rt.reload(t, []string{name}, false, in.me.ID(), nil)
	return sandbox.Push(l, lua.LTrue)
}

func (in *invocation) checkKey(l *lua.LState) string {
	key := in.scanned(sandbox.CheckString(l, 1))
	if err := act.CheckProp(key, world.Bool(true)); err != nil {
		sandbox.ArgError(l, 1, "a key is like a property's path. "+err.Error())
	}
	return key
}

func (in *invocation) keyed(key string) *world.Object {
	return in.turn.World.Get(in.script.Prop(world.PropKeys).Find(key).Value().Ref())
}

func (in *invocation) pkgFind(l *lua.LState) int {
	return sandbox.Push(l, in.handle(in.keyed(in.checkKey(l))))
}

func (in *invocation) pkgEnsure(l *lua.LState) int {
	key, t, fields := in.checkKey(l), checkType(l, 2, world.Room, world.Thing, world.Link), in.checkFields(l, 3)
	o := in.keyed(key)
	if o == nil {
		o = in.newObject(t, fields)
		in.turn.Tx.SetProp(o, world.PropKey, world.Text(key))
		in.turn.Tx.SetProp(in.script, world.PropKeys+"/"+key, world.Ref(o.ID()))
	} else if !o.Is(t) {
		in.run.Errorf("the key %q is that of a %v; recycle it first", key, o.Type())
	}
	in.setFields(o, fields, true)
	return sandbox.Push(l, in.handle(o))
}

func (in *invocation) pkgObjects(l *lua.LState) int {
	return sandbox.Push(l, in.objectList(program.Made(in.turn.World, in.script)))
}
