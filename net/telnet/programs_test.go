package telnet

import (
	"bufio"
	"context"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

// These tests run real clients against the real binary, and check what they display.

const (
	wizardLogin = "connect Wizard " + mucktest.Password
	visit       = wizardLogin + "\nsay “hello” 日本\nQUIT\n"
	greeting    = `You say, "“hello” 日本"`
)

// program prepares an installed program, with a scratch folder as its home.
func program(t *testing.T, name string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), mucktest.Patience)
	t.Cleanup(cancel)
	command := exec.CommandContext(ctx, mucktest.Program(t, name), args...)
	command.Dir = t.TempDir()
	command.Env = append(os.Environ(), "HOME="+command.Dir, "LC_ALL=C.UTF-8", "TERM=xterm")
	return command
}

// display runs a program to its end, and returns what it printed.
func display(t *testing.T, command *exec.Cmd, typed string) string {
	t.Helper()
	command.Stdin = strings.NewReader(typed)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, output)
	}
	return string(output)
}

func hostAndPort(t *testing.T, address string) (host, port string) {
	host, port, err := net.SplitHostPort(address)
	must(t, err)
	return host, port
}

func TestNetcat(t *testing.T) {
	host, port := hostAndPort(t, mucktest.Serve(t, "").Telnet)
	shown := display(t, program(t, "nc", host, port), visit)
	checkHolds(t, shown, "Welcome to", greeting+"\r\n", "Goodbye.")
	checkLacks(t, strings.TrimPrefix(shown, offers), "\x1b", "\xff")
}

func TestOpenSSL(t *testing.T) {
	server := mucktest.Serve(t, "", "--world", mucktest.AnyWorld(), "--tls", "127.0.0.1:0")
	client := program(t, "openssl", "s_client", "-quiet", "-verify_return_error", "-CAfile", server.Path+".cert.pem", "-connect", server.TLS)
	paste := numbered(300)
	shown := display(t, client, strings.Replace(visit, "\n", "\n\""+strings.Join(paste, "\n\"")+"\n", 1))
	checkHolds(t, shown, `You say, "`+strings.Join(paste, "\"\r\nYou say, \"")+"\"\r\n"+greeting, "Goodbye.")
}

func TestTelnet(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("this test needs the script program of util-linux, to give telnet a terminal")
	}
	host, port := hostAndPort(t, mucktest.Serve(t, "", "--world", mucktest.AnyWorld()).Telnet)
	client := program(t, "script", "-qec", "stty cols 61 rows 30; exec "+mucktest.Program(t, "telnet")+" "+host+" "+port, os.DevNull)
	keyboard, err := client.StdinPipe()
	must(t, err)
	output, err := client.StdoutPipe()
	must(t, err)
	must(t, client.Start())
	screen := &peer{t: t, reader: bufio.NewReader(output)}
	press := func(keys, awaited string) string {
		_, err := io.WriteString(keyboard, keys)
		must(t, err)
		return screen.until(awaited)
	}

	screen.until("QUIT leaves")
	press("connect Wizard\n", "Password: ")
	shown := press(mucktest.Password+"\n", "(#")
	checkLacks(t, shown, mucktest.Password)
	checkHolds(t, press("say “hello” 日本\n", greeting), "say “hello” 日本")
	checkHolds(t, press("@client\n", "screenreader"), "XTERM", "61 x 30", "\x1b[1m")
	checkHolds(t, press("say "+strings.Repeat("seventy ", 9)+"end\n", `end"`), "\n  seventy seventy seventy end")
	press("say dropped\x03", "^C")
	checkLacks(t, press("say after\n", `You say, "after"`), "dropped")
	press("QUIT\n", "Connection closed")
	_ = client.Wait() // telnet counts any close by the server as a failure
}

// TinTin++ negotiates MTTS, CHARSET and MCCP2 by itself, and GMCP when told to.
func TestTinTin(t *testing.T) {
	host, port := hostAndPort(t, mucktest.Serve(t, "").Telnet)
	client := program(t, "tt++", "-H", "-G", "-e", strings.Join([]string{
		`#event {SESSION DISCONNECTED} {#end}`,
		`#event {IAC WILL GMCP} {#send {\xFF\xFD\xC9\xFF\xFA\xC9Core.Supports.Set ["Room 1"]\xFF\xF0\}}`,
		`#event {IAC SB GMCP Room.Info IAC SE} {#line log tt.log {mapper: %0}}`,
		`#event {IAC SB TTYPE} {#math asked $asked + 1;#if {$asked == 3} {#delay 0 {` + wizardLogin + `;say “hello” 日本;@client;QUIT}}}`,
		`#variable asked 0`,
		`#config {charset} utf-8`,
		`#config {log mode} plain`,
		`#session m ` + host + ` ` + port,
		`#log append tt.log`,
	}, ";"))
	display(t, client, "")
	shown := string(readFile(t, filepath.Join(client.Dir, "tt.log")))
	checkHolds(t, shown, greeting, "Client: TINTIN++", "MTTS", "MCCP2", "{specialExits}", "Goodbye.")
}

func TestTinyFugue(t *testing.T) {
	address := mucktest.Serve(t, "", "--world", mucktest.AnyWorld()).Telnet
	dial(t, address).ask(wizardLogin, "@describe me=I’ll meet you… at the café")
	host, port := hostAndPort(t, address)
	client := program(t, "tf5", "-v", "-fvisit.tf", host, port)
	client.Env = append(client.Env, "TERM=dumb")
	must(t, os.WriteFile(filepath.Join(client.Dir, "visit.tf"), []byte(strings.Join([]string{
		`/def -mglob -t'Welcome to *' enter = /send ` + wizardLogin + `%; /send :waits`,
		// The client's name takes more round trips than a login does.
		`/def -mglob -t'*Wizard waits' wait = /send :nods`,
		`/def -mglob -t'*Wizard nods' greet = /send look me%; /send say hello`,
		`/def -mglob -t'You say*' leave = /send @client%; /send QUIT`,
		`/def -hDISCONNECT bye = /quit -y`, ``,
	}, "\n")), 0o600))
	checkHolds(t, display(t, client, ""), "I'll meet you... at the cafe", `You say, "hello"`, "Client: TINYFUGUE", "MCCP2", "Goodbye.")
}
