package muck

import "muckle/muck/act"

// delivery is output whose changes are on disk.
type delivery struct {
	output  []act.Output
	answers []answer
}

type answer struct {
	done chan<- error
	err  error
}

// deliverAll hands output to the clients. It takes all that waits before it
// flushes, so that a busy connection gets one write for many lines.
func (e *Engine) deliverAll() {
	var touched []*act.Conn
	var answers []answer
	for d := range e.deliveries {
		e.delivering.Store(true)
		for waiting := len(e.deliveries); ; waiting-- {
			touched, answers = e.deliver(d.output, touched), append(answers, d.answers...)
			if waiting == 0 {
				break
			}
			d = <-e.deliveries
		}
		for _, conn := range touched {
			conn.Unflushed = false
			conn.Client.Flush()
		}
		for _, a := range answers {
			a.done <- a.err
		}
		e.delivering.Store(false)
		clear(touched)
		touched, answers = touched[:0], nil
	}
}

func (e *Engine) deliver(output []act.Output, touched []*act.Conn) []*act.Conn {
	for _, out := range output {
		if out.Conn == nil { // from AfterCommit
			out.Effect(nil)
			continue
		}
		if out.Effect != nil {
			out.Effect(out.Conn.Client)
		} else {
			out.Conn.Client.Send(out.Message)
		}
		if !out.Conn.Unflushed {
			out.Conn.Unflushed = true
			touched = append(touched, out.Conn)
		}
	}
	if clear(output); cap(output) > 0 && cap(output) <= keepAtMost {
		select {
		case e.spare <- output:
		default:
		}
	}
	return touched
}
