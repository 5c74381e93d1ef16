package mpi

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"muckle/muck/act"
	"muckle/muck/fuzzball"
	"muckle/muck/program"
	"muckle/muck/script"
	"muckle/muck/text"
	"muckle/muck/world"
)

// Ann owns the Town, the Quay in it, and all on the Quay. Bob is there too, and Cy is in his own Cave.
const (
	ann world.ID = iota + 2
	bob
	cy
	town
	quay
	cave
	sign
	north
	pebble // Bob's, in his hands
	tide   // a MUF program
)

type fixture struct {
	*act.Env
	queue act.Worker
	now   time.Time
	heard map[world.ID][]*text.Message
}

func newFixture(tb testing.TB) *fixture {
	tb.Helper()
	loader := world.NewLoader()
	for _, row := range []world.Row{
		{ID: 0, Type: world.Room, Name: "Root", Owner: 1, Location: world.Nothing, Home: world.Nothing},
		{ID: 1, Type: world.Player, Name: "One", Owner: 1, Flags: world.Wizard},
		{ID: ann, Type: world.Player, Name: "Ann", Owner: ann, Location: quay, Pennies: 12},
		{ID: bob, Type: world.Player, Name: "Bob", Owner: bob, Location: quay, Pennies: 5, Flags: world.Builder | world.Mucker},
		{ID: cy, Type: world.Player, Name: "Cy", Owner: cy, Location: cave},
		{ID: town, Type: world.Room, Name: "Town", Owner: ann, Home: world.Nothing},
		{ID: quay, Type: world.Room, Name: "Quay", Owner: ann, Location: town, Home: world.Nothing},
		{ID: cave, Type: world.Room, Name: "Cave", Owner: cy, Home: world.Nothing},
		{ID: sign, Type: world.Thing, Name: "tin sign", Owner: ann, Location: quay, Home: quay},
		{ID: north, Type: world.Link, Name: "North;n", Owner: ann, Location: quay, Home: world.Nothing, Destinations: []world.ID{cave}},
		{ID: pebble, Type: world.Thing, Name: "pebble", Owner: bob, Location: bob, Flags: world.Dark},
		{ID: tide, Type: world.Script, Name: "tide.muf", Owner: ann, Location: ann, Home: world.Nothing, Flags: world.MUF},
	} {
		if err := loader.Add(row); err != nil {
			tb.Fatal(err)
		}
	}
	loader.SetRecord(world.Settings, act.MPIParsing.Name, "yes")
	w, mended, err := loader.Finish()
	if err != nil || mended != nil {
		tb.Fatal(err, mended)
	}
	f := &fixture{Env: act.NewEnv(w, rand.New(rand.NewPCG(1, 2)), zerolog.Nop()), now: time.Date(2020, 2, 3, 4, 5, 6, 0, time.UTC)}
	f.start()
	f.do(func(t *act.Turn) {
		for _, id := range []world.ID{world.God, ann, bob, cy} {
			t.Login(&act.Conn{}, w.Get(id))
		}
	})
	f.set(ann, "sex", "female")
	f.set(town, "weather", "foggy")
	f.set(town, "_msgmacs/shout", "{toupper:{:1}}!")
	f.set(sign, "@hidden", "wizards only")
	f.set(pebble, ".secret", "Bob's own")
	f.set(quay, "_reg/sign", "8")
	f.set(quay, "desc#", "2")
	f.set(quay, "desc#/1", "A white tower.")
	f.set(quay, "desc#/2", " {shout:mind the step}")
	return f
}

// start gives the world its programs, as a server does when it starts.
func (f *fixture) start() {
	programs := program.New(f.Env, program.Options{NoThrottle: true})
	programs.Languages = program.Languages{Lua: script.New(f.Env, programs, script.Options{}), MPI: New(programs), MUF: inertMUF{}}
	f.Features = nil
	f.Add(fuzzball.NewCompatibility(f.Env, programs).Feature(), programs.Feature())
	f.queue = f.Features[1].Worker
}

// inertMUF stands in for package muf, which imports this one. The recorded cases run the two together.
type inertMUF struct{ program.Compiled }

func (inertMUF) Unavailable(*world.Object) string { return "MUF program" }

func (inertMUF) Ready(*act.Turn, *world.Object) error { return world.Refusal("It has no source.") }

func (f *fixture) keepFuzzballRules() {
	f.do(func(t *act.Turn) { t.Tx.SetRecord(world.Settings, act.FuzzballRules.Name, "yes") })
}

// runDelay runs the first text that waits, due or not.
func (f *fixture) runDelay(t *act.Turn) { _ = f.queue.Run(t) }

// do runs one turn, and notes what each player heard in it.
func (f *fixture) do(work func(*act.Turn)) {
	t := f.Begin(f.now, nil)
	work(t)
	t.DeliverEvents()
	t.Keep()
	f.heard = map[world.ID][]*text.Message{}
	for _, out := range f.TakeOutput(nil) {
		if out.Message != nil {
			f.heard[out.Conn.Player().ID()] = append(f.heard[out.Conn.Player().ID()], out.Message)
		}
	}
}

func (f *fixture) seen(id world.ID) string {
	var lines []string
	for _, m := range f.heard[id] {
		lines = append(lines, text.String(m.Spans))
	}
	return strings.Join(lines, "\n")
}

func (f *fixture) put(id world.ID, path string, v world.Value) {
	f.do(func(t *act.Turn) { t.Tx.SetProp(f.World.Get(id), path, v) })
}

func (f *fixture) set(id world.ID, path, value string) { f.put(id, path, world.Text(value)) }

// use makes source the @succ of this, and gives all that me sees of it after typing "read ARG".
func (f *fixture) use(me, this world.ID, source world.Value, arg string) string {
	f.put(this, world.PropSuccess, source)
	f.do(func(t *act.Turn) {
		t.Verb, t.Args, t.Source = "read", arg, f.World.Get(this)
		t.As(f.World.Get(me)).TellMessage(f.World.Get(this), world.PropSuccess)
	})
	return f.seen(me)
}

// read is what Bob sees of a text on Ann's sign.
func (f *fixture) read(source string) string { return f.use(bob, sign, world.Text(source), "") }

// expect checks pairs of a text and its result. A result that ends in "…" is a prefix.
func expect(t *testing.T, run func(string) string, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		got, want := run(pairs[i]), pairs[i+1]
		if prefix, open := strings.CutSuffix(want, "…"); got != want && (!open || !strings.HasPrefix(got, prefix)) {
			t.Errorf("%.200s\n got %.200q\nwant %.200q", pairs[i], got, want)
		}
	}
}
