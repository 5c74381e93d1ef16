package command

import (
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/match"
	"muckle/muck/world"
)

func tuneCommands() []Command {
	return []Command{{
		Name: "@tune", Syntax: "@tune [NAME[=[VALUE]]]", Group: Wizardry, Who: Wizards, Run: runTune,
		Help:     "Lists the world's settings, explains one, or changes it. With nothing after the = it goes back to its default.",
		Examples: []string{"@tune", "@tune quota", "@tune quota=2000", "@tune quota="},
	}}
}

func runTune(c *Call) error {
	if name, resets := strings.CutPrefix(c.Left, "%"); resets && !c.HasEquals { // as in Fuzzball
		c.Left, c.HasEquals = name, true
	}
	i := slices.IndexFunc(c.Settings, func(s act.Setting) bool { return strings.EqualFold(s.Name, c.Left) })
	if i < 0 {
		return c.listSettings()
	}
	setting := c.Settings[i]
	c.UsedWizardPower = c.HasEquals
	if c.HasEquals {
		_, typed, _ := strings.Cut(c.Arg, "=")
		if o, err := c.Seeker().Find(c.Right, world.Room); err == nil && setting.Default == "#0" {
			typed = o.ID().String()
		}
		if err := setting.Set(c.Turn, typed); err != nil {
			return err
		}
	}
	c.Printf("%s = %s", setting.Name, setting.Typed(c.World))
	if !c.HasEquals {
		c.Printf("%s The default is %q.", setting.Help, setting.Default)
	} else if c.Right == "" && setting.Default != "" {
		c.Printf("That is its default. %s", setting.Help)
	}
	return nil
}

func (c *Call) listSettings() error {
	var names []string
	listed := false
	for _, s := range c.Settings {
		names = append(names, s.Name)
		if !c.HasEquals && strings.Contains(s.Name, strings.ToLower(strings.Trim(c.Left, "*"))) {
			c.Printf("%s = %s", s.Name, s.Typed(c.World))
			listed = true
		}
	}
	c.UsedWizardPower = false
	if listed {
		c.Printf(`"@tune NAME" explains one.`)
		return nil
	}
	if best := match.Nearest(c.World, c.Left, names); best != "" {
		return world.Refuse("There is no setting %q. Did you mean %s?", c.Left, best)
	}
	return world.Refuse(`There is no setting %q. "@tune" lists them.`, c.Left)
}
