package password

import (
	"context"
	"runtime"
)

// Pool is a Hasher for a server: one core stays free for the engine, however many log in at once.
type Pool struct {
	hasher Hasher
	places chan struct{}
}

// NewPool makes a pool.
func NewPool(hasher Hasher) *Pool {
	return &Pool{hasher, make(chan struct{}, max(1, runtime.GOMAXPROCS(0)-1))}
}

// Hash is Hasher.Hash. If ctx ends before its turn comes, it gives the empty hash, which no password matches.
func (p *Pool) Hash(ctx context.Context, password string) (hash string) {
	p.do(ctx, func() { hash = p.hasher.Hash(password) })
	return hash
}

// Verify is Hasher.verify. If ctx ends before its turn comes, no password is right.
func (p *Pool) Verify(ctx context.Context, hash, password string) (ok bool, upgrade string) {
	p.do(ctx, func() { ok, upgrade = p.hasher.verify(hash, password) })
	return ok, upgrade
}

func (p *Pool) do(ctx context.Context, work func()) {
	select {
	case <-ctx.Done():
	case p.places <- struct{}{}:
		defer func() { <-p.places }()
		if ctx.Err() == nil {
			work()
		}
	}
}
