package act

import (
	"errors"
	"slices"
	"strings"

	"muckle/muck/text"
	"muckle/muck/world"
)

// origin is where output comes from that is neither the server's own nor a player's typed speech. The zero value is none.
type origin struct {
	owner, name string
	player      *world.Object // the owner
}

// Narration is a stretch of a turn whose output has an origin.
type Narration struct {
	t     *Turn
	outer origin
}

// End goes back to the origin before.
func (n Narration) End() { n.t.origin = n.outer }

// From makes an object the origin of all output until End, for those who have asked to know. With nil there is none.
func (t *Turn) From(o *world.Object) Narration { return t.from(originOf(o)) }

func originOf(o *world.Object) origin {
	switch {
	case !o.Valid():
		return origin{}
	case o.Is(world.Player):
		return origin{owner: o.Name(), player: o}
	}
	return origin{o.Owner().Name(), o.Title(), o.Owner()}
}

// wantsOrigins reports whether the actor has asked for marks, and the present output gets none. A name alone on a line can read like a player's words.
func (a *Actor) wantsOrigins() bool {
	return a.origin.owner == "" && slices.ContainsFunc(a.online[a.Self.ID()], func(c *Conn) bool { return c.nospoof })
}

func (t *Turn) from(o origin) Narration {
	n := Narration{t, t.origin}
	t.origin = o
	return n
}

// attributed is an error whose words have an origin.
type attributed struct {
	error
	origin origin
}

func (a attributed) Unwrap() error { return a.error }

// Attribute gives an error the present origin, since it is shown only after that has ended.
func (t *Turn) Attribute(err error) error {
	if err == nil {
		return nil
	}
	return attributed{err, t.origin}
}

// FromError is From for showing an error that may have passed through Attribute.
func (t *Turn) FromError(err error) Narration {
	if a, ok := errors.AsType[attributed](err); ok {
		return t.from(a.origin)
	}
	return t.from(t.origin)
}

// mark starts with the owner, whom no name can disguise.
func (o origin) mark() text.Span {
	const longestName = 30
	from := o.owner
	if o.name != "" {
		from = Whose(o.owner, strings.NewReplacer("[", "(", "]", ")").Replace(text.FirstLine(o.name, longestName)))
	}
	return text.As(text.RoleQuiet, "[from "+from+"] ")
}

// Whose is a name with its owner's before it, once.
func Whose(owner, name string) string { return owner + "'s " + strings.TrimPrefix(name, owner+"'s ") }

// markedIf is a message with its origin before each line, if it has one and the reader wants that.
func (t *Turn) markedIf(wanted bool, p *priced) *priced {
	if !wanted || t.origin.owner == "" || p.Data != nil {
		return p
	}
	return t.marked(p)
}

func (t *Turn) marked(p *priced) *priced {
	const lineWork = 8
	if p.marked == nil {
		t.Meter.Charge(p.work + p.lines*lineWork)
		p.marked = p.retold(p.WithPrefix(t.origin.mark()))
	}
	return p.marked
}
