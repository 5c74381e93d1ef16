package db

import "database/sql/driver"

const (
	chunkRows   = 1024
	chunksAhead = 8
)

// scan hands out a query's rows, decoded, one at a time.
type scan[T any] struct {
	cursor *cursor
	decode func([]driver.Value) T
	chunk  []T
	ring   [chunksAhead + 2][]T // those waiting, one being read and one being used
	reads  int
	ahead  chan []T // nil unless another goroutine does the reading
	stop   chan struct{}
}

func newScan[T any](c *conn, sql string, decode func([]driver.Value) T) (*scan[T], error) {
	cursor, err := c.query(sql)
	return &scan[T]{cursor: cursor, decode: decode}, err
}

// readAhead moves the reading to another goroutine, which needs the connection to itself.
func (s *scan[T]) readAhead() {
	s.ahead, s.stop = make(chan []T, chunksAhead), make(chan struct{})
	go func() {
		defer close(s.ahead)
		for chunk := s.read(); len(chunk) > 0; chunk = s.read() {
			select {
			case s.ahead <- chunk:
			case <-s.stop:
				return
			}
		}
	}()
}

func (s *scan[T]) read() []T {
	s.reads++
	slot := &s.ring[s.reads%len(s.ring)]
	chunk := (*slot)[:0]
	for len(chunk) < chunkRows && s.cursor.next() {
		chunk = append(chunk, s.decode(s.cursor.row))
	}
	*slot = chunk
	return chunk
}

// next is nil after the last row, or after an error that close reports. A row holds until the next call.
func (s *scan[T]) next() *T {
	switch {
	case len(s.chunk) > 0:
	case s.ahead != nil:
		s.chunk = <-s.ahead
	default:
		s.chunk = s.read()
	}
	if len(s.chunk) == 0 {
		return nil
	}
	row := &s.chunk[0]
	s.chunk = s.chunk[1:]
	return row
}

func (s *scan[T]) close() error {
	if s.ahead != nil {
		close(s.stop)
		for range s.ahead { // waits for the reader to end
		}
	}
	s.cursor.close()
	return s.cursor.err
}
