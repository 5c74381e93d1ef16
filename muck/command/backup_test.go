package command_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"muckle/muck/mucktest"
	"muckle/muck/server"
)

func TestPlayGoesOnDuringABackup(t *testing.T) {
	started, finish := make(chan struct{}), make(chan struct{})
	w := mucktest.Start(t, mucktest.Config{Options: func(o *server.Options) {
		o.Backup = func(context.Context) (string, error) {
			close(started)
			<-finish
			return "copy.db", nil
		}
	}})
	ann := w.Player("Ann")
	if reply, refused := ann.Try("@backup"); !refused {
		t.Errorf("a player who is no wizard got %q", reply)
	}
	reply := make(chan string)
	go func() { reply <- w.Wizard.Type("@backup") }()
	<-started
	if got := w.Fingerprint(); !strings.Contains(got, "Ann") { // it takes a turn of the engine
		t.Errorf("the world is %q", got)
	}
	close(finish)
	if got := <-reply; !strings.Contains(got, "The backup is in copy.db.") {
		t.Errorf("the wizard got %q", got)
	}
}

func TestFailedBackupIsToldAndLogged(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{ExpectErrors: true, Options: func(o *server.Options) {
		o.Backup = func(context.Context) (string, error) { return "", errors.New("the disk is full") }
	}})
	if reply, refused := w.Wizard.Try("@backup"); !refused || !strings.Contains(reply, "the disk is full") {
		t.Errorf("got %q, want a refusal with the cause", reply)
	}
	if !strings.Contains(w.Log(), "backup failed") {
		t.Errorf("the log is %q", w.Log())
	}
}
