package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"muckle/db"
	"muckle/muck/world"
)

// findPlayer takes a name or a number. For an empty one it gives nil.
func findPlayer(w *world.World, typed string) (*world.Object, error) {
	if player := w.Player(strings.TrimPrefix(typed, "*")); player != nil || typed == "" {
		return player, nil
	}
	if id, ok := world.ParseID(typed); ok && w.Get(id).Is(world.Player) {
		return w.Get(id), nil
	}
	return nil, fmt.Errorf("there is no player %q in this world", typed)
}

// findRoom takes a number, with or without the # that a shell reads as a comment. For an empty one it gives nil.
func findRoom(w *world.World, typed string) (*world.Object, error) {
	if id, ok := world.ParseID(typed); ok && w.Get(id).Is(world.Room) {
		return w.Get(id), nil
	} else if typed == "" {
		return nil, nil
	}
	return nil, fmt.Errorf("%q is not the number of a room in this world", typed)
}

// editWorld makes one transaction on a world that no server holds.
func editWorld(out io.Writer, path string, edit func(*world.World, *world.Tx) error) error {
	return changeWorld(out, path, func(w *world.World) error {
		tx := w.Begin(time.Now())
		defer tx.Keep()
		return edit(w, tx)
	})
}

// changeWorld stores all the transactions that a function keeps, or none if it fails.
func changeWorld(out io.Writer, path string, change func(*world.World) error) error {
	store, err := db.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = store.Close() }()
	if store.BeforeUpgrade != "" {
		say(out, "%s is upgraded to format %d. The copy %s is for going back.", path, db.FormatVersion, store.BeforeUpgrade)
	}
	w, err := store.Load()
	if err != nil {
		return err
	}
	if err := change(w); err != nil {
		return err
	}
	return cmp.Or(store.Commit(w.Seal()), store.Close())
}
