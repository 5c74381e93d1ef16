package main

import (
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

// histogram counts durations in buckets 1% wide.
type histogram struct{ buckets [2800]atomic.Int64 }

func (h *histogram) add(d time.Duration) {
	h.buckets[min(int(100*math.Log(float64(max(d, 1)))), len(h.buckets)-1)].Add(1)
}

// ms returns the q-quantile in milliseconds.
func (h *histogram) ms(q float64) float64 {
	var total, seen int64
	for i := range h.buckets {
		total += h.buckets[i].Load()
	}
	for i := range h.buckets {
		seen += h.buckets[i].Load()
		if seen > 0 && float64(seen) >= q*float64(total) {
			return math.Round(math.Exp((float64(i)+0.5)/100)/1e3) / 1e3
		}
	}
	return 0
}

type result struct {
	Workload      string  `json:"workload"`
	Players       int     `json:"players"`
	Rate          float64 `json:"rate"`
	SetupS        float64 `json:"setup_s"`
	Ops           int64   `json:"ops"`
	OpsPerS       float64 `json:"ops_per_s"`
	LinesPerS     float64 `json:"lines_per_s"` // speeches heard by other players
	P50Ms         float64 `json:"p50_ms"`
	P99Ms         float64 `json:"p99_ms"`
	MaxMs         float64 `json:"max_ms"`
	SentP50Ms     float64 `json:"sent_p50_ms"` // from the actual send: without the client's timer lag
	SentP99Ms     float64 `json:"sent_p99_ms"`
	Errors        int64   `json:"errors"`
	FirstError    string  `json:"first_error,omitempty"`
	ProbeMs       float64 `json:"probe_ms,omitempty"`
	ClientCores   float64 `json:"client_cores"` // near --threads, the client is the limit
	ServerCores   float64 `json:"server_cores,omitempty"`
	ServerUsPerOp float64 `json:"server_cpu_us_per_op,omitempty"`
	ServerRSSMiB  float64 `json:"server_peak_rss_mib,omitempty"`
}

func (r result) String() string {
	s := fmt.Sprintf("%s, %d players: %.0f ops/s, %.0f lines heard/s, %d errors\n"+
		"latency: p50 %.3f ms, p99 %.3f ms, max %.3f ms\nclient: %.2f cores\n",
		r.Workload, r.Players, r.OpsPerS, r.LinesPerS, r.Errors, r.P50Ms, r.P99Ms, r.MaxMs, r.ClientCores)
	if r.ServerRSSMiB > 0 {
		s += fmt.Sprintf("server: %.2f cores, %.1f us CPU per op, peak RSS %.0f MiB\n",
			r.ServerCores, r.ServerUsPerOp, r.ServerRSSMiB)
	}
	if r.ProbeMs > 0 {
		s += fmt.Sprintf("probe: %.1f ms\n", r.ProbeMs)
	}
	return s
}

// sample is the CPU time used so far on each side.
type sample struct {
	at             time.Time
	client, server time.Duration
}

func (r *run) sample() sample {
	client, _ := cpuTime(os.Getpid())
	server, err := cpuTime(r.pid)
	if err != nil {
		r.fail(err)
	}
	return sample{time.Now(), client, server}
}

func (r *run) summarize(res *result, before, after sample) {
	window := after.at.Sub(before.at).Seconds()
	server := (after.server - before.server).Seconds()
	res.Ops = r.ops.Load()
	res.OpsPerS = float64(res.Ops) / window
	res.LinesPerS = float64(r.lines.Load()) / window
	res.P50Ms, res.P99Ms, res.MaxMs = r.latency.ms(0.5), r.latency.ms(0.99), r.latency.ms(1)
	res.SentP50Ms, res.SentP99Ms = r.fromSend.ms(0.5), r.fromSend.ms(0.99)
	res.Errors, res.FirstError = r.errors.Load(), r.firstError
	res.ClientCores = (after.client - before.client).Seconds() / window
	res.ServerCores = server / window
	res.ServerUsPerOp = server * 1e6 / float64(max(res.Ops, 1))
	res.ServerRSSMiB = peakRSS(r.pid)
}

// cpuTime returns a process's user plus system time; pid 0 means no process.
func cpuTime(pid int) (time.Duration, error) {
	if pid == 0 {
		return 0, nil
	}
	data, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return 0, err
	}
	stat := string(data)
	fields := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])
	user, _ := strconv.Atoi(fields[11])
	system, _ := strconv.Atoi(fields[12])
	return time.Duration(user+system) * 10 * time.Millisecond, nil // USER_HZ is 100
}

// peakRSS returns a process's peak resident memory in MiB, or 0 if unknown.
func peakRSS(pid int) float64 {
	data, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(data), "VmHWM:")
	figure, _, _ := strings.Cut(rest, "kB")
	kib, _ := strconv.ParseFloat(strings.TrimSpace(figure), 64)
	return kib / 1024
}
