package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"muckle/muck/mucktest"
)

// These tests mostly wait for other processes, so more run at once than a small machine has cores. -parallel has the last word.
func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", strconv.Itoa(max(4, runtime.GOMAXPROCS(0)))) // it takes any number
	m.Run()
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var wantText = mucktest.Contains

// eventually waits for another process to get somewhere. The longer that takes, the less often it asks.
func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	const longestPause = 100 * time.Millisecond
	for began := time.Now(); !happened(); time.Sleep(min(time.Millisecond+time.Since(began)/10, longestPause)) {
		if time.Since(began) > mucktest.Patience {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// site is an empty folder in which the binary runs.
type site struct {
	t     *testing.T
	dir   string
	env   []string
	stdin string
}

func newSite(t *testing.T) *site {
	return &site{t: t, dir: t.TempDir(), env: []string{wizardPasswordVariable + "=" + mucktest.Password}}
}

func (s *site) path(name string) string { return filepath.Join(s.dir, name) }

func (s *site) write(name, content string) {
	noError(s.t, os.WriteFile(s.path(name), []byte(content), 0o600))
}

func (s *site) read(name string) string {
	content, err := os.ReadFile(s.path(name))
	noError(s.t, err)
	return string(content)
}

func (s *site) matches(pattern string) []string {
	paths, err := filepath.Glob(s.path(pattern))
	noError(s.t, err)
	return paths
}

// transcript is a buffer that one goroutine writes while another reads.
type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *transcript) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *transcript) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

type process struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr transcript
	ended          chan struct{}
}

func (s *site) start(path string, args ...string) *process {
	s.t.Helper()
	p := &process{Cmd: exec.Command(path, args...), t: s.t, ended: make(chan struct{})}
	p.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "MUCKLE_") }), s.env...)
	p.Dir, p.Stdin, p.Stdout, p.Stderr = s.dir, strings.NewReader(s.stdin), &p.stdout, &p.stderr
	noError(s.t, p.Start())
	go func() {
		_ = p.Wait()
		close(p.ended)
	}()
	s.t.Cleanup(p.kill)
	return p
}

func (p *process) kill() {
	_ = p.Process.Kill()
	<-p.ended
}

func (p *process) running() bool {
	select {
	case <-p.ended:
		return false
	default:
		return true
	}
}

func (p *process) wantExit(code int) {
	p.t.Helper()
	eventually(p.t, fmt.Sprint(p.Args, " to end"), func() bool { return !p.running() })
	if got := p.ProcessState.ExitCode(); got != code {
		p.t.Fatalf("%q exited with %d, want %d:\n%s%s", p.Args[1:], got, code, &p.stdout, &p.stderr)
	}
}

func (p *process) signal(signal os.Signal) {
	if runtime.GOOS == "windows" {
		p.t.Skip("one process cannot signal another on Windows")
	}
	noError(p.t, p.Process.Signal(signal))
}

// stop asks as a service manager does, and wants a clean exit.
func (p *process) stop() {
	p.t.Helper()
	p.signal(syscall.SIGTERM)
	p.wantExit(0)
}

// address waits for a ready line.
func (p *process) address(listener string) string {
	p.t.Helper()
	ready := regexp.MustCompile(`(?m)^` + listener + ` listening on (127\.0\.0\.1:[1-9]\d*)\n`)
	eventually(p.t, "the ready line of "+listener, func() bool { return !p.running() || ready.MatchString(p.stdout.String()) })
	found := ready.FindStringSubmatch(p.stdout.String())
	if found == nil {
		p.t.Fatalf("the server ended:\n%s%s", &p.stdout, &p.stderr)
	}
	return found[1]
}

// run gives the output of a subcommand that must succeed.
func (s *site) run(args ...string) string {
	s.t.Helper()
	p := s.start(mucktest.Binary(s.t, "muckle"), args...)
	p.wantExit(0)
	return p.stdout.String()
}

// refuses wants exit status 1, and one line that holds the cause.
func (s *site) refuses(cause string, args ...string) {
	s.t.Helper()
	p := s.start(mucktest.Binary(s.t, "muckle"), args...)
	p.wantExit(1)
	if got := p.stderr.String(); strings.Count(got, "\n") != 1 || !strings.Contains(got, cause) {
		s.t.Errorf("%q printed %q, want one line with %q", args, got, cause)
	}
}

func serveArgs(more ...string) []string {
	return append([]string{"--telnet", "127.0.0.1:0", "--web", "off", "--world", "minimal", "--fast-hashing", "--no-throttle"}, more...)
}

func (s *site) serve(more ...string) *process {
	s.t.Helper()
	p := s.start(mucktest.Binary(s.t, "muckle"), serveArgs(more...)...)
	p.address("telnet")
	return p
}

func (p *process) login(name, password string) *mucktest.Telnet {
	p.t.Helper()
	c := mucktest.Dial(p.t, p.address("telnet"))
	c.Ask("connect " + name + " " + password)
	return c
}

func (p *process) wizard() *mucktest.Telnet { return p.login("Wizard", mucktest.Password) }

func wantHeard(t *testing.T, c *mucktest.Telnet, want string) {
	t.Helper()
	if heard, err := c.ReadUntil(want); err != nil {
		t.Fatalf("%v, without %q in:\n%s", err, want, heard)
	}
}
