// Muckload measures a MUCK server over telnet, checking every reply.
//
//	muckload [flags]          build a test area, log players in, run a workload
//	muckload world [flags]    write a synthetic Fuzzball (Foxen9) dump to stdout
//	muckload floor [flags]    serve the least that passes the workloads
//
// It leaves its rooms and players behind, so point it at a throw-away world.
// It talks to 127.0.0.0/8 only, and measures CPU time and memory on Linux only.
// The exit status is 1 if set-up failed or any reply was wrong or missing.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"net/netip"
	"os"
	"runtime"
	"strings"
	"time"
)

const (
	maxPlayers    = 10000
	maxSeconds    = 600
	defaultAddr   = "127.0.0.1:4201"
	defaultWizard = "One:potrzebie" // as in a new Fuzzball database
)

// config describes one run.
type config struct {
	addr, wizard, workload string
	linkSep, probe         string
	players, pid           int
	seconds, rate          float64
	warmup, timeout        time.Duration
	quickAck               bool
}

func main() {
	command, args := loadMain, os.Args[1:]
	if len(args) > 0 && args[0] == "world" {
		command, args = worldMain, args[1:]
	} else if len(args) > 0 && args[0] == "floor" {
		command, args = floorMain, args[1:]
	}
	if err := command(args); err != nil {
		fmt.Fprintln(os.Stderr, "muckload:", err)
		os.Exit(1)
	}
}

func loadMain(args []string) error {
	var cfg config
	fs := flag.NewFlagSet("muckload", flag.ExitOnError)
	fs.StringVar(&cfg.addr, "addr", defaultAddr, "server `address`, in 127.0.0.0/8")
	fs.StringVar(&cfg.wizard, "wizard", defaultWizard, "`NAME:PASSWORD` of a wizard")
	fs.StringVar(&cfg.workload, "workload", "mixed", "look, say, walk, links or mixed")
	fs.IntVar(&cfg.players, "players", 200, "connected players")
	fs.Float64Var(&cfg.seconds, "seconds", 10, "length of the measured window")
	fs.Float64Var(&cfg.rate, "rate", 0, "commands a second per player, open loop; 0 is closed loop")
	fs.IntVar(&cfg.pid, "pid", 0, "server process, for CPU time per op and peak RSS")
	fs.StringVar(&cfg.probe, "probe", "", "wizard `command` to time once, under load (@dump, @find x)")
	fs.StringVar(&cfg.linkSep, "link-sep", ";", "what separates destinations in @link")
	fs.DurationVar(&cfg.warmup, "warmup", time.Second, "unmeasured load before the window")
	fs.DurationVar(&cfg.timeout, "timeout", 10*time.Second, "when a reply counts as missing")
	fs.BoolVar(&cfg.quickAck, "quickack", true, "acknowledge partial replies at once (spares servers that leave Nagle on)")
	threads := fs.Int("threads", 1, "CPU cores the client may use")
	asJSON := fs.Bool("json", false, "print the result as JSON")
	_ = fs.Parse(args) // exits on an error
	if fs.NArg() > 0 {
		return fmt.Errorf("unknown subcommand %q: want world or floor", fs.Arg(0))
	}
	runtime.GOMAXPROCS(*threads)

	res, err := measure(cfg)
	if err != nil {
		return err
	}
	if *asJSON {
		err = json.NewEncoder(os.Stdout).Encode(res)
	} else {
		_, err = fmt.Print(res)
	}
	if res.Errors > 0 {
		return fmt.Errorf("%d errors; the first: %s", res.Errors, res.FirstError)
	}
	return err
}

func (c config) validate() error {
	_, known := workloads[c.workload]
	switch {
	case !known:
		return fmt.Errorf("unknown workload %q", c.workload)
	case !strings.Contains(c.wizard, ":"):
		return errors.New("--wizard must be NAME:PASSWORD")
	case c.players < 1 || c.players > maxPlayers:
		return fmt.Errorf("--players must be 1 to %d", maxPlayers)
	case !(c.seconds > 0 && c.seconds <= maxSeconds):
		return fmt.Errorf("--seconds must be above 0 and at most %d", maxSeconds)
	case c.rate != 0 && !(c.rate >= 0.001 && c.rate <= 10000):
		return errors.New("--rate must be 0, or 0.001 to 10000")
	case c.warmup < 0 || c.warmup > time.Minute || c.timeout <= 0 || c.timeout > time.Minute:
		return errors.New("--warmup and --timeout must be within a minute")
	}
	return checkLoopback(c.addr)
}

// checkLoopback accepts literal addresses only, so no name is ever resolved.
func checkLoopback(addr string) error {
	ap, err := netip.ParseAddrPort(addr)
	if err != nil || !ap.Addr().Is4() || !ap.Addr().IsLoopback() {
		return fmt.Errorf("refusing %q: want 127.x.y.z:PORT", addr)
	}
	return nil
}
