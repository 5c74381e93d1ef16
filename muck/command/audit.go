package command

import (
	"slices"
	"strconv"

	"muckle/muck/history"
	"muckle/muck/text"
)

func auditCommands() []Command {
	return []Command{{
		Name: "@audit", Syntax: "@audit [COUNT]\n@audit TEXT", Group: Wizardry, Who: Wizards, Whole: WholeForWizards, Run: runAudit,
		Help: "Lists the latest uses of wizard power and of granted powers, or those that contain a text, such as a name.\n" +
			"The log has every use of a wizards' command, by a wizard or by staff. It also has any other command in which a wizard did what an ordinary builder could not. It never holds a password.",
		Examples: []string{"@audit", "@audit 100", "@audit Bob"},
	}}
}

func runAudit(c *Call) error {
	const usual, most = 20, 500
	c.UsedWizardPower = false
	want, filter := usual, c.Arg
	if n, err := strconv.Atoi(c.Arg); err == nil && n > 0 {
		want, filter = min(n, most), ""
	}
	var entries []history.AuditEntry
	for entry := range c.Table.services.Audit.Entries(c.World) {
		if c.Seeker().Contains(entry.Wizard, filter) || c.Seeker().Contains(entry.Did, filter) {
			if entries = append(entries, entry); len(entries) == want {
				break
			}
		}
	}
	for _, entry := range slices.Backward(entries) {
		c.Print(text.As(text.RoleQuiet, stamp(entry.At)+" "), text.As(text.RolePlayer, entry.Wizard), text.Plain(": "+entry.Did))
	}
	c.Printf("%d shown.", len(entries))
	return nil
}
