package main

import (
	"bytes"
	"io"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"
)

const (
	logLinesWaiting = 4096
	logFlushTime    = time.Second
)

// logQueue keeps a log that nobody reads from stopping the world: it drops lines instead.
type logQueue struct {
	entries chan logEntry
	dropped atomic.Int64
}

// logEntry is a line, or a request to be told once all before it are written.
type logEntry struct {
	line    []byte
	reached chan struct{}
}

// newLogger writes for a person on a terminal, and JSON anywhere else. Flush waits briefly for the lines so far.
func newLogger(out io.Writer, level string) (log zerolog.Logger, flush func()) {
	if isTerminal(out) {
		out = zerolog.ConsoleWriter{Out: out, TimeFormat: time.TimeOnly}
	}
	q := &logQueue{entries: make(chan logEntry, logLinesWaiting)}
	go q.drain(out)
	least, _ := zerolog.ParseLevel(level) // the flag allows only zerolog's names
	return zerolog.New(q).Level(least).With().Timestamp().Logger(), q.flush
}

func (q *logQueue) Write(line []byte) (int, error) {
	select {
	case q.entries <- logEntry{line: bytes.Clone(line)}:
	default:
		q.dropped.Add(1)
	}
	return len(line), nil
}

func (q *logQueue) drain(out io.Writer) {
	direct := zerolog.New(out).With().Timestamp().Logger()
	for entry := range q.entries {
		if lines := q.dropped.Swap(0); lines > 0 {
			direct.Warn().Int64("lines", lines).Msg("log lines were dropped, as they were not read fast enough")
		}
		if entry.reached != nil {
			close(entry.reached)
		} else {
			_, _ = out.Write(entry.line) // there is nowhere else to tell of a failure
		}
	}
}

func (q *logQueue) flush() {
	reached, giveUp := make(chan struct{}), time.After(logFlushTime)
	select {
	case q.entries <- logEntry{reached: reached}:
	case <-giveUp:
		return
	}
	select {
	case <-reached:
	case <-giveUp:
	}
}
