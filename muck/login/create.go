package login

import (
	"strings"

	"muckle/muck/act"
	"muckle/muck/text"
	"muckle/muck/world"
)

func (l *Login) create(t *act.Turn) error {
	name, given, _ := strings.Cut(t.Args, " ")
	if name == "" {
		return world.Refusal("Usage: create NAME PASSWORD")
	}
	if err := mayRegister(t, name); err != nil {
		return err
	}
	return passwordPrompt{login: l, name: name, creates: true}.begin(t, given)
}

func (l *Login) register(t *act.Turn, name, secret string) error {
	return l.withNewHash(t, secret, func(t *act.Turn, hash string) error {
		if err := mayRegister(t, name); err != nil {
			return err
		}
		player, err := t.CreatePlayer(name, hash)
		if err != nil {
			return err
		}
		noteSpacesInPassword(t, name, secret)
		act.Invitations.Delete(t.Tx, invitationOf(t.Conn))
		return l.Enter(t, player)
	})
}

type invitationKey struct{}

func invitationOf(c *act.Conn) string {
	code, _ := c.Value(invitationKey{}).(string)
	return code
}

func invited(t *act.Turn, code string) bool {
	invitation, ok := act.Invitations.Get(t.World, code)
	return ok && invitation.Holds(t.Now)
}

func mayRegister(t *act.Turn, name string) error {
	if registration := act.Registration.Text(t.World); registration == "yes" || registration == "invite" && !invited(t, invitationOf(t.Conn)) {
		return closed(t.World, registration)
	}
	if err := act.CheckPlayerName(t.World, nil, name); err != nil {
		return err
	}
	return act.CheckUnreserved(t.World, name)
}

// closed says why create makes no character, and what else to try.
func closed(w *world.World, registration string) error {
	var howToApply string
	if act.TakesApplications(w) {
		howToApply = "\n" + `Type "apply NAME" to ask the staff for a character.`
	}
	switch own := act.ClosedMessage.Spans(w); {
	case registration == "invite":
		return world.Refusal(`New characters are by invitation here. Type "invite CODE" with the code that a wizard gave you.` + howToApply)
	case own != nil:
		return world.Refusal(text.String(own) + howToApply)
	case howToApply != "":
		return world.Refusal("Registration is closed." + howToApply)
	}
	return world.Refusal("Registration is closed: only a wizard can make new characters here.")
}

func (l *Login) invite(t *act.Turn) error {
	if err := l.limits.mayLogIn(t.Conn.Addr, t.Now); err != nil {
		return err
	}
	code := strings.ToUpper(t.Args)
	if !invited(t, code) {
		l.limits.failedLogin(t.Conn.Addr, t.Now)
		return world.Refusal("That invitation is unknown, used or expired. Ask a wizard for another.")
	}
	t.SetValue(t.Conn, invitationKey{}, code)
	t.Send(t.Conn, text.New(text.Plain(`You are expected. Now type "create NAME PASSWORD".`)))
	return nil
}
