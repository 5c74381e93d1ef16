package poll

import (
	"errors"
	"fmt"
	"maps"
	"net"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"

	"golang.org/x/sys/unix"
)

// socketsPerRound is how many ready sockets one system call reports.
const socketsPerRound = 256

// Poller is one epoll instance and the goroutine that reads its sockets.
type Poller struct {
	file  *os.File
	epoll syscall.RawConn

	mu      sync.Mutex
	watches map[int32]*Watch // those that are started, by descriptor; nil once closed
}

// New starts a Poller, which runs until Close.
func New() (*Poller, error) {
	fd, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, fmt.Errorf("create an epoll instance: %w", err)
	}
	_ = unix.SetNonblock(fd, true) // Go's own poller then waits for it, so no thread has to
	p := &Poller{file: os.NewFile(uintptr(fd), "epoll"), watches: map[int32]*Watch{}}
	p.epoll, _ = p.file.SyscallConn() // fails only for a nil file
	go p.run()
	return p, nil
}

// Close stops every watch.
func (p *Poller) Close() {
	p.mu.Lock()
	watches := slices.Collect(maps.Values(p.watches))
	p.watches = nil
	p.mu.Unlock()
	for _, w := range watches {
		w.End()
	}
	_ = p.file.Close()
}

func (p *Poller) run() {
	events, read := make([]unix.EpollEvent, socketsPerRound), newRead()
	var ready []*Watch
	count := 0
	look := func(epoll uintptr) bool {
		count, _ = unix.EpollWait(int(epoll), events, 0) // as it does not wait, no signal interrupts it
		return count > 0
	}
	for p.epoll.Read(look) == nil {
		p.mu.Lock()
		for _, event := range events[:count] {
			if w := p.watches[event.Fd]; w != nil {
				ready = append(ready, w)
			}
		}
		p.mu.Unlock()
		for _, w := range ready {
			w.read(read)
		}
		clear(ready)
		ready = ready[:0]
		runtime.Gosched() // to whoever was given the input, however much more there is
	}
}

// control adds a socket to the instance or removes it.
func (p *Poller) control(operation int, socket uintptr) (err error) {
	closed := p.epoll.Control(func(epoll uintptr) {
		err = unix.EpollCtl(int(epoll), operation, int(socket), &unix.EpollEvent{Events: unix.EPOLLIN, Fd: int32(socket)})
	})
	return errors.Join(closed, err)
}

// Watch is one socket's place in a Poller.
type Watch struct {
	poller *Poller
	socket syscall.RawConn
	reader Reader

	started atomic.Bool // changes under the poller's lock, as fd and ended do
	fd      int32
	ended   bool

	taking sync.Mutex // held from a read until the reader has taken it
}

// Watch prepares to read a socket. It gives nil if p is nil, or the connection is not a bare socket.
func (p *Poller) Watch(socket net.Conn, reader Reader) *Watch {
	bare, ok := socket.(syscall.Conn)
	if p == nil || !ok {
		return nil
	}
	raw, err := bare.SyscallConn()
	if err != nil {
		return nil
	}
	return &Watch{poller: p, socket: raw, reader: reader}
}

// Start leaves the socket to the poller until it calls the reader's Resume. If Start reports false, the caller must go on reading by itself.
func (w *Watch) Start() (started bool) {
	if w == nil {
		return false
	}
	p := w.poller
	p.mu.Lock()
	defer p.mu.Unlock()
	if w.ended || p.watches == nil {
		return false
	}
	_ = w.socket.Control(func(fd uintptr) { // which does not run once the socket is closed
		if started = p.control(unix.EPOLL_CTL_ADD, fd) == nil; started {
			w.fd, p.watches[int32(fd)] = int32(fd), w
			w.started.Store(true)
		}
	})
	return started
}

// End stops the watch for good. Call it before closing the socket or giving it a read deadline, as the poller notices neither. It never waits.
func (w *Watch) End() {
	if w != nil {
		w.stop(true)
	}
}

func (w *Watch) stop(forGood bool) {
	p := w.poller
	p.mu.Lock()
	defer p.mu.Unlock()
	w.ended = w.ended || forGood
	if !w.started.Swap(false) {
		return
	}
	if p.watches[w.fd] == w { // a socket that was closed first has given up its number
		delete(p.watches, w.fd)
	}
	_ = w.socket.Control(func(fd uintptr) { _ = p.control(unix.EPOLL_CTL_DEL, fd) }) // fails only if the instance is closed
	go func() {
		w.taking.Lock()
		resume := w.reader.Resume // only once Take has returned
		w.taking.Unlock()
		resume()
	}()
}

// readFunc reads what a socket has, without waiting. The bytes hold until the next call.
type readFunc func(socket syscall.RawConn) ([]byte, error)

// newRead makes its buffer and its closure once, so that a read allocates nothing.
func newRead() readFunc {
	var n int
	var err error
	buffer := make([]byte, ReadSize)
	attempt := func(fd uintptr) { n, err = unix.Read(int(fd), buffer) }
	return func(socket syscall.RawConn) ([]byte, error) {
		n, err = 0, nil
		_ = socket.Control(attempt) // which does not run once the socket is closed
		return buffer[:max(n, 0)], err
	}
}

func (w *Watch) read(read readFunc) {
	w.taking.Lock()
	defer w.taking.Unlock()
	if !w.started.Load() {
		return
	}
	switch input, err := read(w.socket); {
	case errors.Is(err, unix.EAGAIN):
	case len(input) == 0:
		w.stop(true) // an ordinary read then finds the end too
	case !w.reader.Take(input):
		w.stop(false)
	}
}
