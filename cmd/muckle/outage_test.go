package main

import (
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

// wantOutage blocks writing for a while, and checks what players and the file see.
func wantOutage(s *site, server *process, block, unblock func()) {
	t := s.t
	wizard := server.wizard()
	wizard.Ask("@create before", "@pcreate Ann=secret-1")
	ann := server.login("Ann", "secret-1")
	block()
	for _, line := range []string{"@create lost", "drop before"} {
		wantText(t, wizard.Ask(line), "othing was changed")
	}
	wizard.Ask("say still here")
	wantHeard(t, ann, `says, "still here"`)
	if got := server.wizard().Ask("inventory"); !strings.Contains(got, "before") || strings.Contains(got, "lost") {
		t.Errorf("during the outage the wizard carries:\n%s", got)
	}
	unblock()
	eventually(t, "writing to resume", func() bool { return !strings.Contains(wizard.Ask("@create after"), "othing was changed") })
	server.kill()
	wantText(t, server.stderr.String(), "cannot be written")
	s.run("check")
	if got := s.serve().wizard().Ask("inventory"); !strings.Contains(got, "before") || !strings.Contains(got, "after") || strings.Contains(got, "lost") {
		t.Errorf("after a restart the wizard carries:\n%s", got)
	}
}

func TestHeldWriteLock(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	server := s.serve()
	outsider := s.outsider("muckle.db")
	wantOutage(s, server, func() { outsider("BEGIN IMMEDIATE") }, func() { outsider("ROLLBACK") })
}

func TestLitestreamRestoresALiveWorld(t *testing.T) {
	t.Parallel()
	litestream := mucktest.Program(t, "litestream")
	s := newSite(t)
	server := s.serve()
	replica := "file://" + s.path("replica")
	s.start(litestream, "replicate", s.path("muckle.db"), replica)
	load := s.start(mucktest.Binary(t, "muckload"), "--addr", server.address("telnet"), "--wizard", "Wizard:"+mucktest.Password,
		"--players", "10", "--workload", "links", "--seconds", strconv.Itoa(mucktest.Rounds(1, 2)), "--warmup", "0s", "--timeout", "1m")
	load.wantExit(0)
	server.wizard().Ask("@create postscript")
	eventually(t, "the replica to catch up", func() bool {
		restored := newSite(t)
		if exec.Command(litestream, "restore", "-o", restored.path("muckle.db"), replica).Run() != nil {
			return false
		}
		restored.run("check")
		return strings.Contains(restored.serve().wizard().Ask("inventory"), "postscript")
	})
	s.run("check")
}
