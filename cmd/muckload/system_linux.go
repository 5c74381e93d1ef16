package main

import (
	"os"
	"syscall"
)

// acknowledge sends a delayed ACK now. If it cannot, the figures only get worse.
func acknowledge(socket syscall.RawConn) {
	_ = socket.Control(func(fd uintptr) {
		_ = syscall.SetsockoptInt(int(fd), syscall.IPPROTO_TCP, syscall.TCP_QUICKACK, 1)
	})
}

func syncData(file *os.File) error { return syscall.Fdatasync(int(file.Fd())) }
