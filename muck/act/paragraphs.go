package act

import (
	"strings"

	"muckle/muck/text"
	"muckle/muck/world"
)

// maxParagraphs is how many lines one typed text may be broken into.
const maxParagraphs = 100

// Paragraphs is text.Paragraphs within the limit.
func Paragraphs(typed string) (string, error) {
	read := text.Paragraphs(typed)
	return read, CheckParagraphs(read)
}

// CheckParagraphs refuses a text of more lines than one may type at once.
func CheckParagraphs(s string) error {
	if lines := strings.Count(s, "\n") + 1; lines > maxParagraphs {
		return world.Refuse("That is %d lines, and one text may have at most %d. Use fewer %%r.", lines, maxParagraphs)
	}
	return nil
}

// Continued marks the later lines of a message as the speaker's, and charges for that.
func (t *Turn) Continued(speaker *world.Object, m *text.Message) *text.Message {
	const lineWork = 8
	for i := range m.Spans {
		t.Meter.Charge(lineWork * strings.Count(m.Spans[i].Text, "\n"))
	}
	return m.Continued(speaker.Name())
}

// Posing is a pose as it is shown anywhere: the name, the gap and the action.
func (env *Env) Posing(who *world.Object, action string) string {
	return who.Name() + env.PoseGap(who, action) + action
}
