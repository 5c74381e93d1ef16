package muck

import (
	"sync/atomic"
	"time"
)

// Clock tells the world's time.
type Clock interface{ Now() time.Time }

// SystemClock is the real time.
type SystemClock struct{}

// Now is time.Now.
func (SystemClock) Now() time.Time { return time.Now() }

// ManualClock stands still until Engine.Advance or Set moves it.
type ManualClock struct{ nanos atomic.Int64 }

// NewManualClock is a clock that shows start.
func NewManualClock(start time.Time) *ManualClock {
	c := &ManualClock{}
	c.Set(start)
	return c
}

// Now is the time last set.
func (c *ManualClock) Now() time.Time { return time.Unix(0, c.nanos.Load()) }

// Set moves the clock at once, as if the server had been down meanwhile.
func (c *ManualClock) Set(t time.Time) { c.nanos.Store(t.UnixNano()) }
