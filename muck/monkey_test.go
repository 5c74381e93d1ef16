package muck_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

var (
	buildingLines = []string{
		"@create NAME", "@create NAME", "@dig NAME", "@dig NAME=ROOM", "@open NAME=ANY", "@open NAME=THING LINK ROOM", "@action NAME=ANY",
		"@action NAME=THING", "@link LINK=ANY ANY", "@link ANY=ANY", "@link ROOM=home", "@relink LINK=THING;LINK;PLAYER", "@unlink ANY",
		"@attach LINK=ANY", "@teleport THING=ANY", "@teleport ROOM=ROOM", "@teleport THING=home", "@recycle ANY", "@clone THING", "@name THING=NAME",
		"@set ANY=FLAG", "@set ANY=FLAG", "@set ANY=!FLAG", "@set ANY=PATH:NAME", "@set ANY=PATH:^7", "@set ANY=PATH:", "@describe ANY=NAME",
		"@osuccess ANY=waves %p hat", "@lock ANY=ANY|!PATH:NAME", "@unlock ANY", "@conlock THING=PLAYER", "@flock THING=PLAYER",
		"@chown ANY", "@chown ANY=PLAYER",
	}
	playingLines = []string{
		"NAME", "NAME", "NAME", "NAME", "get THING", "get THING=THING", "drop THING", "drop THING", "put THING=THING", "home", "leave", "look", "look ANY",
		"examine ANY", "@teleport PLAYER=ANY", "@teleport me=ROOM", "@force THING=NAME", "@force THING=home", "give PLAYER=3", "say NAME", "sweep",
		"@entrances ANY", "@history ANY",
	}
	hole = regexp.MustCompile(`NAME|ANY|ROOM|THING|LINK|PLAYER|FLAG|PATH`)
)

// monkey types random commands, about objects that mostly exist.
type monkey struct {
	*rand.Rand
	world   *mucktest.World
	players []*mucktest.Client
}

func newMonkey(t *testing.T, seed uint64) *monkey {
	w := mucktest.Start(t, mucktest.Config{})
	w.Wizard.Must("@set #0=L")
	return &monkey{rand.New(rand.NewPCG(seed, 0)), w, []*mucktest.Client{w.Wizard, w.Wizard, w.Player("Ann"), w.Player("Bob")}}
}

func pick[T any](m *monkey, from []T) T { return from[m.IntN(len(from))] }

func (m *monkey) line(templates []string) string {
	choices := map[string][]string{
		"NAME": {"red", "red ball", "box", "up", "pull"}, "PATH": {"a", "A/b", "a/B/c", "~w", ".p", "a/@h"},
		"FLAG": {"S", "L", "L", "A", "J", "V", "X", "Z", "C", "D", "H", "B"}, "ANY": {"me", "here", "#9999"},
		"THING": {"box"}, "LINK": {"up"},
	}
	m.world.Do(func(t *act.Turn) {
		for o := range t.World.All() {
			for _, kind := range []string{"ANY", strings.ToUpper(o.Type().String())} {
				choices[kind] = append(choices[kind], o.ID().String())
			}
		}
	})
	return hole.ReplaceAllStringFunc(pick(m, templates), func(kind string) string { return pick(m, choices[kind]) })
}

func (m *monkey) play(steps int) {
	for range steps {
		pick(m, m.players).Type(m.line(append(buildingLines, playingLines...)))
	}
}

// without is the fingerprint without the lines of some kinds.
func without(w *mucktest.World, kinds ...string) string {
	var kept strings.Builder
	for line := range strings.Lines(w.Fingerprint()) {
		if kind, _, _ := strings.Cut(line, " "); !slices.Contains(kinds, kind) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

var modifiedTime = regexp.MustCompile(`Modified:\d+`)

// built is the fingerprint without what an undo rightly leaves changed.
func built(w *mucktest.World) string {
	return modifiedTime.ReplaceAllString(without(w, "history", "audit", "next"), "")
}

func difference(got, want string) string {
	only := func(mark, a, b string) (lines string) {
		for line := range strings.Lines(a) {
			if !strings.Contains(b, line) {
				lines += mark + line
			}
		}
		return lines
	}
	return only("got  ", got, want) + only("want ", want, got)
}

func TestRandomCommandsKeepTheWorldSound(t *testing.T) {
	t.Parallel()
	all := append(append([]string{"@undo", "@undo", "@redo", "@undo skip"}, buildingLines...), playingLines...)
	for seed := range uint64(mucktest.Rounds(2, 8)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := newMonkey(t, seed)
			m.world.Wizard.Must("@tune history_limit=5")
			for range 300 {
				player, line := pick(m, m.players), m.line(all)
				m.world.Advance(1e9)
				m.world.Do(func(turn *act.Turn) {
					want, start := turn.World.Fingerprint(), turn.Savepoint()
					_ = m.world.Engine.Commands.Execute(turn.As(turn.World.Get(player.ID)), line) // refused or not, it must roll back
					turn.RollbackTo(start)
					if got := turn.World.Fingerprint(); got != want {
						t.Errorf("rolling back %q:\n%s", line, difference(got, want))
					}
				})
				player.Type(line)
				m.world.Do(func(turn *act.Turn) {
					if faults := turn.World.Check(); faults != nil {
						t.Errorf("after %q: %v", line, faults)
					}
				})
				if got, want := m.world.Stored().Fingerprint(), m.world.Fingerprint(); got != want || t.Failed() {
					t.Fatalf("after %q the file differs from memory:\n%s", line, difference(got, want))
				}
			}
		})
	}
}

// movesAnothers reports whether a line would move another's thing, which its typist might then have no right to fetch back.
func movesAnothers(w *mucktest.World, typist *mucktest.Client, line string) (moves bool) {
	w.Do(func(turn *act.Turn) {
		start := turn.Savepoint()
		_ = w.Engine.Commands.Execute(turn.As(turn.World.Get(typist.ID)), line) // if it is refused, it moves nothing
		moves = slices.ContainsFunc(turn.ChangesSince(start), func(c world.Change) bool {
			return c.Field == world.FieldLocation && c.Object.Is(world.Thing) && c.Object.Owner().ID() != typist.ID
		})
		turn.RollbackTo(start)
	})
	return moves
}

func TestAnyBuildingUndoesAndRedoes(t *testing.T) {
	t.Parallel()
	for seed := range uint64(mucktest.Rounds(5, 20)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := newMonkey(t, seed)
			m.world.Wizard.Must("@tune history_limit=0")
			m.play(100)
			// Players are no part of building, so none may be where a recycling would move them.
			m.world.Wizard.Must("@tune history_limit=", "@teleport me=#0", "@teleport *Ann=#0", "@teleport *Bob=#0")
			// An undo needs today's rights, so every door that was once open must be so still.
			m.world.Do(func(turn *act.Turn) {
				for o := range turn.World.All() {
					turn.Tx.SetFlag(o, world.LinkOK|world.Abode, true)
				}
			})
			name := pick(m, []string{"Wizard", "Ann"})
			builder := m.world.Login(name)
			states, lines := []string{built(m.world)}, []string{""}
			for range 60 {
				line := m.line(buildingLines)
				if name == "Ann" && movesAnothers(m.world, builder, line) {
					continue
				}
				builder.Type(line)
				if state := built(m.world); state != states[len(states)-1] {
					states, lines = append(states, state), append(lines, line)
				}
			}
			m.world.Restart()
			builder = m.world.Login(name)
			expect := func(command string, step, state int) {
				if reply := builder.Type(command); built(m.world) != states[state] {
					t.Fatalf("%s of %q said %q:\n%s", command, lines[step], reply, difference(built(m.world), states[state]))
				}
			}
			for i := len(states) - 1; i > 0; i-- {
				expect("@undo", i, i-1)
			}
			builder.Expect("@undo", "nothing to undo")
			for i := 1; i < len(states); i++ {
				expect("@redo", i, i)
			}
		})
	}
}

// unaudited is the fingerprint without the log in which a wizard's trace is noted.
func unaudited(w *mucktest.World) string { return without(w, "audit") }

var tracedMove = regexp.MustCompile(`move .*?\((#\d+)\w*\) from .* to .*?\((#\d+)`)

func TestTraceChangesNothingAndPredicts(t *testing.T) {
	t.Parallel()
	predicted := 0
	for seed := range uint64(6) {
		m := newMonkey(t, seed)
		m.play(300)
		for range 150 {
			line, before := m.line(append(playingLines, "@recycle ANY", "@create NAME", "@teleport THING=ANY")), unaudited(m.world)
			m.players[2].Heard()
			trace := m.world.Wizard.Type("@trace " + line)
			if after := unaudited(m.world); after != before || m.players[2].Heard() != "" {
				t.Fatalf("@trace %s was heard, or changed:\n%s", line, difference(after, before))
			}
			for told := range strings.Lines(m.world.Wizard.Type(line)) {
				if _, relayed, ok := strings.Cut(told, "> "); ok {
					told = relayed
				}
				told = strings.TrimSpace(told)
				// A trace does not repeat what a look would show.
				if !strings.Contains(trace, told) && !strings.Contains(trace, " looks at ") && !strings.Contains(told, " UTC") {
					t.Errorf("%q said %q, which its trace lacks:\n%s", line, told, trace)
				}
			}
			ends := map[string]string{}
			for _, move := range tracedMove.FindAllStringSubmatch(trace, -1) {
				ends[move[1]] = move[2]
			}
			m.world.Do(func(turn *act.Turn) {
				for what, where := range ends {
					id, _ := world.ParseID(what)
					predicted++
					if turn.World.Get(id).Location().ID().String() != where && !strings.Contains(trace, "would be refused") {
						t.Errorf("%q did not leave %s in %s:\n%s", line, what, where, trace)
					}
				}
			})
		}
	}
	if predicted < 50 {
		t.Errorf("only %d moves were predicted, which proves little", predicted)
	}
}

func FuzzCommandLine(f *testing.F) {
	for _, line := range append(buildingLines, playingLines...) {
		f.Add(hole.ReplaceAllString(line, "box"))
	}
	for _, line := range []string{"@link up=0 #1;;box box", `"`, ":", "!", "=", "@set me=/:x", "ex me=//*", "@lock box=((!a:b", "put in ", "@trace =x", "help \"", "@ban ::/0=1s"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		w := mucktest.Start(t, mucktest.Config{}) // a panic is logged as an error, which fails the test
		w.Wizard.Must("@create box", "@create red ball", "@open up", "@open pull=box")
		if strings.Contains(strings.ToLower(line), "@shutdown") {
			return
		}
		w.Player("Ann").Type(line)
		w.Wizard.Type(line, "pull", "@undo")
		w.Do(func(turn *act.Turn) {
			if faults := turn.World.Check(); faults != nil {
				t.Errorf("%q: %v", line, faults)
			}
		})
	})
}
