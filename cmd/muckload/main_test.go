package main

import (
	"net"
	"strings"
	"testing"
	"time"
)

// floorConfig starts a floor, whose replies pass through edit.
func floorConfig(t *testing.T, workload string, edit *strings.Replacer) config {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() { _ = newFloor().serve(editedListener{listener, edit}) }()
	return config{
		addr: listener.Addr().String(), wizard: defaultWizard, workload: workload, linkSep: ";",
		players: 6, seconds: 0.2, timeout: 20 * time.Second, quickAck: true,
	}
}

type editedListener struct {
	net.Listener
	edit *strings.Replacer
}

func (l editedListener) Accept() (net.Conn, error) {
	c, err := l.Listener.Accept()
	return editedConn{c, l.edit}, err
}

type editedConn struct {
	net.Conn
	edit *strings.Replacer
}

func (c editedConn) Write(b []byte) (int, error) { return c.edit.WriteString(c.Conn, string(b)) }

func TestFloorPassesEveryWorkload(t *testing.T) {
	for name := range workloads {
		t.Run(name, func(t *testing.T) {
			res, err := measure(floorConfig(t, name, strings.NewReplacer()))
			if err != nil || res.Errors > 0 || res.Ops == 0 {
				t.Errorf("got %+v, %v; want some commands and no errors", res, err)
			}
		})
	}
}

func TestWrongRepliesFailTheRun(t *testing.T) {
	for _, tt := range []struct{ workload, right, wrong string }{
		{"look", "Lantern", "Lamp"},
		{"say", `says, "` + speech + "0", `says, "` + speech + "9"},
		{"links", eggOpened, "Nothing happens."},
	} {
		t.Run(tt.workload, func(t *testing.T) {
			cfg := floorConfig(t, tt.workload, strings.NewReplacer(tt.right, tt.wrong))
			cfg.timeout = 200 * time.Millisecond
			if res, err := measure(cfg); err != nil || res.Errors == 0 {
				t.Errorf("got %+v, %v; want errors in the result", res, err)
			}
		})
	}
}

func TestOnlyLoopbackIsAccepted(t *testing.T) {
	for addr, want := range map[string]bool{"127.0.0.1:4201": true, "127.9.9.9:1": true, "localhost:4201": false, ":4201": false, "192.0.2.1:4201": false} {
		if got := checkLoopback(addr) == nil; got != want {
			t.Errorf("%s accepted = %t, want %t", addr, got, want)
		}
	}
}
