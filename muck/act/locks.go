package act

import (
	"slices"
	"strings"
	"sync"

	"muckle/muck/lock"
	"muckle/muck/match"
	"muckle/muck/world"
)

// maxLockNesting stops locks that ask code that tries locks.
const maxLockNesting = 8

// Passes tries the lock at a path of an object; no lock passes. If it fails
// because a script said so, reason may say why.
func (t *Turn) Passes(actor, locked *world.Object, path string) (passes bool, reason string) {
	stored, holder := t.World.Inherited(locked, path)
	if stored.IsSet() && path != world.PropLock && path != world.PropContainerLock {
		defer func(outer bool) { t.vetting = outer }(t.vetting)
		t.vetting = true
	}
	return t.PassesLock(actor, locked, holder, stored)
}

// Vetting reports whether a lock is deciding someone's rights. The command that asks has its objects in hand, so none may be destroyed.
func (t *Turn) Vetting() bool { return t.vetting }

// PassesLock is Passes for a lock from anywhere. The holder is the locked object, or the kind that lends it the lock.
func (t *Turn) PassesLock(actor, locked, holder *world.Object, stored world.Value) (passes bool, reason string) {
	if !stored.IsSet() {
		return true, ""
	}
	if t.Trace != nil && (!t.Trace.Shows(locked) || !t.Trace.Shows(holder)) {
		t.Trace.Stop("lock of %s", locked)
	}
	l, err := t.ParseLock(stored)
	if err != nil || stored.Kind() != world.LockKind || t.locks >= maxLockNesting {
		t.Trace.Note("lock of %s: shut, as it cannot be read", locked)
		return false, ""
	}
	t.locks++
	defer func() { t.locks-- }()
	judge := &lockJudge{t: t, actor: actor, locked: locked, holder: holder}
	leave := t.Trace.Enter(locked, "lock of %s: %s", locked, l)
	attempt := lock.Attempt{World: t.World, Actor: actor, Locked: locked, Author: holder, Judge: judge}
	if t.keepsRules() {
		attempt.FitsText, attempt.Around = judge.fitsText, t.Rule("lock_envcheck")
	}
	passes = attempt.Try(l) == lock.Passes
	t.Trace.Note("so it %s", map[bool]string{true: "passes", false: "fails"}[passes])
	leave()
	return passes, judge.reason
}

// ParseLock reads a stored lock, and charges for its length.
func (t *Turn) ParseLock(stored world.Value) (*lock.Lock, error) {
	t.Meter.Charge(2 * len(stored.Text()))
	return lock.ParseStored(stored.Text())
}

type lockJudge struct {
	t                     *Turn
	actor, locked, holder *world.Object
	reason                string
}

func (j *lockJudge) AskScript(script *world.Object) (lock.Verdict, string) {
	answer := j.t.Programs.Lock(j.t, script, j.actor, j.locked, j.holder)
	if answer.Verdict != lock.Passes && answer.Reason != "" {
		j.reason = answer.Reason
	}
	return answer.Verdict, answer.Why
}

func (j *lockJudge) AskMPI(term string) lock.Verdict {
	return j.t.Programs.LockTerm(j.t, j.actor, j.locked, j.holder, term)
}

func (j *lockJudge) fitsText(o *world.Object, path, pattern string, value world.Value) bool {
	return j.t.Compatibility.Fits(j.t, j.actor, o, path, pattern, value)
}

// AskFact asks about a puppet's owner, so that no lock is passed or dodged by sending one.
func (j *lockJudge) AskFact(o *world.Object, name string) (world.Value, error) {
	return j.t.Programs.Fact(j.t, o, name, j.actor.Owner())
}

func (j *lockJudge) HasPower(name string) bool { return j.t.Wields(j.actor, name) }

func (j *lockJudge) Explain(term *lock.Lock, verdict lock.Verdict, why string) {
	if j.t.Trace != nil {
		outcome := [...]string{lock.Fails: "false", lock.Passes: "true", lock.Jammed: "unknown, which shuts the lock"}[verdict]
		j.t.Trace.Note("%s is %s: %s", term, outcome, why)
	}
}

// SetLock parses a lock and stores it at one of the lock paths. Empty text removes it.
func (a *Actor) SetLock(o *world.Object, path, typed string) error {
	if err := a.MayLock(o, path); err != nil {
		return err
	}
	if strings.TrimSpace(typed) == "" {
		a.Tx.SetProp(o, path, world.Value{})
		return nil
	}
	a.Meter.Charge(4 * len(typed))
	l, err := lock.Parse(typed, lock.Author{
		Find:        func(name string) (*world.Object, error) { return a.Seeker().Find(name, match.AnyType) },
		FindOfferer: a.FindOfferer, SpellFact: a.SpellFact, FindPower: a.FindPower,
		IsName: a.colonNames(), Rights: a.Rights, MPI: MPIParsing.Bool(a.World),
	})
	if err != nil {
		return err
	}
	if err := a.MayLockWith(o, l); err != nil {
		return err
	}
	a.UsedWizardPower = a.UsedWizardPower || !l.OpenTo(a.World, world.Rights{Owner: a.Rights.Owner})
	return a.Store(o, func() { a.Tx.SetProp(o, path, world.Lock(l.String())) })
}

// colonNames is lock.Author.IsName. What a stranger leaves lying about never turns a property term into a name.
func (a *Actor) colonNames() func(term string) bool {
	owner := a.Rights.Owner
	own := sync.OnceValue(func() []*world.Object { // a lock may have hundreds of terms
		near := a.Collect(a.Self.Contents())
		if a.Here() != nil {
			near = append(near, a.Collect(a.Here().Contents())...)
		}
		return slices.DeleteFunc(near, func(o *world.Object) bool {
			return o.Owner() != owner && o.Location() != owner || !strings.Contains(o.Name(), ":")
		})
	})
	return func(term string) bool {
		if strings.ContainsAny(term[:1], "*$") {
			_, err := a.Seeker().Find(term, match.AnyType)
			return err == nil
		}
		return slices.ContainsFunc(own(), func(o *world.Object) bool { return a.Seeker().StartsWord(o.Name(), term) })
	}
}

// MayLock says why the actor may not set or clear the lock at a path. Those that hand out rights are for the owner to set.
func (a *Actor) MayLock(o *world.Object, path string) error {
	if world.IsPath(path, world.PropForceLock, world.PropOwnLock, world.PropReadLock, world.PropChownLock) {
		return a.Own(o, "set that lock on")
	}
	return a.Control(o, "lock")
}

// MayLockWith says why the actor may not put a lock on an object, for what it names.
func (a *Actor) MayLockWith(o *world.Object, l *lock.Lock) error {
	if !l.OpenTo(a.World, a.Rights) {
		return world.Refusal("That lock names a script or a property that is closed to you.")
	}
	if !a.Rights.Controls(o) && l.UsesOwnersRights() {
		return a.Own(o, "put MPI or a private property in a lock on")
	}
	for _, id := range l.Objects() {
		if script := a.World.Get(id); script.Is(world.Script) {
			if script.RunsMUF() && !a.Rights.Controls(o) {
				return a.Own(o, "put a MUF program in a lock on")
			}
			if err := a.PassesLinkLock(script); err != nil {
				return err
			}
		}
	}
	return nil
}

// ShowLock is a stored lock with names for its numbers, or as it is stored if it cannot be read.
func (a *Actor) ShowLock(stored world.Value) string {
	l, err := a.ParseLock(stored)
	if err != nil || stored.Kind() != world.LockKind {
		return stored.String() + " (unreadable, so it is shut)"
	}
	return l.Show(func(id world.ID) string { return ShowID(a.World, a.Rights, id) })
}

// Brief is ShowID with a link's first alias in place of them all.
func Brief(w *world.World, r world.Rights, id world.ID) string {
	if o := w.Get(id); o != nil {
		w.Charge(4 + len(o.Name())/8)
		return o.Title() + r.Tag(o)
	}
	return ShowID(w, r, id)
}

// ShowID is a destination, home or reference as someone may see it.
func ShowID(w *world.World, r world.Rights, id world.ID) string {
	switch o := w.Get(id); {
	case o != nil:
		w.Charge(4 + len(o.Name())/8)
		return r.Show(o)
	case id == world.Home:
		return "*HOME*"
	case id == world.Nil:
		return "*NIL*"
	case id == world.Nothing:
		return "*NOTHING*"
	}
	return "*RECYCLED*(" + id.String() + ")"
}
