package telnet

import (
	"bytes"
	"slices"

	"muckle/muck/text"
	"muckle/net/poll"
)

const (
	// A connection reads into a small buffer, and a large one only during a paste.
	smallRead = 256
	largeRead = 16 << 10
)

// session is the engine's end of a connection.
type session interface {
	HasRoom() bool
	Input(line string)
	InputTooLong()
	Credentials(name, password string)
	Subscribed(name string)
	Hangup()
}

// input is the reading side of a connection. The poller and the connection's own goroutine take turns with it.
type input struct {
	session session // nil if the connection was turned away
	decoder decoder
	unread  []byte // what the poller could not pass on without waiting
	watch   *poll.Watch
}

// Take is the poller's way in.
func (c *conn) Take(input []byte) bool {
	rest := c.handle(input, false)
	if len(rest) > 0 {
		c.input.unread = bytes.Clone(rest)
	}
	return len(rest) == 0
}

// Resume passes on what the client sends, until the poller takes over. If the input ends first, so does the connection.
func (c *conn) Resume() {
	c.handle(c.input.unread, true)
	c.input.unread = nil
	if c.input.watch.Start() {
		return
	}
	c.read()
	if c.input.session != nil {
		c.input.session.Hangup()
	}
	<-c.finished
	c.server.forget(c)
	c.closeSocket()
}

// read passes on what the client sends, until it sends no more.
func (c *conn) read() {
	small := make([]byte, smallRead)
	for buffer := small; ; {
		n, err := c.socket.Read(buffer)
		c.handle(buffer[:n], true)
		switch {
		case err != nil:
			return
		case n < smallRead:
			buffer = small
		case len(buffer) == smallRead:
			buffer = make([]byte, largeRead)
		}
	}
}

// handle passes input on. If it may not wait, it gives back what the session has no room for.
func (c *conn) handle(input []byte, mayWait bool) (rest []byte) {
	s, answered := c.input.session, false
	if s == nil {
		return nil
	}
	for len(input) > 0 && (s.HasRoom() || mayWait) {
		var e event
		if e, input = c.input.decoder.next(input); e.kind == noEvent {
			break
		}
		var line string
		var subscribed []string
		var login *credentials
		open := c.whileOpen(func() {
			subscribed = c.receiveAndCompare(e)
			login, c.credentials = c.credentials, nil
			if e.kind == lineEvent {
				line = c.decodeLine(e.data)
				answered = c.noteLine() || answered
			}
			if e.kind == lineEvent || len(input) == 0 { // answers come in a bunch
				answered = c.followOpening() || answered
			}
		})
		switch {
		case !open:
			return nil
		case e.kind == lineEvent:
			s.Input(line)
		case e.kind == tooLongEvent:
			s.InputTooLong()
		case login != nil:
			s.Credentials(login.Account, login.Password)
		default:
			answered = true
		}
		for _, name := range subscribed {
			s.Subscribed(name)
		}
	}
	if answered {
		c.Flush()
	}
	return input
}

// receiveAndCompare takes an event, and lists the engine's messages that the client has begun to want by it.
func (c *conn) receiveAndCompare(e event) (subscribed []string) {
	if e.option == optionGMCP {
		subscribed = slices.DeleteFunc([]string{text.CharLoginDefault, text.CharName, text.RoomInfo}, c.wants)
	}
	c.receive(e)
	if e.kind == negotiationEvent && slices.Contains(ourRequests, e.option) {
		c.offerLinks()
	}
	return slices.DeleteFunc(subscribed, func(name string) bool { return !c.wants(name) })
}
