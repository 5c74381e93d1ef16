package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"muckle/db"
)

func backupCommand() *cobra.Command {
	var replace bool
	cmd := &cobra.Command{
		Use:   "backup DEST",
		Short: "Copy the world to a new file, even while it is served",
		Long: "Copies the world, as it is at one moment, to the file DEST. If DEST is a folder, the copy gets a dated name in it.\n" +
			"The copy is a world file. It appears only once it is whole and checked.",
		Args: takes(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			written, err := backUp(cmd.Context(), worldPath(cmd), args[0], replace)
			if err == nil {
				say(cmd.OutOrStdout(), "Backed up %s to %s.", worldPath(cmd), written)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&replace, "replace", false, "let the copy replace an earlier backup of that name")
	return cmd
}

func backUp(ctx context.Context, path, destination string, replace bool) (written string, err error) {
	switch info, err := os.Stat(destination); {
	case destination == "":
		return "", errors.New("the backup needs a name")
	case err == nil && info.IsDir():
		return (&db.Archive{World: path, Folder: destination, Now: time.Now}).Backup(ctx)
	case replace:
		return destination, db.ReplaceBackup(ctx, path, destination)
	}
	if err = db.Backup(ctx, path, destination); errors.Is(err, db.ErrExists) {
		err = fmt.Errorf("%w; name a new file or a folder, or add --replace", err)
	}
	return destination, err
}
