package act

import (
	"fmt"
	"strings"

	"muckle/muck/text"
	"muckle/muck/world"
)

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
	a.List("Contents:", place, func(o *world.Object) bool { return !a.seesAsleep(o) && a.seesAround(o) })
	const mostNamed = 3
	var names []string
	asleep := 0
	for o := range place.Contents() {
		a.Meter.Charge(1)
		if a.seesAsleep(o) {
			asleep++
			if asleep <= mostNamed {
				names = append(names, o.Name())
			}
		}
	}
	command := "look sleepers"
	if place != a.Here() {
		command = "look out sleepers"
	}
	switch sum := fmt.Sprintf("%d players are asleep here", asleep); {
	case asleep == 0:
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
