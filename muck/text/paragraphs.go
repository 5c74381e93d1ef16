package text

import (
	"slices"
	"strings"
)

// indent is what a typed %t stands for. A tab would show as one space.
const indent = "    "

// Paragraphs reads typed text: %r is a new line and %t an indent, in either case. Before
// those letters %% is one percent sign, so %%r is a literal %r. Any other % stays as typed.
func Paragraphs(typed string) string {
	if !strings.Contains(typed, "%") {
		return typed
	}
	var b strings.Builder
	for {
		start := strings.IndexByte(typed, '%')
		if start < 0 {
			return b.String() + typed
		}
		signs := runInRange(typed[start:], '%', '%')
		end := start + signs
		meaning := codeMeaning(typed[end:])
		switch {
		case meaning == "":
			b.WriteString(typed[:end])
		case signs%2 == 0:
			b.WriteString(typed[:start+signs/2])
		default:
			b.WriteString(typed[:start+signs/2] + meaning)
			end++
		}
		typed = typed[end:]
	}
}

// codeMeaning is what the first letter of s stands for after a %, if anything.
func codeMeaning(s string) string {
	switch s[:min(len(s), 1)] {
	case "r", "R":
		return "\n"
	case "t", "T":
		return indent
	}
	return ""
}

// Continued is the message with "(name) " before each line after the first, so that none can pass for
// another's. The mark is words, which outlast trimming, wrapping and a screen reader. A blank line
// gets none, and nor does one that has it already. A message of one line comes back as it is.
func (m *Message) Continued(name string) *Message {
	const longestName = 30
	if !m.hasLaterLines() {
		return m
	}
	mark := As(RoleQuiet, "("+FirstLine(name, longestName)+") ")
	continued := *m
	continued.Spans = markLaterLines(m.Spans, mark)
	continued.Spoken = String(markLaterLines([]Span{Plain(m.Spoken)}, mark))
	return &continued
}

func (m *Message) hasLaterLines() bool {
	for i := range m.Spans {
		if strings.Contains(m.Spans[i].Text, "\n") {
			return true
		}
	}
	return strings.Contains(m.Spoken, "\n")
}

func markLaterLines(spans []Span, mark Span) []Span {
	var marked []Span
	unmarked := -1 // where the present line starts, while it is a later one that has been blank so far
	for _, span := range spans {
		for rest, more := span.Text, true; more; {
			span.Text, rest, more = strings.Cut(rest, "\n")
			if unmarked >= 0 && strings.TrimLeft(span.Text, " ") != "" {
				if span.Text != mark.Text || span.Decoration {
					marked = slices.Insert(marked, unmarked, mark)
				}
				unmarked = -1
			}
			if span.Text != "" {
				marked = append(marked, span)
			}
			if more {
				marked = append(marked, Plain("\n"))
				unmarked = len(marked)
			}
		}
	}
	return marked
}
