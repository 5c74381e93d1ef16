package login

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"strings"
	"time"

	"muckle/muck/act"
	"muckle/muck/command"
	"muckle/muck/password"
	"muckle/muck/text"
	"muckle/muck/world"
)

// The limits on applying. Neighbours count together too, as one person may well have many addresses side by side.
const (
	applicationsPerAddress = 3
	applicationsPerRange   = 10
	rangeBitsV4            = 24
	rangeBitsV6            = 48
	timeToAnswer           = 30 * time.Minute
)

func (l *Login) applyCommand() command.Command {
	return command.Command{
		Name: "apply", Syntax: "apply NAME [PASSWORD]", Group: command.Character, Welcome: l.apply,
		Help: "Asks the staff for a character, in a world that has closed its registration and takes applications.",
	}
}

func (l *Login) apply(t *act.Turn) error {
	name, given, _ := strings.Cut(t.Args, " ")
	if name == "" && act.TakesApplications(t.World) {
		return world.Refusal("Usage: apply NAME PASSWORD")
	}
	if err := l.mayApply(t, name); err != nil {
		return err
	}
	return passwordPrompt{login: l, name: name, applies: true}.begin(t, given)
}

func (l *Login) mayApply(t *act.Turn, name string) error {
	switch {
	case act.Registration.Text(t.World) == "no":
		return world.Refusal(`There is no need to apply here. Type "create NAME PASSWORD" to make a character.`)
	case !act.TakesApplications(t.World):
		return world.Refusal(`This world takes no applications. Type "help" for the ways in.`)
	}
	if err := cmp.Or(l.engine.Banned(t.Conn.Addr, t.Now), act.CheckPlayerName(t.World, nil, name)); err != nil {
		return err
	}
	return cmp.Or(act.CheckUnreserved(t.World, name), l.checkRoom(t))
}

// checkRoom refuses an application that the queue has no place for.
func (l *Login) checkRoom(t *act.Turn) error {
	var all, fromAddress, fromRange int
	for _, other := range act.WaitingApplications.All(t.World) {
		all++
		if act.Network(other.Address) == act.Network(t.Conn.Addr) {
			fromAddress++
		}
		if addressRange(other.Address) == addressRange(t.Conn.Addr) {
			fromRange++
		}
	}
	const wait = " Try again when the staff have answered some."
	switch {
	case all >= act.MaxApplications:
		return world.Refuse("%d applications are waiting, which is the limit."+wait, all)
	case l.limits.unlimited:
	case fromAddress >= applicationsPerAddress:
		return world.Refuse("%d applications from your address are waiting, which is the limit."+wait, fromAddress)
	case fromRange >= applicationsPerRange:
		return world.Refuse("%d applications from your network are waiting, which is the limit."+wait, fromRange)
	}
	return nil
}

func addressRange(addr netip.Addr) netip.Prefix {
	addr, bits := addr.Unmap(), rangeBitsV6
	if addr.Is4() {
		bits = rangeBitsV4
	}
	prefix, _ := addr.Prefix(bits) // the length fits
	return prefix
}

// withNewHash checks the password of a character that is to be, counts that against the address, and goes on once it is hashed.
func (l *Login) withNewHash(t *act.Turn, secret string, then func(t *act.Turn, hash string) error) error {
	if err := password.Check(secret); err != nil {
		return err
	}
	if err := l.limits.newPlayer(t.Conn.Addr, t.Now); err != nil {
		return err
	}
	var hash string
	t.Offload(func(ctx context.Context) { hash = l.passwords.Hash(ctx, secret) }, func(t *act.Turn) error { return then(t, hash) })
	return nil
}

// askApplicant hashes the password, so that it is kept nowhere while the applicant writes, and then puts the staff's question.
func (l *Login) askApplicant(t *act.Turn, name, secret string) error {
	return l.withNewHash(t, secret, func(t *act.Turn, hash string) error {
		if err := l.mayApply(t, name); err != nil {
			return err
		}
		noteSpacesInPassword(t, name, secret)
		question := act.ApplicationQuestion(t.World)
		t.Send(t.Conn, text.New(text.As(text.RoleHeading, "The staff ask:"), text.Plain("\n"+question)))
		notify(t, "Answer on one line, within 30 minutes. %r starts a new paragraph; @Q cancels.")
		t.SetCapture(t.Conn, answerPrompt{l, name, hash, question, t.Now.Add(timeToAnswer)})
		return nil
	})
}

func noteSpacesInPassword(t *act.Turn, name, secret string) {
	if strings.Contains(secret, " ") { // they may have meant a name of two words
		notify(t, "Your name is "+name+". All that you typed after it is your password, spaces too.")
	}
}

func notify(t *act.Turn, notice string) { t.Send(t.Conn, text.New(text.As(text.RoleNotice, notice))) }

// answerPrompt is an application that lacks only its answer. After a refusal it goes on waiting.
type answerPrompt struct {
	login                *Login
	name, hash, question string
	until                time.Time
}

// Deadline implements act.Patient.
func (p answerPrompt) Deadline() time.Time { return p.until }

// Line takes the answer. The welcome screen's commands still work, and no line that may hold a password goes to the staff.
func (p answerPrompt) Line(t *act.Turn, line string) (taken bool, err error) {
	const longestCommand = 3 // words, but for a password with spaces
	line = strings.TrimSpace(strings.ReplaceAll(line, "\t", " "))
	words := strings.Fields(strings.ToLower(line))
	if len(words) == 0 {
		return true, nil
	}
	switch typed := p.login.commands.WelcomeCommand(words[0]); {
	case words[0] == "@q":
		p.cancel(t)
		return true, nil
	case typed == nil:
	case !slices.Contains([]string{"connect", "create", "apply", "invite"}, typed.Name):
		if len(words) < longestCommand {
			return false, nil
		}
	case len(words) <= longestCommand:
		p.cancel(t)
		return true, p.login.runInstead(t, line)
	default:
		return true, world.Refuse("That was not sent: it starts like the command %s, so it may hold a password. Start your answer with another word.", typed.Name)
	}
	return true, p.answer(t, line)
}

// runInstead runs a welcome command whose refusal must not bring the question back.
func (l *Login) runInstead(t *act.Turn, line string) error {
	return showRefusal(t, func() error { return l.commands.Feature().Line(t, line) })
}

func (p answerPrompt) cancel(t *act.Turn) {
	t.SetCapture(t.Conn, nil)
	notify(t, "Your application for "+p.name+" was not sent.")
}

func (p answerPrompt) answer(t *act.Turn, line string) error {
	answer, err := act.Paragraphs(line)
	if err := cmp.Or(err, act.CheckAnswer(answer)); err != nil {
		return err
	}
	if err := p.login.limits.mayLogIn(t.Conn.Addr, t.Now); err != nil { // as each try costs a hash
		return err
	}
	var isPassword bool
	t.Offload(func(ctx context.Context) { isPassword, _ = p.login.passwords.Verify(ctx, p.hash, line) }, func(t *act.Turn) error {
		if isPassword {
			p.login.limits.failedLogin(t.Conn.Addr, t.Now)
			return world.Refusal("That is your password, so it was not sent. The staff read your answer: type that instead.")
		}
		t.SetCapture(t.Conn, nil)
		return showRefusal(t, func() error { return p.submit(t, answer) })
	})
	return nil
}

func (p answerPrompt) submit(t *act.Turn, answer string) error {
	if err := p.login.mayApply(t, p.name); err != nil {
		return world.Refuse("Your application was not sent. %v", err)
	}
	t.AddApplication(act.Application{Name: p.name, Hash: p.hash, Address: t.Conn.Addr}, act.ApplicationText{Question: p.question, Answer: answer})
	notify(t, "Your application for "+p.name+" is with the staff.\n"+
		`Come back and type "connect `+p.name+` PASSWORD". That lets you in`+"\nonce it is approved, and until then says how it stands.")
	act.Assign(t, &t.Conn.Since, t.Now) // the time to log in starts anew
	p.login.programs.TellOfApplication(t, p.name)
	name, addr := p.name, t.Conn.Addr
	t.AfterCommit(func() { t.Log.Info().Str("name", name).Stringer("address", addr).Msg("application") })
	return nil
}

// standing is what an applicant who has given their password is told in place of logging in.
func standing(application act.Application) error {
	day := func(t time.Time) string { return t.UTC().Format(time.DateOnly) }
	if application.Reason != "" {
		return world.Refuse("Your application for %s was declined on %s. The staff say:\n%s", application.Name, day(application.At), application.Reason)
	}
	return world.Refuse("Your application for %s is still waiting for the staff. Try again later.\nIf they have not answered by %s, it lapses and you can apply anew.",
		application.Name, day(application.Until))
}

// guideGuest tells a guest how to apply, unless a link there has the name. No script that takes unknown lines gets their password.
func guideGuest(t *act.Turn, line string) error {
	if t.By == nil || !t.By.Has(world.Guest) || !act.TakesApplications(t.World) {
		return nil
	}
	line = strings.TrimSpace(line)
	if word, _, _ := strings.Cut(line, " "); !strings.EqualFold(word, "apply") || len(t.As(t.By).Seeker().Links(line)) > 0 {
		return nil
	}
	return world.Refusal(`To apply for a character, QUIT, come back, and type "apply NAME" at the welcome screen.`)
}
