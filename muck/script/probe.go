package script

import (
	"context"
	"io/fs"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/script/sandbox"
	"muckle/muck/world"
)

// This file is what "muckle test" needs to reach inside a world.

// Probe watches and steers a runtime. Either field may be nil.
type Probe struct {
	// OnRun hears of each run of a script, or of a player's @lua. A refusal is no error.
	OnRun func(subject world.ID, used sandbox.Limits, err error)
	Dice  Dice
}

// Dice may fix what math.random returns. With false, the server's dice decide.
type Dice interface {
	Random() (float64, bool)
	Roll(low, high int64) (int64, bool)
}

// As runs work with a script's store, package, rights and limits, but without
// its top level. For a player it runs as @lua does. A failure undoes the work.
func (rt *Runtime) As(t *act.Turn, subject *world.Object, work func(run *sandbox.Run, l *lua.LState)) error {
	c := call{this: subject, me: subject, user: subject}
	if !subject.Is(world.Player) {
		if _, err := rt.codeOf(t, subject); err != nil {
			return err
		}
		c = call{script: subject, this: subject}
	}
	in, before := rt.newInvocation(t, c, nil), t.Savepoint()
	err := in.do(func(l *lua.LState) { work(in.run, l) })
	if err != nil {
		t.RollbackTo(before)
	}
	return err
}

// Handle gives an object to the run that Runtime.As made.
func Handle(run *sandbox.Run, id world.ID) lua.LValue { return run.Host().(*invocation).handleOf(id) }

// ObjectOf is the reverse of Handle.
func ObjectOf(v lua.LValue) (world.ID, bool) {
	if h := asHandle(v); h != nil {
		return h.id, true
	}
	return world.Nothing, false
}

// Offline is a run with no world, like that of a package's check: it has text,
// require, refuse, attempt, warn and the functions of pkg that read files.
type Offline struct {
	*sandbox.Run
	in *invocation
}

// NewOffline makes a run, which needs Open before it is used. With nil dice, math.random is an error.
func NewOffline(vm *sandbox.VM, meter *sandbox.Meter, dice Dice) *Offline {
	in := &invocation{api: newBindings(), noWorld: true, dice: dice}
	in.run = vm.NewRun(in, meter)
	return &Offline{in.run, in}
}

// Open reads a folder, which need not be a package, and the libraries, in place
// of any read before. Modules will be required afresh. It runs no check.
func (o *Offline) Open(layers []fs.FS, cache *FolderCache, name string) error {
	ctx, loader := context.Background(), loader{layers, o.in.api, cache}
	o.in.libs, o.in.folder, o.in.modules = loader.load(ctx, libraryFolder, nil), loader.load(ctx, name, nil), nil
	return o.in.folder.err
}

// OpenLike is Open for the files that another has opened, without compiling them
// again. It only reads the other, and starts with an empty cache.
func (o *Offline) OpenLike(other *Offline) {
	own := *other.in.folder
	own.cache, own.notes = map[cacheKey]lua.LValue{}, nil
	o.in.libs, o.in.folder, o.in.modules = other.in.libs, &own, nil
}
