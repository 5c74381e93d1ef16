package act

import (
	"slices"
	"strings"

	"muckle/muck/world"
)

const details = "_details"

// LookDetail shows the detail of an object that a name fits, kept as in
// Fuzzball under _details/NAME;NAME. It reports whether there is one.
func (a *Actor) LookDetail(o *world.Object, name string) bool {
	defer a.From(o).End()
	for holder := range a.World.Holders(o, details) {
		if a.lookDetailOf(holder, o, name) {
			return true
		}
	}
	return false
}

func (a *Actor) lookDetailOf(holder, o *world.Object, name string) bool {
	if a.keepsRules() && a.isAmbiguousDetail(holder, name) {
		a.Warn(world.Refuse("There is more than one %q to look at. Which do you mean?", name))
		return true
	}
	for _, fits := range []func(alias, name string) bool{strings.EqualFold, a.Seeker().StartsWord} {
		for detail := range holder.Props(details).All() {
			a.Meter.Charge(2 + len(detail.Name())/2)
			for alias := range strings.SplitSeq(detail.Name(), ";") {
				if !fits(strings.TrimSpace(alias), name) {
					continue
				}
				path := details + "/" + detail.Name()
				if !a.Rights.CanRead(o, path) {
					break
				}
				a.showMessage(o, path)
				return true
			}
		}
	}
	return false
}

// isAmbiguousDetail reports whether two details have a name.
func (a *Actor) isAmbiguousDetail(holder *world.Object, name string) bool {
	found := 0
	for detail := range holder.Props(details).All() {
		a.Meter.Charge(2 + len(detail.Name())/2)
		if a.Rights.CanRead(holder, details+"/"+detail.Name()) && slices.ContainsFunc(strings.Split(detail.Name(), ";"), func(alias string) bool {
			return strings.EqualFold(strings.TrimSpace(alias), name)
		}) {
			found++
		}
	}
	return found > 1
}
