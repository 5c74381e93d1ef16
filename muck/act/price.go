package act

import (
	"cmp"

	"muckle/muck/text"
	"muckle/muck/world"
)

// priced is a message with what it costs to give to one connection. The figures
// come from BenchmarkRender in package text; that work is the deliverer's, on which all players wait.
type priced struct {
	*text.Message
	work   int
	reflow int     // on top of that, for a reader whose text is wrapped or transliterated
	lines  int     // at most
	marked *priced // for readers who ask for origins, once one has
	bytes  int     // of memory, roughly
	// speaker is the player or puppet who said it, if any.
	speaker *world.Object
	said    *text.Message // before it was retold, if it was
}

func price(m *text.Message) priced {
	const sendWork, pieceWork, cellWork, wideWork = 4, 4, 15, 4
	const messageBytes, pieceBytes = 128, 64
	size := m.Size()
	p := priced{
		Message: m, lines: size.Pieces + size.Cells, bytes: messageBytes + size.Bytes + pieceBytes*(size.Pieces+size.Cells),
		work:   sendWork + size.Bytes/32 + size.Wide/8 + size.Pieces*pieceWork,
		reflow: size.Bytes/2 + size.Wide*wideWork + size.Pieces*pieceWork,
	}
	switch {
	case m.Table != nil: // every reader's is laid out, and each cell measured twice
		p.work, p.reflow = p.work+p.reflow+size.Bytes/2+size.Cells*cellWork, 0
	case m.Data != nil:
		p.reflow = 0
	}
	return p
}

func priceFrom(speaker *world.Object, m *text.Message) priced {
	p := price(m)
	if speaker.Valid() {
		p.speaker = speaker
	}
	return p
}

// retold is a message with something put before it, which is still its speaker's.
func (p *priced) retold(m *text.Message) *priced {
	again := priceFrom(p.speaker, m)
	again.said = cmp.Or(p.said, p.Message)
	return &again
}

// reader is what the meter knows of how a connection shows text.
type reader struct {
	reflows bool
	// unsure is the work that it may have been spared or charged in error, since its profile was read.
	unsure int
}

// workFor reads the connection's profile only now and then, as that costs more than most messages do.
func (p *priced) workFor(c *Conn) int {
	const mostUnsure = 10_000
	c.reader.unsure += p.reflow
	if c.reader.unsure > mostUnsure {
		c.reader = reader{reflows: c.Profile().Reflows()}
	}
	if c.reader.reflows {
		return p.work + p.reflow
	}
	return p.work
}

// PlainLines is Message.PlainLines, paid for.
func (env *Env) PlainLines(m *text.Message, width int) []string {
	p := price(m)
	env.Meter.Charge(p.work + 2*p.lines)
	return m.PlainLines(width)
}
