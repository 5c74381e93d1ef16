package telnet

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"path/filepath"
	"testing"
	"time"

	"muckle/muck/mucktest"
)

// issue writes what an authority would give an operator, and gives the authority's own certificate.
func issue(t *testing.T, certFile, keyFile string, until time.Time) (trusted []byte) {
	encode := func(kind string) func([]byte, error) []byte {
		return func(der []byte, err error) []byte {
			must(t, err)
			return pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})
		}
	}
	public, key, err := ed25519.GenerateKey(nil)
	must(t, err)
	authority := &x509.Certificate{Subject: pkix.Name{CommonName: "Authority"}, NotAfter: until, IsCA: true, BasicConstraintsValid: true}
	leaf := &x509.Certificate{NotAfter: until, DNSNames: []string{"localhost"}}
	must(t, writePrivate(certFile, encode("CERTIFICATE")(x509.CreateCertificate(rand.Reader, leaf, authority, public, key))))
	must(t, writePrivate(keyFile, encode("PRIVATE KEY")(x509.MarshalPKCS8PrivateKey(key))))
	return encode("CERTIFICATE")(x509.CreateCertificate(rand.Reader, authority, authority, public, key))
}

func crawl(t *testing.T, server *mucktest.Server) string {
	p := dial(t, server.Telnet)
	p.send(cmd(do, optionMSSP))
	return p.until(cmd(se))
}

func TestACrawlerLearnsBothPortsOnceTheCertificateIsInDate(t *testing.T) {
	certFile, keyFile := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	issue(t, certFile, keyFile, time.Now().Add(-time.Hour))
	server := mucktest.Serve(t, "", "--world", "minimal", "--tls", "127.0.0.1:0", "--tls-cert", certFile, "--tls-key", keyFile)
	server.Login("Wizard").Ask() // a second round, by which the count is published
	_, port := hostAndPort(t, server.Telnet)
	_, securePort := hostAndPort(t, server.TLS)
	plain := "\x01PORT\x02" + port
	checkHolds(t, crawl(t, server), plain+cmd(se))

	trusted := issue(t, certFile, keyFile, time.Now().Add(time.Hour))
	checkHolds(t, crawl(t, server), "\x01PLAYERS\x021\x01", plain+"\x01SSL\x02"+securePort)
	dialTLS(t, "localhost:"+securePort, trusted)
}

func TestTheSelfSignedPortIsNotAdvertised(t *testing.T) {
	first := mucktest.Serve(t, "", "--world", "minimal", "--tls", "127.0.0.1:0")
	certFile := first.Path + ".cert.pem"
	named := mucktest.Serve(t, "", "--world", "minimal", "--tls", "127.0.0.1:0", "--tls-cert", certFile, "--tls-key", first.Path+".key.pem")
	for _, server := range []*mucktest.Server{first, named} {
		dialTLS(t, server.TLS, readFile(t, certFile))
		heard := crawl(t, server)
		checkHolds(t, heard, "\x01PORT\x02")
		mucktest.Lacks(t, heard, "SSL", "TLS")
	}
}
