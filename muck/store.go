// Package muck is the engine: connections, turns and the commit pipeline. All else is a feature, which package server wires in.
package muck

import (
	"errors"

	"muckle/muck/world"
)

// ErrUnwritable marks a storage error that may pass: a full disk, or another
// process that holds the write lock. Any other error stops the server.
var ErrUnwritable = errors.New("the world file cannot be written")

// Store makes batches durable. The engine makes one call at a time.
type Store interface {
	// Commit writes all of the batch or none of it.
	Commit(b *world.Batch) error
	// Probe tries a real write, to learn whether commits would work again.
	Probe() error
}
