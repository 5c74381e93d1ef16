package command

// programExtraCommands is the rest of what Fuzzball's install scripts type around a program.
func programExtraCommands(services Services) []Command {
	s := scripting{services.Programs, services.Lua}
	const asWithoutMCP = " On Fuzzball it opens the client's own editor by MCP, which Muckle does not speak."
	return []Command{{
		Name: "@mcpprogram", Syntax: "@mcpprogram NAME[=REG]", Group: Scripting, Needs: NeedsLeft, Rank: Second, Undoable: true, AuditsChanges: true, Run: s.runProgram,
		Help:     "Does as @program does." + asWithoutMCP,
		Examples: []string{"@mcpprogram greet.muf", "q"},
	}, {
		Name: "@mcpedit", Syntax: "@mcpedit PROGRAM", Group: Scripting, Who: NotGuests, Needs: NeedsLeft, Rank: Second, AuditsChanges: true, Run: s.runEdit,
		Help:     "Does as @edit does." + asWithoutMCP,
		Examples: []string{"@program greet.muf", "q", "@mcpedit greet.muf", "q"},
	}, {
		Name: "@uncompile", Syntax: "@uncompile", Group: Scripting, Who: Wizards, Rank: Second, Run: s.runUncompile,
		Help: "Has every MUF program compiled again at its next use, so that it takes in changed libraries and macros.\n" +
			"Processes that are still running a program are ended.",
		Examples: []string{"@uncompile"},
	}}
}

func (s scripting) runUncompile(c *Call) error {
	s.MUF.UncompileAll(c.Turn)
	c.Printf("All programs decompiled.")
	return nil
}
