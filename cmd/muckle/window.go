package main

import (
	"bufio"
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
)

// Cobra would refuse a program that was double-clicked on Windows.
func init() { cobra.MousetrapHelpText = "" }

// runInWindow is run for a double-clicked program, whose window closes when it ends.
// A shortcut that gives arguments also chooses the folder.
func runInWindow(root *cobra.Command, program string, args []string) (status int) {
	if len(args) == 0 {
		root.PreRunE = func(cmd *cobra.Command, _ []string) error { return startBeside(cmd, program) }
	}
	if status = run(root, args); status != 0 {
		say(root.ErrOrStderr(), "Press Enter to close this window.")
		_, _ = bufio.NewReader(root.InOrStdin()).ReadString('\n') // the window closes either way
	}
	return status
}

// startBeside keeps the world in the program's folder, whichever folder Windows starts it in.
func startBeside(cmd *cobra.Command, program string) error {
	folder := filepath.Dir(program)
	if isTemporary(folder) {
		return errors.New("it was started from a zip file or a temporary folder, where its world would be lost; extract it to a folder of your own, and start it there")
	}
	if err := os.Chdir(folder); err != nil {
		return err
	}
	world, err := filepath.Abs(worldPath(cmd))
	if err != nil {
		return err
	}
	say(cmd.OutOrStdout(), "The world's file is %s. The server runs until you close this window.", world)
	if web := cmd.Flag("web"); !web.Changed {
		say(cmd.OutOrStdout(), "To play, open http://%s in a browser.", web.Value)
	}
	return nil
}

// isTemporary compares folders and not their names, as Windows has a long and a short name for each.
func isTemporary(folder string) bool {
	temporary, err := os.Stat(os.TempDir())
	if err != nil {
		return false
	}
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if info, err := os.Stat(folder); err == nil && os.SameFile(info, temporary) {
			return true
		}
	}
	return false
}
