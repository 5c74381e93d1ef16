package main

import (
	"io"

	"github.com/spf13/cobra"

	"muckle/db"
	"muckle/db/dump"
)

func exportCommand() *cobra.Command {
	var owner, room string
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write the world, or one area, as text",
		Long: "Writes the world as text that is easy to diff, even while it is served. `muckle import` reads it back.\n" +
			"A whole world holds password hashes and private mail. An area, chosen with --owner, --room or both, holds no players.",
		Args: takes(0),
		RunE: func(cmd *cobra.Command, _ []string) error { return runExport(cmd, owner, room) },
	}
	addOutputFlag(cmd)
	cmd.Flags().StringVar(&owner, "owner", "", "export only what this `player` owns")
	cmd.Flags().StringVar(&room, "room", "", "export only the room with this `number`, and all that lies in it")
	return cmd
}

func runExport(cmd *cobra.Command, owner, room string) error {
	w, err := db.Read(worldPath(cmd))
	if err != nil {
		return err
	}
	if !cmd.Flag("owner").Changed && !cmd.Flag("room").Changed {
		return writeOutput(cmd, func(out io.Writer) error { return dump.WriteWorld(out, w) })
	}
	var area dump.Selection
	if area.Owner, err = findPlayer(w, owner); err != nil {
		return err
	}
	if area.Room, err = findRoom(w, room); err != nil {
		return err
	}
	return writeOutput(cmd, func(out io.Writer) error { return dump.WriteArea(out, w, area) })
}
