package command

import (
	"slices"
	"strconv"

	"muckle/muck/history"
	"muckle/muck/text"
)

func auditCommands() []Command {
	return []Command{{
		Name: "@audit", Syntax: "@audit [COUNT]\n@audit TEXT", Group: Wizardry, Who: Wizards, Run: runAudit,
		Help: "Lists the latest uses of wizard power, or those that hold a text such as a name.\n" +
			"The log has each wizard's command, and every other command by which a wizard reached what is another's or out of a builder's reach. It never holds a password.",
		Examples: []string{"@audit", "@audit 100", "@audit Bob"},
	}}
}

func runAudit(c *Call) error {
	const usual, most = 20, 500
	c.UsedPower = false
	want, filter := usual, c.Arg
	if n, err := strconv.Atoi(c.Arg); err == nil && n > 0 {
		want, filter = min(n, most), ""
	}
	var deeds []history.Deed
	for deed := range c.Table.audit.Deeds(c.World) {
		if containsFold(deed.Wizard, filter) || containsFold(deed.Did, filter) {
			if deeds = append(deeds, deed); len(deeds) == want {
				break
			}
		}
	}
	for _, deed := range slices.Backward(deeds) {
		c.Print(text.As(text.RoleQuiet, stamp(deed.At)+" "), text.As(text.RolePlayer, deed.Wizard), text.Plain(": "+deed.Did))
	}
	c.Printf("%d shown.", len(deeds))
	return nil
}
