package act

import (
	"slices"
	"strings"
	"unicode"

	"muckle/muck/match"
	"muckle/muck/text"
	"muckle/muck/world"
)

// propShowExits, set to yes on a player or a room around them, adds the ways out to look.
const propShowExits = "_/exits"

// showsExitsOf reports whether look lists the ways out of a place. For a rider who looks out, the rooms around the vehicle decide.
func (a *Actor) showsExitsOf(place *world.Object) bool {
	if vehicle := a.Vehicle(); vehicle != nil && place != vehicle && !a.World.Value(a.Self, propShowExits).IsSet() {
		return a.Signposted(vehicle)
	}
	return a.Signposted(a.Self)
}

// Signposted reports whether propShowExits is yes on an object, or else on the nearest around it that has it.
func (env *Env) Signposted(o *world.Object) bool {
	value := env.World.Value(o, propShowExits)
	for o := range env.World.Environment(o) {
		if value.IsSet() {
			break
		}
		value = env.World.Value(o, propShowExits)
	}
	return text.IsYes(value.Text())
}

// Exits lists the links on a location that lead straight to a room and are not dark.
func (env *Env) Exits(place *world.Object) []*world.Object {
	var exits []*world.Object
	for link := range place.Links() {
		env.Meter.Charge(1)
		if !link.Has(world.Dark) && env.RoomBeyond(link) != nil {
			exits = append(exits, link)
		}
	}
	return exits
}

// RoomBeyond is the room among a link's destinations, or nil.
func (env *Env) RoomBeyond(link *world.Object) *world.Object {
	env.Meter.Charge(len(link.Destinations()) / 4)
	for _, id := range link.Destinations() {
		if to := env.World.Get(id); to.Is(world.Room) {
			return to
		}
	}
	return nil
}

// Direction is the short form of a link's first alias that is a direction, such as "ne" or "u", or else empty.
func (env *Env) Direction(link *world.Object) string {
	env.Meter.Charge(2 + len(link.Name())/2)
	for alias := range link.Aliases() {
		if short := directions[strings.ToLower(alias)]; short != "" {
			return short
		}
	}
	return ""
}

// OtherSpelling is "north" for "n" and "n" for "north". It is empty if the word has no other form as a direction.
func OtherSpelling(direction string) string {
	direction = strings.ToLower(direction)
	for word, short := range directions {
		if short == directions[direction] && word != direction {
			return word
		}
	}
	return ""
}

var directions = map[string]string{
	"n": "n", "north": "n", "ne": "ne", "northeast": "ne", "e": "e", "east": "e", "se": "se", "southeast": "se",
	"s": "s", "south": "s", "sw": "sw", "southwest": "sw", "w": "w", "west": "w", "nw": "nw", "northwest": "nw",
	"u": "u", "up": "u", "d": "d", "down": "d", "in": "in", "out": "out",
}

// ListsExit reports whether look shows the actor a link among the ways out.
func (a *Actor) ListsExit(link *world.Object) bool {
	return link.Location() == a.Here() && a.RoomBeyond(link) != nil && match.Visible(a.Rights, link) && a.Signposted(a.Self)
}

// VisibleExits is those of a location's Exits that the actor can see.
func (a *Actor) VisibleExits(place *world.Object) []*world.Object {
	return slices.DeleteFunc(a.Exits(place), func(link *world.Object) bool { return !match.Visible(a.Rights, link) })
}

func (a *Actor) listExits(place *world.Object) {
	var spans []text.Span
	for _, link := range a.VisibleExits(place) {
		before := text.Plain(", ")
		if spans == nil {
			before = text.As(text.RoleHeading, "Exits: ")
		}
		spans = append(spans, before, exitButton(link))
	}
	if spans != nil {
		a.Print(spans...)
	}
}

func exitButton(link *world.Object) text.Span {
	return text.Span{Text: link.Title(), Style: text.Style{Fore: text.RoleLink}, Click: text.ClickSend, Command: ExitCommand(link)}
}

// ExitCommand is what a click on an exit sends, or empty if that is its name. A stranger may call an exit "QUIT" or
// "page Ann Go away", and the bare name would run as that command once the exit was gone or the reader had moved on. So
// theirs go through "go", and by number unless the name is one word, since "go" also finds the links that take an argument.
func ExitCommand(link *world.Object) string {
	switch name := link.Title(); {
	case directions[strings.ToLower(name)] != "":
		return ""
	case IsWizardsWork(link) && !strings.ContainsAny(name, "[]"): // which a MUD client's link cannot carry
		return ""
	case strings.TrimFunc(name, unicode.IsLetter) == "":
		return "go " + name
	}
	return "go " + link.ID().String()
}

// NumberedExit is the exit that "#12" names, if the actor can see it.
func (a *Actor) NumberedExit(number string) *world.Object {
	id, ok := world.ParseID(number)
	link := a.World.Get(id)
	if !ok || number[0] != '#' || !link.Is(world.Link) || a.RoomBeyond(link) == nil || !match.Visible(a.Rights, link) {
		return nil
	}
	return link
}
