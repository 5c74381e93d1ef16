package telnet

import (
	"bufio"
	"compress/zlib"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"muckle/muck"
	"muckle/muck/act"
	"muckle/muck/text"
)

const offers = "\xff\xfd\x00\xff\xfd\x18\xff\xfd\x1f\xff\xfb\x19\xff\xfb\x2a\xff\xfb\x46\xff\xfb\x56\xff\xfb\xc9"

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// echoGame stands in for the engine. It says each line back, and hands its clients to the test.
type echoGame struct {
	clients chan act.Client
	refusal error
}

func newEchoServer(t testing.TB) (*Server, *echoGame) {
	game := &echoGame{clients: make(chan act.Client, 10)}
	server := NewServer(nil, Options{Version: "1.0"})
	server.connect, server.status = game.connect, game.status
	t.Cleanup(func() { shutDown(server) })
	return server, game
}

func shutDown(server *Server) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = server.Shutdown(ctx) // some tests leave a stalled reader behind
}

func (g *echoGame) connect(client act.Client, _ muck.Peer) (session, error) {
	if g.refusal != nil {
		return nil, g.refusal
	}
	g.clients <- client
	say(client, "Welcome.")
	return echoSession{client}, nil
}

func (*echoGame) status() muck.Status {
	return muck.Status{Name: "Test", Players: 3, Started: time.Unix(1000, 0)}
}

type echoSession struct{ act.Client }

func (echoSession) HasRoom() bool                { return true }
func (s echoSession) Input(line string)          { say(s, line) }
func (s echoSession) InputTooLong()              { say(s, "Too long.") }
func (s echoSession) Subscribed(name string)     { say(s, name) }
func (s echoSession) Credentials(name, _ string) { say(s, name) }
func (s echoSession) Hangup()                    { s.Close("Bye.") }

func say(client act.Client, lines ...string) {
	for _, line := range lines {
		client.Send(text.New(text.Plain(line)))
	}
	client.Flush()
}

// numbered is lines of 100 bytes each, with their line ends.
func numbered(count int) []string {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = fmt.Sprintf("%098d", i)
	}
	return lines
}

func joined(lines []string) string { return strings.Join(lines, "\r\n") + "\r\n" }

// peer is the client's end of a connection.
type peer struct {
	net.Conn
	t      testing.TB
	reader *bufio.Reader
}

func newPeer(t testing.TB, socket net.Conn) *peer {
	t.Cleanup(func() { _ = socket.Close() })
	_ = socket.SetDeadline(time.Now().Add(5 * time.Minute))
	return &peer{Conn: socket, t: t, reader: bufio.NewReader(socket)}
}

// listen serves on a real port, inside TLS if there is a config.
func listen(t testing.TB, server *Server, config *tls.Config) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	go func() {
		if config != nil {
			_ = server.ServeTLS(listener, config)
		} else {
			_ = server.Serve(listener)
		}
	}()
	return listener.Addr().String()
}

func dial(t testing.TB, address string) *peer {
	socket, err := net.Dial("tcp", address)
	must(t, err)
	return newPeer(t, socket)
}

// pipe connects with no socket and so no buffers, for tests on a fake clock.
func pipe(t *testing.T, server *Server) *peer {
	ours, theirs := net.Pipe()
	server.started.Do(func() { go server.sweep() })
	go server.serve(ours, plainTransport)
	return newPeer(t, theirs).greeted()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (p *peer) greeted() *peer {
	p.expect(offers + "Welcome.\r\n")
	return p
}

func (p *peer) send(s string) {
	p.t.Helper()
	_, err := io.WriteString(p, s)
	must(p.t, err)
}

func (p *peer) expect(want string) {
	p.t.Helper()
	got := make([]byte, len(want))
	if n, err := io.ReadFull(p.reader, got); string(got) != want {
		p.t.Fatalf("read %.300q, %v; want %.300q", got[:n], err, want)
	}
}

func (p *peer) rest() string {
	p.t.Helper()
	rest, err := io.ReadAll(p.reader)
	must(p.t, err)
	return string(rest)
}

// inflate reads what follows through zlib, and returns the reader that was underneath.
func (p *peer) inflate() *bufio.Reader {
	p.expect(compressionStart)
	stream, err := zlib.NewReader(p.reader)
	must(p.t, err)
	wire := p.reader
	p.reader = bufio.NewReader(stream)
	return wire
}

func TestLinesBeforeAHalfCloseAreAnswered(t *testing.T) {
	server, _ := newEchoServer(t)
	p := dial(t, listen(t, server, nil)).greeted()
	p.send("one\n" + strings.Repeat("x", 100*maxLine) + "\ntwo\nunfinished")
	must(t, p.Conn.(*net.TCPConn).CloseWrite())
	expect(t, "output", p.rest(), "one\r\nToo long.\r\ntwo\r\n")
}

func TestARefusalSurvivesUnreadInput(t *testing.T) {
	server, game := newEchoServer(t)
	game.refusal = errors.New("too many connections")
	p := dial(t, listen(t, server, nil))
	p.send(joined(numbered(1000)))
	expect(t, "output", p.rest(), offers+"too many connections\r\n")
}

func TestTheEngineHearsOfSubscriptions(t *testing.T) {
	server, _ := newEchoServer(t)
	p := dial(t, listen(t, server, nil)).greeted()
	p.send(supports(`["Room 1"]`) + supports(`["Room 1","Other 1"]`) + "done\n")
	p.expect("Room.Info\r\ndone\r\n")
}

func TestShutdownSaysGoodbye(t *testing.T) {
	server, _ := newEchoServer(t)
	address := listen(t, server, nil)
	p := dial(t, address).greeted()
	p.send(cmd(do, optionGMCP) + cmd(do, optionMSSP))
	_, port, _ := net.SplitHostPort(address)
	p.expect(sub(optionMSSP, "\x01NAME\x02Test\x01PLAYERS\x023\x01UPTIME\x021000\x01CODEBASE\x02Muckle 1.0\x01FAMILY\x02TinyMUD\x01PORT\x02"+port))
	must(t, server.Shutdown(t.Context()))
	expect(t, "output", p.rest(), sub(optionGMCP, `Core.Goodbye "The server is shutting down."`))
}

func TestCompression(t *testing.T) {
	server, game := newEchoServer(t)
	p := dial(t, listen(t, server, nil)).greeted()
	client := <-game.clients

	p.send("before\n" + cmd(do, optionMCCP2) + "during\n" + cmd(do, 99))
	p.expect("before\r\n")
	wire := p.inflate()
	p.expect("during\r\n" + cmd(wont, 99))
	say(client, numbered(2000)...)
	p.expect(joined(numbered(2000)))

	p.send(cmd(dont, optionMCCP2) + "after\n" + cmd(do, optionMCCP2))
	expect(t, "the end of the first stream", p.rest(), cmd(wont, optionMCCP2))
	p.reader = wire
	p.expect("after\r\n" + cmd(will, optionMCCP2))
	p.inflate()
	say(client, "last")
	client.Close("Bye.")
	expect(t, "the second stream", p.rest(), "last\r\n")
}

func TestASlowReaderLosesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, game := newEchoServer(t)
		p, lines := pipe(t, server), numbered(maxBurst/100)
		say(<-game.clients, lines...)
		for some := range slices.Chunk(lines, 1000) {
			time.Sleep(stallTime / 2)
			p.expect(joined(some))
		}
	})
}

func TestAStalledReaderUnderTheLimitLosesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, game := newEchoServer(t)
		p, lines := pipe(t, server), numbered(maxStalled/100)
		say(<-game.clients, lines...)
		time.Sleep(2 * keepAliveTime)
		p.expect(joined(lines))
	})
}

// checkLoss fails unless output is the first of the lines, one notice, and then the last of them.
func checkLoss(t *testing.T, server *Server, output string, lines []string) (kept int) {
	t.Helper()
	before, after, _ := strings.Cut(output, lossNotice)
	all := joined(lines)
	if after == "" || len(before)%100+len(after)%100 != 0 || !strings.HasPrefix(all, before) || !strings.HasSuffix(all, after) {
		t.Fatalf("got %d bytes, then %d after the first notice, that are not whole lines in order", len(before), len(after))
	}
	if got, want := int(server.Dropped()), len(lines)-len(before+after)/100; got != want {
		t.Errorf("counted %d dropped lines, want %d", got, want)
	}
	return len(after)
}

func TestAStalledReaderLosesItsOldestLines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, game := newEchoServer(t)
		p, client, lines := pipe(t, server), <-game.clients, numbered(10_000)
		p.send(cmd(do, optionMCCP2))
		p.inflate()
		say(client, lines[0])
		synctest.Wait()
		say(client, lines[1:100]...)
		p.send(cmd(do, 99))
		synctest.Wait()
		say(client, lines[100:]...)
		time.Sleep(stallTime + sweepTime)
		client.Close("Bye.")

		before, after, found := strings.Cut(p.rest(), cmd(wont, 99))
		if !found {
			t.Error("a negotiation was dropped")
		}
		if kept := checkLoss(t, server, before+after, lines); kept > maxStalled {
			t.Errorf("%d bytes waited", kept)
		}
	})
}

func TestAFloodCutsNoLineOnARealSocket(t *testing.T) {
	server, game := newEchoServer(t)
	p, lines := dial(t, listen(t, server, nil)).greeted(), numbered(5*maxBurst/100)
	client := <-game.clients
	say(client, lines...)
	client.Close("Bye.")
	output := p.rest()
	for l := range strings.Lines(output) {
		if len(l) != 100 && l != lossNotice {
			t.Fatalf("got the broken line %q", l)
		}
	}
	if !strings.Contains(output, lossNotice) || !strings.HasSuffix(output, joined(lines[len(lines)-1000:])) {
		t.Errorf("%d bytes lack the notice or the newest lines", len(output))
	}
}

func TestAClientThatAsksAndNeverReadsIsClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, _ := newEchoServer(t)
		p := pipe(t, server)
		p.send(strings.Repeat(cmd(do, optionTimingMark), maxStalled/2))
		time.Sleep(stallTime + sweepTime)
		synctest.Wait()
		if open := len(server.connections()); open != 0 {
			t.Errorf("%d connections are open", open)
		}
	})
}

func TestAClosedConnectionDoesNotWaitForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, game := newEchoServer(t)
		pipe(t, server)
		client := <-game.clients
		say(client, "never read")
		client.Close("Bye.")
		time.Sleep(goodbyeTime + lingerTime)
		if open := len(server.connections()); open != 0 {
			t.Errorf("%d connections are open", open)
		}
	})
}

func TestASilentConnectionIsKeptAlive(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, _ := newEchoServer(t)
		p := pipe(t, server)
		time.Sleep(keepAliveTime - time.Second)
		p.send("hello\n")
		p.expect("hello\r\n")
		start := time.Now()
		p.expect(cmd(nop))
		if waited := time.Since(start); waited < keepAliveTime || waited > keepAliveTime+sweepTime {
			t.Errorf("the keepalive came after %v", waited)
		}
	})
}

// BenchmarkSay is the cost of one line to one reader, with a write for every 20 lines.
func BenchmarkSay(b *testing.B) {
	server, game := newEchoServer(b)
	p := dial(b, listen(b, server, nil)).greeted()
	go func() { _, _ = io.Copy(io.Discard, p) }()
	client, m := <-game.clients, text.New(text.As(text.RolePlayer, "Ann"), text.Plain(` says, "The quick brown fox jumps."`))
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if client.Send(m); i%20 == 0 {
			client.Flush()
		}
	}
}
