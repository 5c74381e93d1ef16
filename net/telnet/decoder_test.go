package telnet

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"muckle/muck/text"
)

// decodeAll is the events in some packets, each written as a string.
func decodeAll(packets ...string) []string {
	var d decoder
	var events []string
	for _, packet := range packets {
		for input := []byte(packet); len(input) > 0; {
			var e event
			switch e, input = d.next(input); e.kind {
			case lineEvent:
				events = append(events, text.Decode(e.data))
			case tooLongEvent:
				events = append(events, "<too long>")
			case areYouThereEvent:
				events = append(events, "<AYT>")
			case negotiationEvent:
				events = append(events, fmt.Sprintf("<%d %d>", e.verb, e.option))
			case subnegotiationEvent:
				events = append(events, fmt.Sprintf("<SB %d %x>", e.option, e.data))
			case noEvent:
			}
		}
	}
	return events
}

func singleBytes(s string) []string {
	packets := make([]string, len(s))
	for i := range len(s) {
		packets[i] = s[i : i+1]
	}
	return packets
}

func TestDecoder(t *testing.T) {
	longest := strings.Repeat("x", maxLine)
	for _, tt := range []struct {
		name, in string
		want     []string
	}{
		{"every line ending", "a\r\nb\nc\r\x00d\re\r", []string{"a", "b", "c", "d", "e"}},
		{"blank lines count", "\r\n\n\r\r", []string{"", "", "", ""}},
		{"an unfinished line waits", "look", nil},
		{"backspace erases a whole character", "café\bE日\x7f\n", []string{"cafE"}},
		{"and a Latin-1 one", "caf\xe9\be\n", []string{"cafe"}},
		{"but not past the start", "a\n\b\bb\n", []string{"a", "b"}},
		{"IAC EC", "ab\xff\xf7c\n", []string{"ac"}},
		{"IAC EL and IAC IP", "no\xff\xf8a\nno\xff\xf4b\n", []string{"a", "b"}},
		{"NUL and other commands vanish", "l\x00o\xff\xf1o\xff\xf9k\xff\xf0\r\xff\xf1\n", []string{"look"}},
		{"IAC AYT", "a\xff\xf6b\n", []string{"<AYT>", "ab"}},
		{"IAC IAC is a character", "\xff\xff\n", []string{"ÿ"}},
		{"a curly quote", "“hi”\n", []string{"“hi”"}},
		{"Windows-1252", "caf\xe9 \x93hi\x94\n", []string{"café “hi”"}},
		{"a command inside a character", "\xe6\x97\xff\xfd\x63\xa5\n", []string{"<253 99>", "日"}},
		{"a subnegotiation inside a line", "a" + sub(99, "\r\n\xff\xff") + "b\n", []string{"<SB 99 0d0aff>", "ab"}},
		{"an empty subnegotiation", "a\xff\xfa\xff\xf0b\n", []string{"ab"}},
		{"a malformed subnegotiation", "a" + sub(99, "x\xff\xf1\r\ny") + "b\n", []string{"ab"}},
		{"NAWS with 255 doubled", sub(optionNAWS, "\x00\xff\xff\x00\xff\xff"), []string{"<SB 31 00ff00ff>"}},
		{"NAWS with 255 single", sub(optionNAWS, "\x00\xff\x00\xff") + "a\n", []string{"<SB 31 00ff00ff>", "a"}},
		{"NAWS with 240", sub(optionNAWS, "\x00\xf0\x00\xf0"), []string{"<SB 31 00f000f0>"}},
		{"the longest line", longest + "\n", []string{longest}},
		{"one byte more", longest + "y\r\nnext\n", []string{"<too long>", "next"}},
		{"erasing does not bring it back", longest + "y\b\b\b\n", []string{"<too long>"}},
		{"an endless line", strings.Repeat(longest, 20), []string{"<too long>"}},
		{"the longest subnegotiation", "a" + sub(99, longest) + "b\n", []string{fmt.Sprintf("<SB 99 %x>", longest), "ab"}},
		{"a longer one", "a" + sub(99, longest+"y") + "b\n" + sub(99, "c"), []string{"ab", "<SB 99 63>"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			for _, got := range [][]string{decodeAll(tt.in), decodeAll(singleBytes(tt.in)...)} {
				if !slices.Equal(got, tt.want) {
					t.Errorf("got %.100q, want %.100q", got, tt.want)
				}
			}
		})
	}
}

func TestEndlessInputIsNotStored(t *testing.T) {
	for _, start := range []string{"", "\xff\xfa\xc9"} {
		var d decoder
		for input := []byte(start + strings.Repeat("x", 1<<20)); len(input) > 0; {
			_, input = d.next(input)
		}
		if held := cap(d.line) + cap(d.sub); held > keptInput {
			t.Errorf("after %q the decoder holds %d bytes", start, held)
		}
	}
}
