package command

import (
	"cmp"
	"strings"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

func kindCommands() []Command {
	return []Command{{
		Name: "@parent", Syntax: "@parent THING=[KIND]", Group: Building, Who: Builders, Needs: NeedsEquals, Rank: Second, Undoable: true, Run: runParent,
		Help: "Makes a thing of yours an instance of another thing, its kind. With no KIND, it has none again.\n" +
			"It then has the kind's properties, messages, lock, hooks and links, except where it has its own, so a change to the kind reaches every instance. " +
			"The kind must be yours or LINK_OK, and may have a kind itself. \"@clone\" of an instance makes another.",
		Examples: []string{"@create candle", "@parent candle=lamp", "examine candle", "@parent candle="},
	}}
}

func runParent(c *Call) error {
	o, err := c.match(c.Left, world.Thing)
	if err != nil {
		return err
	}
	if c.Right == "" {
		c.Printf("%s has no kind now.", c.Show(o))
		return c.SetKind(o, nil)
	}
	kind, err := c.matchUsable(c.Right, world.Thing, func(kind *world.Object) bool {
		return kind != o && (c.Rights.Controls(kind) || kind.Has(world.LinkOK))
	})
	if err != nil {
		return err
	}
	c.Printf("The kind of %s is now %s.", c.Show(o), c.Show(kind))
	return c.SetKind(o, kind)
}

// examineKinds shows what stands over and under a thing.
func (c *Call) examineKinds(o *world.Object) {
	if stored := o.Get(world.PropKind); stored.IsSet() {
		var kinds []string
		for kind := range c.World.Kinds(o) {
			name := c.Show(kind)
			if kind.Owner() != o.Owner() {
				name = act.Whose(kind.Owner().Name(), name)
			}
			kinds = append(kinds, name)
		}
		c.field("Kind", cmp.Or(strings.Join(kinds, ", a kind of "), act.ShowID(c.World, c.Rights, stored.Ref())))
	}
	if instances := c.World.Instances(o); len(instances) > 0 {
		c.field("Kind of", text.Count(len(instances), "thing"))
		c.listObjects("Instances of yours:", func(yield func(*world.Object) bool) {
			for _, id := range instances {
				c.Meter.Charge(1)
				if instance := c.World.Get(id); c.Rights.Controls(instance) && !yield(instance) {
					return
				}
			}
		})
	}
}

// from is what examine adds to a label, for what an object only inherits.
func from(o, holder *world.Object) string {
	if holder == o {
		return ""
	}
	return " (from " + holder.Name() + ")"
}

// noteInheritedLock warns one who has cleared a lock that its kind's holds, and reports whether it does.
func (c *Call) noteInheritedLock(o *world.Object, path string) bool {
	value, holder := c.World.Inherited(o, path)
	if value.IsSet() {
		c.Printf(`%s still has the lock of its kind, %s. The lock "me|!me" would let everyone pass.`, o.Name(), c.Show(holder))
	}
	return value.IsSet()
}

func (c *Call) noteInheritedHooks(o *world.Object) {
	for _, script := range act.Listeners(c.World, o)[len(act.Hooks(c.World, o)):] {
		c.Printf("Through its kind it has %s%s.", ownedName(script), c.Rights.Tag(script))
	}
}
