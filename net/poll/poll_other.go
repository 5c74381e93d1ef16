//go:build !linux

package poll

import "net"

// Poller is always nil here.
type Poller struct{}

// Watch is always nil here.
type Watch struct{}

// New gives nil.
func New() (*Poller, error) { return nil, nil }

// Close does nothing.
func (*Poller) Close() {}

// Watch gives nil.
func (*Poller) Watch(net.Conn, Reader) *Watch { return nil }

// Start reports false.
func (*Watch) Start() bool { return false }

// End does nothing.
func (*Watch) End() {}
