package muck_test

import (
	"fmt"
	"io"
	"net"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"muckle/muck/mucktest"
)

// BenchmarkBadNeighbours times an ordinary player's commands, one every 25 ms, beside
// each kind of nuisance, on the real binary with its usual limits and password hashes.
func BenchmarkBadNeighbours(b *testing.B) {
	for _, tt := range []struct {
		name  string
		start func(b *testing.B, server *mucktest.Server)
	}{
		{"nobody", func(*testing.B, *mucktest.Server) {}},
		{"a flood", func(_ *testing.B, s *mucktest.Server) {
			pester(s.Player("Flood"), true, "say "+strings.Repeat("spam ", 100))
		}},
		{"a client that never reads", func(_ *testing.B, s *mucktest.Server) {
			deaf := s.Player("Deaf")
			deaf.Ask("@describe me=" + strings.Repeat("x", 8000))
			pester(deaf, false, "look me")
		}},
		{"1000 logins", loginStorm},
		{"scripts that burn their budget", func(_ *testing.B, s *mucktest.Server) {
			pester(s.Player("Burner"), true, "@lua while true do end")
			pester(s.Login("Burner"), true, `@lua local t = {} while true do t[#t + 1] = { a = 1 } end`)
		}},
	} {
		b.Run(tt.name, func(b *testing.B) {
			server := mucktest.Serve(b, "", "--no-throttle=false", "--fast-hashing=false")
			ann := server.Player("Ann")
			ann.Ask("@create ball")
			tt.start(b, server)
			var waits []time.Duration
			pace := time.NewTicker(25 * time.Millisecond)
			defer pace.Stop()
			for b.Loop() {
				<-pace.C
				start := time.Now()
				ann.Ask([]string{"drop ball", "get ball"}[len(waits)%2])
				waits = append(waits, time.Since(start))
			}
			slices.Sort(waits)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(waits[len(waits)*99/100].Seconds()*1000, "p99-ms")
			b.ReportMetric(peakMiB(b, server.Process.Pid), "peak-MiB")
		})
	}
}

// pester sends a line over and over, as fast as the server takes it, until the connection closes.
func pester(c *mucktest.Telnet, reads bool, line string) {
	go func() {
		for c.Send(line) == nil {
		}
	}()
	if reads {
		go func() { _, _ = io.Copy(io.Discard, c.Conn) }()
	}
}

// loginStorm logs in a thousand times at once, from enough loopback addresses to pass the limit on each.
func loginStorm(b *testing.B, server *mucktest.Server) {
	server.Player("Crowd").Ask("east")
	for i := range 1000 {
		dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 1, byte(1+i/10))}}
		c, err := dialer.Dial("tcp", server.Telnet)
		if err != nil {
			b.Skipf("this benchmark needs all of 127.0.0.0/8: %v", err)
		}
		b.Cleanup(func() { _ = c.Close() })
		go func() {
			_, _ = fmt.Fprintf(c, "connect Crowd %s\r\n", mucktest.Password)
			_, _ = io.Copy(io.Discard, c)
		}()
	}
}

func peakMiB(b *testing.B, pid int) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		b.Skipf("this benchmark reads memory from Linux's /proc: %v", err)
	}
	kib, _ := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	return kib / 1024
}
