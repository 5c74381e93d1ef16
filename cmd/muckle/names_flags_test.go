package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func probeFlags(t *testing.T, found names) {
	root := rootCommand()
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	noteSubcommand(found, root)
	root.LocalFlags().VisitAll(func(flag *pflag.Flag) { noteSetting(t, found, flag.Name) })
}

func noteSubcommand(found names, cmd *cobra.Command) {
	path := cmd.CommandPath()
	found.note(path, "subcommand")
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	cmd.InheritedFlags() // which merges them into Flags
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		found.note(path+" --"+flag.Name, fmt.Sprintf("%s, default %q", flag.Value.Type(), flag.Value))
		if flag.Shorthand != "" {
			found.note(path+" -"+flag.Shorthand, "--"+flag.Name)
		}
	})
	for _, sub := range cmd.Commands() {
		noteSubcommand(found, sub)
	}
}

// noteSetting notes the variable and the config keys that do what one of the server's flags does.
func noteSetting(t *testing.T, found names, name string) {
	s := newSite(t)
	s.write("empty.toml", "")
	// valueAfter is what the flag holds after a start with these arguments and this variable, or "" if that is refused.
	valueAfter := func(variable, value string, args ...string) string {
		cmd := rootCommand()
		getenv := func(asked string) string { return map[string]string{variable: value}[asked] }
		if cmd.ParseFlags(args) != nil || configure(cmd, getenv) != nil || !cmd.Flag(name).Changed {
			return ""
		}
		return cmd.Flag(name).Value.String()
	}
	for _, sample := range []string{s.path("empty.toml"), "true", "7", "6h", "127.0.0.1", "https://example.org", "minimal", "warn"} {
		want := valueAfter("", "", "--"+name+"="+sample)
		if want == "" {
			continue
		}
		underscored := strings.ReplaceAll(name, "-", "_")
		if variable := "MUCKLE_" + strings.ToUpper(underscored); valueAfter(variable, sample) == want {
			found.note("variable "+variable, "--"+name)
		}
		for _, key := range []string{name, underscored} {
			s.write("config.toml", fmt.Sprintf("%s = %q", key, sample))
			if valueAfter("", "", "--config", s.path("config.toml")) == want {
				found.note("config key "+key, "--"+name)
			}
		}
		return
	}
	if name != "help" && name != "version" {
		t.Errorf("--%s takes none of the sample values", name)
	}
}
