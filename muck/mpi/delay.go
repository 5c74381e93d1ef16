package mpi

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"muckle/muck/act"
	"muckle/muck/world"
)

const (
	maxDelay = 366 * day
	// With each owner's delays few and their budget small, those that renew themselves cannot hog the engine.
	maxDelaysPerOwner = 100
	maxDelayedWork    = maxWork / 16

	// delayRecords are keyed by "DUE/OWNER/N", padded so that the keys sort in running order.
	delayRecords world.Records[delayed] = "mpi_delay"
)

// delayed is a text that waits.
type delayed struct {
	Me      world.ID `json:"me"`
	This    world.ID `json:"this"`
	Owner   world.ID `json:"owner"`
	Where   world.ID `json:"where"`
	Text    string   `json:"text"`
	Cmd     string   `json:"cmd,omitempty"`
	Arg     string   `json:"arg,omitempty"`
	Blessed bool     `json:"blessed,omitempty"`
	Public  bool     `json:"public,omitempty"`
}

// delays is an index of the records, which follows every change and rollback.
type delays struct {
	keys    []string
	byOwner map[string]int
}

func watchDelays(w *world.World) *delays {
	d := &delays{byOwner: map[string]int{}}
	w.WatchRecords(string(delayRecords), func(key, _, after string) {
		_, owner := readDelayKey(key)
		switch i, known := slices.BinarySearch(d.keys, key); {
		case !known && after != "":
			d.keys = slices.Insert(d.keys, i, key)
			d.byOwner[owner]++
		case known && after == "":
			d.keys = slices.Delete(d.keys, i, i+1)
			if d.byOwner[owner]--; d.byOwner[owner] == 0 {
				delete(d.byOwner, owner)
			}
		}
	})
	return d
}

func readDelayKey(key string) (due time.Time, owner string) {
	digits, rest, _ := strings.Cut(key, "/")
	owner, _, _ = strings.Cut(rest, "/")
	milliseconds, _ := strconv.ParseInt(digits, 10, 64) // a damaged key is due at once, and so goes away
	return time.UnixMilli(milliseconds), owner
}

func fnDelay(c *call) string {
	secs, owner := max(toLong(c.args[0]), 1), c.acting.Owner().ID()
	c.spend(effectCost + keptByteCost*(len(c.args[1])+len(c.cmd)+len(c.arg)))
	switch {
	case secs > maxDelay:
		c.fail("A delay lasts at most a year.")
	case c.delays.byOwner[owner.Key()] >= maxDelaysPerOwner:
		c.fail("More than %d delays are waiting for one owner.", maxDelaysPerOwner)
	case c.how == howDelayed && !c.turn.Connected(c.me.Owner()):
		return "" // a chain of delays ends when its player leaves, as in Fuzzball
	}
	due, key := c.turn.Now.Add(time.Duration(secs)*time.Second), ""
	for n := 0; key == "" || c.world.Record(string(delayRecords), key) != ""; n++ {
		key = fmt.Sprintf("%015d/%s/%03d", due.UnixMilli(), owner.Key(), n)
	}
	delayRecords.Set(c.turn.Tx, key, delayed{
		Me: c.me.ID(), This: c.acting.ID(), Owner: owner, Where: c.me.Location().ID(),
		Text: c.args[1], Cmd: c.cmd, Arg: c.arg, Blessed: c.blessed, Public: c.public,
	})
	return ""
}

const howDelayed = "(MPIdelay)"

// NextDelay is when the first waiting text is due.
func (in *Interpreter) NextDelay() (due time.Time, ok bool) {
	if len(in.delays.keys) == 0 {
		return time.Time{}, false
	}
	due, _ = readDelayKey(in.delays.keys[0])
	return due, true
}

// RunDelay runs the first waiting text. One whose object is gone or has changed hands is dropped.
func (in *Interpreter) RunDelay(t *act.Turn) {
	if len(in.delays.keys) == 0 {
		return
	}
	key := in.delays.keys[0]
	d, ok := delayRecords.Get(t.World, key)
	delayRecords.Delete(t.Tx, key)
	me, this := t.World.Get(d.Me), t.World.Get(d.This)
	if !ok || me == nil || this == nil || this.Owner().ID() != d.Owner || !act.MPIParsing.Bool(t.World) {
		return
	}
	in.turn, in.budget = t, maxDelayedWork
	o := occasion{me, howDelayed, d.Cmd, d.Arg, d.Public}
	result, _ := in.evaluate(t, o, this, d.Text, d.Blessed)
	show(t, o, t.World.Get(d.Where), shield(me.Name())+" ", result)
}
