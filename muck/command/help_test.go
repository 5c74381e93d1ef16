package command_test

import (
	"context"
	"flag"
	"fmt"
	"strings"
	"testing"

	"muckle/muck/command"
	"muckle/muck/mucktest"
	"muckle/muck/server"
)

var update = flag.Bool("update", false, "rewrite the generated files under docs")

// stage is the world that examples assume. Ann is in her own Hall with Bob, and carries a key. A lamp, a chest
// with a coin in it, a boat to board and Bob's CHOWN_OK gift lie there, and north leads to her $garden.
func stage(t *testing.T) (w *mucktest.World, ann *mucktest.Client) {
	w = mucktest.Start(t, mucktest.Config{Options: func(o *server.Options) {
		o.Backup = func(context.Context) (string, error) { return "backup.db", nil }
	}})
	ann, bob := w.Player("Ann"), w.Player("Bob")
	hall := ann.Make("@dig Hall")
	w.Wizard.Must("@teleport *Ann="+hall, "@teleport *Bob="+hall)
	ann.Must("@dig Garden==garden", "@open north=$garden", "@create key", "@create lamp", "drop lamp", "@create chest", "@create coin", "put coin=chest",
		"drop chest", "@create boat", "@set boat=V", "@action board=boat", "@link board=boat", "drop boat")
	bob.Must("@create gift", "@set gift=C", "drop gift")
	return w, ann
}

func table(t *testing.T) *command.Table {
	return mucktest.Start(t, mucktest.Config{}).Engine.Commands
}

func TestEveryExampleWorks(t *testing.T) {
	commands := table(t)
	for _, c := range commands.Commands() {
		t.Run(c.Name, func(t *testing.T) {
			w, typist := stage(t)
			if c.Who == command.Wizards {
				typist = w.Wizard
			}
			if len(c.Examples) == 0 {
				t.Error("it has no example")
			}
			typist.Expect("help "+c.Name, strings.Split(c.Syntax, "\n")[0])
			typist.Must(c.Examples...)
		})
	}
	_, reader := stage(t)
	for _, topic := range commands.Topics() {
		var examples []string
		for line := range strings.Lines(reader.Must("help " + topic.Name)) {
			if example, ok := strings.CutPrefix(line, "  > "); ok {
				examples = append(examples, strings.TrimSpace(example))
			}
		}
		if examples == nil {
			continue
		}
		t.Run("topic "+topic.Name, func(t *testing.T) {
			_, ann := stage(t)
			for _, example := range examples {
				ann.Must(example)
			}
		})
	}
}

func TestMistakesGetHelp(t *testing.T) {
	_, ann := stage(t)
	for line, want := range map[string]string{
		"lokk":            `Huh? Did you mean "look"?`,
		"@craete x":       `Did you mean "@create"?`,
		"nroth":           `Did you mean "north"?`,
		"xyzzy":           `Huh? Type "help"`,
		"@link north":     "Usage: @link LINK=DESTINATION",
		"@un north":       "@unlink, @unlock",
		"@CRE pot":        "Created thing pot",
		"@shut":           "Huh?",
		"@shutdown":       "Only wizards",
		"help lnk":        `Did you mean "help link`,
		"help dig":        "@dig NAME",
		"help describing": "@osuccess",
	} {
		ann.Expect(line, want)
	}
}

func TestHelpFindsTheWordsOfTheTrade(t *testing.T) {
	_, ann := stage(t)
	for name, want := range map[string]string{
		"STICKY": "a link leaves its source in place", "JUMP_OK": "links may lead to this player", "link_ok": "anyone may make it a destination",
		"zombie": "a puppet", "metalink": "that link is worked too", "facts": "OBJECT.FACT", "signals": "@when",
	} {
		if got := strings.Join(strings.Fields(ann.Must("help "+name)), " "); !strings.Contains(strings.ToLower(got), strings.ToLower(want)) {
			t.Errorf("help %s lacks %q:\n%s", name, want, got)
		}
	}
}

func TestReferenceIsCurrent(t *testing.T) {
	checkGenerated(t, "commands.md", reference(table(t)))
}

var escape = strings.NewReplacer("*", `\*`, "<", `\<`, "_", `\_`, "[", `\[`)

func reference(commands *command.Table) string {
	var b strings.Builder
	b.WriteString("# Commands\n\nThis page is made from the command table, as `help` is: `go test ./muck/command -run Reference -update` rewrites it.\n\n" +
		"Names ignore case. Arguments split at the first `=`. An `@` command answers to any prefix down to its shortest, but a wizard's must be typed in full.\n")
	for _, group := range command.Groups() {
		fmt.Fprintf(&b, "\n## %s%s\n", strings.ToUpper(group[:1]), group[1:])
		for _, c := range commands.Commands() {
			if c.Group != group {
				continue
			}
			fmt.Fprintf(&b, "\n### %s\n\n`%s`", c.Name, strings.ReplaceAll(c.Syntax, "\n", "` · `"))
			if len(c.Aliases) > 0 {
				fmt.Fprintf(&b, " · also `%s`", strings.Join(c.Aliases, "`, `"))
			}
			if shortest := commands.Shortest(c); shortest != c.Name {
				fmt.Fprintf(&b, " · shortest `%s`", shortest)
			}
			if c.Who != command.Anyone {
				fmt.Fprintf(&b, " · for %s", c.ForWhom())
			}
			fmt.Fprintf(&b, "\n\n%s\n\n    %s\n", escape.Replace(c.Help), strings.Join(c.Examples, "\n    "))
		}
	}
	b.WriteString("\n## Before logging in\n\n")
	for _, c := range commands.WelcomeCommands() {
		fmt.Fprintf(&b, "- `%s`: %s\n", strings.ReplaceAll(c.Syntax, "\n", "` · `"), escape.Replace(c.Summary()))
	}
	b.WriteString("\n## Topics\n")
	for _, topic := range commands.Topics() {
		if strings.HasPrefix(topic.Name, "lua") { // scripting.md and libraries.md have these
			continue
		}
		fmt.Fprintf(&b, "\n### help %s\n\n%s.\n", topic.Name, strings.TrimSuffix(topic.Summary, "."))
		writeTopicText(&b, topic.Text)
	}
	return b.String()
}

// writeTopicText writes paragraphs and examples as Markdown.
func writeTopicText(b *strings.Builder, text string) {
	inBlock := false
	for line := range strings.SplitSeq(text, "\n") {
		isBlock := strings.HasPrefix(line, "  ")
		if !isBlock || !inBlock {
			b.WriteString("\n")
		}
		if inBlock = isBlock; isBlock {
			b.WriteString("  " + line + "\n")
		} else {
			b.WriteString(escape.Replace(line) + "\n")
		}
	}
}
