package act

import (
	"slices"
	"strconv"

	"muckle/muck/text"
	"muckle/muck/world"
)

// A player's settings for pages and whispers. All but PropPageHide and PropPagePriority are where Fuzzball's programs keep them.
const (
	PropPageHide        = "_page/hide?"
	PropPageEcho        = "_page/echo?"
	PropPageInform      = "_page/inform?"
	PropPageMultimax    = "_page/multimax"
	PropPagePriority    = "_page/priority"
	PropWhispersOff     = "_whisp/notusing?"
	PropWhisperPriority = "_whisp/prioritizing"
)

// Aside is what is said in private. A page with no words is a summons.
type Aside struct {
	Words string
	Posed bool
}

// Delivery is who seemed to get a page or whisper, and those of them who did. Only the first may be shown to the sender.
type Delivery struct{ Reached, Heard []*world.Object }

// shown is the words, after the name if they are a pose.
func (a *Actor) shown(aside Aside) string {
	if aside.Posed {
		return a.Posing(a.Self, aside.Words)
	}
	return aside.Words
}

func (a *Actor) private(channel, line string) *text.Message {
	return a.speech(channel, text.As(text.RolePrivate, line))
}

// Whisper says something to players and puppets at hand. It warns of each who cannot hear.
func (a *Actor) Whisper(to []*world.Object, aside Aside) (Delivery, error) {
	if err := a.MaySpeak(a.Self); err != nil && !slices.Equal(to, []*world.Object{a.Self}) {
		return Delivery{}, err
	}
	reached := slices.DeleteFunc(slices.Clone(to), func(o *world.Object) bool { return !a.takesWhisper(o) })
	if len(reached) == 0 {
		return Delivery{}, nil
	}
	words := a.shown(aside)
	a.Tell(a.Self, a.private("whisper", `You whisper, "`+words+`" to `+Names(reached)+"."))
	return a.address("whisper", reached, func(company string) string {
		if company == "you" {
			return a.Self.Name() + ` whispers, "` + words + `"`
		}
		return a.Self.Name() + ` whispers, "` + words + `" to ` + company + "."
	}), nil
}

func (a *Actor) takesWhisper(to *world.Object) bool {
	switch {
	case to.Is(world.Player) && !a.SeemsConnected(a.Rights, to):
		a.Warn(world.Refuse("%s is asleep, and would not hear it.", to.Name()))
	case to != a.Self && IsOn(to.Get(PropWhispersOff)) && !a.hasPriority(to, PropWhisperPriority):
		a.Warn(world.Refuse("%s is not taking whispers.", to.Name()))
	default:
		return true
	}
	return false
}

// Page says something to players anywhere. It warns of each who cannot hear, and scripts hear of each who is not connected.
func (a *Actor) Page(to []*world.Object, aside Aside) (Delivery, error) {
	if err := a.MaySpeak(a.Self); err != nil {
		return Delivery{}, err
	}
	var reached []*world.Object
	words := a.shown(aside)
	for _, player := range to {
		switch fate := a.tryPage(player, len(to)); {
		case fate == taken:
			reached = append(reached, player)
		case fate == missed && words != "":
			a.Emit(Event{Kind: MissedPage, Who: a.Self, Where: a.Here(), To: player, Text: words})
		case fate == turnedAway && IsOn(player.Get(PropPageInform)):
			a.TellFrom(a.Self, player, text.New(text.As(text.RoleNotice, "You turned away a page from "+a.Self.Name()+".")))
		}
	}
	if len(reached) == 0 {
		return Delivery{}, nil
	}
	a.confirmPage(Names(reached), words, aside.Posed)
	from := " from " + a.Here().Name()
	if IsOn(a.Self.Get(PropPageHide)) || IsOn(a.Self.Owner().Get(PropPageHide)) {
		from = ""
	}
	a.noteNoWayBack(reached)
	return a.address("page", reached, func(company string) string {
		switch name := a.Self.Name(); {
		case words == "":
			return "You sense that " + name + " is paging " + company + from + "."
		case aside.Posed:
			return "In a page-pose to " + company + ", " + words
		case company == "you":
			return name + " pages" + from + `: "` + words + `"`
		default:
			return name + " pages" + from + `: "` + words + `" (to ` + company + ")"
		}
	}), nil
}

// Ping says who would get a page, and sends none.
func (a *Actor) Ping(to []*world.Object) {
	reached := slices.DeleteFunc(slices.Clone(to), func(player *world.Object) bool { return a.tryPage(player, len(to)) != taken })
	if len(reached) > 0 {
		a.Printf("You can page %s.", Names(reached))
	}
	for _, player := range reached {
		a.noteAbsence(player)
	}
}

// pageFate is what becomes of a page, as far as its sender may know.
type pageFate uint8

const (
	taken pageFate = iota
	missed
	turnedAway
)

// tryPage warns of a player who would not get a page that goes to so many. HAVEN comes first, as it says nothing of who is connected.
func (a *Actor) tryPage(to *world.Object, many int) pageFate {
	switch most, _ := strconv.Atoi(to.Get(PropPageMultimax).String()); {
	case to.Has(world.Haven) && !a.hasPriority(to, PropPagePriority):
		a.Warn(world.Refuse("%s is not taking pages.", to.Name()))
		a.showReply(to, "haven", PropHavenMessage)
		return turnedAway
	case most > 0 && many > most && !a.hasPriority(to, PropPagePriority):
		a.Warn(world.Refuse("%s is not taking pages that go to more than %d. Page them apart.", to.Name(), most))
		return turnedAway
	case !a.SeemsConnected(a.Rights, to):
		a.Warn(world.Refuse("%s is not connected.", to.Name()))
		a.showReply(to, "sleep", PropSleepMessage)
		return missed
	}
	return taken
}

func (a *Actor) hasPriority(to *world.Object, path string) bool {
	return slices.Contains(a.PlayersIn(to.Get(path)), a.Self.Owner())
}

func (a *Actor) confirmPage(names, words string, posed bool) {
	switch echo := a.Self.Get(PropPageEcho); {
	case words == "":
		a.Tell(a.Self, a.private("page", "You send a summons to "+names+"."))
	case echo.IsSet() && !IsOn(echo):
		a.Printf("Your page is sent to %s.", names)
	case posed:
		a.Tell(a.Self, a.private("page", `You page-pose, "`+words+`" to `+names+"."))
	default:
		a.Tell(a.Self, a.private("page", `You page, "`+words+`" to `+names+"."))
	}
}

// noteNoWayBack reminds the sender of a page of what stands in the way of an answer.
func (a *Actor) noteNoWayBack(reached []*world.Object) {
	overlooks := func(to *world.Object) bool { return world.RightsOf(to).Overlooks(a.Self) }
	barred := func(to *world.Object) bool {
		return to != a.Self && !a.As(to).hasPriority(a.Self, PropPagePriority)
	}
	switch {
	case !a.Self.Is(world.Player):
	case slices.ContainsFunc(reached, overlooks):
		a.Print(text.As(text.RoleNotice, "While you are DARK, a page back will not reach you."))
	case a.Self.Has(world.Haven) && slices.ContainsFunc(reached, barred):
		a.Print(text.As(text.RoleNotice, "While you are HAVEN, a page back will not reach you."))
	case isAway(a.Self):
		a.Print(text.As(text.RoleNotice, `You are marked as away. "page #!away" ends that.`))
	}
}

// address gives each listener a line that names their company: "you", or "you, Bob and Cat".
func (a *Actor) address(channel string, reached []*world.Object, line func(company string) string) Delivery {
	delivery := Delivery{Reached: reached}
	for _, to := range reached {
		company := []string{"you"}
		for _, other := range Company(to, reached) {
			company = append(company, other.Name())
		}
		if m := a.private(channel, line(text.List(company, "and"))); a.TellFrom(a.Self, to, m) {
			a.listenTo(a.Self, to, m)
			delivery.Heard = append(delivery.Heard, to)
		}
		a.noteAbsence(to)
	}
	return delivery
}

// Company is the others whom a page or whisper reached, as far as one listener may know of them.
func Company(listener *world.Object, reached []*world.Object) []*world.Object {
	return slices.DeleteFunc(slices.Clone(reached), func(other *world.Object) bool {
		return other == listener || world.RightsOf(listener).Overlooks(other)
	})
}
