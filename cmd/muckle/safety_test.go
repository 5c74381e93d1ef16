package main

import (
	"syscall"
	"testing"

	"muckle/muck/mucktest"
)

func TestASignalEndsAnEndlessScriptAndKeepsAnEditorsLines(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	server := s.serve()
	writer, wizard := server.wizard(), server.wizard()
	noError(t, writer.Send("@script opus", "-- an hour's work", ".list"))
	wantHeard(t, writer, "an hour's work")
	wizard.Ask("@tune package_steps=1000000000", "@tune package_time_ms=600000", "@tune script_steps=1000000000", "@tune script_time_ms=600000")
	noError(t, wizard.Send("say now", `@lua me:set("half", "done") while true do local _ = me.name end`))
	wantHeard(t, wizard, "You say")
	server.signal(syscall.SIGTERM)
	server.wantExit(0)
	wantText(t, server.stderr.String(), "everything is saved")

	wizard = s.serve().wizard()
	wantText(t, wizard.Ask("@edit opus", ".list", ".quit"), "an hour's work")
	mucktest.Lacks(t, wizard.Ask("examine me=/"), "half")
}

func TestSafeModeLetsAWizardRemoveATrap(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	server := s.serve()
	server.wizard().Ask("@script trap", `function on.connect(e) e.who:tell("SNAP") end`, ".save", ".quit", "@hook here=trap")
	server.kill()

	greeting := func(p *process) (string, *mucktest.Telnet) {
		c := mucktest.Dial(t, p.address("telnet"))
		return c.Ask("connect Wizard " + mucktest.Password), c
	}
	server = s.serve()
	heard, _ := greeting(server)
	wantText(t, heard, "SNAP")
	server.kill()

	server = s.serve("--safe-mode")
	heard, wizard := greeting(server)
	wantText(t, heard+server.stderr.String(), "is in safe mode", "--safe-mode pauses")
	mucktest.Lacks(t, heard, "SNAP")
	wantText(t, wizard.Ask("@recycle trap"), "Recycled")
	server.kill()

	heard, _ = greeting(s.serve())
	mucktest.Lacks(t, heard, "SNAP", "safe mode")
}

func TestMaxConnections(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.refuses("--max-connections", serveArgs("--max-connections", "0")...)
	server := s.serve("--max-connections", "2")
	server.wizard()
	server.wizard()
	wantHeard(t, mucktest.Dial(t, server.address("telnet")), "at most 2 connections")
}

func TestSocketsLeaveDescriptorsForABackup(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	args := serveArgs("--web", "127.0.0.1:0", "--tls", "127.0.0.1:0") // unthrottled, as if from many addresses
	server := s.start(mucktest.Program(t, "sh"), append([]string{"-c", `ulimit -n 200 && exec "$0" "$@"`, mucktest.Binary(t, "muckle")}, args...)...)
	wizard := server.wizard()
	for range 300 {
		mucktest.Dial(t, server.address("tls"))
		web := mucktest.Dial(t, server.address("web"))
		noError(t, web.Send("GET /healthz HTTP/1.1", "Host: muckle", ""))
		wantHeard(t, web, "200 OK")
	}
	wantText(t, mucktest.Dial(t, server.address("telnet")).Ask("create Ann "+mucktest.Password), "Room Zero")
	for range 300 {
		mucktest.Dial(t, server.address("telnet"))
	}
	wantHeard(t, mucktest.Dial(t, server.address("telnet")), "at most 136 connections")
	wantText(t, wizard.Ask("@backup"), ".manual.db")
}
