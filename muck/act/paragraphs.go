package act

import (
	"strings"

	"muckle/muck/text"
	"muckle/muck/world"
)

// maxParagraphs is how many lines one typed text may be broken into.
const maxParagraphs = 100

// markedNameLength leaves a puppet's name no room to push its channel out of the mark.
const markedNameLength = 16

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

// Continued marks the later lines of a message as the speaker's, and charges for that. Unless it is said or posed, the
// mark names its channel too, so that no part of a page or an aside reads as the scene does.
func (t *Turn) Continued(speaker *world.Object, m *text.Message) *text.Message {
	const lineWork = 8
	for i := range m.Spans {
		t.Meter.Charge(lineWork * strings.Count(m.Spans[i].Text, "\n"))
	}
	if m.Channel == "" || m.Channel == string(Said) || m.Channel == string(Posed) {
		return m.Continued(speaker.Name())
	}
	return m.Continued(text.FirstLine(speaker.Name(), markedNameLength) + ", " + m.Channel)
}

// Posing is a pose as it is shown anywhere: the name, the gap and the action.
func (env *Env) Posing(who *world.Object, action string) string {
	return who.Name() + env.PoseGap(who, action) + action
}
