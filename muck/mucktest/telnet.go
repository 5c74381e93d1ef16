package mucktest

import (
	"bufio"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"
)

// Telnet is a client that answers no option, as netcat does.
type Telnet struct {
	net.Conn
	t      testing.TB
	reader *bufio.Reader
	syncs  int
}

// Dial connects until the test ends.
func Dial(t testing.TB, addr string) *Telnet {
	t.Helper()
	conn, err := net.DialTimeout("tcp", addr, Patience)
	must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return &Telnet{Conn: conn, t: t, reader: bufio.NewReader(conn)}
}

// Send types lines.
func (c *Telnet) Send(lines ...string) error {
	_, err := c.Write([]byte(strings.Join(lines, "\r\n") + "\r\n"))
	return err
}

// ReadLine reads the next line, without telnet commands.
func (c *Telnet) ReadLine() (string, error) {
	const iac, will = 255, 251
	if err := c.SetReadDeadline(time.Now().Add(Patience)); err != nil {
		return "", err
	}
	var line []byte
	for {
		b, err := c.reader.ReadByte()
		switch {
		case err != nil:
			return string(line), err
		case b == '\n':
			return strings.TrimSuffix(string(line), "\r"), nil
		case b != iac:
			line = append(line, b)
		default:
			if command, _ := c.reader.ReadByte(); command >= will && command != iac {
				_, _ = c.reader.ReadByte() // the option; an error shows at the next read
			}
		}
	}
}

// ReadUntil gives the lines up to and including the first that holds a text.
func (c *Telnet) ReadUntil(text string) (string, error) {
	var lines []string
	for {
		line, err := c.ReadLine()
		if lines = append(lines, line); err != nil || strings.Contains(line, text) {
			return strings.Join(lines, "\n"), err
		}
	}
}

// TryAsk types lines, and gives all that arrives before a whisper to oneself comes back.
// The player must be logged in by then.
func (c *Telnet) TryAsk(lines ...string) (string, error) {
	const marker = "mucktestsync"
	c.syncs++
	mark := fmt.Sprintf("%s%dx", marker, c.syncs)
	if err := c.Send(append(lines[:len(lines):len(lines)], "!whisper me="+mark)...); err != nil {
		return "", err
	}
	reply, err := c.ReadUntil(`whispers, "` + mark)
	var kept []string
	for line := range strings.SplitSeq(reply, "\n") {
		if !strings.Contains(line, marker) {
			kept = append(kept, line)
		}
	}
	return strings.Join(kept, "\n"), err
}

// Ask is TryAsk that ends the test if the connection fails.
func (c *Telnet) Ask(lines ...string) string {
	c.t.Helper()
	reply, err := c.TryAsk(lines...)
	if err != nil {
		c.t.Fatalf("%.200q: %v, after:\n%s", lines, err, reply)
	}
	return reply
}

// Make types a line that makes an object, and gives its "#123".
func (c *Telnet) Make(line string) string {
	c.t.Helper()
	reply := c.Ask(line)
	ref := number.FindString(reply)
	if ref == "" {
		c.t.Fatalf("%q gave no number: %s", line, reply)
	}
	return ref
}
