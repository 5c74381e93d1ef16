package command

import (
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/match"
	"muckle/muck/world"
)

// unknown deals with a line that no link or command matched: a script may take it, or else it is refused.
func (t *Table) unknown(a *act.Actor, word, arg string) error {
	if taken, err := answerPages(a, word, arg); taken {
		return err
	}
	if !a.Plain {
		a.Verb, a.Args = word, arg
		taken, err := t.services.Programs.Offer(a, word, arg, func(script *world.Object) bool {
			return arg == "" && !strings.Contains(word, "=") || !t.missesPassword(a, word, arg) && (a.Confides(script) || !t.missesPrivate(a, word, arg))
		})
		if taken {
			t.auditScript(a, word+" "+arg, err)
			return err
		}
	}
	if answerArchive(a, word, arg) {
		return nil
	}
	if a.World.KeepsFuzzballRules() {
		if strings.Contains(word, "=") && t.missesPassword(a, word, arg) {
			word = commandWord(word)
		}
		return t.huhUnderRules(a, word)
	}
	return t.huh(a, word)
}

// misses reports whether a word is one of some names misspelt, cut short, or run into what follows it.
func misses(w *world.World, word string, names []string) bool {
	word = strings.ToLower(word)
	return match.Nearest(w, word, names) != "" || slices.ContainsFunc(names, func(name string) bool {
		return len(word) > 1 && strings.HasPrefix(name, word) || strings.Contains(word, "=") && strings.HasPrefix(word, name)
	})
}

// missesPrivate reports whether a line is likely a slip for a private command.
func (t *Table) missesPrivate(a *act.Actor, word, arg string) bool {
	var names []string
	for _, c := range t.commands {
		if c.Private && strings.Contains(word+arg, "=") {
			names = append(names, c.Name)
		}
	}
	for _, o := range a.Seeker().LinksInReach() {
		if isPrivateLink(a, o) {
			for alias := range o.Aliases() {
				names = append(names, alias)
			}
		}
	}
	return t.IsPrivate(a, word+" "+arg) || misses(a.World, word, names)
}

// mostSwitches is how many a refusal lists.
const mostSwitches = 30

// switchesOf lists a link's aliases that are a command with a switch, as news/list is of news.
func switchesOf(link *world.Object, command string) (switches []string) {
	for alias := range link.Aliases() {
		if match.HasPrefixFold(alias, command+"/") {
			switches = append(switches, alias)
		}
	}
	return switches
}

// huh refuses an unknown word, and offers the nearest command or visible link.
func (t *Table) huh(a *act.Actor, word string) error {
	var names, switches []string
	stem, _, hasSwitch := strings.Cut(word, "/")
	for _, o := range a.Seeker().LinksInReach() {
		if !o.Has(world.Dark) && (a.Rights.Controls(o) || o.Has(world.Packaged) || a.ListsExit(o)) {
			names = append(names, o.Title())
		}
		if hasSwitch && o.Has(world.Packaged) && !o.Has(world.Dark) {
			switches = append(switches, switchesOf(o, stem)...)
		}
	}
	if best := match.Nearest(a.World, word, switches); best != "" {
		names = []string{best}
	} else if switches != nil {
		return world.Refuse("Huh? There is no such switch. These are: %s", strings.Join(switches[:min(len(switches), mostSwitches)], " "))
	}
	for _, c := range t.commands {
		if c.Allows(a.Rights) {
			names = append(names, c.Name)
		}
	}
	if best := match.Nearest(a.World, word, names); best != "" {
		return world.Refuse(`Huh? Did you mean %q? Type "help" for help.`, best)
	}
	return world.Refusal(`Huh? Type "help" for help.`)
}
