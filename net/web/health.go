package web

import (
	"context"
	"io"
	"net/http"
	"sync"
	"time"

	"muckle/muck"
	"muckle/muck/act"
)

// healthTimeout is how long the engine may take over an empty turn and still count as alive.
const healthTimeout = 5 * time.Second

// health checks that the engine is taking turns. Anyone may ask, so all who ask at once share one turn.
type health struct {
	engine  *muck.Engine
	timeout time.Duration

	mu      sync.Mutex
	pending chan struct{}
}

func (h *health) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	select {
	case <-r.Context().Done():
		return
	case <-time.After(h.timeout):
		http.Error(w, "stuck: the engine is not answering", http.StatusServiceUnavailable)
		return
	case <-h.turnTaken():
	}
	switch {
	case h.engine.Stopping():
		http.Error(w, "stopping", http.StatusServiceUnavailable)
	case h.engine.Status().ReadOnly:
		http.Error(w, "read-only: the world file cannot be written", http.StatusServiceUnavailable)
	default:
		_, _ = io.WriteString(w, "ok\n")
	}
}

// turnTaken is closed once the engine has run a turn, or has stopped.
func (h *health) turnTaken() <-chan struct{} {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.pending == nil {
		h.pending = make(chan struct{})
		go func() {
			_ = h.engine.Do(context.Background(), func(*act.Turn) error { return nil })
			h.mu.Lock()
			defer h.mu.Unlock()
			close(h.pending)
			h.pending = nil
		}()
	}
	return h.pending
}
