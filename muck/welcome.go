package muck

import (
	"strings"

	"muckle/muck/act"
	"muckle/muck/command"
	"muckle/muck/text"
	"muckle/muck/world"
)

// welcomeScreen is what a new connection reads. The screen reader's hint comes ahead of any art.
func (e *Engine) welcomeScreen() []*text.Message {
	w := e.env.World
	screen := []*text.Message{
		text.New(text.As(text.RoleHeading, "Welcome to "+act.MuckName.Text(w)+".")),
		text.New(text.As(text.RoleQuiet, `If you use a screen reader, type "screenreader" first.`)),
	}
	if welcome := act.Welcome.Spans(w); welcome != nil {
		screen = append(screen, text.New(welcome...))
	}
	return append(screen, e.welcomeHelp())
}

func (e *Engine) welcomeHelp() *text.Message {
	w := e.env.World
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
	if act.Guests.Bool(w) {
		offer("connect guest", "has a look around")
	}
	offer("WHO", "lists who is here, and QUIT leaves")
	return text.New(append(spans, text.Plain("\n"))...)
}

// welcomeLine runs a line typed before logging in. It never repeats the line, which may hold a password.
func (e *Engine) welcomeLine(t *act.Turn, line string) error {
	word, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	t.Verb, t.Args = strings.ToLower(word), strings.TrimSpace(rest)
	for _, long := range []string{"connect", "create"} {
		if len(t.Verb) >= 2 && strings.HasPrefix(long, t.Verb) {
			t.Verb = long
		}
	}
	if run := e.welcomeCommands[t.Verb]; run != nil {
		return run(t)
	}
	if word == "" {
		return nil
	}
	return world.Refusal(`You are not logged in yet. Type "connect NAME PASSWORD", or "help" for more.`)
}

func (e *Engine) wireLogin() error {
	e.welcomeCommands["connect"] = e.connect
	e.welcomeCommands["create"] = e.create
	e.welcomeCommands["invite"] = e.invite
	e.welcomeCommands["help"] = func(t *act.Turn) error {
		t.Send(t.Conn, e.welcomeHelp())
		t.Send(t.Conn, text.New(text.Plain("Leave out the password, and you are asked for it without its showing.")))
		return nil
	}
	e.welcomeCommands["who"] = func(t *act.Turn) error {
		for _, m := range command.Who(t, world.Rights{}, t.Args) {
			t.Send(t.Conn, m)
		}
		return nil
	}
	e.welcomeCommands["quit"] = func(t *act.Turn) error {
		t.HangUp(t.Conn, act.ByQuit, "Goodbye.")
		return nil
	}
	return nil
}
