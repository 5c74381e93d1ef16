package act

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"muckle/muck/text"
	"muckle/muck/world"
)

// Where Fuzzball keeps what goes before the lines that a vehicle or a puppet passes on.
const (
	PropOutsideEcho = "_/oecho"
	PropPuppetEcho  = "_/pecho"
)

// MaxEchoLength is how many characters of such a prefix may show.
const MaxEchoLength = 40

const usualOutsideEcho = "Outside> "

// prefixWork is the price of putting a prefix before one line.
func prefixWork(prefix string) int { return 8 + len(prefix)/32 }

// CheckEcho says why a thing's prefix, as it reads now, would not be shown.
func (t *Turn) CheckEcho(thing *world.Object, path string) error {
	_, err := t.readEcho(thing, path)
	return err
}

// readEcho is the prefix at a path of a thing, with a space after it. It is plain, so that no colour can hide it.
func (t *Turn) readEcho(thing *world.Object, path string) (string, error) {
	if t.echoing || !t.World.Value(thing, path).IsSet() {
		return "", nil
	}
	const checkWork = 60
	t.Meter.Charge(checkWork)
	prefix := strings.TrimSpace(text.Clean(t.evaluateEcho(thing, path)))
	if utf8.RuneCountInString(prefix) > MaxEchoLength {
		return "", world.Refuse("A prefix may be at most %d characters long.", MaxEchoLength)
	}
	if !strings.ContainsFunc(prefix, func(r rune) bool { return !isBlank(r) && !unicode.IsMark(r) }) {
		return "", world.Refusal("A prefix must show, so that readers know where a line comes from.")
	}
	if player := t.impersonatedBy(prefix, thing.Owner()); player != nil {
		return "", world.Refuse("Lines with that prefix would be taken for the player %s. Start it otherwise.", player.Name())
	}
	return prefix + " ", nil
}

// evaluateEcho runs a prefix's markup and MPI, which learn nothing of the line that was typed, and change nothing.
func (t *Turn) evaluateEcho(thing *world.Object, path string) string {
	before, verb, args := t.Savepoint(), t.Verb, t.Args
	t.echoing, t.Verb, t.Args = true, "", ""
	defer func() { t.echoing, t.Verb, t.Args = false, verb, args }()
	defer t.Untyped()()
	defer t.Trace.Mute()()
	spans := t.Message(thing, thing, path)
	t.RollbackTo(before)
	return text.String(spans)
}

// PuppetPrefix goes before each line that a puppet passes to its owner.
func (t *Turn) PuppetPrefix(puppet *world.Object) string {
	prefix, _ := t.readEcho(puppet, PropPuppetEcho)
	return cmp.Or(prefix, puppet.Name()+"> ")
}

// outsidePrefix goes before each line that a rider hears from outside: a part for each vehicle, the nearest first.
// The author is the nearest whose own words are in it. Those are kept from whoever would not hear its owner.
func (t *Turn) outsidePrefix(rider *world.Object, in *ride) (prefix string, author *world.Object) {
	for ; in != nil; in = in.outer {
		if in.echo == nil {
			chosen, _ := t.readEcho(in.vehicle, PropOutsideEcho)
			if chosen != "" && t.Muted(in.vehicle.Owner()) {
				chosen = ""
			}
			in.echo = &chosen
		}
		part := usualOutsideEcho
		if *in.echo != "" && !t.Ignores(rider, in.vehicle) {
			part, author = *in.echo, cmp.Or(author, in.vehicle)
		}
		prefix += part
	}
	return prefix, author
}
