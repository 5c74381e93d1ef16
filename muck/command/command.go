// Package command is the table of built-in commands. Each keeps its syntax,
// rights and help beside its handler; the dispatcher does the common checks.
package command

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/history"
	"muckle/muck/match"
	"muckle/muck/world"
)

// Audience is who may use a command.
type Audience uint8

// The audiences, from the widest.
const (
	Anyone Audience = iota
	NotGuests
	Builders
	Wizards
)

// Needs is which arguments a command cannot do without.
type Needs uint8

// A command that lacks what it needs gets its usage line.
const (
	NeedsNothing Needs = iota
	NeedsLeft          // X
	NeedsEquals        // X= and perhaps more
	NeedsBoth          // X=Y
)

// Rank settles a prefix that fits several commands: it means the only one of the lowest rank.
type Rank uint8

// Commands of a later release take a new, higher rank, so that no prefix changes its meaning.
const (
	Core  Rank = iota // what players of other MUCKs abbreviate by habit
	Extra             // the rest of the first release
)

// The groups in which help and the reference list commands, in order.
const (
	Playing    = "playing"
	Talking    = "talking"
	Character  = "character"
	Building   = "building"
	Describing = "describing"
	Inspecting = "inspecting"
	Scripting  = "scripting"
	Wizardry   = "wizardry"
)

// Command is one built-in command.
type Command struct {
	Name    string
	Aliases []string
	// Syntax has one line for each form.
	Syntax string
	Group  string
	Who    Audience
	Needs  Needs
	Rank   Rank
	// Help is prose, a paragraph a line. Its first sentence is the summary.
	Help string
	// Examples are run by a test, in order, and none may be refused. A wizard's are
	// typed by #1; others by Ann, a builder, in her own room with Bob. See help_test.go for what is there.
	Examples []string
	// Secret marks a command that carries a password. No link hides or hears it, and no log holds it.
	Secret bool
	// Undoable marks a building command, which goes into the history.
	Undoable bool
	// Run carries out the command. Returning an error undoes everything.
	Run func(c *Call) error
}

// Topic is a page of help that is no command's.
type Topic struct {
	Name    string
	Aliases []string
	Summary string
	// Text is prose, a paragraph a line. Lines that start with two spaces are shown as they are.
	Text string
}

// Services is what commands need from the engine.
type Services struct {
	// Hash and Verify are slow: call them only in offloaded work.
	Hash   func(password string) string
	Verify func(hash, password string) (ok bool)
	// Shutdown stops the server.
	Shutdown func()
}

// Table holds every command and help topic.
type Table struct {
	services Services
	commands []*Command
	byName   map[string]*Command
	topics   []Topic
	history  *history.History
	audit    *history.Audit
}

// NewTable holds the core commands.
func NewTable(env *act.Env, services Services) *Table {
	t := &Table{services: services, byName: map[string]*Command{}, history: history.Open(env), audit: history.OpenAudit(env)}
	t.Add(slices.Concat(
		lookingCommands(), movingCommands(), carryingCommands(), speechCommands(), whoCommands(), helpCommands(),
		characterCommands(), makingCommands(), linkingCommands(), editingCommands(), messageCommands(), lockCommands(),
		examineCommands(), searchCommands(), forceCommands(), traceCommands(), undoCommands(), mapCommands(), lintCommands(),
		wizardCommands(), moderationCommands(), auditCommands(),
	)...)
	t.AddTopics(coreTopics()...)
	return t
}

// Add adds commands. One without help, or with a name that is taken, stops start-up.
func (t *Table) Add(commands ...Command) {
	for _, c := range commands {
		if c.Help == "" || c.Syntax == "" || !slices.Contains(Groups(), c.Group) {
			panic(fmt.Sprintf("command %s lacks help, syntax or a group", c.Name))
		}
		for _, name := range append([]string{c.Name}, c.Aliases...) {
			if name = strings.ToLower(name); t.byName[name] != nil {
				panic(fmt.Sprintf("command name %s is taken", name))
			}
			t.byName[name] = &c
		}
		t.commands = append(t.commands, &c)
	}
}

// AddTopics adds pages of help.
func (t *Table) AddTopics(topics ...Topic) { t.topics = append(t.topics, topics...) }

// Commands lists every command, in the order added.
func (t *Table) Commands() []*Command { return t.commands }

// Topics lists every page of help that is no command's.
func (t *Table) Topics() []Topic { return t.topics }

// candidates is the command that a word means, or else all the @ commands that
// start with it. A wizard's commands answer only in full.
func (t *Table) candidates(word string) []*Command {
	word = strings.ToLower(word)
	if c := t.byName[word]; c != nil {
		return []*Command{c}
	}
	var found []*Command
	for _, c := range t.commands {
		if len(word) > 1 && word[0] == '@' && c.Who != Wizards && strings.HasPrefix(c.Name, word) {
			found = append(found, c)
		}
	}
	slices.SortStableFunc(found, func(a, b *Command) int { return cmp.Compare(a.Rank, b.Rank) })
	if len(found) > 1 && found[0].Rank < found[1].Rank {
		return found[:1]
	}
	return found
}

// Shortest is the least of a command's name that means it.
func (t *Table) Shortest(c *Command) string {
	for n := 1; n < len(c.Name) && c.Name[0] == '@'; n++ {
		if found := t.candidates(c.Name[:n]); len(found) == 1 && found[0] == c {
			return c.Name[:n]
		}
	}
	return c.Name
}

// Allows reports whether someone with these rights may use the command.
func (c *Command) Allows(r world.Rights) bool { return c.refuse(r) == nil }

func (c *Command) refuse(r world.Rights) error {
	switch {
	case c.Who == Wizards && !r.Wizard && r.Owner.Has(world.Wizard):
		return world.Refuse(`%s takes wizard powers, which are set aside while you are quelled or forced. "@set me=!Q" ends a quell.`, c.Name)
	case c.Who == Wizards && !r.Wizard:
		return world.Refuse("Only wizards may use %s.", c.Name)
	case c.Who != Anyone && r.Owner.Has(world.Guest):
		return world.Refuse("Guests may not use %s. Create a character of your own, and you can.", c.Name)
	case c.Who == Builders && !r.Builds():
		return world.Refuse("Only builders may use %s. A wizard can give you the BUILDER flag.", c.Name)
	}
	return nil
}

// Call is one use of a command.
type Call struct {
	*act.Actor
	Table   *Table
	Command *Command
	// Arg is all that follows the command's name. Left and Right are its parts around the first =, trimmed.
	Arg, Left, Right string
	HasEquals        bool

	// play keeps this use of an Undoable command out of the history.
	play bool
}

// Usage is the refusal that shows the command's syntax.
func (c *Call) Usage() error {
	return world.Refuse("Usage: %s\n\"help %s\" says more.", strings.ReplaceAll(c.Command.Syntax, "\n", "\n       "), c.Command.Name)
}

// Match matches a name, preferring a type if several are exact.
func (c *Call) Match(name string, want world.Type) (*world.Object, error) {
	o, err := c.Seeker().Find(name, want)
	c.touch(o)
	return o, err
}

// MatchControlled matches something that the actor controls. Doing is a verb for the refusal.
func (c *Call) MatchControlled(name string, want world.Type, doing string) (*world.Object, error) {
	o, err := c.Match(name, want)
	if err != nil {
		return nil, err
	}
	return o, c.Control(o, doing)
}

// MatchPlayer matches a player anywhere.
func (c *Call) MatchPlayer(name string) (*world.Object, error) { return c.Seeker().FindPlayer(name) }

// matchNear matches what is at hand; only wizards reach further.
func (c *Call) matchNear(name string, want world.Type) (*world.Object, error) {
	o, err := c.Seeker().FindNear(name, want)
	if err == nil && c.Rights.Wizard && !c.Seeker().Near(o) {
		c.UsedPower = true
	}
	return o, err
}

// matchNearPlayer matches a player or puppet at hand. A wizard may name any player.
func (c *Call) matchNearPlayer(name string) (*world.Object, error) {
	player := c.World.Player(name)
	if player != nil && (c.Rights.Wizard || c.Seeker().Near(player)) {
		name = player.ID().String()
	}
	o, err := c.matchNear(name, world.Player)
	if err == nil && !o.Is(world.Player) && !o.Has(world.Zombie) {
		return nil, world.Refuse("%s is not a player.", o.Title())
	}
	return o, err
}

// touch notes a wizard's reach into what is another's.
func (c *Call) touch(o *world.Object) {
	if c.Rights.Wizard && o.Valid() && o.Owner() != c.Rights.Owner {
		c.UsedPower = true
	}
}

// anyType is short for the many commands that prefer no type.
const anyType = match.AnyType
