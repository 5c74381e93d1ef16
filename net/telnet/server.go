// Package telnet serves the game to MUD clients, over TCP or TLS. Everything
// works from netcat; each telnet option only adds comfort.
package telnet

import (
	"context"
	"crypto/tls"
	"errors"
	"maps"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"muckle/muck"
	"muckle/muck/act"
	"muckle/muck/gmcp"
	"muckle/muck/text"
	"muckle/net/limit"
	"muckle/net/mudlet"
	"muckle/net/poll"
)

const (
	handshakeTime = 10 * time.Second
	keepAliveTime = time.Minute
	sweepTime     = 2 * time.Second
	// acceptPause is the wait after a failed accept, most likely for lack of file descriptors.
	acceptPause = 100 * time.Millisecond

	plainTransport  = "telnet"
	secureTransport = "tls"
)

// Options are the settings of a Server.
type Options struct {
	Log     zerolog.Logger
	Version string // Muckle's own, for MSSP
	// Certificate is that of the TLS port, which MSSP names only if it is fit to offer.
	Certificate *Certificate
	// Web is where Mudlet can fetch its package.
	Web mudlet.Site
}

// Server accepts telnet connections on any number of listeners.
type Server struct {
	connect   func(act.Client, muck.Peer) (session, error)
	status    func() muck.Status
	options   Options
	deflaters deflaters
	dropped   atomic.Uint64

	stopping context.Context // done once Shutdown is called
	stop     context.CancelFunc
	started  sync.Once
	poller   *poll.Poller // nil where there is none

	mu    sync.Mutex
	conns map[*conn]struct{}
	ports map[string]int // by transport
}

// NewServer makes a server for an engine. Use one for all ports, so that MSSP can name them.
func NewServer(engine *muck.Engine, options Options) *Server {
	s := &Server{
		connect: func(client act.Client, peer muck.Peer) (session, error) {
			s, err := engine.Connect(client, peer)
			return engineSession{s}, err
		},
		status:  engine.Status,
		options: options, conns: map[*conn]struct{}{}, ports: map[string]int{},
	}
	s.stopping, s.stop = context.WithCancel(context.Background())
	return s
}

type engineSession struct{ *muck.Session }

func (s engineSession) Subscribed(name string) { gmcp.Subscribed(s.Session, name) }

// Refusal is what a connection reads that is turned away before it is served.
func Refusal(reason string) string { return reason + "\r\n" }

// Serve accepts connections until the listener is closed or the server shuts down, and then returns nil.
func (s *Server) Serve(listener net.Listener) error { return s.accept(listener, plainTransport) }

// ServeTLS is Serve with TLS around each connection.
func (s *Server) ServeTLS(listener net.Listener, config *tls.Config) error {
	return s.accept(tls.NewListener(listener, config), secureTransport)
}

// Dropped is how many lines and GMCP messages stalled readers have lost.
func (s *Server) Dropped() uint64 { return s.dropped.Load() }

// Shutdown closes the listeners, and each connection once its last output has
// gone or ctx is done. Stop the engine first, so that the players are told.
func (s *Server) Shutdown(ctx context.Context) error {
	s.stop()
	conns := s.connections()
	for _, c := range conns {
		c.Close("The server is shutting down.")
	}
	var err error
	for _, c := range conns {
		select {
		case <-c.finished:
		case <-ctx.Done():
			err = ctx.Err()
		}
		c.closeSocket()
	}
	return err
}

func (s *Server) accept(listener net.Listener, transport string) error {
	defer context.AfterFunc(s.stopping, func() { _ = listener.Close() })()
	s.started.Do(s.start)
	s.mu.Lock()
	s.ports[transport] = int(addressOf(listener.Addr()).Port())
	s.mu.Unlock()

	for failing := false; ; {
		socket, err := listener.Accept()
		switch {
		case err == nil:
			go s.serve(socket, transport)
		case errors.Is(err, net.ErrClosed):
			return nil
		default:
			if !failing {
				s.options.Log.Error().Err(err).Msg("cannot accept connections; trying again")
			}
			time.Sleep(acceptPause)
		}
		failing = err != nil
	}
}

// start begins the work that all connections share.
func (s *Server) start() {
	go s.sweep()
	poller, err := poll.New()
	if err != nil {
		s.options.Log.Warn().Err(err).Msg("each connection will be read by itself, which is slower")
		return
	}
	s.poller = poller
	context.AfterFunc(s.stopping, poller.Close)
}

func addressOf(address net.Addr) netip.AddrPort {
	tcp, _ := address.(*net.TCPAddr)
	return tcp.AddrPort()
}

// serve starts a connection, which ends in Resume.
func (s *Server) serve(socket net.Conn, transport string) {
	c := newConn(s, socket)
	if !s.shakeHands(socket) || !s.remember(c) {
		c.closeSocket()
		return
	}
	limit.SetIdle(socket, false)

	session, err := s.connect(c, muck.Peer{Addr: addressOf(socket.RemoteAddr()).Addr(), Transport: transport})
	if err != nil {
		c.Send(text.New(text.Plain(err.Error())))
		c.Close(err.Error())
	} else {
		c.input.session = session
	}
	c.Resume()
}

// shakeHands completes the TLS handshake, if there is one, and reports whether the connection can be used.
func (s *Server) shakeHands(socket net.Conn) bool {
	secure, ok := socket.(*tls.Conn)
	if !ok {
		return true
	}
	ctx, cancel := context.WithTimeout(s.stopping, handshakeTime)
	defer cancel()
	err := secure.HandshakeContext(ctx)
	if err == nil {
		return true
	}
	s.options.Log.Debug().Err(err).Stringer("address", socket.RemoteAddr()).Msg("TLS handshake failed")
	if plain, ok := errors.AsType[tls.RecordHeaderError](err); ok && plain.Conn != nil {
		_ = plain.Conn.SetWriteDeadline(time.Now().Add(lingerTime))
		_, _ = plain.Conn.Write([]byte("This port needs TLS. Turn on TLS or SSL in your client, and connect again.\r\n"))
	}
	return false
}

// remember adds a connection to those that the server looks after, unless it is shutting down.
func (s *Server) remember(c *conn) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopping.Err() != nil {
		return false
	}
	s.conns[c] = struct{}{}
	return true
}

func (s *Server) forget(c *conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.conns, c)
}

func (s *Server) connections() []*conn {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.conns))
}

// sweep visits every connection regularly, which spares each its own timer.
func (s *Server) sweep() {
	ticker := time.NewTicker(sweepTime)
	defer ticker.Stop()
	for {
		select {
		case <-s.stopping.Done():
			return
		case <-ticker.C:
			for _, c := range s.connections() {
				c.sweep()
			}
		}
	}
}

// facts is what MSSP reports.
func (s *Server) facts() []fact {
	status := s.status()
	facts := []fact{
		{"NAME", status.Name},
		{"PLAYERS", strconv.Itoa(status.Players)},
		{"UPTIME", strconv.FormatInt(status.Started.Unix(), 10)},
		{"CODEBASE", strings.TrimSpace("Muckle " + s.options.Version)},
		{"FAMILY", "TinyMUD"},
	}
	offerTLS := s.options.Certificate != nil && s.options.Certificate.fitToOffer()
	s.mu.Lock()
	defer s.mu.Unlock()
	if port, ok := s.ports[plainTransport]; ok {
		facts = append(facts, fact{"PORT", strconv.Itoa(port)})
	}
	if port, ok := s.ports[secureTransport]; ok && offerTLS {
		facts = append(facts, fact{"SSL", strconv.Itoa(port)})
	}
	return facts
}
