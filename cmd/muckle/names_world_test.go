package main

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"muckle/muck/act"
	"muckle/muck/command"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

// shortestPrefix is the least of a word from which on every longer prefix means the same.
func shortestPrefix(word string, means func(prefix string) bool) string {
	n := len(word)
	for n > 1 && means(word[:n-1]) {
		n--
	}
	return word[:n]
}

var tracedCommand = regexp.MustCompile(`(?m)^  command (\S+)|undone: (\S+) carries a password`)

// commandFor is the built-in command that a typed word reaches.
func commandFor(c *mucktest.Client, word string) string {
	if found := tracedCommand.FindStringSubmatch(c.Type("@trace " + word + " x=y")); found != nil {
		return found[1] + found[2]
	}
	return ""
}

func probeCommands(t *testing.T, found names) {
	w := mucktest.Start(t, mucktest.Config{})
	words := []string{`"`, ":", ";", ">", "!look"}
	for _, c := range w.Engine.Commands.Commands() {
		words = append(words, c.Aliases...)
		if commandFor(w.Wizard, c.Name) == c.Name {
			shortest := shortestPrefix(c.Name, func(prefix string) bool { return c.Name[0] == '@' && commandFor(w.Wizard, prefix) == c.Name })
			found.note("command "+c.Name, "shortest "+shortest+", for "+cmp.Or(c.Who.String(), "anyone"))
		} else {
			t.Errorf("%s does not reach its command", c.Name)
		}
	}
	for _, word := range words {
		if name := commandFor(w.Wizard, word); name != "" {
			found.note("alias "+word, name)
		}
	}
	greeted := func(word string) string {
		c := w.Visitor()
		defer c.Drop()
		return fmt.Sprint(c.Type(word), c.Closed())
	}
	for _, c := range w.Engine.Commands.WelcomeCommands() {
		if want := greeted(c.Name); want != greeted("nonsense") {
			found.note("before login "+c.Name, "shortest "+shortestPrefix(c.Name, func(prefix string) bool { return greeted(prefix) == want }))
		}
	}
}

func probeSettings(t *testing.T, found names) {
	w := mucktest.Start(t, mucktest.Config{})
	noteFlags(w, found)
	notePowers(w, found)
	noteTuning(w, found)
}

// noteFlags notes the bit that @set changes for each name, which is also the bit that world files hold.
func noteFlags(w *mucktest.World, found names) {
	var subjects []world.ID
	for _, line := range []string{"@create lamp", "@dig Hall", "@pcreate Ann=" + playerPassword} {
		id, _ := world.ParseID(w.Wizard.Make(line))
		subjects = append(subjects, id)
	}
	bits := func(word string) world.Flags {
		for _, id := range subjects {
			var flags [2]world.Flags
			for i, not := range []string{"", "!"} {
				w.Wizard.Type(fmt.Sprint("@set ", id, "=", not, word))
				w.Do(func(t *act.Turn) { flags[i] = t.World.Get(id).Flags() })
			}
			if flags[0] != flags[1] {
				return flags[0] ^ flags[1]
			}
		}
		return 0
	}
	for _, name := range append((^world.Flags(0)).Names(), "M1", "M2", "M3") {
		if want := bits(name); want != 0 {
			shortest := shortestPrefix(name, func(prefix string) bool { return bits(prefix) == want })
			found.note("flag "+name, fmt.Sprintf("shortest %s, bit %#x", shortest, uint32(want)))
		}
	}
}

func notePowers(w *mucktest.World, found names) {
	bob := w.Player("Bob")
	var powers []act.Power
	w.Do(func(t *act.Turn) { powers = t.Powers() })
	for _, power := range powers {
		w.Wizard.Must("@power Bob=" + power.Name)
		found.note("power "+power.Name, "can be granted")
		for _, c := range w.Engine.Commands.Commands() {
			if c.Who == command.Wizards && commandFor(bob, c.Name) == c.Name {
				found.note("power "+power.Name+" "+c.Name, "opens it")
			}
		}
		w.Wizard.Must("@power Bob=!" + power.Name)
	}
}

var tunedValue = regexp.MustCompile(`(?m)^(\w+) = ?(.*?)(?:  \(only for programs to read\))?$`)

// noteTuning notes each setting's default, and its type as the sample values that it takes.
func noteTuning(w *mucktest.World, found names) {
	for _, setting := range tunedValue.FindAllStringSubmatch(w.Wizard.Type("@tune", "@tune fuzzball"), -1) {
		var takes []string
		for _, sample := range []string{"banana", "yes", "invite", "7", "1000000", "6h", "#0", "#1", "DARK"} {
			if _, refused := w.Wizard.Try("@tune " + setting[1] + "=" + sample); refused {
				continue
			}
			w.Wizard.Must("@tune " + setting[1] + "=" + setting[2])
			if takes = append(takes, sample); sample == "banana" {
				takes = []string{"any text"}
				break
			}
		}
		found.note("@tune "+setting[1], fmt.Sprintf("default %q, takes %s", setting[2], cmp.Or(strings.Join(takes, " "), "no sample")))
	}
}
