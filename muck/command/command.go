// Package command is the table of built-in commands. Each keeps its syntax,
// rights and help beside its handler; the dispatcher does the common checks.
package command

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"muckle/muck/act"
	"muckle/muck/history"
	"muckle/muck/password"
	"muckle/muck/program"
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

// Hiding is when a link of the same name takes a line from a command.
type Hiding uint8

// Any link hides a command, unless that is a way out or the like.
const (
	Hidden Hiding = iota
	HiddenWithArgument
	NeverHidden
)

// Whole is for whom the meter never stops a command, so that nothing built around them can trap them.
// Its work must be bounded by the objects and connections that there are: see act.Meter.Whole.
type Whole uint8

// Speech and the ways out are whole for all, and what removes a nuisance for wizards, and for staff whose power opens it.
const (
	Metered Whole = iota
	WholeForWizards
	WholeForAll
)

// Rank settles a prefix that fits several commands: it means the only one of the lowest rank.
type Rank uint8

// Commands of a later release take a new, higher rank, so that no prefix changes its meaning.
const (
	Core   Rank = iota // what players of other MUCKs abbreviate by habit
	Extra              // the rest of the first release
	Second             // the second release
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
	// Power opens a command for Wizards to those who hold it too.
	Power  string
	Needs  Needs
	Rank   Rank
	Hiding Hiding
	Whole  Whole
	// Help is prose, a paragraph a line. Its first sentence is the summary.
	Help string
	// Examples are run by a test, in order, and none may be refused. A wizard's are
	// typed by #1; others by Ann, a builder, in her own room with Bob. See help_test.go for what is there.
	Examples []string
	// Secret marks a command that carries a password. No link hides or hears it, and no log holds it.
	Secret bool
	// Private marks a command whose words are for one listener. Only a wizard's link, or the typist's own, hides or hears it.
	Private bool
	// OnlyForPlayers marks a Secret command that carries a password only when its object is a player. It may be forced and traced.
	OnlyForPlayers bool
	// AuditsChanges puts a wizard's use in the audit log whenever it changes anything, as it may run with their powers later.
	AuditsChanges bool
	// Undoable marks a building command, which goes into the history.
	Undoable bool
	// Run carries out the command. Returning an error undoes everything.
	Run func(c *Call) error

	// Welcome carries it out before login, with what follows its name in t.Args. With no Run, it is for then alone.
	Welcome func(t *act.Turn) error
	// Abbreviated lets any two letters or more of its name do, before login.
	Abbreviated bool
	// LogsIn marks the command that takes a player's name and password, which a client may send again once it is in.
	LogsIn bool

	env *act.Env // knows who holds Power
}

// Topic is a page of help that is no command's.
type Topic struct {
	Name    string
	Aliases []string
	Summary string
	// Text is prose, a paragraph a line. Lines that start with two spaces are shown as they are.
	Text string
}

// Services is what commands need from the rest of the server.
type Services struct {
	Env      *act.Env
	Programs *program.Runtime
	Lua      Lua
	// Definitions is the content of DefinitionsFile.
	Definitions string
	// Libraries are those that "help lua" explains.
	Libraries []Library
	// MUFWords and MPIManual are what "man" and "mpi" explain.
	MUFWords, MPIManual []program.Entry
	History             *history.History
	Audit               *history.Audit
	Identities          *history.Identities
	Passwords           *password.Pool
	// Backup writes a backup and names its file. It is slow, and nil if there is nowhere to put one.
	Backup func(ctx context.Context) (file string, err error)
	// Shutdown stops the server.
	Shutdown func()
}

// Table holds every command and help topic.
type Table struct {
	services Services
	commands []*Command
	byName   map[string]*Command
	welcome  map[string]*Command // by lower-case name
	topics   func() []Topic      // made at first use, as they take longer than all the rest of a small world's start
}

// NewTable holds the built-in commands.
func NewTable(services Services) *Table {
	t := &Table{services: services, byName: map[string]*Command{}, welcome: map[string]*Command{}}
	t.Add(slices.Concat(
		lookingCommands(), movingCommands(), vehicleCommands(), carryingCommands(), givingCommands(), puppetCommands(),
		speechCommands(), pageCommands(), ignoreCommands(), recallCommands(), listenerCommands(), whoCommands(), helpCommands(), characterCommands(),
		makingCommands(), linkingCommands(), editingCommands(), propsetCommands(), registerCommands(), quotaCommands(),
		messageCommands(), echoCommands(), listEditCommands(), lockCommands(), kindCommands(), whenCommands(),
		examineCommands(), searchCommands(), forceCommands(), traceCommands(), undoCommands(), mapCommands(), lintCommands(),
		wizardCommands(), blessCommands(), toadCommands(), tuneCommands(), moderationCommands(), auditCommands(), powerCommands(), banCommands(), identifyCommands(),
		clientCommands(), scriptCommands(services), programExtraCommands(services), manualCommands(services), processCommands(), backupCommands(),
	)...)
	t.topics = sync.OnceValue(func() []Topic {
		return slices.Concat(coreTopics(), clientTopics(), mpiTopics(services.MPIManual), luaTopics(ReadDefinitions(services.Definitions), services.Libraries))
	})
	return t
}

// Feature runs typed lines, and keeps the unsaved work of those who are in the editor.
func (t *Table) Feature() act.Feature {
	return act.Feature{Line: t.line, Event: keepWorkOnLeaving, Stop: keepAllWork}
}

// Add adds commands. One without help, or with a name that is taken, stops start-up.
func (t *Table) Add(commands ...Command) {
	for _, c := range commands {
		if c.Help == "" || c.Syntax == "" || !slices.Contains(Groups(), c.Group) {
			panic(fmt.Sprintf("command %s lacks help, syntax or a group", c.Name))
		}
		c.env = t.services.Env
		if name := strings.ToLower(c.Name); c.Welcome != nil {
			if t.welcome[name] != nil {
				panic(fmt.Sprintf("command name %s is taken at the welcome screen", name))
			}
			t.welcome[name] = &c
		}
		if c.Run == nil {
			continue
		}
		for _, name := range append([]string{c.Name}, c.Aliases...) {
			name = strings.ToLower(name)
			if t.byName[name] != nil {
				panic(fmt.Sprintf("command name %s is taken", name))
			}
			t.byName[name] = &c
		}
		t.commands = append(t.commands, &c)
	}
}

// WelcomeCommands lists the commands that work before login, by name.
func (t *Table) WelcomeCommands() []*Command {
	return slices.SortedFunc(maps.Values(t.welcome), func(a, b *Command) int { return world.CompareFold(a.Name, b.Name) })
}

// Commands lists every command for those who have logged in, in the order added.
func (t *Table) Commands() []*Command { return t.commands }

// Topics lists every page of help that is no command's.
func (t *Table) Topics() []Topic { return t.topics() }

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

// ForWhom says who may use the command. It is empty if anyone may.
func (c *Command) ForWhom() string {
	switch c.Power {
	case "":
		return c.Who.String()
	case act.AnyPower:
		return "wizards and holders of any power, typed in full"
	}
	return "wizards and holders of the power " + c.Power + ", typed in full"
}

func (c *Command) refuse(r world.Rights) error {
	switch {
	case c.Who == Wizards && !c.env.HasPower(r, c.Power):
		return c.refusePowerless(r.Owner)
	case c.Who != Anyone && r.Owner.Has(world.Guest):
		return world.Refuse("Guests may not use %s. Create a character of your own, and you can.", c.Name)
	case c.Who == Builders && !r.Builds():
		return world.Refuse("Only builders may use %s. A wizard can give you the BUILDER flag.", c.Name)
	}
	return nil
}

// refusePowerless says why a wizard's command is closed to a player, or to what acts for them.
func (c *Command) refusePowerless(player *world.Object) error {
	const setAside = `set aside while you are quelled or forced. "@set me=!Q" ends a quell.`
	switch {
	case player.Has(world.Wizard):
		return world.Refuse("%s takes wizard powers, which are %s", c.Name, setAside)
	case c.env.HasPower(world.Rights{Owner: player, InPerson: true}, c.Power):
		return world.Refuse("%s takes your powers, which are %s", c.Name, setAside)
	case c.Power == act.AnyPower:
		return world.Refuse("You hold no power, and only wizards and staff may use %s.", c.Name)
	case c.Power != "":
		return world.Refuse("Only wizards may use %s. They can share it by granting the power %s.", c.Name, c.Power)
	}
	return world.Refuse("Only wizards may use %s.", c.Name)
}
