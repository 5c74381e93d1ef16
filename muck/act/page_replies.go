package act

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"muckle/muck/text"
	"muckle/muck/world"
)

// What a player has pages and whispers answered with, where Fuzzball's programs keep it.
const (
	PropAway           = "_prefs/away/away"
	PropAwayMessage    = "_prefs/away/message"
	PropAwaySince      = "_prefs/away/awayat"
	PropOldAway        = "_page/away"
	PropOldAwayMessage = "_page/awaymsg"
	PropHavenMessage   = "_page/havenmsg"
	PropSleepMessage   = "_page/sleepmsg"
	PropIdleMessage    = "_page/idlemsg"
	PropIdleSeconds    = "_page/idletime"
)

// MaxReplyLength is how many characters such a message may have.
const MaxReplyLength = 200

// IsOn reads a switch in a property, which Fuzzball's programs set to yes or to 1.
func IsOn(v world.Value) bool {
	s := v.String()
	return text.IsYes(s) || s == "1" || s == "true"
}

func isAway(player *world.Object) bool {
	return IsOn(player.Get(PropAway)) || IsOn(player.Get(PropOldAway))
}

// IdleAfter is how long a player is silent before those who page them are told so. It is 0 for never.
func IdleAfter(player *world.Object) time.Duration {
	const usual, longest = 10 * time.Minute, 365 * 24 * 60 * 60
	switch seconds, err := strconv.Atoi(player.Get(PropIdleSeconds).String()); {
	case err != nil || seconds == 0:
		return usual
	case seconds < 0 || seconds > longest: // Fuzzball's "off" is a large number
		return 0
	default:
		return time.Duration(seconds) * time.Second
	}
}

// noteAbsence tells the actor if a listener is away or idle. It reads the same whether or not they ignore the actor.
func (a *Actor) noteAbsence(to *world.Object) {
	conn := a.ConnInUse(to)
	if conn == nil || to == a.Self.Owner() {
		return
	}
	var state, message string
	switch idle, after := a.Now.Sub(conn.LastInput), IdleAfter(to); {
	case isAway(to):
		state, message = "is away", a.reply(to, PropOldAwayMessage)
		if IsOn(to.Get(PropAway)) {
			message = cmp.Or(a.reply(to, PropAwayMessage), message)
		}
		since, _ := strconv.ParseFloat(to.Get(PropAwaySince).String(), 64)
		if gone := a.Now.Sub(time.Unix(int64(since), 0)); since > 0 && gone >= time.Minute {
			state += " (" + roughly(gone) + " so far)"
		}
	case after > 0 && idle >= after:
		state, message = "has been idle for "+roughly(idle), strings.ReplaceAll(a.reply(to, PropIdleMessage), "%i", roughly(idle))
	default:
		return
	}
	if message == "" {
		state += ", and may be slow to answer."
	} else {
		state += ": " + message
	}
	a.Print(text.As(text.RoleNotice, to.Name()+" "+state))
}

// reply is one of a player's messages. Like speech, it is kept from those who ignore them, and from all while they are muted.
func (a *Actor) reply(from *world.Object, path string) string {
	message := text.FirstLine(from.Get(path).String(), MaxReplyLength)
	if message == "" || a.Ignores(a.Self, from) || a.Muted(from) {
		return ""
	}
	return message
}

func (a *Actor) showReply(from *world.Object, kind, path string) {
	if message := a.reply(from, path); message != "" {
		a.Print(text.As(text.RoleNotice, from.Name()+"'s "+kind+" message: "+message))
	}
}

// roughly is a length of time in its largest unit, spelt out for a screen reader.
func roughly(d time.Duration) string {
	const day = 24 * time.Hour
	unit, name := time.Second, "second"
	switch {
	case d >= day:
		unit, name = day, "day"
	case d >= time.Hour:
		unit, name = time.Hour, "hour"
	case d >= time.Minute:
		unit, name = time.Minute, "minute"
	}
	return text.Count(int(d/unit), name)
}
