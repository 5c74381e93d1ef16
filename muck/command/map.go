package command

import (
	"strings"

	"muckle/muck/act"
	"muckle/muck/atlas"
	"muckle/muck/text"
	"muckle/muck/world"
)

func mapCommands() []Command {
	return []Command{{
		Name: "@map", Syntax: "@map\n@map OBJECT", Group: Inspecting, Rank: Extra, Run: runMap,
		Help: "Draws the rooms nearby, by the exits that have compass names. It goes on past a room only if that room is yours or lists its exits, and never goes past another builder's lock.\n" +
			"With something of yours, it lists the links that work together with it, and the signals that activate them.",
		Examples: []string{"@map", "@map boat"},
	}}
}

func runMap(c *Call) error {
	if c.Arg == "" {
		width := text.DefaultWidth
		if c.Conn != nil {
			width = c.Conn.Profile().Columns()
		}
		c.Tell(c.Self, atlas.Nearby(c.Actor, width))
		return nil
	}
	o, err := c.matchControlled(c.Arg, world.Thing, "map")
	if err != nil {
		return err
	}
	links := atlas.Parts(c.World, o, c.Rights.Controls)
	if kind := c.World.KindOf(o); kind != nil {
		c.Printf("%s also has the links of its kind, %s.", o.Name(), c.Show(kind))
	}
	if len(links) == 0 {
		c.Printf("No link of yours is on %s or leads to it.", o.Title())
		return nil
	}
	table := &text.Table{Columns: []text.Column{{Title: "Source"}, {Title: "Link"}, {Title: "Leads to"}}}
	for _, link := range links[:min(len(links), maxListed)] {
		var names []string
		for _, id := range link.Destinations() {
			names = append(names, act.Brief(c.World, c.Rights, id))
		}
		table.Rows = append(table.Rows, []text.Cell{c.AppendListed(nil, link.Location()), {text.As(text.RoleLink, link.Title()), text.As(text.RoleQuiet, link.Tag())}, {text.Plain(strings.Join(names, ", "))}})
	}
	c.Tell(c.Self, &text.Message{Table: table})
	c.noteUnlisted(len(links))
	var whens []world.When
	for _, link := range links {
		whens = append(whens, c.World.WhensOf(link)...)
	}
	if whens != nil {
		c.printWhens(whens, "")
	}
	return nil
}
