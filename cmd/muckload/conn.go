package main

import (
	"bytes"
	"fmt"
	"net"
	"syscall"
	"time"
)

// Telnet commands (RFC 854).
const (
	telSE, telSB                     = 240, 250
	telWill, telWont, telDo, telDont = 251, 252, 253, 254
	telIAC                           = 255
)

// setupTimeout bounds each set-up step. It is long because a server may
// spend a good while hashing each password.
const setupTimeout = 30 * time.Second

// conn is a line-oriented telnet connection that refuses every option.
type conn struct {
	tcp      *net.TCPConn
	raw      syscall.RawConn
	buf      []byte // buf[pos:] is text not yet returned
	pos      int
	state    byte // 0 in text, else the telnet command being read
	inSub    bool // inside a subnegotiation
	quickAck bool
	unacked  bool // data has come in since we last wrote
	barriers int
}

func dial(addr string, quickAck bool) (*conn, error) {
	nc, err := net.DialTimeout("tcp4", addr, setupTimeout)
	if err != nil {
		return nil, err
	}
	tcp := nc.(*net.TCPConn)
	raw, err := tcp.SyscallConn()
	return &conn{tcp: tcp, raw: raw, buf: make([]byte, 0, 16<<10), quickAck: quickAck}, err
}

// deadline fails only on a closed socket, which the next read reports.
func (c *conn) deadline(t time.Time) { _ = c.tcp.SetDeadline(t) }

func (c *conn) send(line string) error {
	c.unacked = false
	_, err := c.tcp.Write([]byte(line + "\r\n"))
	return err
}

// readLine returns the next line, valid until the next call. With awaiting
// set, a reply is due, and we acknowledge what has come before blocking:
// otherwise a server that writes line by line with Nagle's algorithm on would
// wait 40 ms for our delayed ACK, and we would measure a kernel timer.
func (c *conn) readLine(awaiting bool) ([]byte, error) {
	for {
		if i := bytes.IndexByte(c.buf[c.pos:], '\n'); i >= 0 {
			line := c.buf[c.pos : c.pos+i]
			c.pos += i + 1
			return bytes.TrimSuffix(line, []byte("\r")), nil
		}
		c.buf, c.pos = c.buf[:copy(c.buf, c.buf[c.pos:])], 0
		if len(c.buf) == cap(c.buf) {
			return nil, fmt.Errorf("line longer than %d bytes", cap(c.buf))
		}
		if awaiting && c.quickAck && c.unacked {
			acknowledge(c.raw)
		}
		free := c.buf[len(c.buf):cap(c.buf)]
		n, err := c.tcp.Read(free)
		if err != nil {
			return nil, err
		}
		c.unacked = true
		text, answer := c.stripTelnet(free[:n])
		c.buf = c.buf[:len(c.buf)+len(text)]
		if len(answer) > 0 {
			if _, err := c.tcp.Write(answer); err != nil {
				return nil, err
			}
		}
	}
}

// stripTelnet removes telnet commands from data, in place, and returns the
// refusals to send back.
func (c *conn) stripTelnet(data []byte) (text, answer []byte) {
	if c.state == 0 && !c.inSub && bytes.IndexByte(data, telIAC) < 0 {
		return data, nil
	}
	text = data[:0]
	for _, b := range data {
		state := c.state
		c.state = 0
		switch {
		case state == telDo:
			answer = append(answer, telIAC, telWont, b)
		case state == telWill:
			answer = append(answer, telIAC, telDont, b)
		case state == telWont || state == telDont: // already so: no answer
		case state == telIAC && b >= telWill && b <= telDont:
			c.state = b
		case state == telIAC && (b == telSB || b == telSE):
			c.inSub = b == telSB
		case state == telIAC && b != telIAC: // NOP, GA and the like
		case state == 0 && b == telIAC:
			c.state = telIAC
		case !c.inSub:
			text = append(text, b)
		}
	}
	return text, answer
}

// ask sends commands and returns all they print. It finds the end by saying
// something afterwards, so it needs no knowledge of the server's wording.
func (c *conn) ask(commands string) (string, error) {
	c.barriers++
	word := fmt.Sprintf("ready %d", c.barriers)
	c.deadline(time.Now().Add(setupTimeout))
	defer c.deadline(time.Time{})
	if err := c.send(commands + "\r\nsay " + word); err != nil {
		return "", err
	}
	end := []byte(`You say, "` + word + `"`)
	var reply []byte
	for {
		line, err := c.readLine(true)
		if err != nil {
			return "", fmt.Errorf("%w, after %q", err, reply[max(0, len(reply)-200):])
		}
		if bytes.Contains(line, end) {
			return string(reply), nil
		}
		reply = append(append(reply, line...), '\n')
	}
}
