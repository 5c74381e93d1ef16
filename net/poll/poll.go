// Package poll reads many sockets from one goroutine, on Linux. A goroutine for each costs
// a stack, a switch and a second, empty read for every line. On other systems no watch starts, and callers read by themselves.
package poll

// ReadSize is the most that one socket gives before the others have had their turn.
const ReadSize = 4 << 10

// Reader gets a socket's input.
type Reader interface {
	// Take must not wait, as all other sockets wait for it, and must not keep the slice. It reports false to stop the watch.
	Take(input []byte) (more bool)
	// Resume runs in a goroutine of its own each time that the watch stops: by Take, by End, or at the end of the input.
	// The socket is then the reader's to read, or to give back with Start.
	Resume()
}
