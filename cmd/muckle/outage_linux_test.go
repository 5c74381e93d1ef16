package main

import (
	"testing"

	"golang.org/x/sys/unix"
)

// A limit on file size stands in for a full disk, which only root could arrange.
func TestFullDisk(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	server := s.serve()
	var usual unix.Rlimit
	noError(t, unix.Getrlimit(unix.RLIMIT_FSIZE, &usual))
	limitTo := func(bytes uint64) func() {
		return func() {
			noError(t, unix.Prlimit(server.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: usual.Max}, nil))
		}
	}
	wantOutage(s, server, limitTo(1024), limitTo(usual.Cur))
}
