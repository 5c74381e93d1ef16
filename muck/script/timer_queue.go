package script

import (
	"container/heap"
	"encoding/json"
	"strings"

	"muckle/muck/world"
)

// timerRecords has each timer under "SCRIPT/KEY".
const timerRecords = world.Records[timer]("timer")

// timer is a stored timer. Its times are in milliseconds.
type timer struct {
	Handler  string   `json:"handler"`
	Due      int64    `json:"due"`
	Every    int64    `json:"every,omitempty"`
	Order    int64    `json:"order"` // among those due at once
	This     world.ID `json:"this"`
	Owner    world.ID `json:"owner"`
	Holder   world.ID `json:"holder"`
	Data     *datum   `json:"data,omitempty"`
	Failures int      `json:"failures,omitempty"`

	script world.ID
	key    string
	wake   int64 // Due, or later while the script cannot run
	index  int   // in the heap, or -1 while paused
}

// maxFailures is how many failures running pause a timer.
const maxFailures = 5

func timerKey(script world.ID, key string) string { return script.Key() + "/" + key }

// timerQueue follows the timer records, through rollbacks too.
type timerQueue struct {
	due       timerHeap
	byScript  map[world.ID]map[string]*timer
	held      map[world.ID]int
	lastOrder int64
}

func newTimerQueue(w *world.World) *timerQueue {
	q := &timerQueue{byScript: map[world.ID]map[string]*timer{}, held: map[world.ID]int{}}
	w.WatchRecords(string(timerRecords), func(record, _, after string) {
		number, key, _ := strings.Cut(record, "/")
		script, _ := world.ParseID(number)
		if old := q.byScript[script][key]; old != nil {
			q.remove(old)
		}
		if t := (&timer{script: script, key: key}); json.Unmarshal([]byte(after), t) == nil {
			q.add(t)
		}
	})
	return q
}

func (q *timerQueue) add(t *timer) {
	if q.byScript[t.script] == nil {
		q.byScript[t.script] = map[string]*timer{}
	}
	q.byScript[t.script][t.key] = t
	q.held[t.Holder]++
	q.lastOrder = max(q.lastOrder, t.Order)
	if t.wake, t.index = t.Due, -1; t.Failures < maxFailures {
		heap.Push(&q.due, t)
	}
}

func (q *timerQueue) remove(t *timer) {
	if delete(q.byScript[t.script], t.key); len(q.byScript[t.script]) == 0 {
		delete(q.byScript, t.script)
	}
	if q.held[t.Holder]--; q.held[t.Holder] == 0 {
		delete(q.held, t.Holder)
	}
	if t.index >= 0 {
		heap.Remove(&q.due, t.index)
	}
}

// snooze puts a timer off without changing its record.
func (q *timerQueue) snooze(t *timer, until int64) {
	t.wake = until
	heap.Fix(&q.due, t.index)
}

type timerHeap []*timer

func (h timerHeap) Len() int { return len(h) }

func (h timerHeap) Less(i, j int) bool {
	a, b := h[i], h[j]
	if a.wake != b.wake {
		return a.wake < b.wake
	}
	return a.Due < b.Due || a.Due == b.Due && a.Order < b.Order
}

func (h timerHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *timerHeap) Push(x any) {
	t := x.(*timer)
	t.index = len(*h)
	*h = append(*h, t)
}

func (h *timerHeap) Pop() any {
	last := len(*h) - 1
	t := (*h)[last]
	(*h)[last] = nil
	*h = (*h)[:last]
	return t
}
