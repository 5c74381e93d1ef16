package limit

import (
	"errors"
	"io"
	"net"
	"net/netip"
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

// port is a limited listener on loopback, which greets each socket that it admits.
type port struct {
	t        *testing.T
	addr     string
	admitted chan net.Conn
}

func listen(t *testing.T, sockets *Sockets, options Options) *port {
	tcp, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = tcp.Close() })
	options.Refusal = func(reason string) string { return reason + "\n" }
	p, limited := &port{t, tcp.Addr().String(), make(chan net.Conn, 100)}, sockets.Listen(tcp, options)
	go func() {
		for conn, err := limited.Accept(); err == nil; conn, err = limited.Accept() {
			p.admitted <- conn
			_, _ = io.WriteString(conn, "hello\n")
		}
	}()
	return p
}

// dial connects, checks the first line, and gives both ends. A refused one has no server's end.
func (p *port) dial(want string) (client *mucktest.Telnet, server net.Conn) {
	p.t.Helper()
	client = mucktest.Dial(p.t, p.addr)
	if line, err := client.ReadLine(); !strings.Contains(line, want) {
		p.t.Fatalf("got %q and %v, want %q", line, err, want)
	}
	if want == "hello" {
		server = <-p.admitted
		p.t.Cleanup(func() { _ = server.Close() })
	}
	return client, server
}

func wantClosed(t *testing.T, c *mucktest.Telnet) {
	t.Helper()
	if line, err := c.ReadLine(); !errors.Is(err, io.EOF) {
		t.Errorf("got %q and %v, want it closed", line, err)
	}
}

func TestTheCapIsForAllListenersAndClosingMakesRoomOnce(t *testing.T) {
	sockets := New(2, 2)
	first, second := listen(t, sockets, Options{}), listen(t, sockets, Options{})
	_, held := first.dial("hello")
	second.dial("hello")
	refused, _ := second.dial("at most 2 connections")
	wantClosed(t, refused)
	_, _ = held.Close(), held.Close()
	second.dial("hello")
	first.dial("at most 2 connections")
}

func TestAnAddressHasItsOwnLimitOnEachListener(t *testing.T) {
	sockets := New(10, 2)
	first, second := listen(t, sockets, Options{}), listen(t, sockets, Options{Exempt: netip.Addr.IsLoopback})
	first.dial("hello")
	first.dial("hello")
	first.dial("Too many connections from your address")
	for range 8 {
		second.dial("hello")
	}
	second.dial("at most 10 connections")
}

func TestIdleSocketsGiveWayOldestFirst(t *testing.T) {
	for name, sockets := range map[string]*Sockets{"at the cap": New(3, 3), "at an address's limit": New(10, 3)} {
		t.Run(name, func(t *testing.T) {
			p := listen(t, sockets, Options{StartIdle: true})
			_, busy := p.dial("hello")
			SetIdle(busy, false)
			older, _ := p.dial("hello")
			newer, _ := p.dial("hello")
			_, third := p.dial("hello")
			wantClosed(t, older)
			_, fourth := p.dial("hello")
			wantClosed(t, newer)
			SetIdle(third, false)
			SetIdle(fourth, false)
			p.dial("connections")
			if _, err := io.WriteString(busy, "still here\n"); err != nil {
				t.Errorf("the busy socket was closed: %v", err)
			}
		})
	}
}
