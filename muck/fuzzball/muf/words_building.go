package muf

import (
	"slices"

	"muckle/muck/act"
	"muckle/muck/fuzzball"
	"muckle/muck/world"
)

func buildingPrimitives() []primitive {
	return []primitive{
		{"newobject", 2, wordNewobject, "d s -- d", "Makes a thing in a room or a player's hands. Below level 3 that place must be your own, and a run makes one object at most."},
		{"newroom", 2, wordNewroom, "d s -- d", "Makes a room under a parent, or with #-1 under the usual one. Below level 3 the parent must be your own, and a run makes one object at most."},
		{"newexit", 2, wordNewexit, "d s -- d", "Makes a link on an object. It takes level 3, and for another's object wizard level."},
		{"newprogram", 1, wordNewprogram, "s -- d", "Makes a MUF program without source. It takes wizard level."},
		{"copyobj", 1, wordCopyobj, "d -- d", "Gives the player a copy of a thing. Its @ properties are copied only at wizard level."},
		{"setname", 2, wordSetname, "d s --", `Renames an object. Another's takes wizard level, as does a player, for whom the string is "NAME PASSWORD".`},
		{"setown", 2, wordSetown, "d1 d2 --", "Gives d1 to the player d2. Below wizard level it only lets the program's player take over what is CHOWN_OK and at hand."},
		{"recycle", 1, wordRecycle, "d --", "Destroys an object and the links on it. It takes level 3, and for another's object wizard level."},
	}
}

// create makes an object if its name will do and its owner's quota has room. It costs no pennies.
func (m *machine) create(t world.Type, name string, owner, location *world.Object) *world.Object {
	if !fuzzball.IsName(m.turn, name, t) {
		m.fail("You cannot use that name for " + [...]string{
			world.Room: "a room.", world.Thing: "a thing.", world.Link: "an exit or action.", world.Script: "a program.",
		}[t])
	}
	if !owner.Valid() || !location.Valid() {
		m.fail(badObject)
	}
	m.failIf(m.turn.Quota(owner))
	m.charge(location.Depth() / 4)
	if t != world.Link && location.Depth() >= world.MaxDepth {
		m.failf("Things and rooms may nest at most %d levels deep.", world.MaxDepth)
	}
	return m.turn.Tx.Create(t, name, owner, location)
}

// createThing makes one that lives where its maker is, if they control that, and else with them.
func (m *machine) createThing(name string, maker, location *world.Object) *world.Object {
	home := maker.Location()
	if !fuzzball.Controls(m.turn, maker, home) {
		home = maker
	}
	if !home.Valid() {
		m.fail(badObject)
	}
	thing := m.create(world.Thing, name, maker.Owner(), location)
	m.turn.Tx.SetHome(thing, home.ID())
	return thing
}

func (m *machine) needFirstCreation() {
	if m.created {
		m.needLevel(fuzzball.Master, "An object was already created this program run.")
	}
}

func wordNewobject(m *machine) {
	const badPlace = "Invalid player or room object (1)"
	a, b := m.pop2()
	m.needFirstCreation()
	place := m.asObject(a, badPlace)
	if !place.Is(world.Player) && !place.Is(world.Room) {
		m.fail(badPlace)
	}
	name := m.asString(b, "Invalid argument (2)")
	m.needNear(place)
	m.needOwn(place, fuzzball.Master, denied)
	m.created = true
	m.pushRef(m.createThing(name, m.uid(), place).ID())
}

func wordNewroom(m *machine) {
	const badParent = "Invalid argument (1)"
	a, b := m.pop2()
	m.needFirstCreation()
	parent := m.asObjectOrNone(a, badParent)
	if parent != nil && !parent.Is(world.Room) {
		m.fail(badParent)
	}
	name, owner := m.asString(b, "Invalid argument (2)"), m.uid()
	m.needOwn(parent, fuzzball.Master, denied)
	m.created = true
	if parent == nil {
		parent = m.usualParent()
	}
	room := m.create(world.Room, name, owner, parent)
	m.turn.Tx.SetFlag(room, world.JumpOK, owner.Has(world.JumpOK))
	m.pushRef(room.ID())
}

// usualParent is the nearest ABODE room above the player's location, or else default_room_parent.
func (m *machine) usualParent() *world.Object {
	for parent := m.me().Location().Location(); parent != nil; parent = parent.Location() {
		m.charge(1)
		if parent.Is(world.Room) && parent.Has(world.Abode) {
			return parent
		}
	}
	return act.DefaultRoomParent.Room(m.world)
}

func wordNewexit(m *machine) {
	a, b := m.pop2()
	m.needLevel(fuzzball.Master, "Requires Mucker Level 3.")
	source, name := m.asHolder(a, "Invalid argument (1)"), m.asString(b, "Invalid argument (2)")
	m.needOwn(source, fuzzball.Wizard, denied)
	m.needChangeable(source)
	link := m.create(world.Link, name, m.uid(), source)
	if fuzzball.Parameter("autolink_actions").Bool(m.world) {
		m.turn.Tx.SetDestinations(link, []world.ID{world.Nil})
	}
	m.pushRef(link.ID())
}

func wordNewprogram(m *machine) {
	v := m.pop()
	m.needLevel(fuzzball.Wizard, needsWizard)
	program := m.create(world.Script, m.asString(v, "Expected string argument."), m.uid(), m.uid())
	fuzzball.OutfitProgram(m.turn, program, m.uid())
	m.pushRef(program.ID())
}

func wordCopyobj(m *machine) {
	original := m.asNear(m.pop(), badObject)
	m.needFirstCreation()
	if !original.Is(world.Thing) {
		m.fail("Invalid object type.")
	}
	m.needOwn(original, fuzzball.Master, denied)
	if original.Has(world.Packaged | world.Pinned) {
		m.failf("Permission denied. (%s is part of a package.)", original.Name())
	}
	m.created = true
	var twin *world.Object
	m.wholly(func() {
		twin = m.createThing(original.Name(), m.me(), m.me())
		m.turn.Tx.SetFlags(twin, original.Flags()&^world.Hooked)
		if kind := m.world.KindOf(original); kind != nil {
			m.failIf(m.turn.As(twin).SetKind(twin, kind))
		}
		m.copyProps(original, twin)
		worth := min(fuzzball.Pennies(m.world, original), fuzzball.Parameter("max_object_endowment").Int(m.world))
		m.failIf(fuzzball.SetProp(m.turn, twin, act.PropValue, world.Int(int64(max(worth, 0)))))
	})
	m.pushRef(twin.ID())
}

// wholly takes back what a word has done if it fails halfway, as the error would otherwise keep that.
func (m *machine) wholly(do func()) {
	start, done := m.turn.Savepoint(), false
	defer func() {
		if !done {
			m.turn.RollbackTo(start)
		}
	}()
	do()
	done = true
}

// copyProps copies all but the sealed properties, and below wizard level the hidden ones. Players' words in them stay marked as such.
func (m *machine) copyProps(from, to *world.Object) {
	m.failIf(m.turn.WithinStorage(to.Owner(), func() {
		for path, v := range from.AllProps() {
			m.charge(world.LookupWork(path))
			if !fuzzball.HasMark(path, "@") || m.level >= fuzzball.Wizard && !world.IsSealed(path) || world.IsUnder(path, world.PropTyped) {
				m.turn.Tx.SetProp(to, path, v)
			}
		}
	}))
}

func wordSetname(m *machine) {
	a, b := m.pop2()
	o, name := m.asObject(a, "Invalid argument type (1)"), m.asString(b, "Non-string argument (2)")
	m.needOwn(o, fuzzball.Wizard, denied)
	if o.Is(world.Player) {
		m.renamePlayer(o, name)
		return
	}
	if !fuzzball.IsName(m.turn, name, o.Type()) {
		m.fail("Invalid name.")
	}
	m.needChangeable(o)
	m.failIf(m.turn.As(o).Rename(o, name))
}

func wordSetown(m *machine) {
	const badFirst = "Invalid argument (1)"
	a, b := m.pop2()
	o := m.asObject(a, badFirst)
	if o.Is(world.Player) {
		m.fail(badFirst)
	}
	to, claiming := m.asPlayer(b, "Invalid argument (2)"), m.level < fuzzball.Wizard
	if claiming {
		m.needClaimable(o, to)
	}
	m.needChangeable(o)
	switch {
	case o.Owner() == to:
		return
	case o.Has(world.Packaged):
		m.failf("Permission denied. (%s is part of a package.)", o.Title())
	case claiming || to.Has(world.Guest):
		m.failIf(m.turn.Quota(to))
	}
	m.failIf(m.turn.WithinStorage(to, func() {
		if claiming {
			m.turn.As(to).Claim(o)
		} else {
			m.turn.SetOwner(o, to)
		}
	}))
}

func (m *machine) needClaimable(o, by *world.Object) {
	switch {
	case by != m.me():
		m.fail("Permission denied. (2)")
	case !o.Has(world.ChownOK) || !fuzzball.Passes(m.turn, by, o, world.PropChownLock):
		m.fail("Permission denied. (1)")
	case o.Is(world.Room) && by.Location() != o:
		m.fail("Permission denied: not in room. (1)")
	case o.Is(world.Thing) && o.Location() != by:
		m.fail("Permission denied: object not carried. (1)")
	}
}

// isTuned reports whether a parameter names an object.
func (m *machine) isTuned(o *world.Object) bool {
	for d := range fuzzball.Parameters() {
		m.charge(1)
		if d.ObjectTypeName() != "" && d.Name.Ref(m.world) == o.ID() {
			return true
		}
	}
	return false
}

func wordRecycle(m *machine) {
	o := m.asObject(m.pop(), "Invalid object (1).")
	m.needLevel(fuzzball.Master, denied)
	m.needOwn(o, fuzzball.Wizard, denied)
	switch {
	case o.ID() == world.Root:
		m.fail("Cannot recycle the global environment.")
	case o.Is(world.Player):
		m.fail("Cannot recycle a player.")
	case m.isTuned(o):
		m.fail("Cannot currently recycle that object.")
	case o == m.program:
		m.fail("Cannot recycle currently running program.")
	case o.ID() == m.trigger || slices.Contains(m.programs, o.ID()):
		m.fail("Cannot recycle active program.")
	case slices.Contains(m.language.programs.Forcers(), o.ID()):
		m.turn.Tell(m.me(), fuzzball.Message("ERROR: Cannot recycle an object FORCEing you!"))
		return
	}
	doomed := append(m.turn.Collect(o.Links()), o)
	for _, part := range doomed {
		m.needChangeable(part)
	}
	m.failIf(m.turn.As(o).MayRecycle(o))
	if o.Is(world.Room) {
		m.turn.TellRoom(o, nil, fuzzball.Message("You feel a wrenching sensation..."))
	}
	for _, part := range doomed {
		m.refund(part)
	}
	m.turn.Destroy(o)
}

// refund gives back what Fuzzball charges for an object and for the links to it, as programs that charge for building count on that.
// Building is free, so it gives no more than the program could with "addpennies".
func (m *machine) refund(o *world.Object) {
	if !m.world.KeepsFuzzballRules() || int(m.level) < fuzzball.Parameter("addpennies_muf_mlev").Int(m.world) {
		return
	}
	price := func(name fuzzball.Parameter) int { return name.Int(m.world) }
	repay := func(player *world.Object, amount int) {
		if m.level < fuzzball.Wizard {
			amount = min(amount, max(price("max_pennies")-fuzzball.Pennies(m.world, player), 0))
		}
		m.addPennies(player, amount)
	}
	switch {
	case fuzzball.IsWizard(o.Owner()):
	case o.Is(world.Room):
		repay(o.Owner(), price("room_cost"))
	case o.Is(world.Thing):
		repay(o.Owner(), max(fuzzball.Pennies(m.world, o), 0))
	case o.Is(world.Link):
		repay(o.Owner(), price("exit_cost")+min(len(o.Destinations()), 1)*price("link_cost"))
	}
	for _, id := range m.world.Referrers(o) {
		if link := m.world.Get(id); link.Is(world.Link) && link.Location() != o {
			repay(link.Owner(), price("link_cost"))
		}
	}
}
