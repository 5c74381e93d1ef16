package main

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// preferHugePages asks for the next bytes of the heap in huge pages, which many systems give only on request.
// A world is small objects all over the heap, so with small pages much of its time goes on translating addresses.
// Go fills its heap from the lowest free address, so the advice outlasts the block that carried it. Untouched, that block costs no memory.
func preferHugePages(bytes int64) {
	_ = unix.Madvise(make([]byte, bytes), unix.MADV_HUGEPAGE) // a kernel without them refuses, which is as good
	runtime.GC()
}
