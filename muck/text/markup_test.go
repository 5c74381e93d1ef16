package text

import (
	"slices"
	"strings"
	"testing"
)

func TestMarkup(t *testing.T) {
	red, bold := Style{Fore: Palette(1)}, Style{Attributes: Bold}
	for _, tt := range []struct {
		name, in string
		want     []Span
	}{
		{"a style and its end", "a [red]b[/] c", []Span{Plain("a "), {Text: "b", Style: red}, Plain(" c")}},
		{"styles nest", "[bold]a[RED]b[/red]c[/]", []Span{{Text: "a", Style: bold}, {Text: "b", Style: red.Over(bold)}, {Text: "c", Style: bold}}},
		{"other brackets stay", "[OOC] [red]a[/] [1] [/etc] []", []Span{Plain("[OOC] "), {Text: "a", Style: red}, Plain(" [1] [/etc] []")}},
		{"a tag with no end stays", "the [red] door", []Span{Plain("the [red] door")}},
		{"an end with no tag stays", "a[/]b", []Span{Plain("a[/]b")}},
		{"an end takes the nearest tag", "[blue] [red]a[/]", []Span{Plain("[blue] "), {Text: "a", Style: red}}},
		{"a doubled bracket shows a tag", "[[red]a[[/]", []Span{Plain("[red]a"), Plain("[/]")}},
		{"colour codes become styles", "\x1b[31ma\x1b[1mb\x1b[mc", []Span{{Text: "a", Style: red}, {Text: "b", Style: red.Over(bold)}, Plain("c")}},
		{"extended colour codes", "\x1b[38;5;208;48;2;1;2;3ma\x1b[39;104;5mb", []Span{
			{Text: "a", Style: Style{Fore: Palette(208), Back: RGB(1, 2, 3)}}, {Text: "b", Style: Style{Back: Palette(12)}}}},
		{"nothing at all", "", []Span{{}}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := Markup(tt.in); !slices.Equal(got, tt.want) {
				t.Errorf("Markup(%q) = %+v, want %+v", tt.in, got, tt.want)
			}
		})
	}
}

func TestParseStyle(t *testing.T) {
	for words, want := range map[string]Style{
		"Bold red":                {Fore: Palette(1), Attributes: Bold},
		"bright yellow on blue":   {Fore: Palette(11), Back: Palette(4)},
		"underline,bg_bright_red": {Back: Palette(9), Attributes: Underline},
		"#FF8800 on color17":      {Fore: RGB(255, 136, 0), Back: Palette(17)},
		"gray reverse":            {Fore: Palette(8), Attributes: Reverse},
		"refusal":                 {Fore: RoleRefusal},
	} {
		if got, err := ParseStyle(words); err != nil || got != want {
			t.Errorf("ParseStyle(%q) = %+v, %v; want %+v", words, got, err, want)
		}
	}
	for words, named := range map[string]string{
		"": "needs a word", "bold mauve": `"mauve"`, "on": `"on"`, "bright": `"bright"`, "#12": `"#12"`, "colour256": `"colour256"`, "on room": `"room"`,
	} {
		if _, err := ParseStyle(words); err == nil || !strings.Contains(err.Error(), named) {
			t.Errorf("ParseStyle(%q) gave %v, want an error with %s", words, err, named)
		}
	}
}

func FuzzMarkup(f *testing.F) {
	for _, seed := range []string{"[red]a[/]", "[[bold][/][/]", "\x1b[38;5m[on blue]\x1b[0m[/]", "[#ff0000]日[/"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, in string) {
		spans := Markup(in)
		rest := in
		for _, span := range spans {
			var found bool
			if _, rest, found = strings.Cut(rest, span.Text); !found {
				t.Fatalf("Markup(%q) made up or reordered %q", in, span.Text)
			}
		}
		checkSafeForTerminal(t, Profile{Depth: Colours16}.Render(nil, New(spans...)))
	})
}
