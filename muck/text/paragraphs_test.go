package text_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"muckle/muck/text"
)

func TestParagraphs(t *testing.T) {
	for _, tt := range []struct{ name, typed, want string }{
		{"either case breaks a line", "a%rb%Rc", "a\nb\nc"},
		{"either case indents", "%ta%Tb", "    a    b"},
		{"a doubled sign escapes", "%%r and %%T", "%r and %T"},
		{"a sign can end a line", "100%%%rmore", "100%\nmore"},
		{"other signs stay", "5% of %n, %% and %", "5% of %n, %% and %"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := text.Paragraphs(tt.typed); got != tt.want {
				t.Errorf("Paragraphs(%q) = %q, want %q", tt.typed, got, tt.want)
			}
		})
	}
}

func FuzzAnyTextCanBeEscaped(f *testing.F) {
	f.Add("a%r%%t%%%R%")
	code := regexp.MustCompile(`(%+)([rRtT])`)
	f.Fuzz(func(t *testing.T, s string) {
		if got := text.Paragraphs(code.ReplaceAllString(s, "$1$1$2")); got != s {
			t.Errorf("%q came back as %q", s, got)
		}
	})
}

func TestEveryLaterLineIsMarkedOnceForEveryReader(t *testing.T) {
	pieces, dice := []string{"\n", "\n", " ", "\t", "Bob waves.", "", "x\ny", "\u200b"}, rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		m := text.New(text.Plain("Ann"))
		for range dice.IntN(8) {
			m.Spans = append(m.Spans, text.Span{Text: pieces[dice.IntN(len(pieces))], Decoration: dice.IntN(5) == 0})
		}
		marked := m.Continued("Ann")
		if again := marked.Continued("Ann"); text.String(again.Spans) != text.String(marked.Spans) {
			t.Fatalf("%q was marked twice: %q", text.String(m.Spans), text.String(again.Spans))
		}
		for _, reader := range []text.Profile{{Charset: text.UTF8}, {Charset: text.UTF8, ScreenReader: true}} {
			for _, line := range strings.Split(string(reader.Render(nil, marked)), "\r\n")[1:] {
				if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "(Ann) ") {
					t.Fatalf("%q has the line %q", text.String(m.Spans), line)
				}
			}
		}
	}
}
