package db

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// Litestream keeps a world file open, but opens its log by name each time. If the file is moved
// away and another takes the name, it mixes the pages of the two, and the replica is ruined.
// Nothing at the name shows that, so the lock file notes which file had it.

// identity holds the name too, so that the note means nothing in a copy of the folder.
func identity(path string) string {
	inode := inodeOf(path)
	if inode == "" {
		return ""
	}
	return fmt.Sprintln(inode, fullName(path))
}

func inodeOf(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Sys().(*syscall.Stat_t).Ino)
}

func fullName(path string) string {
	absolute, _ := filepath.Abs(realPath(path)) // fails only where the file cannot be opened either
	return filepath.Join(realPath(filepath.Dir(absolute)), filepath.Base(absolute))
}

// noteFile is for whoever holds the world's lock. A world must open without the note, as on a full disk.
func noteFile(path string) { _ = os.WriteFile(lockPath(path), []byte(identity(path)), lockMode) }

// checkLitestream refuses a name whose earlier file a Litestream still has.
func checkLitestream(path string) error {
	note, _ := os.ReadFile(lockPath(path))
	inode, name, _ := strings.Cut(strings.TrimSuffix(string(note), "\n"), " ")
	if name != fullName(path) || string(note) == identity(path) {
		return nil
	}
	for process := range lockHolders(inode) {
		if program, _ := os.ReadFile("/proc/" + process + "/comm"); strings.HasPrefix(string(program), "litestream") {
			return fmt.Errorf("Litestream (process %s) still has the earlier file of this name, and would ruin its replica; stop it first, and start it again afterwards", process) //nolint:staticcheck // a name
		}
	}
	return nil
}

// lockHolders is the processes that have a lock on a file. The kernel's list shifts between two reads as other
// locks come and go, which can hide a line. So it is read a whole page at a time, and several times over.
func lockHolders(inode string) map[string]bool {
	const looks = 5
	holders := map[string]bool{}
	for range looks {
		locks, err := os.Open("/proc/locks")
		if err != nil {
			break
		}
		for lines := bufio.NewScanner(locks); lines.Scan(); {
			fields := strings.Fields(lines.Text()) // as in: 6: POSIX ADVISORY READ 7920 fe:00:9988268 1073741826 1073742335
			if len(fields) >= 6 && strings.HasSuffix(fields[5], ":"+inode) {
				holders[fields[4]] = true
			}
		}
		_ = locks.Close()
	}
	return holders
}
