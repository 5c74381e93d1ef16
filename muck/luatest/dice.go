package luatest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"sync"
)

// dice are seeded, and give first the draws that a test has fixed.
type dice struct {
	mu      sync.Mutex
	source  *rand.PCG
	fixed   []float64
	mistake error // a fixed draw that did not suit the call that got it
}

func newDice(seed uint64) *dice { return &dice{source: rand.NewPCG(seed, 0)} }

func (d *dice) seed(seed uint64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.source.Seed(seed, 0)
}

func (d *dice) fix(draws []float64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.fixed = draws
}

// take returns the next fixed draw, if there is one and it suits the call.
func (d *dice) take(suits func(float64) bool, call string, args ...any) (float64, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.fixed) == 0 {
		return 0, false
	}
	draw := d.fixed[0]
	d.fixed = d.fixed[1:]
	if !suits(draw) && d.mistake == nil {
		d.mistake = fmt.Errorf("t:rolls fixed the draw %v, which %s cannot give", draw, fmt.Sprintf(call, args...))
	}
	return draw, suits(draw)
}

func (d *dice) err() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.mistake
}

// Uint64 implements rand.Source, for the engine's own draws.
func (d *dice) Uint64() uint64 {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.source.Uint64()
}

// Random is math.random().
func (d *dice) Random() (float64, bool) {
	if draw, ok := d.take(func(n float64) bool { return n >= 0 && n < 1 }, "math.random()"); ok {
		return draw, true
	}
	return rand.New(d).Float64(), true
}

// Roll is math.random(low, high).
func (d *dice) Roll(low, high int64) (int64, bool) {
	suits := func(n float64) bool { return n >= float64(low) && n <= float64(high) && n == math.Trunc(n) }
	if draw, ok := d.take(suits, "math.random(%d, %d)", low, high); ok {
		return int64(draw), true
	}
	return low + rand.New(d).Int64N(high-low+1), true
}
