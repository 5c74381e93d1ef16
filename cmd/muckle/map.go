package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"muckle/db"
	"muckle/muck/atlas"
	"muckle/muck/world"
)

func mapCommand() *cobra.Command {
	var format, owner, room, object string
	cmd := &cobra.Command{
		Use:   "map",
		Short: "Draw the links of the world, an area or one contraption, as DOT or SVG",
		Long: "Draws the graph of links, even while the world is served. With no choice it is the whole world.\n" +
			"The format is SVG if -o ends in .svg, and otherwise DOT, for Graphviz.",
		Args: takes(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if format == "" && strings.EqualFold(filepath.Ext(cmd.Flag("output").Value.String()), ".svg") {
				format = "svg"
			}
			if format = strings.ToLower(cmp.Or(format, "dot")); format != "dot" && format != "svg" {
				return fmt.Errorf("--format is dot or svg, not %q", format)
			}
			graph, err := chooseGraph(worldPath(cmd), owner, room, object)
			if err != nil {
				return err
			}
			if format == "svg" {
				return writeOutput(cmd, graph.WriteSVG)
			}
			return writeOutput(cmd, graph.WriteDOT)
		},
	}
	addOutputFlag(cmd)
	cmd.Flags().StringVar(&format, "format", "", "`dot` or svg")
	cmd.Flags().StringVar(&owner, "owner", "", "draw only this `player`'s rooms and links")
	cmd.Flags().StringVar(&room, "room", "", "draw only the room with this `number`, and all that lies in it")
	cmd.Flags().StringVar(&object, "object", "", "draw only the links that work together with the object of this `number`")
	completeWith(cmd, "format", "dot", "svg")
	cmd.MarkFlagsMutuallyExclusive("object", "owner")
	cmd.MarkFlagsMutuallyExclusive("object", "room")
	return cmd
}

func chooseGraph(path, ownerName, roomNumber, objectNumber string) (*atlas.Graph, error) {
	w, err := db.Read(path)
	if err != nil {
		return nil, err
	}
	if objectNumber != "" {
		id, ok := world.ParseID(objectNumber)
		if !ok || w.Get(id) == nil {
			return nil, fmt.Errorf("%q is not the number of an object in this world", objectNumber)
		}
		return atlas.Contraption(w, w.Get(id)), nil
	}
	owner, err := findPlayer(w, ownerName)
	if err != nil {
		return nil, err
	}
	room, err := findRoom(w, roomNumber)
	if err != nil {
		return nil, err
	}
	return atlas.Area(w, cmp.Or(room, w.Get(world.Root)), owner), nil
}
