package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"muckle/db"
	"muckle/muck/text"
)

func checkCommand() *cobra.Command {
	var repaired string
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Verify the file and the world in it, and repair a copy on request",
		Long: "Reads all of the world file, even while it is served, and lists each fault with what a repair does about it.\n" +
			"It never changes the file.",
		Args: takes(0),
		RunE: func(cmd *cobra.Command, _ []string) error { return runCheck(cmd, repaired) },
	}
	cmd.Flags().StringVar(&repaired, "repair", "", "write a sound copy to this new `file`")
	return cmd
}

func runCheck(cmd *cobra.Command, repaired string) error {
	path, out := worldPath(cmd), cmd.OutOrStdout()
	w, faults, err := db.Check(path)
	if err != nil {
		return err
	}
	if len(faults) == 0 {
		say(out, "%s is sound: %s, %s.", path, text.Count(w.Len(), "object"), text.Count(len(w.Players()), "player"))
	} else {
		say(out, "Each fault in %s, and how it stands in a repaired copy:", path)
	}
	for _, fault := range faults {
		say(out, "  %s", fault)
	}
	switch {
	case repaired != "":
		if err := db.Create(repaired, w); err != nil {
			return err
		}
		say(out, "%s is a sound copy with %s. %s is as it was.", repaired, text.Count(w.Len(), "object"), path)
		say(out, "To put it in place, stop the server and any Litestream, and run: muckle import %s --replace --db %s", repaired, path)
	case len(faults) > 0:
		return fmt.Errorf("%s is damaged, with %s; restore a backup, or add --repair NEW.db to write a sound copy", path, text.Count(len(faults), "fault"))
	}
	return nil
}
