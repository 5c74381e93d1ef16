package login

import (
	"encoding/json"
	"time"

	"muckle/muck/act"
	"muckle/muck/world"
)

// lapses drops each application, waiting or declined, when its time is up.
type lapses struct {
	until map[lapseKey]time.Time
	first lapseKey
}

type lapseKey struct{ kind, name string }

func newLapses(w *world.World) *lapses {
	l := &lapses{until: map[lapseKey]time.Time{}}
	for _, kind := range []string{string(act.WaitingApplications), string(act.DeclinedApplications)} {
		w.WatchRecords(kind, func(name, _, after string) { l.note(lapseKey{kind, name}, after) })
	}
	return l
}

func (l *lapses) note(key lapseKey, stored string) {
	delete(l.until, key)
	if stored != "" {
		var application act.Application
		_ = json.Unmarshal([]byte(stored), &application) // one that cannot be read lapses at once
		l.until[key] = application.Until
	}
	for other, until := range l.until {
		if first, ok := l.until[l.first]; !ok || until.Before(first) {
			l.first = other
		}
	}
}

// Due implements act.Worker.
func (l *lapses) Due() (time.Time, bool) {
	until, ok := l.until[l.first]
	return until, ok
}

// Run implements act.Worker.
func (l *lapses) Run(t *act.Turn) error {
	key := l.first
	t.Tx.SetRecord(key.kind, key.name, "")
	t.DropApplication(key.name)
	return nil
}
