package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
)

const (
	playerPassword = "muckload-pass"
	parallelLogins = 4 // below Fuzzball's listen backlog of 5
	roomText       = "Low beams cross a ceiling stained by years of lamp smoke. A long table " +
		"runs beneath the window, and worn steps lead north and south. A brass plate reads "
)

// The egg example from the TinyMUCK 1.1 manual: `open egg` has two
// destinations, and `fix egg` has a thing and a metalink.
const (
	eggOpened = "The egg cracks in two."
	eggFixed  = "The egg is whole again."
)

var eggParts = [3]struct{ name, desc string }{
	{"Whole Egg", "It is smooth and speckled."},
	{"Left Shell", "It is the blunt half."},
	{"Right Shell", "It is the pointed half."},
}

// room is a built room, and the texts that looking at it must show.
type room struct {
	ref   string
	shows [][]byte
}

// builder drives the wizard. After the first error it does nothing.
type builder struct {
	*conn
	tag     string // makes names unique, so that runs can share a server
	linkSep string
	queued  []string
	err     error
}

// queue holds a command back until the next flush.
func (b *builder) queue(format string, args ...any) {
	b.queued = append(b.queued, fmt.Sprintf(format, args...))
}

func (b *builder) flush() (reply string) {
	if b.err == nil && len(b.queued) > 0 {
		reply, b.err = b.ask(strings.Join(b.queued, "\r\n"))
	}
	b.queued = b.queued[:0]
	return reply
}

var dbref = regexp.MustCompile(`#\d+`)

// create runs a creating command and returns the new object's "#123".
func (b *builder) create(format string, args ...any) string {
	b.flush()
	b.queue(format, args...)
	reply := b.flush()
	ref := dbref.FindString(reply)
	if ref == "" && b.err == nil {
		b.err = fmt.Errorf("%q gave no #number: %q", fmt.Sprintf(format, args...), reply)
	}
	return ref
}

func (b *builder) room(zone, n int) room {
	id := fmt.Sprintf("%s-%04d-%d", b.tag, zone, n)
	name, desc := "Hall "+id, roomText+id+"."
	r := room{b.create("@dig %s", name), [][]byte{[]byte(name), []byte(desc)}}
	b.queue("@describe %s=%s", r.ref, desc)
	for _, kind := range []string{"Bench ", "Lantern ", "Barrel "} {
		b.queue("@teleport %s=%s", b.create("@create %s", kind+id), r.ref)
		r.shows = append(r.shows, []byte(kind+id))
	}
	return r
}

// ring builds n rooms, joined in a circle by north and south if n > 1.
func (b *builder) ring(zone, n int) []room {
	rooms := make([]room, n)
	for i := range rooms {
		rooms[i] = b.room(zone, i)
	}
	for i := 0; n > 1 && i < n; i++ {
		b.queue("@teleport me=%s", rooms[i].ref)
		b.queue("@open north;n=%s", rooms[(i+1)%n].ref)
		b.queue("@open south;s=%s", rooms[(i+n-1)%n].ref)
	}
	return rooms
}

// egg gives a player an egg whose spare parts live in the storage room.
func (b *builder) egg(player, storage string) {
	var parts [3]string
	for i, part := range eggParts {
		parts[i] = b.create("@create %s", part.name)
		b.queue("@describe %s=%s", parts[i], part.desc)
		b.queue("@link %s=%s", parts[i], storage)
	}
	egg, left, right := parts[0], parts[1], parts[2]
	open := b.create("@action open egg=%s", egg)
	fix := b.create("@action fix egg=%s", right)
	stow := b.create("@action stow %s=%s", left[1:], storage)
	b.queue("@link %s=%s%s%s", open, left, b.linkSep, right)
	b.queue("@link %s=%s%s%s", fix, egg, b.linkSep, stow)
	b.queue("@link %s=%s", stow, left)
	b.queue("@success %s=%s", open, eggOpened)
	b.queue("@success %s=%s", fix, eggFixed)
	b.queue("@teleport %s=%s", egg, player)
	b.queue("@teleport %s=%s", left, storage)
	b.queue("@teleport %s=%s", right, storage)
}

// build makes the rooms and players, and leaves the wizard in a room apart.
func (r *run) build() error {
	b := &builder{conn: r.wizard, linkSep: r.linkSep, tag: fmt.Sprintf("%06x", rand.IntN(1<<24))}
	b.queue("connect %s", strings.Replace(r.config.wizard, ":", " ", 1))
	office := b.create("@dig Office %s", b.tag)
	for zone := 0; len(r.all) < r.players && b.err == nil; zone++ {
		rooms := b.ring(zone, r.zoneRooms)
		b.queue("@teleport me=%s", office)
		var storage string
		if r.eggs {
			storage = b.create("@dig Storage %s-%04d", b.tag, zone)
		}
		mates := make([]*player, min(r.zonePlayers, r.players-len(r.all)))
		for seat := range mates {
			p := newPlayer(r, fmt.Sprintf("L%s%05d", b.tag, len(r.all)), seat, mates, rooms)
			ref := b.create("@pcreate %s=%s", p.name, playerPassword)
			b.queue("@teleport %s=%s", ref, rooms[p.at].ref)
			if r.eggs {
				b.egg(ref, storage)
			}
			mates[seat], r.all = p, append(r.all, p)
		}
	}
	b.flush()
	return b.err
}

// login connects every player, a few at a time.
func (r *run) login() error {
	var next, done atomic.Int64
	var first error
	var once sync.Once
	var wg sync.WaitGroup
	for range parallelLogins {
		wg.Go(func() {
			for i := next.Add(1); i <= int64(len(r.all)); i = next.Add(1) {
				p := r.all[i-1]
				var err error
				if p.conn, err = dial(r.addr, r.quickAck); err == nil {
					_, err = p.ask("connect " + p.name + " " + playerPassword)
				}
				if err != nil {
					once.Do(func() { first = err })
					next.Store(int64(len(r.all)))
					return
				}
				done.Add(1)
			}
		})
	}
	wg.Wait()
	if first != nil {
		return fmt.Errorf("only %d players got in: %w", done.Load(), first)
	}
	return nil
}
