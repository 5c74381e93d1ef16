package telnet

import (
	"crypto/tls"
	"net"
	"time"
)

const (
	// maxStalled is the most output that waits for a reader who has taken none for stallTime.
	maxStalled = 256 << 10
	stallTime  = time.Second
	// maxBurst is the most that waits for any reader.
	maxBurst = 4 << 20

	writeSize = 32 << 10
	// keptOutput is the largest buffer that an empty queue holds on to.
	keptOutput = 16 << 10

	// goodbyeTime is how long a closing connection has to take its last output.
	goodbyeTime = 10 * time.Second
	// lingerTime is how long we go on reading after that. Closing a socket with
	// unread input resets it, and the client may then lose our last lines.
	lingerTime = time.Second
)

// flush writes what the socket takes at once, and leaves the rest to a goroutine. The caller holds the lock.
func (c *conn) flush() {
	if len(c.out.pending) == 0 {
		return
	}
	c.quiet = 0
	if c.writing {
		c.limitBacklog()
		return
	}
	if c.direct == nil || c.out.compressed {
		c.startWriter(nil)
		return
	}
	switch written := c.direct.write(c.out.pending); {
	case written < len(c.out.pending):
		// The rest of a line that is partly sent must not be dropped.
		c.startWriter(c.out.take(written)[written:])
	case cap(c.out.pending) > keptOutput:
		c.out.pending = nil
	default:
		c.out.pending = c.out.pending[:0]
	}
}

func (c *conn) startWriter(first []byte) {
	if !c.writing {
		c.writing, c.writeStarted = true, time.Now()
		go c.writeBacklog(first)
	}
}

// writeBacklog writes first, then all that is queued. If the connection is closing by then, it ends it.
func (c *conn) writeBacklog(first []byte) {
	for wire := first; ; {
		if len(wire) > 0 {
			if _, err := c.socket.Write(wire); err != nil {
				c.mu.Lock()
				c.abandon()
				c.mu.Unlock()
			}
		}
		taken, closing := c.takeBacklog()
		if len(taken) == 0 {
			if closing {
				c.finish()
			}
			return
		}
		wire = c.compressor.encode(taken)
	}
}

func (c *conn) takeBacklog() (taken []byte, closing bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.limitBacklog()
	c.writeStarted = time.Now()
	if taken = c.out.take(writeSize); len(taken) == 0 {
		c.writing, c.out.pending = false, nil
	}
	return taken, c.closing
}

// limitBacklog drops a slow reader's oldest output. The caller holds the lock, and the writer is running.
func (c *conn) limitBacklog() {
	waiting := len(c.out.pending)
	if waiting <= maxStalled || waiting <= maxBurst && time.Since(c.writeStarted) < stallTime {
		return
	}
	// Going well under the limit spares the next few lines the same work.
	const target = maxStalled * 3 / 4
	c.server.dropped.Add(uint64(c.out.dropOldest(target)))
	if len(c.out.pending) > target {
		c.abandon() // it keeps asking for negotiation, which we may not drop and it does not read
	}
}

// abandon gives up on the client, which wakes both goroutines. The caller holds the lock, and the writer is running.
func (c *conn) abandon() {
	c.closing, c.out = true, queue{}
	c.closeSocket()
}

// finish tells the client that there is no more, and gives it a moment to hang up.
func (c *conn) finish() {
	// Errors here only mean that the client has gone already.
	if secure, ok := c.socket.(*tls.Conn); ok {
		_ = secure.CloseWrite()
	}
	if tcp, ok := c.bareSocket().(interface{ CloseWrite() error }); ok {
		_ = tcp.CloseWrite()
	}
	c.input.watch.End()
	_ = c.socket.SetReadDeadline(time.Now().Add(lingerTime))
	close(c.finished)
}

// closeSocket never waits, as closing a TLS connection may.
func (c *conn) closeSocket() {
	c.input.watch.End()
	_ = c.bareSocket().Close()
}

func (c *conn) bareSocket() net.Conn {
	if secure, ok := c.socket.(*tls.Conn); ok {
		return secure.NetConn()
	}
	return c.socket
}

// sweep is the regular care of a connection: it limits a stalled one, and keeps a silent one alive.
func (c *conn) sweep() {
	c.whileOpen(func() {
		if c.writing {
			c.limitBacklog()
			return
		}
		c.quiet++
		if c.quiet > int(keepAliveTime/sweepTime) {
			c.out.command(nop)
			c.flush()
			if !c.writing {
				c.out.pending = nil
			}
		}
	})
}
