package act

import (
	"cmp"
	"slices"
	"time"

	"muckle/muck/text"
	"muckle/muck/world"
)

// This file keeps what each player has lately been shown. It is in memory only.

const (
	// RecallLines is how many messages of each sort are kept for a player.
	RecallLines = 300
	// The bytes of each sort: an even share of recallBytes, within bounds.
	recallBytes, leastRecallBytes, mostRecallBytes = 64 << 20, 16 << 10, 128 << 10
	// otherShare divides that for what is no speech. No two players share such messages, so each weighs on the garbage collector.
	otherShare = 4
)

// sortWork is the price of each of the things that are put in order.
const sortWork = 10

// Recalled is a message that a player was shown.
type Recalled struct {
	Message *text.Message
	// Said is the same without what a vehicle, a puppet or a mark of origin put before it, which its author did not write.
	Said *text.Message
	// Author is the player who wrote it, or world.Nothing if it is the server's or the world's own.
	Author world.ID
	bytes  int32
	serial int64
	unix   int64
}

// Time is when it was shown, to the second.
func (r Recalled) Time() time.Time { return time.Unix(r.unix, 0) }

// The sorts are kept apart, so that neither a long listing nor a noisy room can push out a page.
const (
	privateSort = iota
	speechSort
	otherSort
	sorts
)

func (r Recalled) sort() int {
	switch channel := r.Said.Channel; {
	case channel == "page" || channel == "whisper":
		return privateSort
	case channel != "" || r.Author != world.Nothing:
		return speechSort
	}
	return otherSort
}

// ring is a queue of messages, oldest first, that reuses its slots.
type ring struct {
	slots               []Recalled
	first, count, bytes int
}

func (r *ring) at(i int) *Recalled {
	if i += r.first; i >= len(r.slots) {
		i -= len(r.slots)
	}
	return &r.slots[i]
}

func (r *ring) dropOldest() {
	r.bytes -= int(r.at(0).bytes)
	*r.at(0) = Recalled{}
	r.count--
	if r.first++; r.first == len(r.slots) {
		r.first = 0
	}
}

func (r *ring) add(line Recalled, mostBytes int) {
	if int(line.bytes) > mostBytes { // one huge listing would leave nothing else
		return
	}
	for r.count == RecallLines || r.bytes+int(line.bytes) > mostBytes {
		r.dropOldest()
	}
	if r.count == len(r.slots) {
		grown := r.appendTo(make([]Recalled, 0, min(max(2*r.count, 8), RecallLines)))
		r.slots, r.first = grown[:cap(grown)], 0
	}
	*r.at(r.count) = line
	r.count++
	r.bytes += int(line.bytes)
}

func (r *ring) appendTo(lines []Recalled) []Recalled {
	for i := range r.count {
		lines = append(lines, *r.at(i))
	}
	return lines
}

// dropAfter takes back the messages that are newer than a serial number.
func (r *ring) dropAfter(serial int64) {
	for r.count > 0 && r.at(r.count-1).serial > serial {
		r.count--
		r.bytes -= int(r.at(r.count).bytes)
		*r.at(r.count) = Recalled{}
	}
}

// recall is what is kept for one player.
type recall struct {
	player *world.Object
	rings  [sorts]ring
	// typed is the serial number at the end of their last command. They may not have seen what is newer.
	typed  int64
	absent absence
}

// recalls is every player's recall.
type recalls struct {
	byPlayer map[world.ID]*recall
	// pending waits for its turn to be kept, so that a trace or a refusal can push nothing out.
	pending []pendingRecall
	// serial numbers the messages. Those up to taken have left with a batch, and those up to safe are past recall by a failed commit.
	serial, taken, safe int64
	departures          []departure
}

type pendingRecall struct {
	to   *recall
	line Recalled
}

// remember adds a message to a player's recall, once the turn is kept.
func (t *Turn) remember(to *recall, p *priced) {
	if to == nil || p.Data != nil || t.recalling {
		return
	}
	line := Recalled{Message: p.Message, Said: cmp.Or(p.said, p.Message), Author: world.Nothing, bytes: int32(p.bytes)}
	if p.speaker != nil {
		// A builder's message, a script's wording and a forced line are their author's, whoever they name.
		line.Author = cmp.Or(t.origin.player, p.speaker.Owner()).ID()
	}
	t.recalls.pending = append(t.recalls.pending, pendingRecall{to, line})
}

// reachedSince lists, by number, the players who have been given text since a savepoint, by whatever way.
func (t *Turn) reachedSince(s Savepoint) []*world.Object {
	var players []*world.Object
	for _, p := range t.recalls.pending[s.recalled:] {
		players = append(players, p.to.player)
	}
	t.Meter.Charge(sortWork * len(players))
	slices.SortFunc(players, world.ByNumber)
	return slices.Compact(players)
}

// keepRecalled ends a turn that is kept.
func (t *Turn) keepRecalled() {
	all := &t.recalls
	if len(all.pending) > 0 {
		mostBytes, now := min(max(recallBytes/max(len(all.byPlayer), 1), leastRecallBytes), mostRecallBytes), t.Now.Unix()
		for _, p := range all.pending {
			all.serial++
			p.line.serial, p.line.unix = all.serial, now
			if sort := p.line.sort(); sort == otherSort {
				p.to.rings[sort].add(p.line, mostBytes/otherShare)
			} else {
				p.to.rings[sort].add(p.line, mostBytes)
			}
		}
		clear(all.pending)
		all.pending = all.pending[:0]
	}
	if c := t.Conn; c != nil && c.player != nil && c.LastInput.Equal(t.Now) {
		c.recall.typed = all.serial
	}
}

// DropOutput throws away the output that waits, and that last taken, as their commit has failed.
func (env *Env) DropOutput() {
	safe := env.recalls.safe
	env.TakeOutput(nil)
	for _, r := range env.recalls.byPlayer {
		for i := range r.rings {
			r.rings[i].dropAfter(safe)
		}
	}
}

// Recall lists all that is kept for the player who typed the command, oldest first. Nobody else can have it, nor a rehearsal.
func (t *Turn) Recall(player *world.Object) ([]Recalled, error) {
	if t.Conn == nil || t.Conn.player != player || t.Trace != nil {
		return nil, world.Refusal("Only a player at the keyboard can recall what they were shown.")
	}
	return t.recalled(t.Conn.recall), nil
}

func (t *Turn) recalled(r *recall) (lines []Recalled) {
	for i := range r.rings {
		t.Meter.Charge(sortWork * r.rings[i].count)
		lines = r.rings[i].appendTo(lines)
	}
	slices.SortFunc(lines, func(a, b Recalled) int { return cmp.Compare(a.serial, b.serial) })
	return lines
}

// Replay runs show without adding its output to anyone's recall.
func (t *Turn) Replay(show func()) {
	t.recalling = true
	defer func() { t.recalling = false }()
	show()
}

// ForgetRecall empties a player's recall.
func (t *Turn) ForgetRecall(player *world.Object) {
	if r := t.recalls.byPlayer[player.ID()]; r != nil {
		Assign(t, &r.rings, [sorts]ring{})
		Assign(t, &r.absent.keepUntil, time.Time{})
	}
}
