package main

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"muckle/muck/mucktest"
)

// hangUp sends SIGHUP, and gives what the server logs of it.
func (p *process) hangUp() (logged string) {
	before := len(p.stderr.String())
	p.signal(syscall.SIGHUP)
	eventually(p.t, "an answer to SIGHUP", func() bool {
		logged = p.stderr.String()[before:]
		return strings.Contains(logged, "SIGHUP") || !p.running()
	})
	return logged
}

func TestHangupReloadsAndPlayGoesOn(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	server := s.serve("--tls", "0")
	wizard := server.wizard()
	mucktest.Lacks(t, server.hangUp(), "warn", "error")

	s.write("muckle.db.cert.pem", "half a renewal")
	for range 2 {
		wantText(t, server.hangUp(), "keeping the TLS certificate")
	}
	s.serve("--tls", "0", "--db", "other.db")
	s.write("muckle.db.cert.pem", s.read("other.db.cert.pem"))
	s.write("muckle.db.key.pem", s.read("other.db.key.pem"))
	wantText(t, server.hangUp(), "TLS certificate loaded")

	wantText(t, wizard.Ask("say still here"), "still here")
	server.stop()
}

func TestABackupFolderIsTriedAtStart(t *testing.T) {
	t.Parallel()
	const complaint = "the backup folder cannot be written"
	for name, tt := range map[string]struct{ obstacle, flags, level string }{
		"under a file":         {"plain", "--backup-dir plain/deep/backups", "error"},
		"the default folder":   {"muckle.db.backups", "", "error"},
		"without the schedule": {"plain", "--backup-dir plain --backup-every off", "warn"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			s.write(tt.obstacle, "a file, not a folder")
			server := s.serve(strings.Fields(tt.flags)...)
			eventually(t, "the log of the start", func() bool { return strings.Contains(server.stderr.String(), "only this machine") })
			wantText(t, server.stderr.String(), complaint, `"level":"`+tt.level+`","error":"write in `+tt.obstacle)
			wantText(t, server.hangUp(), complaint)

			noError(t, os.Remove(s.path(tt.obstacle)))
			mucktest.Lacks(t, server.hangUp(), complaint)
			if left := append(s.matches(tt.obstacle), s.matches("*.partial")...); len(left) > 0 {
				t.Errorf("trying the folder left %q", left)
			}
			wantText(t, server.wizard().Ask("@backup"), ".manual.db")
		})
	}
}
