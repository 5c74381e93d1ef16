package lock

import (
	"regexp"
	"strings"
)

// powerMark starts a term that passes the holders of a power, as in PennMUSH. With a colon it would be a property, which anyone can set.
const powerMark = "power^"

var powerNameForm = regexp.MustCompile(`^[a-z][a-z0-9_-]{1,19}$`)

// IsPowerName reports whether a word can name a power.
func IsPowerName(name string) bool { return powerNameForm.MatchString(name) }

// isPowerTerm is asked before any object is sought, so that nobody can take the term over by naming a thing so.
func isPowerTerm(term string) bool {
	return len(term) > len(powerMark) && strings.EqualFold(term[:len(powerMark)], powerMark) && IsPowerName(strings.ToLower(term[len(powerMark):]))
}

func (p *parser) power(term string) (l *Lock, err error) {
	l = &Lock{op: opPower, text: strings.ToLower(term[len(powerMark):])}
	if p.author != nil {
		l.text, err = p.author.FindPower(l.text)
	}
	return l, err
}

func (a Attempt) power(l *Lock) (verdict Verdict, why string) {
	if a.Judge.HasPower(l.text) {
		return Passes, "the actor holds that power, or is a wizard"
	}
	return Fails, "the actor does not hold that power, or it is set aside"
}
