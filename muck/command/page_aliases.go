package command

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/match"
	"muckle/muck/world"
)

// maxAliases is how many aliases one player may have, and how many the world may.
const maxAliases = 50

var aliasName = regexp.MustCompile(`^\pL[\pL\pN_-]{0,19}$`)

// An alias is kept under the name that Fuzzball gives it.
const aliasFolder, aliasPrefix = "_prefs/alias", "a"

// aliasBook is the aliases that an object holds: a player their own, and #0 the world's.
type aliasBook struct{ holder *world.Object }

func (c *Call) ownAliases() aliasBook { return aliasBook{c.Rights.Owner} }

func (c *Call) globalAliases() aliasBook { return aliasBook{c.World.Get(world.Root)} }

func aliasPath(name string) string { return aliasFolder + "/" + aliasPrefix + name }

func (b aliasBook) get(name string) world.Value { return b.holder.Get(aliasPath(name)) }

// names lists the aliases, up to the limit.
func (b aliasBook) names(meter *act.Meter) (names []string) {
	for p := range b.holder.Props(aliasFolder).All() {
		meter.Charge(1)
		if name, ok := match.CutPrefixFold(p.Name(), aliasPrefix); ok && p.Value().IsSet() && len(names) < maxAliases {
			names = append(names, name)
		}
	}
	return names
}

// alias is the list that a name stands for: the actor's own, or else the world's.
func (c *Call) alias(name string) (members world.Value, personal bool) {
	if !aliasName.MatchString(name) {
		return world.Value{}, false
	}
	if members = c.ownAliases().get(name); members.IsSet() {
		return members, true
	}
	return c.globalAliases().get(name), false
}

// runAliases lists a book, or shows, sets or clears one alias.
func (m *medium) runAliases(c *Call, book aliasBook, arg string) error {
	name, typed, sets := strings.Cut(arg, "=")
	name, typed = strings.TrimPrefix(strings.TrimSpace(name), "*"), strings.TrimSpace(typed)
	switch {
	case !sets && name == "":
		c.listAliases(book, book.names(&c.Meter), "There are no such aliases yet.")
		return nil
	case typed != "":
		players, err := m.players(c, typed)
		if err != nil {
			return err
		}
		return c.setAlias(book, name, players)
	case !book.get(name).IsSet():
		return world.Refuse(`There is no alias %q. "%s #alias NAME=PLAYERS" makes one.`, name, m.name)
	case sets:
		c.Printf("The alias %s is cleared.", name)
		return c.writeAlias(book, name, world.Value{})
	}
	c.listAliases(book, []string{name}, "")
	return nil
}

func (c *Call) listAliases(book aliasBook, names []string, ifNone string) {
	if names == nil {
		c.Printf("%s", ifNone)
	}
	for _, name := range names {
		c.Printf("Alias %s: %s", name, act.Names(c.PlayersIn(book.get(name))))
	}
}

// lookUpAliases lists those that hold a player.
func lookUpAliases(c *Call, name string) error {
	player, err := c.matchPlayer(name)
	if err != nil {
		return err
	}
	var holding []string
	for _, book := range []aliasBook{c.ownAliases(), c.globalAliases()} {
		for _, alias := range book.names(&c.Meter) {
			if slices.Contains(c.PlayersIn(book.get(alias)), player) {
				holding = append(holding, alias)
			}
		}
	}
	c.Printf("Aliases that hold %s: %s.", player.Name(), cmp.Or(strings.Join(holding, ", "), "none"))
	return nil
}

// aliasLast names those whom the actor last addressed.
func (m *medium) aliasLast(c *Call, name string) error {
	named, err := m.lastNamed(c)
	if err != nil {
		return err
	}
	return c.setAlias(c.ownAliases(), name, named)
}

func (c *Call) setAlias(book aliasBook, name string, players []*world.Object) error {
	isPuppet := func(o *world.Object) bool { return !o.Is(world.Player) }
	switch {
	case !aliasName.MatchString(name):
		return world.Refusal("An alias starts with a letter, and has up to 20 letters, digits, - and _.")
	case c.World.Player(name) != nil || strings.EqualFold(name, "me"):
		return world.Refuse("%s means a player already. Choose another name for the alias.", name)
	case slices.ContainsFunc(players, isPuppet):
		return world.Refusal("An alias holds players, and no puppets.")
	case !book.get(name).IsSet() && len(book.names(&c.Meter)) >= maxAliases:
		return world.Refuse("There may be at most %d aliases. Clear one first, with nothing after its =.", maxAliases)
	}
	c.Printf("The alias %s now means %s.", name, act.Names(players))
	return c.writeAlias(book, name, playerList(players))
}

func (c *Call) writeAlias(book aliasBook, name string, members world.Value) error {
	if book.holder == c.Rights.Owner {
		return c.setOwn(aliasPath(name), members)
	}
	if !c.Rights.Wizard {
		return world.Refusal(`Only wizards change the world's aliases. "page #alias" keeps your own.`)
	}
	c.UsedWizardPower = true
	c.Tx.SetProp(book.holder, aliasPath(name), members) // #0 is #1's, whom other wizards do not control
	return nil
}

// playerList is what act.PlayersIn reads. It holds numbers, so it outlasts a rename and nobody can step into it.
func playerList(players []*world.Object) world.Value {
	if len(players) == 0 {
		return world.Value{}
	}
	numbers := make([]string, len(players))
	for i, player := range players {
		numbers[i] = player.ID().String()
	}
	return world.Text(strings.Join(numbers, " "))
}
