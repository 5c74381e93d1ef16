package muck

import (
	"errors"
	"strings"

	"muckle/muck/act"
	"muckle/muck/password"
	"muckle/muck/text"
	"muckle/muck/world"
)

// errWrongLogin is the same for a wrong name and a wrong password.
const errWrongLogin = world.Refusal("Either that player does not exist, or has a different password.")

// passwordPrompt takes the line after "Password: ".
type passwordPrompt func(t *act.Turn, secret string) error

// Line ends the prompt whatever comes of the password, so a refusal is shown here and not by rolling back.
func (then passwordPrompt) Line(t *act.Turn, line string) (bool, error) {
	t.SetCapture(t.Conn, nil)
	t.Effect(t.Conn, act.Client.EndSecret)
	before := t.Savepoint()
	err := then(t, strings.TrimSpace(strings.ReplaceAll(line, "\t", " ")))
	if refusal, ok := errors.AsType[world.Refusal](err); ok {
		t.RollbackTo(before)
		t.Send(t.Conn, text.New(text.As(text.RoleRefusal, string(refusal))))
		return true, nil
	}
	return true, err
}

// withPassword goes on with the password that followed the name, or asks for it.
func withPassword(t *act.Turn, given string, then passwordPrompt) error {
	if given = strings.TrimSpace(given); given != "" {
		return then(t, given)
	}
	t.SetCapture(t.Conn, then)
	t.Effect(t.Conn, func(c act.Client) { c.AskSecret("Password: ") })
	return nil
}

func (e *Engine) connect(t *act.Turn) error {
	name, given, _ := strings.Cut(t.Args, " ")
	switch {
	case name == "":
		return world.Refusal("Usage: connect NAME PASSWORD")
	case strings.EqualFold(name, "guest") && (given == "" || t.World.Player(name) == nil):
		return e.connectGuest(t)
	}
	return withPassword(t, given, func(t *act.Turn, secret string) error { return e.checkPassword(t, name, secret) })
}

func (e *Engine) checkPassword(t *act.Turn, name, secret string) error {
	addr := t.Conn.Addr
	if err := e.doors.mayLogIn(addr, t.Now); err != nil {
		return err
	}
	key := t.World.Player(name).ID().Key()
	stored := t.World.Record(world.Passwords, key)
	var right bool
	var upgrade string
	t.Offload(func() { right, upgrade = e.verify(stored, secret) }, func(t *act.Turn) error {
		// Asked again, or guesses sent at once on many connections would all be answered.
		if err := e.doors.mayLogIn(addr, t.Now); err != nil {
			return err
		}
		player := t.World.Player(name)
		if right && player != nil && t.World.Record(world.Passwords, player.ID().Key()) != stored {
			return e.checkPassword(t, name, secret) // it was changed or upgraded meanwhile
		}
		if !right || player == nil {
			e.doors.failedLogin(addr, t.Now)
			// Not the name as typed: people do type their password there.
			e.log.Info().Stringer("address", addr).Int32("player", int32(player.ID())).Msg("failed login")
			return errWrongLogin
		}
		if upgrade != "" {
			t.IfWritable(func() { t.Tx.SetRecord(world.Passwords, key, upgrade) })
		}
		return e.login(t, player)
	})
	return nil
}

func (e *Engine) create(t *act.Turn) error {
	name, given, _ := strings.Cut(t.Args, " ")
	if name == "" {
		return world.Refusal("Usage: create NAME PASSWORD")
	}
	if err := mayRegister(t, name); err != nil {
		return err
	}
	return withPassword(t, given, func(t *act.Turn, secret string) error {
		if err := password.Check(secret); err != nil {
			return err
		}
		if err := e.doors.newPlayer(t.Conn.Addr, t.Now); err != nil {
			return err
		}
		var hash string
		t.Offload(func() { hash = e.hash(secret) }, func(t *act.Turn) error {
			if err := mayRegister(t, name); err != nil {
				return err
			}
			player, err := t.CreatePlayer(name, hash)
			if err != nil {
				return err
			}
			act.Invitations.Delete(t.Tx, invitationOf(t.Conn))
			return e.login(t, player)
		})
		return nil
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
	switch registration := act.Registration.Text(t.World); {
	case registration == "yes":
		return world.Refusal("Registration is closed: only a wizard can make new characters here.")
	case registration == "invite" && !invited(t, invitationOf(t.Conn)):
		return world.Refusal(`New characters are by invitation here. Type "invite CODE" with the code that a wizard gave you.`)
	}
	return act.CheckPlayerName(t.World, nil, name)
}

func (e *Engine) invite(t *act.Turn) error {
	if err := e.doors.mayLogIn(t.Conn.Addr, t.Now); err != nil {
		return err
	}
	code := strings.ToUpper(t.Args)
	if !invited(t, code) {
		e.doors.failedLogin(t.Conn.Addr, t.Now)
		return world.Refusal("That invitation is unknown, used or expired. Ask a wizard for another.")
	}
	t.Conn.SetValue(invitationKey{}, code)
	t.Send(t.Conn, text.New(text.Plain(`You are expected. Now type "create NAME PASSWORD".`)))
	return nil
}

// login lets the turn's connection in as a player who has proved who they are.
func (e *Engine) login(t *act.Turn, player *world.Object) error {
	if suspension, ok := act.Suspensions.Get(t.World, player.ID().Key()); ok && suspension.Holds(t.Now) {
		return world.Refusal(player.Name() + " is suspended" + suspension.Terms())
	}
	c := t.Conn
	if err := e.doors.banned(c.Addr, t.Now); err != nil { // since it connected
		return err
	}
	t.Login(c, player)
	for _, hook := range e.onLogin {
		hook(t, c)
	}
	if motd := act.MessageOfTheDay.Spans(t.World); motd != nil {
		t.Send(c, text.New(motd...))
	}
	t.IfWritable(t.As(player).LookAround)
	e.log.Info().Str("player", player.Name()).Stringer("address", c.Addr).Str("transport", c.Transport).Msg("login")
	return nil
}
