package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"muckle/db"
)

// addOutputFlag gives a command the -o that writeOutput obeys.
func addOutputFlag(cmd *cobra.Command) {
	cmd.Flags().StringP("output", "o", "", "write to this `file`, not to standard output")
}

// writeOutput replaces a file only once the new one is whole, and never replaces a world.
func writeOutput(cmd *cobra.Command, write func(io.Writer) error) error {
	path := cmd.Flag("output").Value.String()
	if path == "" || path == "-" {
		return write(cmd.OutOrStdout())
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return writeDevice(path, write)
	}
	if db.SameFile(worldPath(cmd), path) || isDatabaseFile(path) {
		return fmt.Errorf("%s is a world file, or part of one; name another file with -o", path)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.partial")
	if err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	if err := cmp.Or(write(draft), draft.Sync(), draft.Close()); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return os.Rename(draft.Name(), path)
}

func writeDevice(path string, write func(io.Writer) error) error {
	device, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return cmp.Or(write(device), device.Close())
}

const databaseMagic = "SQLite format 3\x00"

func isDatabaseFile(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start := make([]byte, len(databaseMagic))
	_, err = io.ReadFull(file, start)
	return err == nil && string(start) == databaseMagic
}
