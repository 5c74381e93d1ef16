//go:build !linux

package main

import (
	"os"
	"syscall"
)

// acknowledge does nothing: only Linux can send a delayed ACK on request.
func acknowledge(syscall.RawConn) {}

func syncData(file *os.File) error { return file.Sync() }
