package script

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/act"
	"muckle/muck/world"
)

// watchRecords has a record for each watch, under "SCRIPT/TARGET".
const watchRecords = "watch"

// everyone is the target of watch(world).
const everyone = world.Nothing

// watchIndex finds the watch records from either end. Its lists are sorted.
type watchIndex struct{ byTarget, byScript map[world.ID][]world.ID }

func watchKey(script, target world.ID) string { return script.Key() + "/" + target.Key() }

func newWatchIndex(w *world.World) *watchIndex {
	index := &watchIndex{map[world.ID][]world.ID{}, map[world.ID][]world.ID{}}
	w.WatchRecords(watchRecords, func(key, _, after string) {
		left, right, _ := strings.Cut(key, "/")
		script, _ := world.ParseID(left)
		target, ok := world.ParseID(right)
		if !ok {
			target = everyone
		}
		setMember(index.byTarget, target, script, after != "")
		setMember(index.byScript, script, target, after != "")
	})
	return index
}

func setMember(lists map[world.ID][]world.ID, key, member world.ID, present bool) {
	list := lists[key]
	switch i, found := slices.BinarySearch(list, member); {
	case present && !found:
		lists[key] = slices.Insert(list, i, member)
	case !present && found && len(list) == 1:
		delete(lists, key)
	case !present && found:
		lists[key] = slices.Delete(list, i, i+1)
	}
}

func (index *watchIndex) dropScript(t *act.Turn, script world.ID) {
	for _, target := range slices.Backward(slices.Clone(index.byScript[script])) {
		t.Tx.SetRecord(watchRecords, watchKey(script, target), "")
	}
}

func (index *watchIndex) dropTarget(t *act.Turn, target world.ID) {
	for _, script := range slices.Clone(index.byTarget[target]) {
		t.Tx.SetRecord(watchRecords, watchKey(script, target), "")
	}
}

// watchTarget returns the first argument of watch or unwatch.
func (in *invocation) watchTarget(l *lua.LState) world.ID {
	in.needScript("watches")
	if table, ok := l.Get(1).(*lua.LTable); ok && lua.LValue(table) == in.run.Globals().RawGetString("world") {
		return everyone
	}
	return checkHandle(l, 1).id
}

func (in *invocation) watch(l *lua.LState) int {
	target := in.watchTarget(l)
	if target != everyone {
		in.checkObject(l, 1)
	} else if !in.rights.Wizard {
		in.run.Errorf("watch(world) needs wizard powers")
	}
	in.turn.Tx.SetRecord(watchRecords, watchKey(in.script.ID(), target), "on")
	holder, most := in.holder()
	held := len(in.rt.watches.byScript[holder.ID()])
	if holder != in.script {
		owned := in.turn.World.Owned(holder)
		in.run.Charge(len(owned))
		for _, id := range owned {
			if !isInstall(in.turn.World.Get(id)) {
				held += len(in.rt.watches.byScript[id])
			}
		}
	}
	if held > most {
		in.run.Errorf("%s holds the limit of %d watches", holder.Name(), most)
	}
	return 0
}

func (in *invocation) unwatch(l *lua.LState) int {
	target := in.watchTarget(l)
	in.turn.Tx.SetRecord(watchRecords, watchKey(in.script.ID(), target), "")
	return 0
}

// holder is whose limit a timer or watch counts against.
func (in *invocation) holder() (holder *world.Object, most int) {
	if in.folder != nil || in.rights.Wizard {
		return in.script, int(largeAllowance.timers.Int(in.turn.World))
	}
	return in.rights.Owner, int(smallAllowance.timers.Int(in.turn.World))
}

func (in *invocation) needScript(what string) {
	if in.script == nil {
		in.run.Errorf("@lua has no %s; make a script with @script", what)
	}
	if !in.script.Valid() {
		in.run.Errorf("this script has been recycled")
	}
}
