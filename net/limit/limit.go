// Package limit caps the sockets that a server holds, from the moment that each is accepted,
// so that no number of connections can take the file descriptors that the database needs.
package limit

import (
	"container/list"
	"crypto/tls"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"muckle/muck/act"
)

// Sockets counts those of all a server's listeners.
type Sockets struct {
	most, perAddress int

	mu        sync.Mutex
	count     int
	byAddress map[source][]*socket // oldest first
	idle      list.List            // of *socket, longest idle first
}

// source is one address on one listener. A flood on the web port so leaves the same address its telnet.
type source struct {
	listener *listener
	network  netip.Prefix
}

// New allows so many sockets in all, and so many from one address on each listener.
func New(most, perAddress int) *Sockets {
	return &Sockets{most: most, perAddress: perAddress, byAddress: map[source][]*socket{}}
}

// Options is how one listener treats its sockets.
type Options struct {
	// StartIdle counts a new socket as idle until SetIdle says otherwise.
	StartIdle bool
	// Exempt, if set, picks the addresses that have no limit of their own, such as a reverse proxy's.
	Exempt func(netip.Addr) bool
	// Refusal, if set, gives what to write to a socket that is turned away.
	Refusal func(reason string) string
}

// Listen limits a TCP listener. At a limit, an idle socket is closed to make room; with none, the new one is.
func (s *Sockets) Listen(tcp *net.TCPListener, options Options) net.Listener {
	return &listener{tcp, s, options}
}

type listener struct {
	*net.TCPListener
	sockets *Sockets
	options Options
}

func (l *listener) Accept() (net.Conn, error) {
	for {
		tcp, err := l.AcceptTCP()
		if err != nil {
			return nil, err
		}
		admitted, reason := l.admit(tcp)
		if admitted != nil {
			return admitted, nil
		}
		// Errors only mean that the peer has gone. So short a write to a new socket never waits.
		if l.options.Refusal != nil {
			_ = tcp.SetWriteDeadline(time.Now().Add(time.Second))
			_, _ = tcp.Write([]byte(l.options.Refusal(reason)))
		}
		_ = tcp.Close()
	}
}

func (l *listener) admit(tcp *net.TCPConn) (admitted *socket, reason string) {
	s := l.sockets
	peer, _ := tcp.RemoteAddr().(*net.TCPAddr)
	addr := peer.AddrPort().Addr().Unmap().WithZone("")
	from, limited := source{l, act.Network(addr)}, s.perAddress < s.most && (l.options.Exempt == nil || !l.options.Exempt(addr))

	var evicted *socket
	defer func() { // outside the lock, as closing waits for a read to give up
		if evicted != nil {
			_ = evicted.TCPConn.Close()
		}
	}()
	s.mu.Lock()
	defer s.mu.Unlock()
	switch own := s.byAddress[from]; {
	case limited && len(own) >= s.perAddress:
		oldest := slices.IndexFunc(own, func(c *socket) bool { return c.idle != nil })
		if oldest < 0 {
			return nil, "Too many connections from your address. Close one and try again."
		}
		evicted = own[oldest]
	case s.count >= s.most && s.idle.Len() == 0:
		return nil, fmt.Sprintf("This server is full: it takes at most %d connections. Try again later.", s.most)
	case s.count >= s.most:
		evicted = s.idle.Front().Value.(*socket)
	}
	if evicted != nil {
		evicted.release()
	}
	admitted = &socket{TCPConn: tcp, sockets: s, from: from}
	s.count++
	if limited {
		s.byAddress[from] = append(s.byAddress[from], admitted)
	}
	admitted.setIdle(l.options.StartIdle)
	return admitted, ""
}

// socket is a connection that is counted until it is closed.
type socket struct {
	*net.TCPConn
	sockets  *Sockets
	from     source
	idle     *list.Element
	released bool
}

func (c *socket) Close() error {
	err := c.TCPConn.Close()
	c.sockets.mu.Lock()
	defer c.sockets.mu.Unlock()
	c.release()
	return err
}

// release needs the lock held, as setIdle does.
func (c *socket) release() {
	if c.released {
		return
	}
	c.setIdle(false)
	c.released = true
	s := c.sockets
	s.count--
	s.byAddress[c.from] = slices.DeleteFunc(s.byAddress[c.from], func(other *socket) bool { return other == c })
	if len(s.byAddress[c.from]) == 0 {
		delete(s.byAddress, c.from)
	}
}

func (c *socket) setIdle(idle bool) {
	if c.idle != nil {
		c.sockets.idle.Remove(c.idle)
		c.idle = nil
	}
	if idle && !c.released {
		c.idle = c.sockets.idle.PushBack(c)
	}
}

// SetIdle says whether a connection could be closed with nothing lost: it is between
// requests, or has not finished its handshake. One that no limited listener accepted is left alone.
func SetIdle(conn net.Conn, idle bool) {
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	if c, ok := conn.(*socket); ok {
		c.sockets.mu.Lock()
		defer c.sockets.mu.Unlock()
		c.setIdle(idle)
	}
}
