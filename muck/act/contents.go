package act

import (
	"fmt"
	"slices"
	"strings"

	"muckle/muck/match"
	"muckle/muck/text"
	"muckle/muck/world"
)

// Sees reports whether look lists an object for the actor.
func (a *Actor) Sees(o *world.Object) bool {
	if a.keepsRules() {
		return o != a.Self && a.seesUnderRules(o) && !o.IsInstall()
	}
	return o != a.Self && match.Visible(a.Rights, o) && !o.IsInstall()
}

// seesUnderRules shows VIEWABLE programs, and keeps what is dark from its owner too while they are SILENT.
func (a *Actor) seesUnderRules(o *world.Object) bool {
	own := a.Rights.Controls(o) && !a.Self.Has(world.Sticky)
	switch at := o.Location(); {
	case at.Has(world.Dark) && !a.Rights.Controls(at):
		return own
	case o.Is(world.Script):
		return o.Has(world.Vehicle) || a.Rights.Controls(o)
	case o.Is(world.Player) && !a.Connected(o) && a.Rule("dark_sleepers"):
		return false
	}
	return own || !o.Has(world.Dark)
}

// seesAround is Sees for the contents of a place, among which a rider does not count their own vehicle.
func (a *Actor) seesAround(o *world.Object) bool { return o != a.Here() && a.Sees(o) }

// List shows those of an object's contents that are wanted under a heading, and reports whether there are any. It asks once of each.
// Strangers can fill a room or a pair of hands, so a very long list is cut short rather than refused.
func (a *Actor) List(heading string, holder *world.Object, wanted func(o *world.Object) bool) bool {
	const mostBytes, lineBytes, lineWork = 256 << 10, 8, 6
	shown := make([]*world.Object, 0, 64) // on the stack, for all but a crowd
	count, bytes := 0, 0
	for o := range holder.Contents() {
		a.Meter.Charge(1)
		if wanted(o) {
			count++
			bytes += lineBytes + len(o.Name())
			if bytes <= mostBytes {
				shown = append(shown, o)
			}
		}
	}
	if count == 0 {
		return false
	}
	a.Meter.Charge(len(shown) * lineWork)
	spans := slices.Grow(make([]text.Span, 0, 64), 3*len(shown)+1) // on the stack too
	spans = append(spans, text.As(text.RoleHeading, heading))
	marks := a.wantsOrigins()
	for _, o := range shown {
		spans = append(spans, text.Plain("\n"))
		if marks && a.Impersonated(o) != nil {
			spans = append(spans, originOf(o).mark())
		}
		spans = a.AppendListed(spans, o)
	}
	a.Print(append([]text.Span(nil), spans...)...) // without the spare room, which recall would keep
	if len(shown) < count {
		a.Printf("… and %d more: this list shows at most %d KB of names.", count-len(shown), mostBytes>>10)
	}
	return true
}

var sumSleepers = Setting{"sum_sleepers", "no", "Whether look sums up a room's sleeping players in one line.", yesOrNo}

// seesAsleep reports whether an object counts among the sleepers whom the actor sees. A DARK one never does.
func (a *Actor) seesAsleep(o *world.Object) bool {
	return o.Is(world.Player) && !a.Connected(o) && !Unseen(o) && a.Sees(o)
}

// listContents shows what is in a place.
func (a *Actor) listContents(place *world.Object) {
	if !sumSleepers.Bool(a.World) {
		a.List("Contents:", place, a.seesAround)
		return
	}
	const mostNamed = 3
	var names []string
	asleep := 0
	a.List("Contents:", place, func(o *world.Object) bool {
		if !a.seesAsleep(o) {
			return a.seesAround(o)
		}
		asleep++
		if asleep <= mostNamed {
			names = append(names, o.Name())
		}
		return false
	})
	if asleep == 0 {
		return
	}
	command := "look sleepers"
	if place != a.Here() {
		command = "look out sleepers"
	}
	switch sum := fmt.Sprintf("%d players are asleep here", asleep); {
	case asleep == 1:
		a.Print(text.As(text.RoleQuiet, "1 player is asleep here: "+names[0]+"."))
	case asleep <= mostNamed:
		a.Print(text.As(text.RoleQuiet, sum+": "+strings.Join(names, ", ")+"."))
	case place != a.Here() && place != a.Here().Location(): // a wizard looks from afar
		a.Print(text.As(text.RoleQuiet, sum+"."))
	default:
		a.Print(text.As(text.RoleQuiet, sum+`. "`), text.Button(command, command), text.As(text.RoleQuiet, `" lists them.`))
	}
}

// ListSleepers names the players who are asleep in a place.
func (a *Actor) ListSleepers(place *world.Object) {
	if !a.List("Asleep here:", place, a.seesAsleep) {
		a.Printf("You see nobody asleep here.")
	}
}
