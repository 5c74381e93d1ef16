package command

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

// option is a #word of page or whisper. A prefix means the first that it fits, so the order is Fuzzball's, and new ones go last.
type option struct {
	name, usage, help string
	run               func(c *Call, arg string) error
	// undo carries out #!name, if there is such a form.
	undo func(c *Call, arg string) error
}

func (m *medium) sharedOptions() []option {
	return []option{
		{name: "help", help: "Shows this list.", run: m.showHelp},
		{name: "who", help: "Shows your last partners and your settings.", run: m.showPartners},
		{name: "alias", usage: "[NAME[=PLAYERS]]", help: "Lists, sets or clears names for groups.",
			run: func(c *Call, arg string) error { return m.runAliases(c, c.ownAliases(), arg) }},
		{name: "global", usage: "[NAME[=PLAYERS]]", help: "The same, for all to use. Wizards set them.",
			run: func(c *Call, arg string) error { return m.runAliases(c, c.globalAliases(), arg) }},
		{name: "lookup", usage: "PLAYER", help: "Lists the aliases that hold a player.", run: lookUpAliases},
		{name: "ignore", usage: "[PLAYERS]", help: "Does what @ignore does.", run: m.forEach("@ignore"), undo: m.forEach("@unignore")},
		{name: "priority", usage: "[PLAYERS]", help: "Lets them through when you take no " + m.name + "s.", run: m.prioritise(true), undo: m.prioritise(false)},
	}
}

func whisperOptions() []option {
	return []option{
		{name: "on", help: "Takes whispers again.", run: sets(act.PropWhispersOff, "", "You take whispers again.")},
		{name: "off", help: "Turns whispers away.", run: sets(act.PropWhispersOff, "yes", `You turn whispers away. "whisper #on" ends that.`)},
	}
}

func (m *medium) pageOptions() []option {
	return []option{
		{name: "haven", usage: "[MESSAGE]", help: "Turns pages away.", run: setHaven, undo: clearHaven},
		{name: "away", usage: "[MESSAGE]", help: "Tells those who page that you are away.", run: setAway, undo: clearAway},
		{name: "hide", help: "Keeps your place out of your pages.",
			run:  sets(act.PropPageHide, "yes", `Your pages no longer say where you are. "page #!hide" ends that.`),
			undo: sets(act.PropPageHide, "", "Your pages say where you are.")},
		{name: "sleepmsg", usage: "[MESSAGE]", help: "Answers pages while you are not connected.", run: replySetting("sleep", act.PropSleepMessage)},
		{name: "idlemsg", usage: "[MESSAGE]", help: "Answers them while you are idle.", run: replySetting("idle", act.PropIdleMessage)},
		{name: "idletime", usage: "[MINUTES|#off]", help: "Sets when you count as idle.", run: setIdleTime},
		{name: "ping", usage: "PLAYERS", help: "Says who would get a page, and sends none.", run: m.ping},
		{name: "echo", help: "Shows you your own pages, as is usual.",
			run: sets(act.PropPageEcho, "", "You see your own pages."), undo: sets(act.PropPageEcho, "no", "You no longer see your own pages.")},
		{name: "inform", help: "Tells you of pages that you turn away.",
			run:  sets(act.PropPageInform, "yes", "You are told of pages that you turn away."),
			undo: sets(act.PropPageInform, "", "You are not told of pages that you turn away.")},
		{name: "mail", usage: "[PLAYERS=TEXT]", help: "Sends or reads mail, if the world has it.", run: func(*Call, string) error {
			return world.Refusal(`Type "page #mail" in full. If you did, this world has no mail: a wizard can "@install social".`)
		}},
		{name: "multimax", usage: "[NUMBER|#off]", help: "Turns away pages that go to more than that.", run: setMultimax},
	}
}

func (m *medium) runOption(c *Call, word, arg string) error {
	name, undoes := strings.CutPrefix(strings.ToLower(word[1:]), "!")
	if strings.TrimRight(name, "1234") == "help" { // Fuzzball's has four pages
		name = "help"
	}
	for _, o := range m.options {
		run, usage := o.run, o.usage
		if undoes {
			run = o.undo
		}
		if run == nil || name == "" || !strings.HasPrefix(o.name, name) {
			continue
		}
		if arg != "" && usage == "" || arg == "" && usage != "" && usage[0] != '[' {
			return world.Refuse("Usage: %s", strings.TrimSpace(m.name+" #"+o.name+" "+usage))
		}
		return run(c, arg)
	}
	return world.Refuse(`%s has no option %s. "%[1]s #help" lists those that it has.`, m.name, text.Shorten(word, 20))
}

func (m *medium) showHelp(c *Call, _ string) error {
	table := &text.Table{Columns: make([]text.Column, 2)}
	row := func(form, help string) {
		table.Rows = append(table.Rows, []text.Cell{{text.As(text.RoleCommand, m.name+" "+form)}, {text.Plain(help)}})
	}
	row("PLAYERS=TEXT", "Sends it. Spaces or commas part the names.")
	row("PLAYERS=:POSE", "Sends a pose.")
	row("=TEXT", "Sends it to those you last "+m.past+".")
	row("#r=TEXT", "Replies to the last "+m.name+".")
	row("#R=TEXT", "Replies to all who got it, too.")
	if !m.local {
		row("PLAYER", "Tells them where you are.")
	}
	row("&NAME", "Makes an alias of those you last named.")
	var undone []string
	for _, o := range m.options {
		row(strings.TrimSpace("#"+o.name+" "+o.usage), o.help)
		if o.undo != nil {
			undone = append(undone, "#!"+o.name)
		}
	}
	c.Tell(c.Self, &text.Message{Table: table})
	c.Printf("To undo: %s.", strings.Join(undone, ", "))
	if !m.local {
		c.Printf("#clear in place of a MESSAGE clears it.")
	}
	c.Printf("%s", "In TEXT, %r starts a new line and %t indents. %%r and %%t show as %r and %t.")
	return nil
}

func (m *medium) showPartners(c *Call, _ string) error {
	own, me := m.own(c), c.Rights.Owner
	names := func(ids []world.ID) string { return act.Names(stillThere(c.World, ids)) }
	c.Printf("You last %s %s.", m.past, names(own.named))
	c.Printf("You were last %s by %s.", m.past, names(own.senders))
	if len(own.company) > 0 {
		c.Printf("The latest also went to %s.", names(own.company))
	}
	c.Printf("You ignore %s.", names(c.Ignored(me)))
	c.Printf("You give priority to %s.", act.Names(c.PlayersIn(me.Get(m.priority))))
	if m.local && act.IsOn(me.Get(act.PropWhispersOff)) || !m.local && me.Has(world.Haven) {
		c.Printf("You turn %ss away.", m.name)
	}
	if !m.local && act.IsOn(me.Get(act.PropPageHide)) {
		c.Printf("Your pages do not say where you are.")
	}
	return nil
}

// forEach runs another command on each player in a list, or else with no argument.
func (m *medium) forEach(command string) func(c *Call, arg string) error {
	return func(c *Call, arg string) error {
		if arg == "" {
			return c.Table.RunBuiltIn(c.Actor, command, "")
		}
		if strings.Contains(arg, "=") {
			return world.Refusal("There is no message for those you ignore, as they are never told. Give the names alone.")
		}
		players, err := m.players(c, arg)
		for _, player := range players {
			err = cmp.Or(err, c.Table.RunBuiltIn(c.Actor, command, player.ID().String()))
		}
		return err
	}
}

func (m *medium) prioritise(on bool) func(c *Call, arg string) error {
	return func(c *Call, arg string) error {
		listed := c.PlayersIn(c.Rights.Owner.Get(m.priority))
		if arg != "" {
			players, err := m.players(c, arg)
			if err != nil {
				return err
			}
			listed = slices.DeleteFunc(listed, func(o *world.Object) bool { return slices.Contains(players, o) })
			if on {
				listed = append(listed, players...)
			}
			if len(listed) > act.MaxPlayersListed {
				return world.Refuse("You can give priority to at most %d players.", act.MaxPlayersListed)
			}
			if err := c.setOwn(m.priority, playerList(listed)); err != nil {
				return err
			}
		}
		c.Printf("You give priority to %s.", act.Names(listed))
		return nil
	}
}

func (m *medium) ping(c *Call, arg string) error {
	if err := c.MaySeeWho(c.Rights); err != nil {
		return err
	}
	to, err := m.addressees(c, arg, false)
	if err == nil {
		c.Ping(to)
	}
	return err
}

// setOwn changes one of a player's settings.
func (c *Call) setOwn(path string, v world.Value) error {
	if err := c.mayKeepSettings(); err != nil {
		return err
	}
	return c.SetProp(c.Self, path, v)
}

func (c *Call) mayKeepSettings() error {
	switch {
	case !c.Self.Is(world.Player):
		return world.Refusal("A puppet has no such settings. Its owner can type that.")
	case c.Self.Has(world.Guest):
		return world.Refusal("Guests keep no settings. Create a character of your own, and you can.")
	}
	return nil
}

// textOrNothing is the value that stores a text, or removes the property if that is empty.
func textOrNothing(s string) world.Value {
	if s == "" {
		return world.Value{}
	}
	return world.Text(s)
}

// sets is an option that stores one value.
func sets(path, value, outcome string) func(c *Call, arg string) error {
	return func(c *Call, _ string) error {
		c.Printf("%s", outcome)
		return c.setOwn(path, textOrNothing(value))
	}
}

// setReply stores a message that answers pages.
func (c *Call) setReply(path, typed string) error {
	message := strings.TrimSpace(strings.TrimPrefix(typed, "="))
	if strings.EqualFold(message, "#clear") {
		message = ""
	}
	if utf8.RuneCountInString(message) > act.MaxReplyLength {
		return world.Refuse("Such a message may have at most %d characters.", act.MaxReplyLength)
	}
	return c.setOwn(path, textOrNothing(message))
}

// replySetting is an option that shows such a message, after setting it if there is a new one.
func replySetting(kind, path string) func(c *Call, arg string) error {
	return func(c *Call, arg string) error {
		if arg != "" {
			if err := c.setReply(path, arg); err != nil {
				return err
			}
		}
		if message := text.FirstLine(c.Self.Get(path).String(), act.MaxReplyLength); message != "" {
			c.Printf("Your %s message is: %s", kind, message)
		} else {
			c.Printf("You have no %s message.", kind)
		}
		return nil
	}
}

func setHaven(c *Call, arg string) error {
	if err := c.mayKeepSettings(); err != nil {
		return err
	}
	c.Printf(`You are HAVEN, and turn pages away. "page #!haven" ends that.`)
	return cmp.Or(c.SetFlag(c.Self, world.Haven, true), replySetting("haven", act.PropHavenMessage)(c, arg))
}

func clearHaven(c *Call, _ string) error {
	c.Printf("You are no longer HAVEN, and take pages again.")
	return cmp.Or(c.mayKeepSettings(), c.SetFlag(c.Self, world.Haven, false))
}

func setAway(c *Call, arg string) error {
	c.Printf(`You are marked as away. "page #!away" ends that.`)
	return cmp.Or(
		c.setOwn(act.PropAway, world.Text("yes")), c.setOwn(act.PropAwaySince, world.Int(c.Now.Unix())),
		c.setOwn(act.PropOldAwayMessage, world.Value{}), c.setReply(act.PropAwayMessage, arg),
	)
}

func clearAway(c *Call, _ string) error {
	c.Printf("You are no longer marked as away.")
	return cmp.Or(c.setOwn(act.PropAway, world.Value{}), c.setOwn(act.PropAwaySince, world.Value{}), c.setOwn(act.PropOldAway, world.Value{}))
}

// numberOrOff reads a number from 1 to a limit, or 0 for #off.
func numberOrOff(typed string, most int) (int, error) {
	typed = strings.TrimSpace(strings.TrimPrefix(typed, "="))
	if strings.EqualFold(strings.TrimPrefix(typed, "#"), "off") {
		return 0, nil
	}
	n, err := strconv.Atoi(typed)
	if err != nil || n < 1 || n > most {
		return 0, world.Refuse("Give a number from 1 to %d, or #off.", most)
	}
	return n, nil
}

func setIdleTime(c *Call, arg string) error {
	const mostMinutes, never = 7 * 24 * 60, -1
	if arg != "" {
		minutes, err := numberOrOff(arg, mostMinutes)
		if err != nil {
			return err
		}
		if err := c.setOwn(act.PropIdleSeconds, world.Int(int64(cmp.Or(60*minutes, never)))); err != nil {
			return err
		}
	}
	if after := act.IdleAfter(c.Self); after > 0 {
		c.Printf("Those who page are told that you are idle after %s.", text.Count(int(after/time.Minute), "minute"))
	} else {
		c.Printf("Those who page are never told that you are idle.")
	}
	return nil
}

func setMultimax(c *Call, arg string) error {
	if arg != "" {
		most, err := numberOrOff(arg, maxAddressees)
		if err != nil {
			return err
		}
		if err := c.setOwn(act.PropPageMultimax, world.Text(strconv.Itoa(most))); err != nil {
			return err
		}
	}
	most, _ := strconv.Atoi(c.Self.Get(act.PropPageMultimax).String())
	c.Printf("You take pages that go to up to %s.", text.Count(min(cmp.Or(max(most, 0), maxAddressees), maxAddressees), "player"))
	return nil
}
