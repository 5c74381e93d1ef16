package web

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"muckle/muck/text"
)

func TestToWire(t *testing.T) {
	for _, tt := range []struct {
		name    string
		message *text.Message
		want    string
	}{
		{"a blank line has a list of no spans", text.New(), `{"type":"text","spans":[]}`},
		{"escape codes and bidi overrides go", text.New(text.Plain("a\x1b[31mb\u202ec")), `{"type":"text","spans":[{"text":"abc"}]}`},
		{
			"each kind of button says what it does",
			text.New(text.Span{Text: "a", Click: text.ClickLook}, text.Span{Text: "b", Click: text.ClickSend}, text.Span{Text: "c", Command: "d", Click: text.ClickFill}),
			`{"type":"text","spans":[{"text":"a","send":"look a"},{"text":"b","send":"b"},{"text":"c","fill":"d"}]}`,
		},
		{
			"a button sends one line", text.New(text.Button("a", "look\nQUIT")),
			`{"type":"text","spans":[{"text":"a","style":["command"],"send":"lookQUIT"}]}`,
		},
		{
			"any colour becomes a class",
			text.New(text.Span{Text: "a", Style: text.Style{Fore: text.RGB(250, 10, 10), Back: text.Palette(12), Attributes: text.Bold | text.Reverse}}),
			`{"type":"text","spans":[{"text":"a","style":["red","on-blue","bold","reverse"]}]}`,
		},
		{
			"a table keeps its empty cells",
			&text.Message{Table: &text.Table{Columns: []text.Column{{Title: "N", AlignRight: true}}, Rows: [][]text.Cell{{nil}}}},
			`{"type":"table","columns":[{"title":"N","right":true}],"rows":[[[]]]}`,
		},
		{"GMCP with no body is null", &text.Message{Data: &text.Data{Name: "Core.Ping"}}, `{"type":"data","name":"Core.Ping","data":null}`},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got, err := json.Marshal(toWire(tt.message)); err != nil || string(got) != tt.want {
				t.Errorf("wire form = %s, %v; want %s", got, err, tt.want)
			}
		})
	}
}

func TestEveryClassHasAStyle(t *testing.T) {
	sheet, err := clientFiles.ReadFile("client/css/transcript.css")
	if err != nil {
		t.Fatal(err)
	}
	styles := []text.Style{{Attributes: 0xff}}
	for role := text.RoleRoom; role <= text.RoleRefusal; role++ {
		styles = append(styles, text.Style{Fore: role})
	}
	for index := range uint8(16) {
		styles = append(styles, text.Style{Fore: text.Palette(index), Back: text.Palette(index)})
	}
	for _, style := range styles {
		for _, class := range classes(style) {
			if !regexp.MustCompile(`(?m)(^|, )\.` + class + `[ ,]`).Match(sheet) {
				t.Errorf("transcript.css has no rule for .%s", class)
			}
		}
	}
}

// A browser drops the connection at the first frame that is not UTF-8.
func FuzzToWire(f *testing.F) {
	f.Add("plain", `{"a":1}`)
	f.Add("caf\xe9 \x1b]8;;x\x07", "\"\xff\"")
	f.Fuzz(func(t *testing.T, s, data string) {
		frame, err := json.Marshal([]any{
			toWire(text.New(text.Button(s, s))),
			toWire(&text.Message{Data: &text.Data{Name: "Game.X", JSON: []byte(data)}}),
		})
		if err != nil || !utf8.Valid(frame) || !json.Valid(frame) {
			t.Fatalf("frame = %q, %v; want JSON in UTF-8", frame, err)
		}
		for _, span := range spansToWire([]text.Span{text.Button(s, s)}) {
			if strings.ContainsAny(span.Text, "\x1b\r\u202e") || strings.ContainsAny(span.Send, "\x1b\r\n") {
				t.Errorf("span %+v holds a control character", span)
			}
		}
	})
}
