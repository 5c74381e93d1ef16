package login

import (
	"strings"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

// welcomeScreen is what a new connection reads. The screen reader's hint comes ahead of any art.
func welcomeScreen(w *world.World) []*text.Message {
	if own := act.OwnWelcomeScreen(w); own != nil {
		return []*text.Message{{Spans: own, Pre: true}}
	}
	screen := []*text.Message{
		text.New(text.As(text.RoleHeading, "Welcome to "+act.MuckName.Text(w)+".")),
		text.New(text.As(text.RoleQuiet, `If you use a screen reader, type "screenreader" first.`)),
	}
	if welcome := act.Welcome.Spans(w); welcome != nil {
		screen = append(screen, text.New(welcome...))
	}
	return append(screen, waysIn(w))
}

func waysIn(w *world.World) *text.Message {
	var spans []text.Span
	offer := func(syntax, does string) {
		const column = 24
		spans = append(spans, text.Plain("\n  "), text.As(text.RoleCommand, syntax), text.Plain(" "),
			text.Span{Text: strings.Repeat(" ", column-len(syntax)), Decoration: true}, text.Plain(does))
	}
	offer("connect NAME PASSWORD", "plays a character that you have")
	switch act.Registration.Text(w) {
	case "no":
		offer("create NAME PASSWORD", "makes a new one")
	case "invite":
		offer("invite CODE", "and then create NAME PASSWORD makes a new one")
	}
	if act.TakesApplications(w) {
		offer("apply NAME PASSWORD", "asks the staff for a character")
	}
	if act.Guests.Bool(w) {
		offer("connect guest", "has a look around")
	}
	if act.WhoIsPublic(w) {
		offer("WHO", "lists who is here, and QUIT leaves")
	} else {
		offer("QUIT", "leaves")
	}
	return text.New(append(spans, text.Plain("\n"))...)
}

func showHelp(t *act.Turn) error {
	t.Send(t.Conn, waysIn(t.World))
	t.Send(t.Conn, text.New(text.Plain("Leave out the password, and you are asked for it without its showing.")))
	return nil
}
