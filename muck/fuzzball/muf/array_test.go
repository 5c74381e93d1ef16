package muf

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"muckle/muck/act"
	"muckle/muck/world"
)

// bareMachine has a turn with no limit, and no program.
func bareMachine(env *act.Env) *machine {
	m := &machine{process: &process{}, turn: env.Begin(time.Time{}, nil), world: env.World}
	env.Meter.Stop()
	return m
}

func bareEnv() *act.Env {
	return act.NewEnv(world.Minimal(time.Time{}), rand.New(rand.NewPCG(1, 2)), zerolog.Nop())
}

// failureOf gives the message with which some work fails, or "".
func failureOf(work func()) (message string) {
	defer func() {
		if cause := recover(); cause != nil {
			message = cause.(failure).message
		}
	}()
	work()
	return ""
}

// modelled is an array beside what it should hold: a list of numbers, or numbers by the lower case of their keys.
type modelled struct {
	a     *array
	list  []int
	byKey map[string]int
}

func (h modelled) copy() modelled {
	return modelled{arrayValue(h.a).copied().array(), slices.Clone(h.list), maps.Clone(h.byKey)}
}

func (h *modelled) change(m *machine, dice *rand.Rand, growing bool) {
	n, adds := dice.IntN(1e6), dice.IntN(5) > 0 == growing
	if h.a.isDictionary() {
		key := fmt.Sprintf("%c%d", "kK"[dice.IntN(2)], dice.IntN(3000))
		if !adds && h.a.len() > 0 {
			present, _ := h.a.at(dice.IntN(h.a.len()))
			h.a = m.without(h.a, present, present)
			delete(h.byKey, strings.ToLower(present.str()))
		} else {
			h.a, h.byKey[strings.ToLower(key)] = m.with(h.a, stringValue(key), intValue(n)), n
		}
		return
	}
	switch i := dice.IntN(len(h.list) + 1); {
	case i == len(h.list) || adds && n%3 == 0:
		h.a, h.list = m.appended(h.a, intValue(n)), append(h.list, n)
	case n%5 == 0:
		h.a, h.list[i] = m.with(h.a, intValue(i), intValue(n)), n
	case adds:
		h.a, h.list = m.inserted(h.a, i, value{}, intValue(n)), slices.Insert(h.list, i, n)
	default:
		h.a, h.list = m.without(h.a, intValue(i), intValue(i)), slices.Delete(h.list, i, i+1)
	}
}

func (h modelled) check(t *testing.T) {
	t.Helper()
	var keys, items []value
	for i, n := range h.list {
		keys, items = append(keys, intValue(i)), append(items, intValue(n))
	}
	weight := valueWeight * len(h.list)
	for _, key := range slices.Sorted(maps.Keys(h.byKey)) {
		keys, items = append(keys, stringValue(key)), append(items, intValue(h.byKey[key]))
		weight += 2*valueWeight + len(key)
	}
	if h.a.len() != len(items) || h.a.bytes != weight {
		t.Fatalf("%d items weigh %d, want %d that weigh %d", h.a.len(), h.a.bytes, len(items), weight)
	}
	i := 0
	for key, item := range h.a.all() {
		position, found := h.a.find(keys[i])
		if !found {
			t.Fatalf("the key %v of entry %d is not found", keys[i], i)
		}
		_, got := h.a.at(position)
		next, more := h.a.after(key)
		if compareScalars(key, keys[i]) != 0 || item.int() != items[i].int() || got.int() != item.int() || more != (i+1 < len(keys)) || more && compareScalars(next, keys[i+1]) != 0 {
			t.Fatalf("entry %d is %v: %v, found as %v and followed by %v; want %v: %v", i, key, item, got, next, keys[i], items[i])
		}
		i++
	}
	if i != len(items) {
		t.Fatalf("all yields %d items, want %d", i, len(items))
	}
}

func newModelled(m *machine, dictionary bool, length int) modelled {
	if dictionary {
		return modelled{a: m.newDictionary(), byKey: map[string]int{}}
	}
	list := make([]int, length)
	return modelled{a: listOf(m, list, intValue).array(), list: list}
}

func TestArraysAgreeWithAModelAndCopiesNeverChange(t *testing.T) {
	for seed := range 4 {
		m, dice := bareMachine(bareEnv()), rand.New(rand.NewPCG(uint64(seed), 0))
		holders := []modelled{newModelled(m, seed%2 == 0, seed/2*1100)}
		// It grows to three levels, and then shrinks to nothing.
		for step := range 9000 {
			holders[0].change(m, dice, step < 3000)
			switch dice.IntN(300) {
			case 0:
				holders = append(holders, holders[0].copy())
			case 1:
				holders = append(holders, holders[dice.IntN(len(holders))].copy())
			case 2, 3, 4, 5:
				holders[dice.IntN(len(holders))].change(m, dice, step%2 == 0)
			}
		}
		for _, h := range holders {
			h.check(t)
		}
	}
}

func TestAPinnedArrayRollsBackWithItsTurn(t *testing.T) {
	for seed := range 2 {
		env, dice := bareEnv(), rand.New(rand.NewPCG(uint64(seed), 1))
		m := bareMachine(env)
		m.pinning = true
		h := newModelled(m, seed == 0, 100)
		m.turn.Keep()
		for pinned, turn := h.a, 0; turn < 30; turn++ {
			m, before := bareMachine(env), h.copy()
			for range 60 {
				h.change(m, dice, true)
			}
			if turn%3 == 0 {
				m.turn.Keep()
			} else {
				m.pushArray(h.a)
				wordArrayUnpin(m)
				m.turn.Rollback()
				h = before
			}
			if h.check(t); h.a != pinned || !pinned.pinned {
				t.Fatalf("after turn %d its holders no longer share it", turn)
			}
		}
	}
}

func TestChangingASharedArrayCostsLittle(t *testing.T) {
	const changes, mostEach = 20_000, 80
	for name, change := range map[string]func(m *machine, a *array, i int) *array{
		"append":          func(m *machine, a *array, i int) *array { return m.appended(a, intValue(i)) },
		"insert at start": func(m *machine, a *array, i int) *array { return m.inserted(a, 0, value{}, intValue(i)) },
		"set a key": func(m *machine, a *array, i int) *array {
			if i == 0 {
				a = m.newDictionary()
			}
			return m.with(a, stringValue(fmt.Sprint(i)), intValue(i))
		},
	} {
		m := bareMachine(bareEnv())
		a := m.newList(nil)
		for i := range changes {
			a.share()
			a = change(m, a, i)
		}
		if each := m.turn.Meter.Used() / changes; a.len() != changes || each > mostEach {
			t.Errorf("%s: %d items at %d units each, want %d at no more than %d", name, a.len(), each, changes, mostEach)
		}
	}
}

func TestTheLimitsOfArrays(t *testing.T) {
	m := bareMachine(bareEnv())
	nest := func(times, width int) (v value) {
		for range times {
			v = arrayValue(m.newList(slices.Repeat([]value{v}, width)))
		}
		return v
	}
	for _, tt := range []struct {
		name, want string
		work       func()
	}{
		{"too many items", "An array can hold at most 1000000 items.", func() { m.appended(m.newList(make([]value, maxArrayItems)), value{}) }},
		{"doubling by sharing", "An array can hold at most 64 MB.", func() { nest(40, 2) }},
		{"comparing at the deepest", "", func() { m.compare(nest(maxArrayNesting, 1), nest(maxArrayNesting, 1), true) }},
		{"comparing deeper", "Arrays are nested more than 1000 deep.", func() { m.compare(nest(maxArrayNesting+1, 1), nest(maxArrayNesting+1, 1), true) }},
		{"copying deeper", "Arrays are nested more than 1000 deep.", func() { m.deepCopy(nest(maxArrayNesting+1, 1), true) }},
	} {
		if got := failureOf(tt.work); got != tt.want {
			t.Errorf("%s fails with %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestWeightFindsEachPinnedArrayOnce(t *testing.T) {
	m := bareMachine(bareEnv())
	pinned := arrayValue(m.shallowCopy(m.newList(nil), true))
	inner := arrayValue(m.newList([]value{pinned, pinned}))
	held := []value{arrayValue(m.newList([]value{inner})), pinned}
	before := m.weight(held)
	m.appended(pinned.array(), stringValue(strings.Repeat("x", 5000)))
	m.appended(pinned.array(), pinned)
	if got, want := m.weight(held)-before, 5000+2*valueWeight+arrayWeight; got != want {
		t.Errorf("the weight grew by %d, want %d", got, want)
	}
}

func TestAForkedCopyHasPinnedArraysOfItsOwn(t *testing.T) {
	m := bareMachine(bareEnv())
	pinned := m.shallowCopy(m.newList(nil), true)
	_, copied := m.forkedCopy(arrayValue(m.newList([]value{arrayValue(pinned)}))).array().at(0)
	if m.appended(copied.array(), value{}); pinned.len() != 0 || copied.array().len() != 1 {
		t.Errorf("the parent's has %d items and the child's %d, want 0 and 1", pinned.len(), copied.array().len())
	}
	if v := m.forkedCopy(arrayValue(m.appended(pinned, arrayValue(pinned)))); !v.is(intKind) {
		t.Errorf("an array that holds itself became %v, want 0", v)
	}
}

// BenchmarkArrays reports the time of a unit of work, which should be about 50 ns or less.
func BenchmarkArrays(b *testing.B) {
	const n = 5000
	keys := make([]value, n)
	for i := range keys {
		keys[i] = stringValue(fmt.Sprint(i * 7919 % n))
	}
	fill := func(m *machine, a *array, shared bool) *array {
		for i, key := range keys {
			if a.shared = shared; !a.dictionary {
				key = intValue(i)
			}
			a = m.with(a, key, key)
		}
		return a
	}
	word := func(run func(*machine), with ...value) func(*machine) {
		return func(m *machine) {
			m.pushArray(m.newList(slices.Clone(keys)))
			for _, v := range with {
				m.push(v)
			}
			run(m)
			m.pop()
		}
	}
	for name, work := range map[string]func(*machine){
		"append":         func(m *machine) { fill(m, m.newList(nil), false) },
		"append shared":  func(m *machine) { fill(m, m.newList(nil), true) },
		"set key":        func(m *machine) { fill(m, m.newDictionary(), false) },
		"set key shared": func(m *machine) { fill(m, m.newDictionary(), true) },
		"sort":           word(wordArraySort, intValue(0)),
		"union":          word(wordArrayNUnion, intValue(1)),
		"reverse":        word(wordArrayReverse),
		"delete range":   word(wordArrayDelRange, intValue(1), intValue(n-2)),
		"match":          word(wordArrayMatchVal, stringValue("*1*")),
		"tangent":        func(m *machine) { m.pushFloat(100); wordTan(m); m.pop() },
	} {
		b.Run(name, func(b *testing.B) {
			m := bareMachine(bareEnv())
			for b.Loop() {
				work(m)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(m.turn.Meter.Used()), "ns/unit")
		})
	}
}
