// Package history remembers building commands, so that they can be undone and
// redone, and every use of wizard power.
package history

import (
	"slices"
	"strings"
	"time"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

// Kind is the kind of record that holds the history.
const Kind = "history"

// The bounds that no setting lifts.
const (
	MaxEntryBytes = 4 << 20
	maxEntries    = 50_000
	maxBytes      = 64 << 20
)

var (
	limitSetting = act.Setting{Name: "history_limit", Default: "1000", Help: "How many building commands each player can undo; 0 keeps none.", Parse: act.WholeNumber(0, maxEntries)}
	ageSetting   = act.Setting{Name: "history_age", Default: "30d", Help: "How long a building command can be undone.", Parse: act.AnyDuration}
)

// History is what builders have done.
type History struct{ ledger *ledger }

// Open indexes a world's history.
func Open(env *act.Env) *History {
	h := &History{openLedger(env.World, Kind)}
	env.Settings = append(env.Settings, limitSetting, ageSetting)
	env.OnRecycle = append(env.OnRecycle, func(t *act.Turn, o *world.Object) {
		for _, at := range slices.Clone(h.ledger.byPlayer[o.ID()]) {
			h.ledger.remove(t, at)
		}
	})
	return h
}

// Record adds a command's changes to its builder's history, in place of what
// they could have redone. It reports false if they are too large to keep.
func (h *History) Record(a *act.Actor, command, arg string, changes []world.Change) bool {
	cells, builder := cellsOf(changes), a.Rights.Owner
	if len(cells) == 0 {
		return true
	}
	mine := func() []line { return h.ledger.byPlayer[builder.ID()] }
	for len(mine()) > 0 && h.undone(a.World, mine()[len(mine())-1]) {
		h.ledger.remove(a.Turn, mine()[len(mine())-1])
	}
	stored := entry{Command: command, Arg: arg, Cells: cells}.encode()
	if len(stored) > MaxEntryBytes {
		return false
	}
	h.ledger.append(a.Turn, builder, stored)
	limit, oldest := int(limitSetting.Int(a.World)), oldestKept(a.Turn)
	h.ledger.trim(a.Turn, mine, func(count int, _ line) bool { return count > limit })
	h.ledger.trim(a.Turn, func() []line { return h.ledger.lines }, func(count int, at line) bool {
		return count > maxEntries || h.ledger.bytes > maxBytes || at.at.Before(oldest)
	})
	return true
}

func oldestKept(t *act.Turn) time.Time {
	return t.Now.Add(-ageSetting.Duration(t.World)).Truncate(time.Second)
}

// undone reads the mark without decoding the cells. Within JSON strings quotes are escaped, so no text can fake it.
func (h *History) undone(w *world.World, at line) bool {
	return strings.Contains(w.Record(Kind, at.key), `,"undone":true,"cells":`)
}

// kept lists a builder's lines that the settings still allow, oldest first.
func (h *History) kept(t *act.Turn, builder *world.Object) []line {
	lines, oldest := h.ledger.byPlayer[builder.ID()], oldestKept(t)
	lines = slices.Clone(lines[max(0, len(lines)-int(limitSetting.Int(t.World))):])
	return slices.DeleteFunc(lines, func(at line) bool { return at.at.Before(oldest) })
}

// lastDone is the index of the newest line that is not undone, or -1.
func (h *History) lastDone(w *world.World, lines []line) int {
	i := len(lines) - 1
	for i >= 0 && h.undone(w, lines[i]) {
		i--
	}
	return i
}

const errNothingToUndo = world.Refusal("You have nothing to undo. Only building commands can be undone, and only recent ones.")

// Undo takes back the actor's last building command, and says which that was.
func (h *History) Undo(a *act.Actor) (typed string, err error) {
	lines := h.kept(a.Turn, a.Rights.Owner)
	i := h.lastDone(a.World, lines)
	if i < 0 {
		return "", errNothingToUndo
	}
	if typed, err = h.flip(a, lines[i]); err != nil {
		return "", world.Refuse(`You can't undo "%s". %v`+"\n"+`"@undo skip" leaves it be, so that you can undo what came before.`, typed, err)
	}
	return typed, nil
}

// Skip forgets the actor's last building command without undoing it.
func (h *History) Skip(a *act.Actor) (typed string, err error) {
	lines := h.kept(a.Turn, a.Rights.Owner)
	i := h.lastDone(a.World, lines)
	if i < 0 {
		return "", errNothingToUndo
	}
	e, _ := decode(a.World.Record(Kind, lines[i].key)) // a damaged one can be skipped too
	h.ledger.remove(a.Turn, lines[i])
	return e.typed(), nil
}

// Redo does again what the actor last undid.
func (h *History) Redo(a *act.Actor) (typed string, err error) {
	lines := h.kept(a.Turn, a.Rights.Owner)
	i := h.lastDone(a.World, lines) + 1
	if i == len(lines) {
		return "", world.Refusal("You have nothing to redo. @redo follows @undo, before you build anything else.")
	}
	if typed, err = h.flip(a, lines[i]); err != nil {
		return "", world.Refuse(`You can't redo "%s". %v`, typed, err)
	}
	return typed, nil
}

// UndoSince takes back a builder's commands since a time, newest first, with
// the actor's rights. The builder cannot redo them. It gives the reason for each that had to stay.
func (h *History) UndoSince(a *act.Actor, builder *world.Object, since time.Time) (undone int, stayed []error) {
	for _, at := range slices.Backward(h.kept(a.Turn, builder)) {
		if at.at.Before(since.Truncate(time.Second)) {
			break
		}
		if !h.undone(a.World, at) {
			before := a.Savepoint()
			if typed, err := h.flip(a, at); err != nil {
				a.RollbackTo(before)
				stayed = append(stayed, world.Refuse(`"%s" stays. %v`, typed, err))
				continue
			}
			undone++
		}
		h.ledger.remove(a.Turn, at)
	}
	return undone, stayed
}

// flip undoes an entry that is done, and redoes one that is undone.
func (h *History) flip(a *act.Actor, at line) (typed string, err error) {
	e, err := decode(a.World.Record(Kind, at.key))
	if err != nil {
		return "", err
	}
	before := a.Savepoint()
	if err := reverse(a, e.Cells); err != nil {
		return e.typed(), err
	}
	e.Cells, e.Undone = cellsOf(a.ChangesSince(before)), !e.Undone
	a.Tx.SetRecord(Kind, at.key, e.encode())
	return e.typed(), nil
}

// typed is the command, cut to fit a line.
func (e entry) typed() string { return brief(strings.TrimSpace(e.Command + " " + e.Arg)) }

// brief fits text into a line of a report.
func brief(s string) string { return strings.ReplaceAll(text.Shorten(s, 60), "\n", " ") }
