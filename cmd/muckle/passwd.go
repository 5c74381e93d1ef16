package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"muckle/db"
	"muckle/muck/password"
	"muckle/muck/text"
	"muckle/muck/world"
)

func passwdCommand() *cobra.Command {
	var hasher password.Hasher
	cmd := &cobra.Command{
		Use:   "passwd NAME",
		Short: "Set a player's password while the server is stopped",
		Long:  "Sets a player's password. It asks twice on a terminal, and otherwise reads one line of standard input.",
		Args:  takes(1),
		RunE:  func(cmd *cobra.Command, args []string) error { return runPasswd(cmd, args[0], hasher) },
	}
	cmd.Flags().BoolVar(&hasher.Fast, "fast-hashing", false, "use a cheap hash, for benchmarks and tests")
	return cmd
}

func runPasswd(cmd *cobra.Command, name string, hasher password.Hasher) error {
	err := editWorld(cmd.OutOrStdout(), worldPath(cmd), func(w *world.World, tx *world.Tx) error {
		player, err := findPlayer(w, name)
		if player == nil {
			return cmp.Or(err, errors.New("name the player whose password to set"))
		}
		name = player.Name()
		secret, err := readPassword(cmd, name)
		if err == nil {
			err = password.Check(secret)
		}
		if err != nil {
			return fmt.Errorf("the password stays as it was: %w", err)
		}
		tx.SetRecord(world.Passwords, player.ID().Key(), hasher.Hash(secret))
		return nil
	})
	switch {
	case errors.Is(err, db.ErrInUse):
		return fmt.Errorf("%w, or have a wizard use @newpassword", err)
	case err == nil:
		say(cmd.OutOrStdout(), "The password of %s is changed.", name)
	}
	return err
}

func readPassword(cmd *cobra.Command, name string) (string, error) {
	if isTerminal(cmd.InOrStdin()) {
		return askTwice(cmd.ErrOrStderr(), name)
	}
	line, err := bufio.NewReader(io.LimitReader(cmd.InOrStdin(), 4*password.MaxLength)).ReadString('\n')
	if line == "" {
		return "", fmt.Errorf("give the new one on standard input (%w)", err)
	}
	return strings.TrimSuffix(text.DecodeFile([]byte(line)), "\n"), nil
}

// askTwice reads Ctrl-C as a key, so that the terminal always gets its echo back.
func askTwice(out io.Writer, name string) (string, error) {
	keyboard := int(os.Stdin.Fd())
	before, err := term.MakeRaw(keyboard)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(keyboard, before) }()
	terminal := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{os.Stdin, out}, "")
	var typed [2]string
	for i, prompt := range []string{"New password for " + name + ": ", "The same again: "} {
		if typed[i], err = terminal.ReadPassword(prompt); err != nil {
			return "", errors.New("none was typed")
		}
	}
	if typed[0] != typed[1] {
		return "", errors.New("the two differ")
	}
	return typed[0], nil
}
