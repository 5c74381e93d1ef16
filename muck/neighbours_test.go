package muck_test

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"muckle/muck/mucktest"
)

func TestAWorldOutlivesEachNuisance(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("it signals the real binary, which the race detector does not watch")
	}
	t.Parallel()
	for _, n := range nuisances {
		t.Run(n.name, func(t *testing.T) {
			t.Parallel()
			server := mucktest.Serve(t, "", append([]string{"--world", mucktest.AnyWorld()}, usualLimits...)...)
			n.start(t, server)
			ann := server.Player("Ann")
			if reply := ann.Ask("@create ball", "drop ball", "get ball"); !strings.Contains(reply, "Taken") {
				t.Errorf("a newcomer got %.500q", reply)
			}
			if err := server.Stop(syscall.SIGTERM); err != nil || strings.Contains(server.Log(), `"level":"error"`) {
				t.Errorf("the stop gave %v, after:\n%s", err, server.Log())
			}
			if reply := mucktest.Serve(t, server.Path, usualLimits...).Login("Ann").Ask("inventory"); !strings.Contains(reply, "ball") {
				t.Errorf("after a restart, the newcomer got %.500q", reply)
			}
		})
	}
}

// BenchmarkBadNeighbours times an ordinary player's commands, one every 25 ms, beside each
// nuisance, on the real binary with its usual limits and password hashes. Then it times SIGTERM.
func BenchmarkBadNeighbours(b *testing.B) {
	others := []nuisance{{"nobody", func(testing.TB, *mucktest.Server) {}}, {"1000 logins", loginStorm}}
	for _, n := range append(others, nuisances...) {
		b.Run(n.name, func(b *testing.B) {
			server := mucktest.Serve(b, "", append([]string{"--fast-hashing=false"}, usualLimits...)...)
			ann := server.Player("Ann")
			ann.Ask("@create ball")
			var waits []time.Duration
			stop, stopped := make(chan struct{}), make(chan error)
			go func() { stopped <- play(ann, stop, &waits) }() // from now, as building the nuisance counts too
			n.start(b, server)
			for b.Loop() {
				time.Sleep(time.Second)
			}
			close(stop)
			if err := <-stopped; err != nil {
				b.Fatal(err)
			}
			go func() { _, _ = io.Copy(io.Discard, ann.Conn) }()
			slices.Sort(waits)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(waits[len(waits)*99/100].Seconds()*1000, "p99-ms")
			b.ReportMetric(waits[len(waits)-1].Seconds()*1000, "longest-ms")
			peak, cpu := usage(b, server.Process.Pid)
			b.ReportMetric(peak, "peak-MiB")
			b.ReportMetric(cpu, "CPU-s")
			began := time.Now()
			if err := server.Stop(syscall.SIGTERM); err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(time.Since(began).Seconds(), "stop-s")
		})
	}
}

func play(ann *mucktest.Telnet, stop <-chan struct{}, waits *[]time.Duration) error {
	pace := time.NewTicker(25 * time.Millisecond)
	defer pace.Stop()
	for {
		select {
		case <-stop:
			return nil
		case <-pace.C:
		}
		start, step := time.Now(), [][2]string{{"drop ball", "Dropped"}, {"get ball", "Taken"}}[len(*waits)%2]
		if err := ann.Send(step[0]); err != nil {
			return err
		}
		if _, err := ann.ReadUntil(step[1]); err != nil {
			return err
		}
		*waits = append(*waits, time.Since(start))
	}
}

func usage(b *testing.B, pid int) (peakMiB, cpuSeconds float64) {
	read := func(file, pattern string) float64 {
		content, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
		if err != nil {
			b.Skipf("this benchmark reads Linux's /proc: %v", err)
		}
		n, _ := strconv.ParseFloat(string(regexp.MustCompile(pattern).FindSubmatch(content)[1]), 64)
		return n
	}
	const ticksPerSecond = 100
	return read("status", `VmHWM:\s*(\d+)`) / 1024, (read("stat", `\)(?: \S+){11} (\d+)`) + read("stat", `\)(?: \S+){12} (\d+)`)) / ticksPerSecond
}
