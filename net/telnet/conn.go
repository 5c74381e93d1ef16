package telnet

import (
	"crypto/tls"
	"net"
	"sync"
	"time"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/net/mudlet"
)

// conn joins a socket to the protocol, and is the engine's client. It has a goroutine that
// reads only while the server's poller does not, and one that writes only while there is a backlog.
type conn struct {
	mu sync.Mutex // never held while waiting, on the socket or the engine
	protocol
	opening opening
	direct  *directWriter
	writing bool // the writer goroutine is running
	closing bool // nothing more is queued or run
	quiet   int  // sweeps since the last output

	input        input
	server       *Server
	socket       net.Conn
	writeStarted time.Time
	compressor   compressor    // the writer goroutine's alone
	finished     chan struct{} // closed once all output has gone, or never will
}

var _ interface {
	act.Client
	act.Display
	act.Subscriber
} = (*conn)(nil)

func newConn(server *Server, socket net.Conn) *conn {
	c := &conn{
		protocol:   protocol{facts: server.facts},
		direct:     newDirectWriter(socket),
		server:     server,
		socket:     socket,
		compressor: compressor{deflaters: &server.deflaters},
		finished:   make(chan struct{}),
	}
	c.input.watch = server.poller.Watch(socket, c)
	c.mudletOffer = c.offerForMudlet
	c.sendOffers()
	return c
}

func (c *conn) offerForMudlet() (mudlet.Offer, bool) {
	_, secure := c.socket.(*tls.Conn)
	return c.server.options.Web.Offer(addressOf(c.socket.LocalAddr()).Addr(), addressOf(c.socket.RemoteAddr()).Addr(), secure)
}

// Send queues a message.
func (c *conn) Send(m *text.Message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closing || !c.opening.over && c.hold(m) {
		return
	}
	c.send(m)
	if len(c.out.pending) > writeSize {
		c.flush()
	}
}

// Flush starts writing what is queued.
func (c *conn) Flush() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.closing {
		c.flush()
	}
}

// AskSecret shows a prompt and hides what is typed.
func (c *conn) AskSecret(prompt string) {
	c.whileOpen(func() {
		c.endOpening()
		c.askSecret(prompt)
	})
}

// EndSecret shows typing again.
func (c *conn) EndSecret() { c.whileOpen(c.endSecret) }

// Prefer applies a player's preferences.
func (c *conn) Prefer(preferences text.Preferences) { c.whileOpen(func() { c.prefer(preferences) }) }

// Close writes what is queued and hangs up.
func (c *conn) Close(reason string) {
	c.whileOpen(func() {
		c.endOpening()
		c.goodbye(reason)
		c.flush()
		if c.closing { // flush gave up on the client
			return
		}
		c.closing = true
		_ = c.socket.SetWriteDeadline(time.Now().Add(goodbyeTime)) // fails only if writes do
		c.startWriter(nil)
	})
}

// Detected is what the client has said of itself.
func (c *conn) Detected() act.Detected {
	c.mu.Lock()
	defer c.mu.Unlock()
	detected := c.detected()
	if _, secure := c.socket.(*tls.Conn); secure {
		detected.Features = append(detected.Features, "TLS")
	}
	return detected
}

// Wants reports whether the client has asked for a GMCP message.
func (c *conn) Wants(name string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.wants(name)
}

// whileOpen runs f under the lock, unless the connection is closing. It reports whether it did.
func (c *conn) whileOpen(f func()) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closing {
		return false
	}
	f()
	return true
}
