package act

import "muckle/muck/text"

// Client is a transport's end of one connection. The engine calls Send, Flush,
// AskSecret, EndSecret and Close from one goroutine, in order, and only once
// the changes before them are on disk. None of them may block.
type Client interface {
	// Send queues a message.
	Send(m *text.Message)
	// Flush starts writing what is queued. It follows each batch of calls.
	Flush()
	// AskSecret shows a prompt and hides what is typed, until EndSecret.
	AskSecret(prompt string)
	EndSecret()
	// Close writes what is queued and hangs up. The player has been told the
	// reason already; it is for the protocol's own goodbye.
	Close(reason string)
}
