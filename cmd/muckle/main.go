// Muckle is a MUCK server. With no subcommand it serves the world in muckle.db.
package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

func main() {
	paceCollector()
	if program, err := os.Executable(); err == nil && mousetrap.StartedByExplorer() {
		os.Exit(runInWindow(rootCommand(), program, os.Args[1:]))
	}
	os.Exit(run(rootCommand(), os.Args[1:]))
}

// run gives the exit status, and prints the cause of a failure on one line.
func run(root *cobra.Command, args []string) (status int) {
	root.SetArgs(args)
	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	say(root.ErrOrStderr(), "muckle: %s", strings.NewReplacer("\n", "; ", "\r", "").Replace(pointToService(cmd, err).Error()))
	return 1
}

func rootCommand() *cobra.Command {
	root := serveCommand()
	root.Use, root.Short = "muckle", "A MUCK server: a shared text world for telnet and browsers"
	root.Long = "Muckle is a MUCK server. Alone, it does what `muckle serve` does.\n\n" + root.Long
	root.Version = versionLine()
	root.SetVersionTemplate("{{.Version}}\n")
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SuggestionsMinimumDistance = 2
	root.Args = refuseUnknownCommand
	root.PersistentFlags().String("db", "muckle.db", "the world `file`")
	root.PersistentFlags().String("config", "", "TOML `file` with the same names as the server's flags")
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error { return configure(cmd, os.Getenv) }
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	root.AddCommand(
		serveCommand(), importCommand(), exportCommand(), backupCommand(), checkCommand(), passwdCommand(), mapCommand(), testCommand(), versionCommand(),
	)
	return root
}

func refuseUnknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if near := root.SuggestionsFor(args[0]); len(near) > 0 {
		return fmt.Errorf("unknown command %q; did you mean %q?", args[0], near[0])
	}
	return fmt.Errorf("unknown command %q; see `muckle --help`", args[0])
}

// takes accepts just so many arguments, and otherwise gives the usage line.
func takes(count int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) > count:
			return fmt.Errorf("unexpected argument %q; usage: %s", args[count], cmd.UseLine())
		case len(args) < count:
			return fmt.Errorf("an argument is missing; usage: %s", cmd.UseLine())
		}
		return nil
	}
}

// completeWith has the shells offer a flag's words in place of files.
func completeWith(cmd *cobra.Command, flag string, words ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}

// worldPath is the value of --db, which every subcommand has.
func worldPath(cmd *cobra.Command) string { return cmd.Flag("db").Value.String() }

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// say prints a line of a report. The work is done whether or not anyone reads it.
func say(out io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(out, format+"\n", args...) }
