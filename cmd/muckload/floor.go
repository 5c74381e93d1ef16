package main

import (
	"bytes"
	"flag"
	"fmt"
	"net"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"muckle/net/poll"
)

// The floor is the least a server can do and still pass the workloads: no
// passwords, permissions, locks or database. It runs all waiting commands,
// optionally syncs one log write for them, then writes once to each socket.
// What it scores is about the most that the machine and the client allow.
type floor struct {
	objects []*object
	players map[string]*object
	input   chan request
	dirty   []*client // those with output waiting
	log     *os.File  // nil: nothing is made durable
	changes []byte    // to be logged before the replies go out
	logged  int64
}

type object struct {
	name, desc, success    string
	location               *object
	contents, exits, links []*object // a thing's link is its home
	kind                   int
	client                 *client
}

type client struct {
	net.Conn
	me        *object
	input     chan<- request
	line, out []byte
}

type request struct {
	*client
	line string
}

const logSize = 4 << 20 // reused in a circle, like a write-ahead log

func floorMain(args []string) error {
	fs := flag.NewFlagSet("muckload floor", flag.ExitOnError)
	addr := fs.String("addr", defaultAddr, "`address` to listen on, in 127.0.0.0/8")
	dir := fs.String("fsync", "", "sync changes to a temporary file in this `directory` before replying")
	life := fs.Duration("for", 10*time.Minute, "exit after this long")
	_ = fs.Parse(args) // exits on an error
	if err := checkLoopback(*addr); err != nil {
		return err
	}
	f := newFloor()
	if *dir != "" {
		var err error
		if f.log, err = newLog(*dir); err != nil {
			return err
		}
	}
	listener, err := net.Listen("tcp4", *addr)
	if err != nil {
		return err
	}
	fmt.Println("telnet listening on", listener.Addr())
	time.AfterFunc(*life, func() { os.Exit(0) })
	return f.serve(listener)
}

func newLog(dir string) (*os.File, error) {
	log, err := os.CreateTemp(dir, "floor")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(log.Name())  // Windows refuses, and keeps the file
	for range logSize / 4096 { // page by page, or the kernel may cache it in larger units
		if _, err := log.Write(make([]byte, 4096)); err != nil {
			return nil, err
		}
	}
	return log, log.Sync()
}

func newFloor() *floor {
	return &floor{players: map[string]*object{}, input: make(chan request, maxPlayers)}
}

func (f *floor) serve(listener net.Listener) error {
	poller, err := poll.New()
	if err != nil {
		return err
	}
	defer poller.Close()
	go f.loop()
	for {
		nc, err := listener.Accept()
		if err != nil {
			return err
		}
		c := &client{Conn: nc, input: f.input}
		if !poller.Watch(nc, c).Start() {
			go c.Resume()
		}
	}
}

// Take queues each whole line.
func (c *client) Take(input []byte) bool {
	for line := range bytes.Lines(input) {
		if c.line = append(c.line, line...); line[len(line)-1] == '\n' {
			c.input <- request{c, string(bytes.TrimRight(c.line, "\r\n"))}
			c.line = c.line[:0]
		}
	}
	return true
}

// Resume reads what no poller does.
func (c *client) Resume() {
	defer func() { _ = c.Close() }()
	for buffer := make([]byte, poll.ReadSize); ; {
		n, err := c.Read(buffer)
		if c.Take(buffer[:n]); err != nil {
			return
		}
	}
}

func (f *floor) loop() {
	for first := range f.input {
		f.execute(first.client, first.line)
		runtime.Gosched() // let ready readers join this batch
		for range len(f.input) {
			next := <-f.input
			f.execute(next.client, next.line)
		}
		if f.log != nil && len(f.changes) > 0 {
			n, err := f.log.WriteAt(f.changes, f.logged%logSize)
			if err != nil || syncData(f.log) != nil {
				panic("floor: cannot write the log")
			}
			f.logged += int64(n)
		}
		for _, c := range f.dirty {
			_, _ = c.Write(c.out) // the client reports what it misses
			c.out = c.out[:0]
		}
		f.changes, f.dirty = f.changes[:0], f.dirty[:0]
	}
}

func (f *floor) execute(c *client, line string) {
	verb, rest, _ := strings.Cut(line, " ")
	if verb == "connect" {
		name, _, _ := strings.Cut(rest, " ")
		if c.me = f.players[name]; c.me == nil {
			c.me = f.create(nil, typePlayer, name, f.create(nil, typeRoom, "Limbo", nil))
		}
		c.me.client = c
	}
	switch me := c.me; {
	case me == nil:
	case verb == "say":
		f.tell(me, `You say, "`, rest, `"`)
		f.tellOthers(me, me.name+` says, "`+rest+`"`)
	case line == "look":
		f.look(me)
	case verb == "look":
		if thing := named(me.contents, rest); thing != nil {
			f.tell(me, thing.desc)
		}
	case strings.HasPrefix(verb, "@"):
		name, value, _ := strings.Cut(rest, "=")
		f.edit(me, verb, name, value)
	default:
		exit := named(me.location.exits, line)
		for i := 0; exit == nil && i < len(me.contents); i++ {
			exit = named(me.contents[i].exits, line)
		}
		if exit != nil {
			if exit.success != "" {
				f.tell(me, exit.success)
			}
			f.trigger(me, exit)
		}
	}
}

func (f *floor) edit(me *object, verb, name, value string) {
	find := func(ref string) *object {
		if n, err := strconv.Atoi(strings.TrimPrefix(ref, "#")); err == nil && n >= 0 && n < len(f.objects) {
			return f.objects[n]
		}
		return me
	}
	switch verb {
	case "@dig":
		f.create(me, typeRoom, name, nil)
	case "@create":
		f.create(me, typeThing, name, nil)
	case "@pcreate":
		f.create(me, typePlayer, name, me.location)
	case "@action":
		f.create(me, typeExit, name, find(value))
	case "@open":
		name, _, _ = strings.Cut(name, ";")
		f.create(me, typeExit, name, me.location).links = []*object{find(value)}
	case "@link":
		for ref := range strings.SplitSeq(value, ";") {
			find(name).links = append(find(name).links, find(ref))
		}
	case "@describe":
		find(name).desc = value
	case "@success":
		find(name).success = value
	case "@teleport":
		f.move(find(name), find(value))
	}
}

func (f *floor) create(by *object, kind int, name string, location *object) *object {
	o := &object{kind: kind, name: name}
	if kind == typeExit {
		o.location, location.exits = location, append(location.exits, o)
	} else if location != nil {
		f.move(o, location)
	}
	if kind == typePlayer {
		f.players[name] = o
	}
	if by != nil {
		f.tell(by, name, "(#", strconv.Itoa(len(f.objects)), ")")
	}
	f.objects = append(f.objects, o)
	return o
}

func (f *floor) trigger(me, exit *object) {
	source, place := exit.location, exit.location
	if source.kind == typeThing {
		place = source.location
	}
	for _, to := range exit.links {
		switch to.kind {
		case typeRoom:
			f.tellOthers(me, me.name+" has left.")
			f.move(me, to)
			f.tellOthers(me, me.name+" has arrived.")
			f.look(me)
		case typeThing:
			f.move(to, place)
		case typeExit:
			f.trigger(me, to)
		}
	}
	if source.kind == typeThing {
		f.move(source, source.links[0])
	}
}

func (f *floor) move(o, to *object) {
	if from := o.location; from != nil {
		i := slices.Index(from.contents, o)
		from.contents = slices.Delete(from.contents, i, i+1)
	}
	o.location, to.contents = to, append(to.contents, o)
	f.changes = append(append(f.changes, o.name...), to.name...)
}

func (f *floor) look(me *object) {
	f.tell(me, me.location.name, "\r\n", me.location.desc, "\r\nContents:")
	for _, o := range me.location.contents {
		if o != me {
			f.tell(me, o.name)
		}
	}
}

func (f *floor) tell(o *object, parts ...string) {
	if c := o.client; c != nil {
		if len(c.out) == 0 {
			f.dirty = append(f.dirty, c)
		}
		for _, part := range parts {
			c.out = append(c.out, part...)
		}
		c.out = append(c.out, "\r\n"...)
	}
}

func (f *floor) tellOthers(me *object, line string) {
	for _, o := range me.location.contents {
		if o != me {
			f.tell(o, line)
		}
	}
}

func named(list []*object, name string) *object {
	if i := slices.IndexFunc(list, func(o *object) bool { return o.name == name }); i >= 0 {
		return list[i]
	}
	return nil
}
