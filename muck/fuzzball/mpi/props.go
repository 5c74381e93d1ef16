package mpi

import (
	"iter"
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/fuzzball"
	"muckle/muck/world"
)

// property is a value and where it was found. One that is absent has no holder.
type property struct {
	holder *world.Object
	path   string
	value  world.Value
	inert  bool // it must not run, even by way of {eval}
	// refused is set for one that may not be read, which under Fuzzball's rules not every function fails on.
	refused bool
}

// text is the value as MPI sees it.
func (p property) text() string {
	switch p.value.Kind() {
	case world.TextKind:
		if isPackaged(p.holder) {
			return shield(p.value.Text())
		}
		text := reshield(p.holder, p.path, p.value.Text())
		if p.inert {
			return strings.ReplaceAll(text, "{", shield("{"))
		}
		return text
	case world.IntKind, world.RefKind:
		return p.value.String()
	case world.BoolKind:
		return fromBool(p.value.Bool())
	default:
		return ""
	}
}

// reshield restores the shield over what {store} took from a player, unless the text has been changed since.
func reshield(holder *world.Object, path, stored string) string {
	if typed := holder.Prop(world.PropTyped).Find(path).Value().Text(); len(typed) == len(stored) && unshield(typed) == stored {
		return typed
	}
	return stored
}

// rights never hold a wizard owner's powers. Only a blessing gives those.
func (c *call) rights() world.Rights {
	if c.blessed {
		return world.Rights{Owner: c.world.Get(world.God), Wizard: true}
	}
	return world.Rights{Owner: c.acting.Owner()}
}

// rightsOver are the rights to one object's properties. A text that its heir has not read has none to the heir's own.
func (c *call) rightsOver(o *world.Object) world.Rights {
	if !c.blessed && c.acting.Unreviewed() && !o.Unreviewed() {
		return world.Rights{}
	}
	return c.rights()
}

// subject is the object whose properties the argument at i asks for, or else this.
func (c *call) subject(i int) *world.Object {
	switch {
	case i >= len(c.args):
		return c.this
	case c.exact:
		return c.object(c.args[i], own)
	}
	return c.object(c.args[i], anywhere)
}

// read finds a property on one object.
func (c *call) read(o *world.Object, path string) property {
	path = unshield(path)
	switch {
	case strings.Trim(path, "/") == "":
		return c.refuse("Propname required.", "It needs the name of a property.")
	case !c.rightsOver(o).CanRead(o, path):
		return c.refuse(forbidden, "No permission to read that property.")
	}
	return c.peek(o, path)
}

// refuse fails the text, or under Fuzzball's rules only says why a property was not read.
func (c *call) refuse(fuzzballs, muckles string) property {
	if !c.exact {
		c.fail(muckles)
	}
	if !c.quiet {
		c.notice("PropFetch: " + fuzzballs)
	}
	return property{refused: true}
}

// must fails the text on a property that was refused.
func (c *call) must(p property, why string) property {
	if p.refused {
		c.fail(why)
	}
	return p
}

func (c *call) peek(o *world.Object, path string) property {
	c.spend(lookupCost + costPerWork*world.LookupWork(path))
	value, holder := c.world.Inherited(o, path)
	if c.exact && o.Is(world.Player) && world.IsPath(path, act.PropValue) {
		value, holder = fuzzball.GetProp(c.world, o, path), o
	}
	// A kind and a stranger's instance read each other's texts unawares, so neither's may run with the other's rights.
	acrossKind := !act.SameAuthor(holder, o) || c.through != nil && holder.Owner() == c.through.Owner()
	p := property{holder: holder, path: path, value: value, inert: acrossKind && !act.SameAuthor(holder, c.acting) && !value.Blessed()}
	c.spend(len(p.value.Text()) / 2)
	if p.text() != "" && c.rightsOver(holder).CanRead(holder, path) {
		return p
	}
	return property{}
}

// environment is what lies around an object. An instance stands in for the kind that a link is on.
func (c *call) environment(o *world.Object) iter.Seq[*world.Object] {
	if c.exact {
		return func(yield func(*world.Object) bool) {
			around := fuzzball.Parent(c.turn, o)
			for steps := 0; around != nil && steps < 2*world.MaxDepth && yield(around); steps++ {
				around = fuzzball.Parent(c.turn, around)
			}
		}
	}
	place := c.turn.PlaceOf(o)
	if place == o.Location() {
		return c.world.Environment(o)
	}
	return slices.Values(slices.AppendSeq([]*world.Object{place}, c.world.Environment(place)))
}

// lookUp finds a property on an object, or else on the nearest around it.
func (c *call) lookUp(o *world.Object, path string) property {
	found := c.read(o, path)
	for around := range c.environment(o) {
		switch {
		case found.holder != nil || found.refused:
			return found
		case c.exact: // where a private name is refused even by an object that lacks it
			found = c.read(around, path)
		default:
			found = c.peek(around, unshield(path))
		}
	}
	return found
}

type finder func(*call, *world.Object, string) property

const failedRead = "Failed read."

func reading(find finder) func(*call) string {
	return func(c *call) string { return c.must(find(c, c.subject(1), c.args[0]), failedRead).text() }
}

func executing(find finder) func(*call) string {
	return func(c *call) string {
		o := c.subject(1)
		found := c.must(find(c, o, c.args[0]), failedRead)
		c.label = "propval"
		return c.execute(o, found.text(), true, found)
	}
}

// indexing runs the property whose name another holds.
func indexing(find finder) func(*call) string {
	return func(c *call) string {
		o := c.subject(1)
		path := c.must(find(c, o, c.args[0]), failedRead).text()
		if path == "" {
			return ""
		}
		return c.executeChosen(o, c.must(find(c, o, path), failedRead))
	}
}

// executeChosen runs a property that another, the dice or the clock has chosen.
func (c *call) executeChosen(o *world.Object, p property) string {
	c.label = "listval"
	// Fuzzball asks of the text what it elsewhere asks of the path. Asking both gives no more than either would.
	return c.execute(o, p.text(), !c.exact || isGuarded(p.text()), p)
}

// execute runs a text that was read from properties of o, or of what is around it. Only if it is trusted can it act for o.
func (c *call) execute(o *world.Object, source string, trusted bool, from ...property) string {
	if source == "" {
		return ""
	}
	f := frame{this: o, acting: o, author: o, blessed: true, native: true, firstFunc: c.firstFunc, debug: c.debug}
	for _, p := range from {
		if p.holder == nil {
			f.blessed = f.blessed && !c.exact
			continue
		}
		f.blessed = f.blessed && p.value.Blessed()
		// A room's text must not act for a visitor by being looked up through the visitor.
		f.native = f.native && (act.SameAuthor(p.holder, o) || c.exact && act.IsWizardsWork(p.holder))
		if !trusted || !isGuarded(p.path) || !f.native {
			f.acting = c.acting
		}
		if p.value.Blessed() || c.world.IsOfKind(o, p.holder) && !act.SameAuthor(p.holder, o) {
			f.author = p.holder
		}
	}
	if !act.SameAuthor(f.acting, c.acting) || f.blessed && !c.blessed { // the caller may neither steer it nor watch it
		f.firstFunc, f.debug = len(c.macros), false
	}
	return c.nested(f, source)
}

// isGuarded reports whether Fuzzball kept a path from being written by others' programs.
func isGuarded(path string) bool { return fuzzball.HasMark(path, "_%.~@") }

func fnPropdir(c *call) string {
	o, path := c.object(c.argOr(1, "this"), own), unshield(c.args[0])
	found, _ := fuzzball.FindProp(c.world, o, path)
	return fromBool(found.Folder && (c.exact || c.rightsOver(o).CanRead(o, path)))
}

func fnListprops(c *call) string {
	o, folder := c.this, strings.TrimSuffix(unshield(c.args[0]), "/")+"/"
	if len(c.args) > 1 {
		o = c.object(c.args[1], own)
	}
	rights := c.rightsOver(o)
	switch {
	case c.blessed || c.owns(o):
	case c.exact && c.native && o.Owner() == c.this.Owner(): // Fuzzball asks whose the text is, and not for whom it acts
		rights = world.Rights{Owner: o.Owner()}
	case o != c.me:
		return ""
	}
	var paths []string
	length := 0
	for p := range fuzzball.PropsAfter(c.world, o, folder, "") {
		path := folder + p.Name
		c.spend(stepCost + 2*len(path))
		if length+len(path) <= maxList && rights.CanRead(o, path) && (len(c.args) < 3 || c.matches(c.args[2], p.Name)) {
			paths, length = append(paths, c.shield(path)), length+len(path)+min(length, 1)
		}
	}
	return join(paths, "\n")
}
