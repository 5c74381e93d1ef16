package web

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
)

func TestClientAddress(t *testing.T) {
	proxies, err := parseNetworks([]string{"127.0.0.1", " 10.0.0.0/8 ", "", "::1", "::ffff:172.16.0.0/108"})
	if err != nil {
		t.Fatal(err)
	}
	for _, tt := range []struct {
		name, peer string
		forwarded  []string
		want       string
	}{
		{"a stranger's header is ignored", "192.0.2.1:9", []string{"192.0.2.2"}, "192.0.2.1"},
		{"a trusted proxy is believed", "127.0.0.1:9", []string{"192.0.2.2"}, "192.0.2.2"},
		{"what the client put first is not", "127.0.0.1:9", []string{"127.0.0.1, 192.0.2.2"}, "192.0.2.2"},
		{"a chain of trusted proxies is followed", "[::1]:9", []string{"192.0.2.9, 192.0.2.2", "10.1.1.1"}, "192.0.2.2"},
		{"a port is dropped", "127.0.0.1:9", []string{"[2001:db8::1]:443"}, "2001:db8::1"},
		{"a mapped address is IPv4", "[::ffff:127.0.0.1]:9", []string{"::ffff:192.0.2.2"}, "192.0.2.2"},
		{"so is a mapped network", "172.31.0.1:9", []string{"192.0.2.2, 172.32.0.1"}, "172.32.0.1"},
		{"junk ends the chain", "127.0.0.1:9", []string{"192.0.2.2, unknown"}, "127.0.0.1"},
		{"no header leaves the proxy", "127.0.0.1:9", nil, "127.0.0.1"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			r := &http.Request{RemoteAddr: tt.peer, Header: http.Header{"X-Forwarded-For": tt.forwarded}}
			if got := clientAddress(r, proxies).String(); got != tt.want {
				t.Errorf("address = %s, want %s", got, tt.want)
			}
		})
	}
}

func TestIsLocal(t *testing.T) {
	for _, tt := range []struct {
		name, peer, host, header string
		want                     bool
	}{
		{"by address", "127.0.0.1:9", "127.0.0.1:4202", "", true},
		{"by name", "[::1]:9", "LocalHost", "", true},
		{"from elsewhere", "192.0.2.1:9", "localhost", "", false},
		{"through a proxy that says so", "127.0.0.1:9", "127.0.0.1:4202", "X-Real-IP", false},
		{"through a proxy that passes the name on", "127.0.0.1:9", "muck.example", "", false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			r := httptest.NewRequest(http.MethodGet, "/metrics", nil)
			r.RemoteAddr, r.Host = tt.peer, tt.host
			if tt.header != "" {
				r.Header.Set(tt.header, "192.0.2.1")
			}
			if got := isLocal(r); got != tt.want {
				t.Errorf("isLocal = %v, want %v", got, tt.want)
			}
		})
	}
}

func TestParseOrigins(t *testing.T) {
	got, err := parseOrigins([]string{" HTTPS://Example.org:443/ ", "", "*.example.org", "http://[::1]:8080"})
	if want := []string{"https://example.org", "*.example.org", `http://\[::1\]:8080`}; err != nil || !slices.Equal(got, want) {
		t.Errorf("patterns = %q, %v; want %q", got, err, want)
	}
	for _, bad := range []string{"https://example.org/play", "https://", "two words"} {
		if _, err := parseOrigins([]string{bad}); err == nil || !strings.Contains(err.Error(), bad) {
			t.Errorf("error for %q = %v, want one that names it", bad, err)
		}
	}
}
