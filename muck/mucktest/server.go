package mucktest

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gofrs/flock"
)

// Patience is how long a test waits for what should come at once. It ends a hung test; it measures nothing.
const Patience = 2 * time.Minute

// built remembers which commands this test process has brought up to date.
var built sync.Map

// Binary builds a command under cmd/ and gives its path. The tests of all packages share one build.
func Binary(t testing.TB, name string) string {
	t.Helper()
	root := Root(t)
	build, _ := built.LoadOrStore(name, sync.OnceValues(func() (string, error) {
		dir := filepath.Join(root, ".cache", "bin")
		if err := os.MkdirAll(dir, 0o750); err != nil {
			return "", err
		}
		lock := flock.New(filepath.Join(dir, "lock"))
		if err := lock.Lock(); err != nil {
			return "", err
		}
		defer func() { _ = lock.Unlock() }()
		path := filepath.Join(dir, name)
		if runtime.GOOS == "windows" {
			path += ".exe"
		}
		cmd := exec.Command("go", "build", "-o", path, "./cmd/"+name)
		cmd.Dir = root
		if output, err := cmd.CombinedOutput(); err != nil {
			return "", fmt.Errorf("build %s: %w\n%s", name, err, output)
		}
		return path, nil
	}))
	path, err := build.(func() (string, error))()
	must(t, err)
	return path
}

// Run runs muckle to its end, and gives what it printed and its exit code.
func Run(t testing.TB, args ...string) (stdout, stderr string, code int) {
	t.Helper()
	var out, errs bytes.Buffer
	cmd := exec.Command(Binary(t, "muckle"), args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = t.TempDir(), &out, &errs
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

// Server is the real binary, serving on loopback.
type Server struct {
	// Telnet, TLS and Web are HOST:PORT, for the listeners that are on.
	Telnet, TLS, Web string
	Path             string
	Process          *os.Process

	t    testing.TB
	log  lockedLog
	done chan struct{}
	err  error
}

// Serve starts the binary on a world file, or on a new one if path is empty, until the test ends.
// Telnet is on a free port and the web is off, hashing is fast and nothing is throttled, unless args say otherwise.
func Serve(t testing.TB, path string, args ...string) *Server {
	t.Helper()
	if path == "" {
		path = filepath.Join(t.TempDir(), "muckle.db")
	}
	s := &Server{t: t, Path: path, done: make(chan struct{})}
	listeners := map[string]*string{"telnet": &s.Telnet}
	for name, addr := range map[string]*string{"tls": &s.TLS, "web": &s.Web} {
		if i := slices.Index(args, "--"+name); i >= 0 && args[i+1] != "off" {
			listeners[name] = addr
		}
	}
	usual := []string{"--db", path, "--telnet", "127.0.0.1:0", "--web", "off", "--no-throttle", "--fast-hashing"}
	cmd := exec.Command(Binary(t, "muckle"), append(usual, args...)...)
	cmd.Dir, cmd.Stderr, cmd.Env = t.TempDir(), &s.log, append(os.Environ(), "MUCKLE_WIZARD_PASSWORD="+Password)
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	s.Process = cmd.Process
	hung := time.AfterFunc(Patience, func() { _ = cmd.Process.Kill() })
	defer hung.Stop()
	lines := bufio.NewScanner(stdout)
	for len(listeners) > 0 && lines.Scan() {
		if name, addr, ok := strings.Cut(lines.Text(), " listening on "); ok && listeners[name] != nil {
			*listeners[name] = addr
			delete(listeners, name)
		}
	}
	go func() {
		for lines.Scan() { // so that the server never blocks on its output
		}
		s.err = cmd.Wait()
		close(s.done)
	}()
	t.Cleanup(s.Kill)
	if len(listeners) > 0 {
		t.Fatalf("the server did not start (%v):\n%s", s.Wait(), s.Log())
	}
	return s
}

// Kill is kill -9. It returns once the process is gone.
func (s *Server) Kill() {
	_ = s.Process.Kill() // it may have ended already
	<-s.done
}

// Stop sends a signal and waits for the exit.
func (s *Server) Stop(signal os.Signal) error {
	must(s.t, s.Process.Signal(signal))
	return s.Wait()
}

// Wait waits for the exit, and gives an error unless its code is 0.
func (s *Server) Wait() error {
	<-s.done
	return s.err
}

// Log is all that the server has written to stderr.
func (s *Server) Log() string {
	s.log.Lock()
	defer s.log.Unlock()
	return s.log.text.String()
}

// Login connects as a character that exists.
func (s *Server) Login(name string) *Telnet {
	s.t.Helper()
	c := Dial(s.t, s.Telnet)
	c.Ask("connect " + name + " " + Password)
	return c
}

// Player connects as a new character.
func (s *Server) Player(name string) *Telnet {
	s.t.Helper()
	c := Dial(s.t, s.Telnet)
	c.Ask("create " + name + " " + Password)
	return c
}
