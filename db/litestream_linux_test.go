package db

import (
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"

	"golang.org/x/sys/unix"
)

func TestALockIsFoundWhileOthersComeAndGo(t *testing.T) {
	dir := t.TempDir()
	open := func(name string) *os.File {
		file, err := os.Create(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = file.Close() })
		return file
	}
	set := func(file *os.File, kind int16, at int64) {
		if err := unix.FcntlFlock(file.Fd(), unix.F_SETLK, &unix.Flock_t{Type: kind, Start: at, Len: 1}); err != nil {
			t.Error(err)
		}
	}
	held, busy := open("held"), open("busy")
	set(held, unix.F_RDLCK, 0)
	inode := inodeOf(held.Name())

	var others sync.WaitGroup
	done := make(chan struct{})
	defer others.Wait()
	defer close(done)
	others.Go(func() {
		for {
			for _, kind := range []int16{unix.F_RDLCK, unix.F_UNLCK} {
				for i := range int64(20) {
					set(busy, kind, 2*i)
				}
			}
			select {
			case <-done:
				return
			default:
			}
		}
	})
	for i := range 500 {
		if got := lockHolders(inode); !got[strconv.Itoa(os.Getpid())] {
			t.Fatalf("look %d found the holders %v", i, got)
		}
	}
}
