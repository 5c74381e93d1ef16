package command

import (
	"cmp"
	"strings"

	"muckle/muck/act"
	"muckle/muck/world"
)

func registerCommands() []Command {
	return []Command{{
		Name: "@register", Syntax: "@register [WHERE] OBJECT=NAME\n@register [WHERE] =NAME\n@register [WHERE] [FOLDER]", Group: Building,
		Who: NotGuests, Rank: Second, Undoable: true, Run: runRegister,
		Help: "Gives an object a name, so that $NAME finds it from anywhere. With no object it removes the name, and all below it. With no = it lists the names.\n" +
			"WHERE is #me for names of your own. Without WHERE, the names are room #0's: they work for everyone, and only its owner may change them. " +
			"\"#prop OBJECT:PATH\" uses any folder of properties on something of yours: the names in _reg on a room work in it and in the rooms under it.",
		Examples: []string{"@register #me lamp=light", "look $light", "@register #me", "@register #prop here:_reg chest=hall/chest", "@register #me =light"},
	}}
}

// registry is a folder of properties that name objects.
type registry struct {
	holder *world.Object
	folder string
}

// cutRegistry reads #me or #prop from the left side, and gives what follows.
func (c *Call) cutRegistry() (r registry, rest string, err error) {
	option, rest := cutAtSpace(c.Left)
	switch strings.ToLower(option) {
	case "#me":
		return registry{c.Self, world.PropRegistry}, rest, nil
	case "#prop":
		name, rest, _ := strings.Cut(rest, ":")
		folder, rest := cutAtSpace(rest)
		if r.folder = strings.Trim(folder, "/"); r.folder == "" {
			return r, "", world.Refusal("#prop needs an object and a folder, as in: @register #prop here:_reg lamp=light")
		}
		r.holder, err = c.match(cmp.Or(strings.TrimSpace(name), "me"), anyType)
		return r, rest, err
	}
	if _, isNumber := world.ParseID(option); strings.HasPrefix(option, "#") && !isNumber {
		return r, "", c.usage()
	}
	return registry{c.World.Get(world.Root), world.PropRegistry}, c.Left, nil
}

// isGlobal reports whether these are the names that work for everyone.
func (r registry) isGlobal() bool {
	return r.holder.ID() == world.Root && world.IsUnder(r.folder, world.PropRegistry)
}

// registeredAs is the name by which a path finds an object, or else that path.
func registeredAs(path string) string {
	path = strings.TrimPrefix(path, "/")
	if _, name, _ := strings.Cut(path, "/"); world.IsUnder(path, world.PropRegistry) {
		return "$" + name
	}
	return path
}

func runRegister(c *Call) error {
	r, subject, err := c.cutRegistry()
	if err != nil {
		return err
	}
	if !c.HasEquals {
		return c.listRegistry(r, strings.Trim(subject, "$/"))
	}
	name := strings.Trim(strings.TrimPrefix(c.Right, "$"), " /")
	path := r.folder + "/" + name
	switch {
	case name == "":
		return c.usage()
	case r.isGlobal() && !c.Controls(r.holder):
		return world.Refuse(`Only %s changes the names that work for everyone. For one of your own, start with "@register #me".`, r.holder.Owner().Name())
	}
	if err := c.MayWrite(r.holder, path); err != nil {
		return err
	}
	c.touchProperty(r.holder, path)
	if subject == "" {
		return c.unregister(r.holder, path, "")
	}
	if strings.Contains(name, ":") {
		return world.Refusal("A registered name cannot hold a colon. Choose another.")
	}
	want := anyType
	if isArchived(name) && strings.Contains(name, "/prog") { // its command often has the same name
		want = world.Script
	}
	o, err := c.match(subject, want)
	if err != nil {
		return err
	}
	if old := r.holder.Get(path); old.IsSet() && old.Ref() != o.ID() {
		c.Printf("%s was %s.", registeredAs(path), c.showRegistered(old))
	}
	c.Printf("Registered %s as %s on %s.", c.showRegistered(world.Ref(o.ID())), registeredAs(path), c.Show(r.holder))
	return c.SetProp(r.holder, path, world.Ref(o.ID()))
}

func (c *Call) unregister(holder *world.Object, path, after string) error {
	if after == "" && !c.anyReadable(holder, path, holder.Prop(path)) {
		c.Printf("There is no %s on %s to remove.", registeredAs(path), c.Show(holder))
		return nil
	}
	next, err := c.RemoveProps(holder, path, after)
	if next == "" {
		c.Printf("Removed %s from %s.", registeredAs(path), c.Show(holder))
	} else {
		c.later(func(c *Call) error { return c.unregister(holder, path, next) })
	}
	return err
}

func (c *Call) listRegistry(r registry, folder string) error {
	mayList := func(c *Call) error {
		if r.holder.Valid() && (r.isGlobal() || c.Examines(r.holder)) {
			return nil
		}
		return c.Control(r.holder, "list the names on")
	}
	return propertyList{
		holder: r.holder, mayList: mayList, heading: "Registered on " + c.Show(r.holder) + ":",
		pattern: readPathPattern(r.folder + "/" + folder + "/"),
		show: func(c *Call, path string, p *world.Prop) {
			label := registeredAs(path)
			if value := p.Value(); value.IsSet() && !value.IsTable() {
				c.Printf("  %s: %s", label, c.showRegistered(value))
			}
			if c.anyReadableBelow(r.holder, path, p) {
				c.Printf("  %s/ (a folder)", label)
			}
		},
	}.run(c)
}

// showRegistered is the object that a value names. Anyone may register any number, so a closed room keeps its name to itself.
func (c *Call) showRegistered(value world.Value) string {
	id, ok := world.ParseID(strings.TrimSpace(value.String()))
	switch o := c.World.Get(id); {
	case !ok:
		return "no object"
	case c.isClosedRoom(o) && o != c.Here():
		return id.String()
	}
	return act.ShowID(c.World, c.Rights, id)
}

// isClosedRoom reports whether an object is another's room that its flags open to nobody.
func (c *Call) isClosedRoom(o *world.Object) bool { return o.Is(world.Room) && c.Rights.Tag(o) == "" }
