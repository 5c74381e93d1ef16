package mpi

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/fuzzball"
	"muckle/muck/world"
)

// reference is how functions give an object.
func (c *call) reference(id world.ID) string {
	if o := c.world.Get(id); o.Is(world.Player) {
		return "*" + c.shield(o.Name())
	}
	return id.String()
}

func (c *call) references(objects iter.Seq[*world.Object], listed func(*world.Object) bool) string {
	var list []string
	for o := range objects {
		if c.spend(stepCost); listed(o) {
			list = append(list, c.reference(o.ID()))
		}
		if len(list) == maxTurns {
			break
		}
	}
	return join(list, "\n")
}

// naming shields the name, which is a player's own words.
func naming(name func(*world.Object) string) func(*call) string {
	return func(c *call) string {
		if c.exact && c.find(c.args[0]) == nil {
			c.name = "name" // even for {fullname}
		}
		return c.shield(name(c.object(c.args[0], anywhere)))
	}
}

func fnRef(c *call) string {
	if digits, marked := strings.CutPrefix(c.args[0], "#"); marked && isNumber(digits) {
		return world.ID(toInt(digits)).String()
	}
	if c.find(c.args[0]) == nil {
		return world.Nothing.String()
	}
	return c.object(c.args[0], nearby).ID().String()
}

func fnLoc(c *call) string { return c.reference(c.turn.PlaceOf(c.object(c.args[0], nearby)).ID()) }

func fnOwner(c *call) string {
	return c.reference(c.objectOr(c.args[0], anywhere, "Failed match.", forbidden).Owner().ID())
}

// typeName is Fuzzball's word for a type.
func typeName(o *world.Object) string {
	if o == nil {
		return "Bad"
	}
	return [...]string{world.Room: "Room", world.Thing: "Thing", world.Player: "Player", world.Link: "Exit", world.Script: "Program"}[o.Type()]
}

func fnType(c *call) string { return typeName(c.find(c.args[0])) }

func fnIstype(c *call) string { return fromBool(strings.EqualFold(fnType(c), c.args[1])) }

func fnFlags(c *call) string {
	o := c.object(c.args[0], nearby)
	if c.exact {
		return fuzzball.Letters(c.world, o)
	}
	return o.Type().Letter() + o.Flags().Letters()
}

// flagged is the object of {flag?} or {flags?}, whose errors Fuzzball words alike.
func (c *call) flagged() *world.Object {
	const failed = "Failed match. (arg1)"
	name := c.name
	if c.exact {
		c.name = "flag?"
	}
	o := c.objectOr(c.args[0], nearby, failed, failed)
	c.name = name
	return o
}

func fnHasFlags(c *call) string { return fromBool(fuzzball.HasFlags(c.turn, c.flagged(), c.args[1])) }

func fnHasFlag(c *call) string {
	o, name := c.flagged(), strings.TrimLeft(c.args[1], "!")
	if c.exact {
		return fromBool(fuzzball.HasFlag(c.turn, o, c.args[1]))
	}
	negated := (len(c.args[1])-len(name))%2 == 1
	flag, _ := world.ParseFlag(name)
	has := o.Has(flag) && (flag != world.Wizard || !o.Has(world.Quell))
	if name != "" && strings.HasPrefix("truewizard", strings.ToLower(name)) {
		has = o.Has(world.Wizard)
	}
	return fromBool(has != negated)
}

func fnMoney(c *call) string {
	o := c.object(c.args[0], own)
	switch {
	case c.exact && !c.blessed && fuzzball.Parameter("pennies_muf_mlev").Int(c.world) > int(fuzzball.Apprentice):
		c.fail(forbidden)
	case c.exact && (o.Is(world.Thing) || o.Is(world.Player)):
		return fromInt(fuzzball.Pennies(c.world, o))
	case o.Is(world.Thing):
		return fromInt(toInt(o.Get(act.PropValue).String()))
	}
	return fromInt(o.Pennies())
}

func fnAwake(c *call) string {
	o := c.find(c.args[0])
	if o == nil || !c.reaches(o, nearby) {
		return "0"
	}
	if o.Is(world.Thing) && o.Has(world.Zombie) {
		o = o.Owner()
	}
	if c.overlooks(o) {
		return "0"
	}
	return fromInt(len(c.turn.Conns(o)))
}

func fnExits(c *call) string {
	return c.references(c.object(c.args[0], own).Links(), func(*world.Object) bool { return true })
}

func fnLinks(c *call) string {
	var list []string
	for _, id := range fuzzball.Links(c.object(c.args[0], own)) {
		c.spend(stepCost)
		list = append(list, c.reference(id))
	}
	return cmp.Or(join(list, "\n"), world.Nothing.String())
}

func fnContents(c *call) string {
	holder, wanted := c.object(c.args[0], nearby), strings.ToLower(c.argOr(1, ""))
	if len(c.args) > 1 && !slices.Contains([]string{"room", "thing", "player", "program"}, wanted) {
		fuzzballs := "Type must be 'player', 'room', 'thing', or 'program'. (arg2)"
		if wanted == "exit" {
			fuzzballs = "Use {exits:obj} for a list of exits."
		}
		c.failEither(fuzzballs, "The type is Room, Thing, Player or Program. For links, use {exits}.")
	}
	inside := holder.Contents()
	if wanted == "room" {
		inside = holder.Rooms()
	}
	controls := c.rightsOver(holder).Controls
	if c.exact {
		controls = func(o *world.Object) bool { return fuzzball.Controls(c.turn, c.acting, o) }
		inside = slices.Values(c.turn.Collect(inside)) // an @ownlock's program may move them
	}
	ownsHolder := controls(holder)
	return c.references(inside, func(o *world.Object) bool {
		hidden := o.Has(world.Dark) || holder.Has(world.Dark) || o.Is(world.Script) && !o.Has(world.Vehicle)
		return (wanted == "" || strings.EqualFold(typeName(o), wanted)) && (!hidden || ownsHolder || controls(o)) && !c.overlooks(o)
	})
}

// pair is the two objects of {dbeq}, {holds} or {contains}. The second is me unless it is given.
func (c *call) pair(r reach) (first, second *world.Object) {
	return c.objectOr(c.args[0], anywhere, "Match failed (1).", ""), c.objectOr(c.argOr(1, "me"), r, "Match failed (2).", "Permission Denied (2).")
}

func fnDbeq(c *call) string {
	a, b := c.pair(anywhere)
	return fromBool(a == b)
}

func fnHolds(c *call) string {
	o, holder := c.pair(nearby)
	return fromBool(o.Location() == holder && !c.overlooks(o))
}

func fnContains(c *call) string {
	o, holder := c.pair(nearby)
	for ; o != nil && !c.overlooks(o); o = o.Location() {
		if c.spend(stepCost); o == holder {
			return "1"
		}
	}
	return "0"
}

func fnNearby(c *call) string {
	a := c.objectOr(c.args[0], anywhere, "Match failed (arg1).", "")
	b := c.objectOr(c.argOr(1, "this"), anywhere, "Match failed (arg2).", "")
	isLocal := func(o *world.Object) bool {
		return !c.overlooks(o) && (areNeighbours(o, c.this) || areNeighbours(o, c.me))
	}
	if !c.blessed && !isLocal(a) && !isLocal(b) {
		c.fail("Permission denied.  Neither object is local.")
	}
	return fromBool(areNeighbours(a, b) && !c.overlooks(a) && !c.overlooks(b))
}

func fnControls(c *call) string {
	o, who := c.numbered(1, c.args[0], anywhere), c.acting
	if len(c.args) > 1 {
		who = c.numbered(2, c.args[1], anywhere)
	}
	return fromBool(fuzzball.Controls(c.turn, who, o))
}

func fnIsdbref(c *call) string {
	digits, marked := strings.CutPrefix(strings.TrimLeft(c.args[0], spaces), "#")
	return fromBool(marked && isNumber(digits) && c.world.Get(world.ID(toInt(digits))) != nil)
}

// stamp is a function that gives one of an object's times, or its count of uses.
func stamp(read func(*world.Object) int64) func(*call) string {
	return func(c *call) string { return fromInt(read(c.object(c.args[0], own))) }
}

func created(o *world.Object) int64  { return o.Created().Unix() }
func modified(o *world.Object) int64 { return o.Modified().Unix() }

func lastUsed(o *world.Object) int64 {
	at, _ := o.Used()
	return at.Unix()
}

func useCount(o *world.Object) int64 {
	_, count := o.Used()
	return count
}
