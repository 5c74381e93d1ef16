package main

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"muckle/muck/mucktest"
)

// fault is a system call that fails on one file. The real binary runs under strace, which fails the call in the kernel's place.
type fault struct{ call, file, errno string }

// start runs the binary with the fault on the file of that name in the folder "bad".
func (f fault) start(s *site, args ...string) *process {
	return s.start(mucktest.Program(s.t, "strace"), append([]string{
		"--daemonize", "--follow-forks", "--seccomp-bpf", "--quiet=all", "--output", os.DevNull, "--trace", f.call, "--trace-path", s.path("bad/" + f.file),
		"--inject", f.call + ":error=" + f.errno, mucktest.Binary(s.t, "muckle"),
	}, args...)...)
}

// serve starts a server on a sound disk. Renaming its folder begins and ends the fault, since open files follow the name.
func (f fault) serve(s *site) (server *process, begin, end func()) {
	noError(s.t, os.Mkdir(s.path("good"), 0o700))
	rename := func(from, to string) func() {
		return func() { noError(s.t, os.Rename(s.path(from), s.path(to))) }
	}
	s.env = append(s.env, "MUCKLE_DB=good/muckle.db")
	return f.start(s, serveArgs()...), rename("good", "bad"), rename("bad", "good")
}

func TestOnlyLackOfRoomIsWaitedOut(t *testing.T) {
	t.Parallel()
	for _, errno := range []string{"ENOSPC", "EDQUOT", "EFBIG"} {
		t.Run(errno, func(t *testing.T) {
			t.Parallel()
			s := newSite(t)
			server, begin, end := fault{"pwrite64", "muckle.db-wal", errno}.serve(s)
			wantOutage(s, server, begin, end)
			wantText(t, server.stderr.String(), "no room for")
		})
	}
}

func TestOtherStorageErrorsStopTheServer(t *testing.T) {
	t.Parallel()
	for name, tt := range map[string]struct {
		fault fault
		cause syscall.Errno
	}{
		"a write to the log":           {fault{"pwrite64", "muckle.db-wal", "EIO"}, syscall.EIO},
		"a disk that turned read-only": {fault{"pwrite64", "muckle.db-wal", "EROFS"}, syscall.EROFS},
		"a sync":                       {fault{"fsync,fdatasync", "muckle.db-wal", "EIO"}, syscall.EIO},
		"a checkpoint":                 {fault{"pwrite64", "muckle.db", "EIO"}, syscall.EIO},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSite(t)
			server, begin, end := tt.fault.serve(s)
			wizard := server.wizard()
			wizard.Ask("@create lantern")
			begin()
			const enoughForACheckpoint = 4000
			var heard string
			for i := 0; i < enoughForACheckpoint && (i == 0 || strings.Contains(heard, "Description set")); i++ {
				noError(t, wizard.Send(fmt.Sprintf("@describe lantern=%04000d", i)))
				heard, _ = wizard.ReadLine()
			}
			if !strings.Contains(heard, "its storage has failed") {
				t.Fatalf("the wizard heard %q, want that the server stops", heard)
			}
			server.wantExit(1)
			wantText(t, server.stderr.String(), "muckle: save the world", "muckle.db", tt.cause.Error())
			mucktest.Lacks(t, server.stderr.String(), "no room")
			end()
			wantText(t, s.run("export"), `"lantern"`)
		})
	}
}

func TestAStorageErrorWhileStoppingIsReported(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	server, begin, end := fault{"pwrite64", "muckle.db", "EIO"}.serve(s)
	server.wizard().Ask("@create lantern")
	begin()
	server.signal(syscall.SIGTERM)
	server.wantExit(1)
	wantText(t, server.stderr.String(), syscall.EIO.Error())
	end()
	wantText(t, s.run("export"), `"lantern"`)
}

func TestSubcommandsNameAStorageError(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	noError(t, os.Mkdir(s.path("bad"), 0o700))
	s.env, s.stdin = append(s.env, "MUCKLE_DB=bad/muckle.db"), "new-secret\n"
	s.serve().stop()
	for _, tt := range []struct {
		file string
		args []string
	}{
		{"muckle.db-shm", serveArgs()},
		{"muckle.db-shm", []string{"check"}},
		{"muckle.db-shm", []string{"backup", "copy.db"}},
		{"muckle.db-wal", []string{"passwd", "Wizard", "--fast-hashing"}},
		{"new.db.partial", []string{"check", "--repair", "bad/new.db"}},
	} {
		for errno, want := range map[string]string{"EIO": syscall.EIO.Error(), "EDQUOT": "no room", "ENOSPC": "no room"} {
			p := fault{"pwrite64", tt.file, errno}.start(s, tt.args...)
			p.wantExit(1)
			if got := p.stderr.String(); !strings.Contains(got, want) || errno == "EIO" && strings.Contains(got, "no room") {
				t.Errorf("%q with %s printed %q, want %q", tt.args, errno, got, want)
			}
		}
	}
	for f, want := range map[fault]string{
		{"fsync", "", "EIO"}:            syscall.EIO.Error(), // of the folder
		{"pread64", "muckle.db", "EIO"}: "muckle.db: disk I/O error",
	} {
		p := f.start(s, "backup", "bad/"+f.call+".db")
		p.wantExit(1)
		wantText(t, p.stderr.String(), want)
	}
}
