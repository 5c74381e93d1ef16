package telnet

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"
)

func selfSigned(t *testing.T) *Certificate {
	certificate, err := SelfSignedCertificate(filepath.Join(t.TempDir(), "world.db"), zerolog.Nop())
	must(t, err)
	return certificate
}

func readFile(t *testing.T, path string) []byte {
	content, err := os.ReadFile(path)
	must(t, err)
	return content
}

// dialTLS fails unless the server shows the trusted certificate.
func dialTLS(t *testing.T, address string, trusted []byte) *peer {
	t.Helper()
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(trusted)
	socket, err := tls.Dial("tcp", address, &tls.Config{RootCAs: roots})
	must(t, err)
	return newPeer(t, socket)
}

func TestAPasteOverTLSLosesNothing(t *testing.T) {
	server, _ := newEchoServer(t)
	certificate := selfSigned(t)
	address := listen(t, server, certificate.Config())
	dial(t, address) // a handshake that never starts holds up nobody
	p := dialTLS(t, address, readFile(t, certificate.certFile)).greeted()
	p.send(joined(numbered(300)))
	must(t, p.Conn.(*tls.Conn).CloseWrite())
	expect(t, "output", p.rest(), joined(numbered(300)))
}

func TestPlainTelnetOnTheTLSPortIsToldWhy(t *testing.T) {
	server, _ := newEchoServer(t)
	p := dial(t, listen(t, server, selfSigned(t).Config()))
	p.send("connect\r\n")
	p.expect("This port needs TLS.")
}

func TestAHandshakeHasATimeLimit(t *testing.T) {
	config := selfSigned(t).Config()
	synctest.Test(t, func(t *testing.T) {
		server, _ := newEchoServer(t)
		ours, _ := net.Pipe()
		start := time.Now()
		server.serve(tls.Server(ours, config), secureTransport)
		if waited := time.Since(start); waited != handshakeTime {
			t.Errorf("gave up after %v", waited)
		}
	})
}

func TestOnlyAGoodRenewalReplacesTheCertificate(t *testing.T) {
	now := time.Now()
	renewed, renewedKey, err := selfSign(now.Add(-time.Hour), now.Add(time.Hour))
	must(t, err)
	expired, expiredKey, err := selfSign(now.Add(-2*time.Hour), now.Add(-time.Hour))
	must(t, err)

	server, _ := newEchoServer(t)
	certificate := selfSigned(t)
	address, first := listen(t, server, certificate.Config()), readFile(t, certificate.certFile)
	renew := func(cert, key, want []byte) {
		t.Helper()
		must(t, writePrivate(certificate.certFile, cert))
		must(t, writePrivate(certificate.keyFile, key))
		dialTLS(t, address, want)
	}
	renew(renewed, readFile(t, certificate.keyFile), first)
	renew(renewed[:len(renewed)/2], renewedKey, first)
	renew(nil, nil, first)
	renew(expired, expiredKey, first)
	must(t, os.Remove(certificate.certFile))
	dialTLS(t, address, first)
	renew(append([]byte("\ufeff"), bytes.ReplaceAll(renewed, []byte("\n"), []byte("\r\n"))...), renewedKey, renewed)
}

func TestTheSelfSignedPairIsMadeOnce(t *testing.T) {
	var log bytes.Buffer
	world := filepath.Join(t.TempDir(), "world.db")
	first, err := SelfSignedCertificate(world, zerolog.Nop())
	must(t, err)
	_, err = SelfSignedCertificate(world, zerolog.New(&log))
	must(t, err)
	if !strings.Contains(log.String(), fingerprint(first.current)) {
		t.Errorf("the second start logged %s, not the first fingerprint", &log)
	}
	for _, path := range []string{first.certFile, first.keyFile} {
		info, err := os.Stat(path)
		must(t, err)
		if mode := info.Mode().Perm(); mode != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s has mode %o", path, mode)
		}
	}
}

func TestBadFilesAreNamedAtStartUp(t *testing.T) {
	good := selfSigned(t)
	for _, keyFile := range []string{good.keyFile + ".missing", good.certFile, selfSigned(t).keyFile} {
		if _, err := LoadCertificate(good.certFile, keyFile, zerolog.Nop()); err == nil || !strings.Contains(err.Error(), keyFile) {
			t.Errorf("with the key %s: got %v", keyFile, err)
		}
	}
}
