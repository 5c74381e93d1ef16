package command

import (
	"cmp"
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

func powerCommands() []Command {
	return []Command{{
		Name: "@power", Aliases: []string{"@powers", "@power/list"}, Syntax: "@power [PLAYER or POWER]\n@power PLAYER=[!]POWER ...",
		Group: Wizardry, Who: Wizards, Power: act.AnyPower, Rank: Second, Run: runPower,
		Help: "Grants named powers, so that players can be staff without being wizards. A ! takes one away. Only wizards grant them.\n" +
			"Alone, it lists the powers and the commands that each opens. With a name, it shows what a player holds, or who holds a power; write *NAME for a player who has the same name as a power.\n" +
			"Staff never act on a wizard or on themselves, and each use is in the audit log. Powers do not count while their holder is QUELL or forced, nor for a puppet or a script.\n" +
			"The lock term power^NAME passes a holder. @power/add defines a power of the world's own.",
		Examples: []string{"@power Bob=boot mute", "@power Bob=!boot", "@power", "@power Bob", "@power mute"},
	}, {
		Name: "@power/add", Syntax: "@power/add NAME[=PURPOSE]", Group: Wizardry, Who: Wizards, Needs: NeedsLeft, Whole: WholeForWizards, Rank: Second, Run: runPowerAdd,
		Help:     "Defines a power of the world's own, for locks, channels, boards and scripts to name. It opens no built-in command.",
		Examples: []string{"@power/add storyteller=Run plots", "@power Bob=storyteller"},
	}, {
		Name: "@power/delete", Syntax: "@power/delete NAME", Group: Wizardry, Who: Wizards, Needs: NeedsLeft, Whole: WholeForWizards, Rank: Second, Run: runPowerDelete,
		Help:     "Removes a power that @power/add defined, from all who hold it. Locks, channels and boards that still name it are then open only to wizards.",
		Examples: []string{"@power/add judge", "@power/delete judge"},
	}}
}

func runPower(c *Call) error {
	if c.HasEquals {
		return c.grantPowers()
	}
	c.UsedWizardPower = false
	if c.Arg == "" {
		c.listPowers()
		return nil
	}
	power, notPower := c.FindPower(c.Arg)
	if notPower == nil {
		c.listHolders(power)
		return nil
	}
	player, notPlayer := c.matchPlayer(c.Arg)
	if notPlayer != nil {
		return world.Refuse("%v %v", notPlayer, notPower)
	}
	c.showPowers(player)
	return nil
}

func (c *Call) grantPowers() error {
	words := strings.Fields(strings.ReplaceAll(c.Right, ",", " "))
	switch {
	case !c.Rights.Wizard:
		return world.Refusal("Only wizards grant powers and take them away.")
	case c.Left == "" || len(words) == 0:
		return c.usage()
	}
	player, err := c.matchSubject(c.Left, "change the powers of")
	if err != nil {
		return err
	}
	before := c.Granted(player)
	for _, word := range words {
		typed, off := strings.CutPrefix(word, "!")
		power, err := c.FindPower(typed)
		if err == nil {
			err = c.Grant(player, power, !off)
		}
		if err != nil {
			return world.Refuse("Nothing was changed. %v", err)
		}
	}
	after := c.Granted(player)
	c.tellOfPowers(player, without(after, before), without(before, after))
	c.showPowers(player)
	return nil
}

func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(s string) bool { return slices.Contains(some, s) })
}

func (c *Call) tellOfPowers(player *world.Object, gained, lost []string) {
	tell := func(notice string) { c.Tell(player, text.New(text.As(text.RoleNotice, c.Self.Name()+notice))) }
	if len(gained) > 0 {
		tell(" grants you " + powerList(gained) + `. "@power" explains.`)
	}
	if len(lost) > 0 {
		tell(" takes from you " + powerList(lost) + ".")
	}
}

func powerList(names []string) string {
	switch len(names) {
	case 0:
		return "no power"
	case 1:
		return "the power " + names[0]
	}
	return "the powers " + strings.Join(names, ", ")
}

func (c *Call) showPowers(player *world.Object) {
	granted := c.Granted(player)
	switch {
	case !player.Has(world.Wizard):
		c.Printf("%s holds %s.", player.Name(), powerList(granted))
	case len(granted) == 0:
		c.Printf("%s is a wizard, and so has every power.", player.Name())
	default:
		c.Printf("%s is a wizard, and without that flag would still hold %s.", player.Name(), powerList(granted))
	}
}

// holders names, for each power, those who were granted it.
func (c *Call) holders() map[string][]string {
	holders := map[string][]string{}
	staff := c.Staff()
	slices.SortFunc(staff, func(a, b *world.Object) int { return world.CompareFold(a.Name(), b.Name()) })
	for _, player := range staff {
		granted := c.Granted(player)
		c.Meter.Charge(2 * len(granted))
		for _, power := range granted {
			holders[power] = append(holders[power], player.Name())
		}
	}
	return holders
}

func (c *Call) listHolders(power string) {
	names := c.holders()[power]
	if len(names) == 0 {
		c.Printf("Only the wizards have the power %s.", power)
		return
	}
	c.Printf("The power %s is held by %s.", power, strings.Join(names, ", "))
}

func (c *Call) listPowers() {
	const mostNamed = 3
	holders := c.holders()
	table := &text.Table{Columns: []text.Column{{Title: "Power"}, {Title: "For"}, {Title: "Opens"}, {Title: "Held by"}}}
	for _, power := range c.Powers() {
		var opens []string
		for _, command := range c.Table.commands {
			if command.Power == power.Name {
				opens = append(opens, command.Name)
			}
		}
		held := text.Count(len(holders[power.Name]), "player")
		if len(holders[power.Name]) <= mostNamed {
			held = strings.Join(holders[power.Name], ", ")
		}
		table.Rows = append(table.Rows, []text.Cell{
			{text.Button(power.Name, "@power "+power.Name)}, {text.Plain(power.About)}, {text.Plain(strings.Join(opens, " "))}, {text.Plain(held)},
		})
	}
	c.Tell(c.Self, &text.Message{Table: table})
	c.showPowers(c.Self)
}

func runPowerAdd(c *Call) error {
	name := strings.ToLower(c.Left)
	_, unknown := c.FindPower(name)
	if unknown == nil && c.Right == "" {
		return world.Refuse(`There is a power called %s already. "@power" lists them all.`, name)
	}
	if err := c.DefinePower(name, cmp.Or(c.Right, "This world's own use")); err != nil {
		return err
	}
	c.Printf(`The power %s is defined. "@power PLAYER=%[1]s" grants it, and power^%[1]s names it in a lock.`, name)
	return nil
}

func runPowerDelete(c *Call) error {
	name, err := c.FindPower(c.Arg)
	if err != nil {
		return err
	}
	holders, err := c.DeletePower(name)
	if err != nil {
		return err
	}
	for _, player := range holders {
		c.tellOfPowers(player, nil, []string{name})
	}
	c.Printf("The power %s is gone, and was taken from %s.", name, text.Count(len(holders), "player"))
	return nil
}
