package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

// probePackages plays the starter world on a stopped clock with seeded dice, so that the games always send the same.
func probePackages(t *testing.T, found names) {
	w := mucktest.Start(t, mucktest.Config{Starter: true})
	w.Wizard.Must("@install discord")
	var players []*mucktest.Client
	play := func(c *mucktest.Client, lines ...string) {
		for _, line := range lines {
			c.Session.Input(line)
		}
		w.Engine.Sync()
	}
	for _, g := range newGamers() {
		c := w.Player(g.name)
		play(c, append(g.begin, g.look)...)
		players = append(players, c)
	}
	w.Advance(5 * time.Minute)
	play(players[4], "collect all", "integrate", "look postman", "out", "office")
	play(players[0], "scene start", ":waves.")
	play(w.Wizard, ":nods.")
	for _, c := range players {
		for _, m := range c.Messages() {
			if m.Data != nil && !strings.HasPrefix(m.Data.Name, "Browser.") && string(m.Data.JSON) != "[]" { // which ends a panel
				found.noteJSON(t, "GMCP "+m.Data.Name, m.Data.JSON)
			}
		}
	}
	noteOffers(w, found, players)
	noteVerbs(t, w, found)
}

func noteOffers(w *mucktest.World, found names, players []*mucktest.Client) {
	link := w.Wizard.Make("@action answer=me")
	signals := map[string]string{}
	w.Do(func(t *act.Turn) {
		for _, install := range w.Engine.Lua.Installs() {
			found.note("package "+install.Package, "installs")
			offers, _ := t.Programs.Offers(t, install.Script)
			for _, signal := range offers.Signals {
				signals[install.Package+" signal "+signal.Name] = fmt.Sprintf("@when %v.%s=%s", install.Script.ID(), signal.Name, link)
			}
			for _, fact := range offers.Facts {
				for _, c := range players {
					if value, err := t.Programs.Fact(t, install.Script, fact.Name, t.World.Get(c.ID)); err == nil {
						kind := strings.NewReplacer("int", "number", "float", "number").Replace(value.Kind().String())
						found.note(install.Package+" fact "+fact.Name, map[bool]string{true: kind, false: "nil"}[value.IsSet()])
					}
				}
			}
		}
	})
	for name, line := range signals {
		if _, refused := w.Wizard.Try(line); !refused {
			found.note(name, "@when takes it")
		}
		w.Wizard.Type("@unwhen " + link)
	}
}

// noteVerbs traces each name of each link that leads to a package, from the room where the link is.
func noteVerbs(t *testing.T, w *mucktest.World, found names) {
	type verb struct {
		name, word   string
		room, script world.ID
	}
	var verbs []verb
	w.Do(func(t *act.Turn) {
		for link := range t.World.All() {
			if !link.Is(world.Link) || len(link.Destinations()) == 0 {
				continue
			}
			script, room := t.World.Get(link.Destinations()[0]), link.Location()
			for !room.Is(world.Room) {
				room = room.Location()
			}
			for word := range strings.SplitSeq(link.Name(), ";") {
				if script != nil && script.Get(world.PropPackage).IsSet() {
					verbs = append(verbs, verb{script.Get(world.PropPackage).Text() + " verb " + word, word, room.ID(), script.ID()})
				}
			}
		}
	})
	listed := strings.ReplaceAll(string(readFile(t, "testdata/names/packages.txt")), " verb ", "  ")
	for _, v := range verbs {
		if found[v.name] != nil {
			continue
		}
		w.Do(func(t *act.Turn) { t.Tx.Move(t.World.Get(world.God), t.World.Get(v.room)) })
		trace := w.Wizard.Type("@trace " + v.word)
		if strings.Contains(trace, ".lua:") {
			t.Errorf("%s fails:\n%s", v.name, trace)
		} else if _, ran, _ := strings.Cut(trace, "  script "); strings.Contains(ran, v.script.String()) {
			found.note(v.name, "runs it")
			noteSubcommands(w.Wizard, found, v.name, v.word, listed)
		}
	}
}

// noteSubcommands notes the words that its help or the list puts after a verb, if they do something else than a nonsense word.
func noteSubcommands(c *mucktest.Client, found names, name, verb, listed string) {
	var help, mark string
	switch pkg, _, _ := strings.Cut(name, " "); {
	case pkg == "roleplay":
		help, mark = c.Type(verb+" #help"), "#"
	case slices.Contains([]string{"irpg", "karma", "trade", "scene"}, verb):
		help = c.Type(verb+" help", "help "+pkg)
	default:
		return
	}
	unknown := c.Type("@trace " + verb + " " + mark + "qqq")
	for _, word := range regexp.MustCompile(`(?m)(?:^|  |")`+regexp.QuoteMeta(verb)+` (`+mark+`[a-z]+)`).FindAllStringSubmatch(help+listed, -1) {
		if c.Type("@trace "+verb+" "+word[1]) != strings.ReplaceAll(unknown, mark+"qqq", word[1]) {
			found.note(name+" "+word[1], "is known")
		}
	}
}
