//go:build !unix

package telnet

import "net"

// directWriter needs non-blocking sockets. Here, all output goes through a writer goroutine.
type directWriter struct{}

func newDirectWriter(net.Conn) *directWriter { return nil }

func (*directWriter) write([]byte) int { return 0 }
