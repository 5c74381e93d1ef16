package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"muckle/db"
)

// release is the next one's number, until .goreleaser.yml stamps the tag's over it.
var release = "0.2.0-dev"

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the release, the commit and the world file's format version",
		Args:  takes(0),
		Run:   func(cmd *cobra.Command, _ []string) { say(cmd.OutOrStdout(), "%s", versionLine()) },
	}
}

func versionLine() string {
	return fmt.Sprintf("muckle %s, commit %s, format version %d, %s", release, commit(), db.FormatVersion, runtime.Version())
}

// commit is what `go build` and `go install` stamp into a binary made in a checkout.
func commit() string {
	revision, changed := "unknown", ""
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			switch {
			case setting.Key == "vcs.revision":
				revision = fmt.Sprintf("%.12s", setting.Value)
			case setting.Key == "vcs.modified" && setting.Value == "true":
				changed = " with changes"
			}
		}
	}
	return revision + changed
}
