package command

import (
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/program"
	"muckle/muck/text"
)

// withPackages goes on once the packages' files are read, which is not done on the engine.
func (c *Call) withPackages(then func(c *Call, packages []program.Package) error) error {
	lua := c.Table.services.Lua
	return lua.Prepare(c.Actor, "", func(a *act.Actor) error {
		later := *c
		later.Actor = a
		return then(&later, lua.Packages())
	})
}

// helpPackage shows the help of the first package that fits, and reports whether there was one.
func (c *Call) helpPackage(packages []program.Package, fits func(p program.Package) bool) bool {
	i := slices.IndexFunc(packages, func(p program.Package) bool { return p.Help != "" && fits(p) })
	if i >= 0 {
		c.helpTopic(Topic{Summary: packages[i].Summary, Text: paragraphs(packages[i].Help)})
	}
	return i >= 0
}

// paragraphs joins the lines of prose that a source file has wrapped, as each reader's screen wraps them anew.
func paragraphs(help string) string {
	var lines []string
	inProse := false
	for line := range strings.Lines(help) {
		line = text.Clean(strings.TrimRight(line, "\r\n"))
		isProse := line != "" && !strings.HasPrefix(line, "  ")
		if isProse && inProse {
			lines[len(lines)-1] += " " + line
		} else {
			lines = append(lines, line)
		}
		inProse = isProse
	}
	return strings.Join(lines, "\n")
}

// helpCategory lists the packages of a category, and reports whether there were any.
func (c *Call) helpCategory(packages []program.Package, category string) bool {
	table := &text.Table{Columns: make([]text.Column, 2)}
	for _, p := range packages {
		if p.Category == category {
			table.Rows = append(table.Rows, []text.Cell{{helpButton(p.Name)}, {text.Plain(p.Summary)}})
		}
	}
	if table.Rows == nil {
		return false
	}
	c.Print(text.As(text.RoleHeading, text.Capitalise(category)))
	c.Tell(c.Self, &text.Message{Table: table})
	c.Printf(`"help NAME" says more of each, and "@install NAME" sets one up in a room of yours. To build with them, see "help facts" and "help signals".`)
	return true
}

func categories(packages []program.Package) (names []string) {
	for _, p := range packages {
		if p.Category != "" && !slices.Contains(names, p.Category) {
			names = append(names, p.Category)
		}
	}
	return names
}
