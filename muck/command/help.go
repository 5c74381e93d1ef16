package command

import (
	"slices"
	"strings"

	"muckle/muck/match"
	"muckle/muck/program"
	"muckle/muck/text"
	"muckle/muck/world"
)

// Groups lists the groups of commands in the order that help shows them.
func Groups() []string {
	return []string{Playing, Talking, Character, Building, Describing, Inspecting, Scripting, Wizardry}
}

func helpCommands() []Command {
	return []Command{{
		Name: "help", Aliases: []string{"@help"}, Syntax: "help [COMMAND or TOPIC]", Group: Playing, Run: runHelp,
		Help:     "Lists the commands that you may use, or explains one command or topic.",
		Examples: []string{"help", "help @link", "help locks"},
	}}
}

// Summary is the first sentence of the command's help.
func (c *Command) Summary() string {
	first, _, _ := strings.Cut(c.Help, "\n")
	first, _, _ = strings.Cut(first, ". ")
	return strings.TrimSuffix(first, ".") + "."
}

func runHelp(c *Call) error {
	name := strings.ToLower(c.Arg)
	if name == "" || name == "commands" || name == "index" {
		return c.withPackages(func(c *Call, packages []program.Package) error {
			c.helpIndex(packages)
			if name != "" {
				c.helpWorldTopic(name, true)
			}
			return nil
		})
	}
	topic := c.Table.topicIndex(name)
	word, _ := cutWord(name)
	found := c.Table.candidates(word)
	if len(found) == 0 && topic < 0 {
		found = c.Table.candidates("@" + name)
		if len(found) == 1 && c.helpLinkCalled(name, true) { // as find is one command, and @find another
			c.Printf("")
		}
	}
	switch {
	case topic >= 0:
		c.helpTopic(c.Table.Topics()[topic])
		c.helpGroup(name)
		if len(found) == 1 && found[0].Name == name {
			c.helpCommand(found[0])
		}
	case slices.Contains(Groups(), name):
		c.helpGroup(name)
	case len(found) == 1:
		c.helpCommand(found[0])
	default:
		return c.withPackages(func(c *Call, packages []program.Package) error { return c.helpOther(packages, name) })
	}
	c.helpWorldTopic(name, true)
	return nil
}

// topicIndex is -1 if no topic has the name or alias.
func (t *Table) topicIndex(name string) int {
	return slices.IndexFunc(t.Topics(), func(topic Topic) bool { return topic.Name == name || slices.Contains(topic.Aliases, name) })
}

func helpButton(name string) text.Span { return text.Button(name, "help "+name) }

func (c *Call) helpLine(heading string, names []string) {
	if len(names) == 0 {
		return
	}
	spans := []text.Span{text.As(text.RoleHeading, text.Capitalise(heading)+":")}
	for _, name := range names {
		spans = append(spans, text.Plain(" "), helpButton(name))
	}
	c.Print(spans...)
}

func (c *Call) helpIndex(packages []program.Package) {
	c.Printf("Type the name of an exit to go through it. These work anywhere:")
	for _, group := range Groups() {
		var names []string
		for _, command := range c.Table.commands {
			if command.Group == group && command.Allows(c.Rights) {
				names = append(names, command.Name)
			}
		}
		c.helpLine(group, names)
	}
	c.helpWorld()
	var topics []string
	for _, topic := range c.Table.Topics() {
		if !strings.Contains(topic.Name, " ") {
			topics = append(topics, topic.Name)
		}
	}
	c.helpLine("topics", append(topics, categories(packages)...))
	c.Print(text.Plain(`"help NAME" explains a command, a topic or a heading. New here? Try `), text.Button("help start", "help start"), text.Plain("."))
}

func (c *Call) helpGroup(group string) {
	table := &text.Table{Columns: make([]text.Column, 2)}
	for _, command := range c.Table.commands {
		if command.Group == group {
			table.Rows = append(table.Rows, []text.Cell{{helpButton(command.Name)}, {text.Plain(command.Summary())}})
		}
	}
	if table.Rows != nil {
		c.Tell(c.Self, &text.Message{Table: table})
	}
}

func (c *Call) helpCommand(command *Command) {
	c.Print(text.As(text.RoleHeading, command.Syntax))
	c.Printf("%s", command.Help)
	c.field("Also", strings.Join(command.Aliases, ", "))
	if shortest := c.Table.Shortest(command); shortest != command.Name {
		c.field("Shortest", shortest)
	}
	c.field("For", command.ForWhom())
	if len(command.Examples) > 0 {
		c.Print(text.As(text.RoleHeading, "Example:"))
	}
	for _, example := range command.Examples {
		c.Print(text.Plain("  "), text.Span{Text: example, Command: example, Click: text.ClickFill, Style: text.Style{Fore: text.RoleCommand}})
	}
}

func (a Audience) String() string {
	return [...]string{Anyone: "", NotGuests: "everyone but guests", Builders: "builders", Wizards: "wizards, typed in full"}[a]
}

func (c *Call) helpTopic(topic Topic) {
	c.Print(text.As(text.RoleHeading, topic.Summary))
	for line := range strings.SplitSeq(topic.Text, "\n") {
		c.Tell(c.Self, &text.Message{Spans: []text.Span{text.Plain(line)}, Pre: strings.HasPrefix(line, "  "), Breakable: true})
	}
}

// helpOther is for a name that is no command or topic.
func (c *Call) helpOther(packages []program.Package, name string) error {
	isNamed := func(p program.Package) bool { return strings.EqualFold(p.Name, name) }
	isCalled := func(p program.Package) bool { return slices.Contains(p.HelpNames, name) }
	found := c.helpLink(name, false) || c.helpPackage(packages, isNamed) || c.helpLink(name, true) ||
		c.helpPackage(packages, isCalled) || c.helpCategory(packages, name) || c.helpFlag(name)
	if c.helpWorldTopic(name, found) || found {
		return nil
	}
	return c.noHelp(packages, name)
}

// helpLink shows the description of a link in reach, which is how builders and packages explain their commands.
func (c *Call) helpLink(name string, packaged bool) bool {
	return c.helpLinkCalled(name, packaged) || c.helpLinkCalled("@"+name, packaged) || c.helpLinkCalled("+"+name, packaged)
}

func (c *Call) helpLinkCalled(name string, packaged bool) bool {
	hits := c.Seeker().Links(name)
	return len(hits) > 0 && hits[0].Link.Has(world.Packaged) == packaged && c.TellMessage(hits[0].Link, world.PropDescription)
}

// helpFlag shows one flag's part of the topic.
func (c *Call) helpFlag(name string) bool {
	const indent = "\n             "
	flags := c.Table.Topics()[c.Table.topicIndex("flags")]
	for line := range strings.Lines(strings.ReplaceAll(flags.Text, indent, " ")) {
		if flag, about := cutAtSpace(strings.TrimSpace(line)); strings.HasPrefix(line, "  ") && strings.EqualFold(flag, name) {
			c.helpTopic(Topic{Summary: flag + ", a flag", Text: text.Capitalise(about) + "."})
			c.Printf(`"@set OBJECT=%s" sets it, and "=!%[1]s" clears it. "help flags" lists them all, and "help links" shows some at work.`, flag)
			return true
		}
	}
	return false
}

// noHelp suggests the nearest name. A part of the Lua API is shown only if there is none, since most who ask are not scripters.
func (c *Call) noHelp(packages []program.Package, name string) error {
	names := slices.Concat(Groups(), categories(packages), c.worldTopics())
	for _, p := range packages {
		if p.Help != "" {
			names = append(names, p.Name)
		}
	}
	for _, command := range c.Table.commands {
		names = append(names, command.Name, strings.TrimPrefix(command.Name, "@"))
	}
	for _, topic := range c.Table.Topics() {
		names = append(names, topic.Name)
	}
	if best := match.Nearest(c.World, name, names); best != "" {
		return world.Refuse(`There is no help on %q. Did you mean "help %s"?`, name, best)
	}
	if i := c.Table.topicIndex("lua " + name); i >= 0 {
		c.Printf(`From "help lua %s":`, name)
		c.helpTopic(c.Table.Topics()[i])
		return nil
	}
	return world.Refuse(`There is no help on %q. "help" lists what there is.`, name)
}
