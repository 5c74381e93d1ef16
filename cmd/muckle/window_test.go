package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// window is a program that is about to be double-clicked, far from its own folder.
type window struct {
	root              *cobra.Command
	screen            transcript
	keys              *strings.Reader
	folder, temporary string
}

func newWindow(t *testing.T) *window {
	w := &window{root: rootCommand(), keys: strings.NewReader("\r\n"), folder: t.TempDir(), temporary: t.TempDir()}
	t.Chdir(t.TempDir())
	for name, value := range map[string]string{
		"TMPDIR": w.temporary, "TMP": w.temporary, wizardPasswordVariable: "",
		"MUCKLE_TELNET": "127.0.0.1:0", "MUCKLE_WEB": "off", "MUCKLE_WORLD": "minimal", "MUCKLE_FAST_HASHING": "on",
	} {
		t.Setenv(name, value)
	}
	w.root.SetIn(w.keys)
	w.root.SetOut(&w.screen)
	w.root.SetErr(&w.screen)
	return w
}

func (w *window) open(args ...string) (status int) {
	return runInWindow(w.root, filepath.Join(w.folder, "muckle.exe"), append([]string{}, args...))
}

func TestDoubleClickServesAWorldBesideTheProgram(t *testing.T) {
	if cobra.MousetrapHelpText != "" {
		t.Error("cobra refuses a double-clicked program")
	}
	w := newWindow(t)
	ctx, closeWindow := context.WithCancel(t.Context())
	w.root.SetContext(ctx)
	status := make(chan int, 1)
	go func() { status <- w.open() }()
	eventually(t, "the ready line", func() bool { return len(status) > 0 || strings.Contains(w.screen.String(), "telnet listening") })
	closeWindow()
	if got := <-status; got != 0 || w.keys.Len() == 0 {
		t.Errorf("it ended with status %d, or waited for a key:\n%s", got, &w.screen)
	}
	wantText(t, w.screen.String(), filepath.Join(filepath.Base(w.folder), "muckle.db"), "connect Wizard ", "close this window")
	_, err := os.Stat(filepath.Join(w.folder, "muckle.db"))
	noError(t, err)
}

func TestAFailureStaysInTheWindow(t *testing.T) {
	for _, tt := range []struct {
		name  string
		inZip bool
		args  []string
		want  string
	}{
		{"a program that is still in its zip file", true, nil, "extract it"},
		{"a shortcut with a mistake", false, []string{"--telent"}, "unknown flag"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			w := newWindow(t)
			if tt.inZip {
				w.folder = filepath.Join(w.temporary, "Temp1_muckle.zip", "muckle")
				noError(t, os.MkdirAll(w.folder, 0o700))
			}
			if status := w.open(tt.args...); status != 1 || w.keys.Len() != 0 {
				t.Errorf("it ended with status %d, and %d keys unread", status, w.keys.Len())
			}
			wantText(t, w.screen.String(), tt.want, "Press Enter")
			if canRead(filepath.Join(w.folder, "muckle.db")) {
				t.Error("it made a world")
			}
		})
	}
}
