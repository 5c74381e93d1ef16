// Package text is what players read: styled spans, tables and their rendering.
// Text in a span is always literal. Only a renderer writes escape codes.
package text

import "strings"

// Click is what a client that has buttons does with a span.
type Click uint8

// The kinds of button.
const (
	NoClick   Click = iota
	ClickLook       // sends "look " and the span's text
	ClickSend       // sends the span's Command, or its text if that is empty
	ClickFill       // only puts the Command in the input box
)

// Span is a run of text in one style. A newline in it starts a new line.
type Span struct {
	Text       string
	Command    string
	Style      Style
	Click      Click
	Decoration bool // art, rules and padding, which a screen reader is spared
}

// Plain is a span with no style.
func Plain(s string) Span { return Span{Text: s} }

// As is a span in the colour of a role.
func As(role Colour, s string) Span { return Span{Text: s, Style: Style{Fore: role}} }

// Button is a span that sends a command when clicked.
func Button(label, command string) Span {
	return Span{Text: label, Command: command, Click: ClickSend, Style: Style{Fore: RoleCommand}}
}

// String is the text of spans without their styles.
func String(spans []Span) string {
	var b strings.Builder
	for _, span := range spans {
		b.WriteString(span.Text)
	}
	return b.String()
}

// Message is one piece of output: Spans, a Table or Data. Many readers share
// it, so it must not change once it is sent.
type Message struct {
	Spans []Span
	Table *Table
	Data  *Data

	// Pre marks Spans as laid out already, as a map or a listing is. They are never wrapped.
	Pre bool
	// Spoken, if set, is what a screen reader gets in place of Spans.
	Spoken string
	// Channel and Talker are set on speech: "say", "pose", "whisper", "page" or a channel's name.
	Channel, Talker string
}

// New is a message of prose.
func New(spans ...Span) *Message { return &Message{Spans: spans} }

// IsRefusal reports whether the message says that something asked for did not happen.
func (m *Message) IsRefusal() bool { return len(m.Spans) > 0 && m.Spans[0].Style.Fore == RoleRefusal }

// Table is rows and columns, fitted to each reader's width.
type Table struct {
	Columns []Column
	Rows    [][]Cell
}

// Column describes one column. A table whose titles are all empty has no heading.
type Column struct {
	Title      string
	AlignRight bool
}

// Cell is the content of one place in a table.
type Cell []Span

// Data is a GMCP message, for clients that take structured output.
type Data struct {
	Name string
	JSON []byte
}
