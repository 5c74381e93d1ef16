// Muckle is a MUCK server. With no subcommand it serves the world in muckle.db.
package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

func main() {
	paceCollector()
	if err := rootCommand().Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "muckle:", strings.NewReplacer("\n", "; ", "\r", "").Replace(err.Error()))
		os.Exit(1)
	}
}

func rootCommand() *cobra.Command {
	root := serveCommand()
	root.Use = "muckle"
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

// worldPath is the value of --db, which every subcommand has.
func worldPath(cmd *cobra.Command) string { return cmd.Flag("db").Value.String() }

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// say prints a line of a report. The work is done whether or not anyone reads it.
func say(out io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(out, format+"\n", args...) }
