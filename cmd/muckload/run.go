package main

import (
	"bytes"
	"errors"
	"fmt"
	"math/bits"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// run is one measurement in progress.
type run struct {
	config
	workload
	wizard             *conn
	all                []*player
	start, end         time.Time   // the measured window
	open               atomic.Bool // true during the window
	ops, lines, errors atomic.Int64
	firstError         string
	latency, fromSend  histogram
}

func (r *run) fail(err error) {
	if r.errors.Add(1) == 1 {
		r.firstError = err.Error()
	}
}

// each starts f for every player who has not failed; call the result to wait.
// A player who fails drops out, since their place in the world is unknown.
func (r *run) each(f func(*player) error) (wait func()) {
	var live []*player
	for _, p := range r.all {
		if !p.failed {
			live = append(live, p)
		}
	}
	errs := make([]error, len(live))
	var wg sync.WaitGroup
	for i, p := range live {
		wg.Go(func() { errs[i] = f(p) })
	}
	return func() {
		wg.Wait()
		for i, p := range live {
			if p.failed = errs[i] != nil; p.failed {
				r.fail(fmt.Errorf("%s: %w", p.name, errs[i]))
			}
		}
	}
}

func (r *run) close() {
	_ = r.wizard.tcp.Close()
	for _, p := range r.all {
		if p.conn != nil {
			_ = p.tcp.Close()
		}
	}
}

func measure(cfg config) (res result, err error) {
	if err := cfg.validate(); err != nil {
		return res, err
	}
	if _, err := cpuTime(cfg.pid); err != nil {
		return res, fmt.Errorf("--pid: %w", err)
	}
	r := &run{config: cfg, workload: workloads[cfg.workload]}
	began := time.Now()
	if r.wizard, err = dial(cfg.addr, true); err != nil {
		return res, err
	}
	defer r.close()
	if err := r.build(); err != nil {
		return res, fmt.Errorf("building: %w", err)
	}
	if err := r.login(); err != nil {
		return res, fmt.Errorf("logging in: %w", err)
	}
	// Discard the other players' arrivals, whose names a look might match.
	r.each(func(p *player) error { _, err := p.ask("look"); return err })()
	res = result{Workload: cfg.workload, Players: cfg.players, Rate: cfg.rate, SetupS: time.Since(began).Seconds()}

	r.start = time.Now().Add(cfg.warmup)
	r.end = r.start.Add(time.Duration(cfg.seconds * float64(time.Second)))
	played := r.each((*player).play)
	probed := make(chan float64, 1)
	go func() { probed <- r.timeProbe() }()
	time.Sleep(time.Until(r.start))
	before := r.sample()
	r.open.Store(true)
	time.Sleep(time.Until(r.end))
	r.open.Store(false)
	after := r.sample()
	played()
	res.ProbeMs = <-probed
	r.each(func(p *player) error {
		p.deadline(time.Now().Add(cfg.timeout))
		return p.audit()
	})()
	r.summarize(&res, before, after)
	return res, nil
}

// timeProbe runs the --probe command a quarter of the way into the window.
func (r *run) timeProbe() (ms float64) {
	if r.probe == "" {
		return 0
	}
	time.Sleep(time.Until(r.start.Add(r.end.Sub(r.start) / 4)))
	began := time.Now()
	if _, err := r.wizard.ask(r.probe); err != nil {
		r.fail(fmt.Errorf("probe: %w", err))
	}
	return time.Since(began).Seconds() * 1000
}

// play issues commands, one at a time, until the window ends. When paced they
// fall due as a Poisson process whatever the server does, and latency counts
// from the due time, so a stall is charged to every command that it delays.
func (p *player) play() error {
	r := p.run
	giveUp := r.end.Add(r.timeout)
	for due := time.Now(); ; {
		if r.rate > 0 {
			due = due.Add(time.Duration(p.rng.ExpFloat64() / r.rate * float64(time.Second)))
			if err := p.idle(min(time.Until(due), time.Until(r.end))); err != nil {
				return err
			}
		}
		sent := time.Now()
		if r.rate == 0 {
			due = sent
		}
		if !due.Before(r.end) {
			return nil
		}
		if sent.After(giveUp) {
			return errors.New("the server cannot keep up with --rate")
		}
		p.deadline(sent.Add(r.timeout))
		if err := p.do(r.next(p)); err != nil {
			return err
		}
		if r.open.Load() {
			r.ops.Add(1)
		}
		if now := time.Now(); now.After(r.start) {
			r.latency.add(now.Sub(due))
			r.fromSend.add(now.Sub(sent))
		}
	}
}

// idle listens to the room for a while.
func (p *player) idle(d time.Duration) error {
	_ = p.tcp.SetWriteDeadline(time.Time{}) // telnet refusals may be due
	_ = p.tcp.SetReadDeadline(time.Now().Add(d))
	for {
		line, err := p.readLine(false)
		if errors.Is(err, os.ErrDeadlineExceeded) {
			return nil
		} else if err != nil {
			return err
		}
		p.hear(line)
	}
}

// do sends a command and reads until it has seen every wanted text, in any
// order. Other lines are the server's own wording, and are skipped.
func (p *player) do(o op) error {
	if err := p.send(o.command); err != nil {
		return err
	}
	for missing := uint64(1)<<len(o.want) - 1; missing != 0; {
		line, err := p.readLine(true)
		if err != nil {
			return fmt.Errorf("%q did not show %q: %w", o.command, o.want[bits.TrailingZeros64(missing)], err)
		}
		if p.hear(line) {
			continue
		}
		for rest := missing; rest != 0; rest &= rest - 1 {
			if i := bits.TrailingZeros64(rest); bytes.Contains(line, o.want[i]) {
				missing &^= 1 << i
			}
		}
	}
	return nil
}
