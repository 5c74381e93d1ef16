package web

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestLines(t *testing.T) {
	for typed, want := range map[string][]string{
		"":             {""},
		"look\n":       {"look"},
		"a\r\nb\rc\nd": {"a", "b", "c", "d"},
		"a\n\nb":       {"a", "", "b"},
	} {
		if got := slices.Collect(lines(typed)); !slices.Equal(got, want) {
			t.Errorf("lines(%q) = %q, want %q", typed, got, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"type":"line","text":"say hi\r\nlook"}`))
	f.Add([]byte("{\"type\":\"line\",\"text\":\"caf\xe9 \\ud800\"}"))
	f.Add([]byte(`{"type":"save","id":1,"kind":"script","object":99999999999,"text":"","version":"a"}`))
	f.Add([]byte(`null`))
	f.Add([]byte(strings.Repeat("[", 20000)))
	f.Fuzz(func(t *testing.T, message []byte) {
		in, refusal := decode(message)
		if (in.Type == "") == (refusal == "") {
			t.Fatalf("type %q with refusal %q, want exactly one", in.Type, refusal)
		}
		for line := range lines(in.Text) {
			if strings.ContainsAny(line, "\r\n") || !utf8.ValidString(line) {
				t.Errorf("%q is not one line of UTF-8", line)
			}
		}
	})
}
