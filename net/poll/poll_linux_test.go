package poll

import (
	"bytes"
	"io"
	"math/rand/v2"
	"net"
	"sync"
	"testing"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// recorder reads as a server does. It takes no lock, so the race detector sees any overlap of Take and Resume.
type recorder struct {
	socket  net.Conn
	watch   *Watch
	more    func() bool
	taken   chan struct{}
	polled  int
	got     []byte
	resumed int
	done    chan struct{}
}

func (r *recorder) Take(input []byte) bool {
	r.got, r.polled = append(r.got, input...), r.polled+len(input)
	select {
	case r.taken <- struct{}{}:
	default:
	}
	return r.more()
}

func (r *recorder) Resume() {
	r.resumed++
	if !r.watch.Start() {
		rest, _ := io.ReadAll(r.socket)
		r.got = append(r.got, rest...)
		close(r.done)
	}
}

func always() bool { return true }

func newPoller(t *testing.T) *Poller {
	p, err := New()
	must(t, err)
	t.Cleanup(p.Close)
	return p
}

// connect gives the client's end of a socket, and a recorder that has begun to watch the other.
func connect(t *testing.T, p *Poller, more func() bool) (*net.TCPConn, *recorder) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	client, err := net.Dial("tcp", listener.Addr().String())
	must(t, err)
	socket, err := listener.Accept()
	must(t, err)
	must(t, listener.Close())
	t.Cleanup(func() { _, _ = client.Close(), socket.Close() })
	r := &recorder{socket: socket, more: more, taken: make(chan struct{}, 1), done: make(chan struct{})}
	if r.watch = p.Watch(socket, r); !r.watch.Start() {
		t.Fatal("the watch did not start")
	}
	return client.(*net.TCPConn), r
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryWayOfStoppingResumesTheReaderOnce(t *testing.T) {
	for name, stop := range map[string]func(*Poller, *net.TCPConn, *recorder){
		"the client hangs up": func(_ *Poller, client *net.TCPConn, _ *recorder) { _ = client.CloseWrite() },
		"the client resets":   func(_ *Poller, client *net.TCPConn, _ *recorder) { _, _ = client.SetLinger(0), client.Close() },
		"the server closes the socket": func(_ *Poller, _ *net.TCPConn, r *recorder) {
			r.watch.End()
			r.watch.End()
			_ = r.socket.Close()
		},
		"the poller closes": func(p *Poller, client *net.TCPConn, _ *recorder) {
			p.Close()
			_ = client.Close()
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPoller(t)
			client, r := connect(t, p, always)
			_, err := client.Write([]byte("look"))
			must(t, err)
			<-r.taken
			stop(p, client, r)
			<-r.done
			if string(r.got) != "look" || r.polled != len("look") || r.resumed != 1 {
				t.Errorf("got %q, %d bytes of it polled, and resumed %d times", r.got, r.polled, r.resumed)
			}
		})
	}
}

func TestInputArrivesWholeHoweverWatchesStop(t *testing.T) {
	p := newPoller(t)
	var all sync.WaitGroup
	for seed := range uint64(50) {
		dice, refusals := rand.New(rand.NewPCG(seed, 1)), rand.New(rand.NewPCG(seed, 2))
		client, r := connect(t, p, func() bool { return refusals.IntN(3) > 0 })
		sent := make([]byte, dice.IntN(20*ReadSize))
		for i := range sent {
			sent[i] = byte(dice.Int())
		}
		all.Go(func() {
			for rest := sent; len(rest) > 0; {
				n, err := client.Write(rest[:min(len(rest), 1+dice.IntN(2*ReadSize))])
				if err != nil {
					t.Error(err)
					break
				}
				if rest = rest[n:]; dice.IntN(20) == 0 {
					r.watch.End()
				}
			}
			_ = client.CloseWrite()
			if <-r.done; !bytes.Equal(r.got, sent) {
				t.Errorf("seed %d: got %d bytes that differ from the %d sent", seed, len(r.got), len(sent))
			}
		})
	}
	all.Wait()
}

func TestAFloodDoesNotKeepOthersWaiting(t *testing.T) {
	p := newPoller(t)
	flooder, flood := connect(t, p, always)
	quiet, r := connect(t, p, always)
	var flooding sync.WaitGroup
	flooding.Go(func() {
		for block := make([]byte, 16*ReadSize); ; {
			if _, err := flooder.Write(block); err != nil {
				return
			}
		}
	})
	<-flood.taken
	_, err := quiet.Write([]byte("look"))
	must(t, err)
	<-r.taken
	must(t, flooder.Close())
	must(t, quiet.Close())
	flooding.Wait()
	<-flood.done
	if <-r.done; string(r.got) != "look" {
		t.Errorf("got %q beside a flood", r.got)
	}
}

func TestOnlyOpenBareSocketsAreWatched(t *testing.T) {
	p := newPoller(t)
	pipe, _ := net.Pipe()
	client, r := connect(t, p, always)
	must(t, client.Close())
	<-r.done
	var none *Poller
	for name, watch := range map[string]*Watch{
		"a pipe": p.Watch(pipe, r), "a closed socket": p.Watch(client, r), "no poller": none.Watch(r.socket, r),
	} {
		if watch.Start() {
			t.Errorf("the watch started with %s", name)
		}
		watch.End()
	}
}
