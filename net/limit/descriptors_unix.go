//go:build unix

package limit

import (
	"math"
	"syscall"
)

// Descriptors is how many files this process may have open. Go has raised that as far as it may.
func Descriptors() int {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil {
		return math.MaxInt32
	}
	return int(min(limit.Cur, math.MaxInt32))
}
