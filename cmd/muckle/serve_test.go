package main

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"

	"muckle/muck/mucktest"
	"muckle/muck/server"
	"muckle/scripts"
)

func TestFirstStartInAnEmptyFolder(t *testing.T) {
	s := newSite(t)
	s.env = nil
	args := []string{"--telnet", "0", "--web", "0", "--tls", "0"}
	first := s.start(mucktest.Binary(t, "muckle"), args...)
	page, err := http.Get("http://" + first.address("web"))
	noError(t, err)
	noError(t, page.Body.Close())
	wantText(t, page.Header.Get("Content-Type"), "text/html")

	secret := regexp.MustCompile(`connect Wizard (\S{16})\n`).FindStringSubmatch(first.stdout.String())
	if secret == nil {
		t.Fatalf("no password in:\n%s", &first.stdout)
	}
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM([]byte(s.read("muckle.db.cert.pem")))
	secure, err := tls.Dial("tcp", first.address("tls"), &tls.Config{RootCAs: trusted})
	noError(t, err)
	_, err = io.WriteString(secure, "connect Wizard "+secret[1]+"\n@create lantern\nQUIT\n")
	noError(t, err)
	heard, _ := io.ReadAll(secure)
	wantText(t, string(heard), "lantern")
	_ = secure.Close()
	first.kill()
	starter, err := server.NewWorld(server.Seed{Starter: true}, server.Options{Scripts: scripts.Files})
	noError(t, err)
	if got, want := s.soundWorld("muckle.db").Len(), starter.Len()+1; got != want {
		t.Errorf("the file holds %d objects, want the starter world and a lantern: %d", got, want)
	}

	second := s.start(mucktest.Binary(t, "muckle"), append([]string{"serve"}, args...)...)
	wantText(t, second.login("Wizard", secret[1]).Ask("inventory"), "lantern")
	wantText(t, first.stderr.String(), "--telnet 0.0.0.0:4201")
	if all := first.stderr.String() + second.stdout.String() + second.stderr.String(); strings.Contains(all, secret[1]) {
		t.Errorf("the password is shown again:\n%s", all)
	}
	for line := range strings.Lines(first.stderr.String()) {
		if !json.Valid([]byte(line)) {
			t.Errorf("this log line is not JSON: %s", line)
		}
	}
}

func TestSignalsStopCleanly(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		s := newSite(t)
		server := s.serve()
		wizard := server.wizard()
		wizard.Ask("@create lantern")
		server.signal(signal)
		wantHeard(t, wizard, "shutting down")
		server.wantExit(0)
		wantText(t, server.stderr.String(), "--fast-hashing")
		if left := s.matches("muckle.db-*"); len(left) > 0 {
			t.Errorf("%v left %q", signal, left)
		}
		wantText(t, s.run("export"), `"lantern"`)
	}
}

func TestMistakesAreNamedAndMakeNoWorld(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	noError(t, err)
	defer func() { _ = taken.Close() }()
	s := newSite(t)
	for cause, args := range map[string][]string{
		`did you mean "backup"`:    {"bakup"},
		"unknown flag: --port":     {"--port", "4201"},
		"want starter or minimal":  serveArgs("--world", "huge"),
		"want HOST:PORT":           serveArgs("--telnet", "127.0.0.1:70000"),
		"with its unit":            serveArgs("--backup-every", "24"),
		"--web off":                serveArgs("--web", taken.Addr().String()),
		"go together":              serveArgs("--tls-cert", "cert.pem"),
		"want auto, on or off":     serveArgs("--web-tls", "maybe"),
		"--web-tls on needs":       serveArgs("--web-tls", "on"),
		"missing.pem":              serveArgs("--tls-cert", "missing.pem", "--tls-key", "key.pem"),
		"--scripts needs a folder": serveArgs("--scripts", "nowhere"),
		"nowhere":                  serveArgs("--db", "nowhere/muckle.db"),
		"needs the name of a file": serveArgs("--db", ""),
		"absent.toml":              serveArgs("--config", "absent.toml"),
		"usage: muckle backup":     {"backup"},
		`unexpected argument "x"`:  {"check", "x"},
		"muckle.db does not exist": {"export"},
	} {
		s.refuses(cause, args...)
	}
	if made := s.matches("*"); len(made) > 0 {
		t.Errorf("%q was made", made)
	}
}

func TestWrongFilesAreRefusedByName(t *testing.T) {
	s := newSite(t)
	s.write("diary.txt", "dear diary")
	server := s.serve()
	for _, args := range [][]string{serveArgs(), {"check"}, {"export"}, {"backup", "copy.db"}, {"passwd", "Wizard"}} {
		s.refuses("diary.txt is not a Muckle world", append(args, "--db", "diary.txt")...)
	}
	s.refuses("muckle.db is in use", serveArgs("--telnet", server.address("telnet"))...)
	if got := s.matches("diary*"); len(got) != 1 || s.read("diary.txt") != "dear diary" {
		t.Errorf("the diary was touched: %q", got)
	}
}

func TestVersion(t *testing.T) {
	s := newSite(t)
	wantText(t, s.run("version"), "commit ", "format version 2", s.run("--version"))
}

func TestPasswd(t *testing.T) {
	s := newSite(t)
	server := s.serve()
	s.stdin = "\uFEFFcafé noir\r\n"
	s.refuses("in use", "passwd", "Wizard")
	server.kill()
	s.refuses(`no player "Nobody"`, "passwd", "Nobody")
	s.run("passwd", "wizard", "--db", "muckle.db")
	for typed, cause := range map[string]string{"": "standard input", "\n": "empty", strings.Repeat("x", 1<<20): "at most"} {
		s.stdin = typed
		s.refuses(cause, "passwd", "1")
	}
	wantText(t, s.serve().login("Wizard", "café noir").Ask("examine me"), "Wizard")
}

func TestCollectorLeavesLessRoomAsTheHeapGrows(t *testing.T) {
	t.Setenv("GOGC", "")
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	percentWith := func(liveBytes int) int {
		live := make([]byte, liveBytes)
		runtime.GC()
		aimCollector(0)
		runtime.KeepAlive(live)
		return debug.SetGCPercent(100)
	}
	if small, large := percentWith(0), percentWith(8*leastHeadroom); small <= 100 || large != leastPercent {
		t.Errorf("a small heap may grow by %d%% and a large one by %d%%; want over 100 and %d", small, large, leastPercent)
	}
}

func TestCollectorLeavesMoreRoomForACrowd(t *testing.T) {
	t.Setenv("GOGC", "")
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	runtime.GC()
	aimCollector(0)
	alone := debug.SetGCPercent(-1) // no more collections, so the live heap's size stays as it was
	for range 10_000 {
		go func() { <-t.Context().Done() }()
	}
	aimCollector(0)
	if crowded := debug.SetGCPercent(100); crowded < 3*alone {
		t.Errorf("the heap may grow by %d%% for a crowd and by %d%% without; want three times as much", crowded, alone)
	}
}
