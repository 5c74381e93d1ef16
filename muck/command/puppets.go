package command

import (
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

// propPuppet holds, on a player, the puppet that they last chose.
const propPuppet = "_prefs/puppet"

// maxPuppetsListed is how many of a player's puppets are named at once.
const maxPuppetsListed = 50

func puppetCommands() []Command {
	return []Command{{
		Name: "puppet", Syntax: "puppet [NAME=]LINE\n>[NAME=]LINE\npuppet [NAME]", Group: Playing, Who: NotGuests, Rank: Second, Run: runPuppet,
		Help: "Makes a puppet of yours type a line, wherever it is. A puppet is a thing that you own and have set ZOMBIE; it needs no XFORCIBLE or @flock for this.\n" +
			"If you have several, name one. Later lines go to the one that you last named. Alone, the command lists them. See \"help puppets\".",
		Examples: []string{"@set lamp=Z", "puppet :flickers.", "puppet lamp=say Who rubbed me?", "puppet"},
	}}
}

func runPuppet(c *Call) error {
	if c.Forced {
		return world.Refusal("A forced line cannot force.")
	}
	if strings.EqualFold(c.Arg, "#help") {
		return c.Table.RunBuiltIn(c.Actor, "help", "puppet")
	}
	puppets := c.puppets()
	if len(puppets) == 0 {
		return world.Refusal(`You have no puppet. "@set THING=Z" makes one of a thing of yours.`)
	}
	if c.Arg == "" {
		c.listPuppets(puppets)
		return nil
	}
	puppet, line, err := c.namedPuppet(puppets)
	if err != nil {
		return err
	}
	switch chosen := c.chosenPuppet(puppets); {
	case puppet == nil && c.triesToName(chosen):
		return world.Refuse(`You have no puppet called %q. "puppet" lists yours.`, text.Shorten(c.Left, 40))
	case puppet == nil:
		puppet = chosen
	case puppet != chosen:
		c.IfWritable(func() { c.Tx.SetProp(c.Self, propPuppet, world.Ref(puppet.ID())) })
	}
	switch {
	case puppet == nil:
		return world.Refuse(`You have %d puppets. Say which with "puppet NAME=LINE"; "puppet" lists them.`, len(puppets))
	case line == "":
		c.Printf(`Lines that start with ">" now go to %s.`, puppet.Name())
		return nil
	}
	if err := act.MayActAsPuppet(puppet); err != nil {
		return err
	}
	return c.forceLine(puppet, line)
}

// puppets lists the ZOMBIE things that the actor owns.
func (c *Call) puppets() (puppets []*world.Object) {
	zombies := c.World.Zombies(c.Rights.Owner)
	c.Meter.Charge(len(zombies))
	for _, id := range zombies {
		if o := c.World.Get(id); o.Is(world.Thing) {
			puppets = append(puppets, o)
		}
	}
	return puppets
}

// chosenPuppet is the actor's only puppet, or the one last named, or nil.
func (c *Call) chosenPuppet(puppets []*world.Object) *world.Object {
	if len(puppets) == 1 {
		return puppets[0]
	}
	if last := c.World.Get(c.Self.Get(propPuppet).Ref()); slices.Contains(puppets, last) {
		return last
	}
	return nil
}

// namedPuppet cuts the argument into the puppet that it names, if any, and the line. Before an =, part of
// a name will do, unless that is a command. Without one, only the whole name does.
func (c *Call) namedPuppet(puppets []*world.Object) (puppet *world.Object, line string, err error) {
	word, rest := cutAtSpace(c.Arg)
	whole := func(name string) []*world.Object {
		return c.those(puppets, func(o *world.Object) bool { return strings.EqualFold(o.Name(), name) || o.ID().String() == name })
	}
	found, line := whole(c.Left), c.Right
	if command, _ := cutWord(c.Arg); found == nil && len(c.Table.candidates(command)) == 0 {
		if c.HasEquals && c.Left != "" {
			found = c.those(puppets, func(o *world.Object) bool { return c.Seeker().StartsWord(o.Name(), c.Left) })
		}
		if found == nil {
			found, line = whole(word), rest
		}
	}
	switch len(found) {
	case 0:
		return nil, c.Arg, nil
	case 1:
		return found[0], line, nil
	}
	return nil, "", world.Refuse(`That name fits %d of your puppets. Type more of it, or a number such as %v; "puppet" lists them.`, len(found), found[0].ID())
}

// triesToName reports whether one word comes before an =, and is nothing that the chosen puppet, if there is one, could type.
func (c *Call) triesToName(chosen *world.Object) bool {
	command, _ := cutWord(c.Arg)
	if _, more := cutAtSpace(c.Left); !c.HasEquals || c.Left == "" || more != "" || len(c.Table.candidates(command)) > 0 {
		return false
	}
	return chosen == nil || len(c.As(chosen).Seeker().Links(c.Arg)) == 0
}

func (c *Call) those(objects []*world.Object, fits func(o *world.Object) bool) (found []*world.Object) {
	for _, o := range objects {
		c.Meter.Charge(4 + len(o.Name())/8)
		if fits(o) {
			found = append(found, o)
		}
	}
	return found
}

func (c *Call) listPuppets(puppets []*world.Object) {
	c.Print(text.As(text.RoleHeading, "Your puppets:"))
	chosen := c.chosenPuppet(puppets)
	for _, o := range puppets[:min(len(puppets), maxPuppetsListed)] {
		notes := ""
		if o == chosen {
			notes = `, which ">" commands`
		}
		if !act.Relays(o) {
			notes += " (it tells you nothing just now)"
		}
		c.Printf("  %s%s", c.Show(o), notes)
	}
	if more := len(puppets) - maxPuppetsListed; more > 0 {
		c.Printf("  … and %d more, which @owned lists.", more)
	}
}
