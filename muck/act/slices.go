package act

import (
	"slices"

	"muckle/muck/world"
)

// This file has the work on whole trees of properties, which may take more than a turn.
// A function that takes after does one slice. It starts with "", and returns what to call it with next, or "" when it is done.

type property struct {
	path  string
	value world.Value
}

// slice lists as many of the wanted properties below a path as one turn should change.
func (t *Turn) slice(o *world.Object, path, after string, wanted func(property) bool) (props []property, next string) {
	const historyWork = 60 // for each, and more for its length
	planned := t.Meter.used
	for below, value := range o.PropsBelow(path, after) {
		t.Meter.Charge(world.LookupWork(below))
		if p := (property{below, value}); wanted(p) {
			props = append(props, p)
			planned += int64(world.PropWork(below, value) + historyWork + (len(below)+len(value.Text()))/4)
			if planned >= sliceWork {
				return props, below
			}
		}
	}
	return props, ""
}

func (t *Turn) remove(o *world.Object, props []property) {
	for _, p := range slices.Backward(props) { // from the end, so that few siblings have to shift
		t.Tx.SetProp(o, p.path, world.Value{})
	}
}

// RemoveProps removes a property and all below it that the actor may write.
// The rest stays, without a word, as it may be hidden.
func (a *Actor) RemoveProps(o *world.Object, path, after string) (next string, err error) {
	if err := a.SetProp(o, path, world.Value{}); err != nil {
		return "", err
	}
	props, next := a.slice(o, path, after, func(p property) bool { return a.Rights.Over(o).CanWrite(o, p.path) })
	a.remove(o, props)
	return next, nil
}

// ClearProps removes every property of an object that the actor may write.
func (a *Actor) ClearProps(o *world.Object, after string) (next string, err error) {
	if err := a.Control(o, "clear the properties of"); err != nil {
		return "", err
	}
	props, next := a.slice(o, "", after, func(p property) bool {
		return a.Rights.Over(o).CanWrite(o, p.path) && (a.Rights.Controls(o) || !world.IsPath(p.path, world.PropChownLock))
	})
	for _, p := range props {
		a.UsedWizardPower = a.UsedWizardPower || !(world.Rights{Owner: o.Owner()}).CanWrite(o, p.path)
	}
	a.remove(o, props)
	return next, nil
}

// CopyProps gives a clone the properties of its original that the actor may write.
func (a *Actor) CopyProps(original, clone *world.Object, after string) (next string, err error) {
	for _, o := range []*world.Object{original, clone} {
		if err := a.Control(o, "finish cloning"); err != nil {
			return "", err
		}
	}
	props, next := a.slice(original, "", after, func(p property) bool { return a.Rights.CanWrite(clone, p.path) })
	return next, a.Store(clone, func() {
		for _, p := range props {
			a.Tx.SetProp(clone, p.path, p.value.Bless(false))
		}
	})
}

// Dismantle does a slice of destroying an object: the bulk of its properties go, and the links on it
// that the actor controls. It reports whether what is left is small enough for Destroy.
func (a *Actor) Dismantle(o *world.Object) (done bool) {
	before := a.Savepoint()
	for _, link := range a.Collect(o.Links()) {
		// A link's record in the history takes as long again as recycling it.
		if len(a.ChangesSince(before)) > 0 && a.Meter.used >= sliceWork/2 || !a.strip(link) {
			return false
		}
		if a.Rights.Controls(link) {
			a.Destroy(link)
		}
	}
	return a.strip(o)
}

// strip leaves the locks, which must hold for as long as the object stands, and what the server needs to tidy up after it.
func (t *Turn) strip(o *world.Object) (done bool) {
	props, next := t.slice(o, "", "", func(p property) bool {
		bulk := !world.IsSealed(p.path) || world.IsUnder(p.path, world.PropStore) || world.IsUnder(p.path, world.PropTyped)
		return bulk && p.value.Kind() != world.LockKind
	})
	t.remove(o, props)
	return next == ""
}
