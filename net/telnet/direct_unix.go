//go:build unix

package telnet

import (
	"net"
	"syscall"
)

// directWriter writes to a socket without ever waiting, which spares most output a goroutine.
type directWriter struct {
	raw     syscall.RawConn
	attempt func(fd uintptr) bool // made once, so that a write allocates nothing
	data    []byte
	written int
}

// newDirectWriter returns nil if the connection is not a bare socket.
func newDirectWriter(socket net.Conn) *directWriter {
	bare, ok := socket.(syscall.Conn)
	if !ok {
		return nil
	}
	raw, err := bare.SyscallConn()
	if err != nil {
		return nil
	}
	w := &directWriter{raw: raw}
	w.attempt = func(fd uintptr) bool {
		w.written, _ = syscall.Write(int(fd), w.data)
		return true
	}
	return w
}

// write returns how much the socket took. An error counts as nothing: the
// ordinary write that follows will meet it again.
func (w *directWriter) write(data []byte) int {
	w.data, w.written = data, 0
	_ = w.raw.Write(w.attempt)
	w.data = nil
	return max(w.written, 0)
}
