package web_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"muckle/muck"
	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/server"
	"muckle/muck/world"
	"muckle/net/web"
)

// listen serves a world's web side on loopback, and gives its address.
func listen(t *testing.T, w *mucktest.World, options web.Options, adjust ...func(*web.Server)) string {
	t.Helper()
	server, err := web.NewServer(gameOf(w), options)
	if err != nil {
		t.Fatal(err)
	}
	for _, apply := range adjust {
		apply(server)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	served := make(chan error, 1)
	go func() { served <- server.Serve(listener) }()
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		server.Shutdown(ctx)
		if err := <-served; err != nil {
			t.Errorf("Serve = %v, want nil after Shutdown", err)
		}
	})
	return listener.Addr().String()
}

func start(t *testing.T) (*mucktest.World, string) {
	t.Helper()
	w := mucktest.Start(t, mucktest.Config{})
	return w, listen(t, w, web.Options{})
}

// fillableDisk is a store that can be made to refuse writes.
type fillableDisk struct {
	muck.Store
	full atomic.Bool
}

func (d *fillableDisk) wrap(store muck.Store) muck.Store {
	d.Store = store
	return d
}

func (d *fillableDisk) Commit(batch *world.Batch) error {
	if d.full.Load() {
		return muck.ErrUnwritable
	}
	return d.Store.Commit(batch)
}

func get(t *testing.T, client *http.Client, url string, header http.Header) (status int, headers http.Header, body string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Header = header
	response, err := client.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close() //nolint:errcheck // it was read to its end
	content, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, response.Header, string(content)
}

func wantPage(t *testing.T, url string, header http.Header, wantStatus int, wantTexts ...string) {
	t.Helper()
	status, _, body := get(t, http.DefaultClient, url, header)
	if status != wantStatus {
		t.Errorf("GET %s = %d %q, want %d", url, status, body, wantStatus)
	}
	for _, want := range wantTexts {
		if !strings.Contains(body, want) {
			t.Errorf("GET %s lacks %q:\n%s", url, want, body)
		}
	}
}

func TestThePageAndAllItLoadsAreServedWithHeaders(t *testing.T) {
	_, addr := start(t)
	reference := regexp.MustCompile(`(?:href=|src=|url\(|from )"([^"#]+)"`)
	urls, seen := []string{"http://" + addr + "/"}, map[string]bool{}
	for i := 0; i < len(urls); i++ {
		status, header, body := get(t, http.DefaultClient, urls[i], nil)
		const policy = "default-src 'self'; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"
		if status != http.StatusOK || header.Get("Content-Security-Policy") != policy || header.Get("X-Content-Type-Options") != "nosniff" || header.Get("Content-Type") == "" {
			t.Errorf("GET %s = %d with headers %v", urls[i], status, header)
		}
		wantPage(t, urls[i], http.Header{"If-None-Match": {header.Get("ETag")}}, http.StatusNotModified)
		for _, found := range reference.FindAllStringSubmatch(body, -1) {
			next, err := httptest.NewRequest(http.MethodGet, urls[i], nil).URL.Parse(found[1])
			if err != nil || next.Host != addr {
				t.Fatalf("%s refers to %s, which is not on this server", urls[i], found[1])
			}
			if !seen[next.Path] {
				seen[next.Path], urls = true, append(urls, next.String())
			}
		}
	}
	if !seen["/js/socket.js"] || !seen["/fonts/inter.woff2"] {
		t.Errorf("followed only %v", urls)
	}
	wantPage(t, "http://"+addr+"/js/", nil, http.StatusNotFound)
}

func TestOrigins(t *testing.T) {
	addr := listen(t, mucktest.Start(t, mucktest.Config{}), web.Options{Origins: []string{"https://friend.example/"}})
	for origin, want := range map[string]int{
		"":                            http.StatusSwitchingProtocols,
		"http://" + addr:              http.StatusSwitchingProtocols,
		"https://FRIEND.example":      http.StatusSwitchingProtocols,
		"http://friend.example":       http.StatusForbidden,
		"https://friend.example.test": http.StatusForbidden,
		"http://127.0.0.1:1":          http.StatusForbidden,
		"null":                        http.StatusForbidden,
	} {
		conn, response, _ := websocket.Dial(t.Context(), "ws://"+addr+"/ws", &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}})
		if conn != nil {
			_ = conn.CloseNow()
		}
		if response == nil || response.StatusCode != want {
			t.Errorf("origin %q got %v, want %d", origin, response, want)
		}
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{})
	for want, options := range map[string]web.Options{
		`web-origin: "a/b"`:           {Origins: []string{"a/b"}},
		`trusted-proxy: "nginx"`:      {TrustedProxies: []string{"nginx"}},
		`metrics-allow: "10.0.0.0/x"`: {MetricsAllow: []string{"10.0.0.0/x"}},
	} {
		if _, err := web.NewServer(gameOf(w), options); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("error = %v, want one that starts %s", err, want)
		}
	}
}

func forwardedFor(addr string) http.Header { return http.Header{"X-Forwarded-For": {addr}} }

func TestLimitsAndBansUseTheAddressThatATrustedProxyGives(t *testing.T) {
	w := mucktest.Throttled(t)
	w.Do(func(turn *act.Turn) { act.Bans.Set(turn.Tx, "192.0.2.66/32", act.Sanction{By: "Wizard"}) })
	behindProxy, direct := listen(t, w, web.Options{TrustedProxies: []string{"127.0.0.0/8"}}), listen(t, w, web.Options{})

	dial(t, behindProxy, forwardedFor("192.0.2.66")).expect("banned")
	dial(t, direct, forwardedFor("192.0.2.66")).expect("Welcome")
	for range muck.MaxConnsPerAddress {
		dial(t, behindProxy, forwardedFor("192.0.2.1")).expect("Welcome")
	}
	refused := dial(t, behindProxy, forwardedFor("192.0.2.1"))
	refused.expect("Too many connections")
	refused.control("goodbye")
	dial(t, behindProxy, forwardedFor("192.0.2.2")).expect("Welcome")
}

func TestMetrics(t *testing.T) {
	metrics := web.NewMetrics()
	metrics.WatchDrops("telnet", func() uint64 { return 3 })
	w := mucktest.Start(t, mucktest.Config{Options: func(o *server.Options) { o.Metrics = metrics }})
	addr := listen(t, w, web.Options{Metrics: metrics, TrustedProxies: []string{"127.0.0.1"}, MetricsAllow: []string{"192.0.2.0/28"}})
	enter(t, addr, "create Ann secret")
	dial(t, addr, nil).expect("Welcome")
	w.Wizard.Type("@lua return 1", "@lua error(1)")

	url := "http://" + addr + "/metrics"
	wantPage(t, url, nil, http.StatusOK, "\nmuckle_connections 3\n", "\nmuckle_players_online 2\n", "\nmuckle_read_only 0\n",
		`muckle_dropped_lines_total{transport="telnet"} 3`, `muckle_dropped_lines_total{transport="web"} 0`,
		`muckle_script_runs_total{name="Wizard",object="#1"} 2`, `muckle_script_failures_total{name="Wizard",object="#1"} 1`)
	_, _, body := get(t, http.DefaultClient, url, nil)
	for _, name := range []string{"muckle_commands_total", "muckle_turn_seconds_count", "muckle_commit_seconds_count", "go_goroutines"} {
		if !regexp.MustCompile(fmt.Sprintf(`(?m)^%s [1-9]`, name)).MatchString(body) {
			t.Errorf("%s is missing or zero", name)
		}
	}
	wantPage(t, url, forwardedFor("192.0.2.9"), http.StatusOK)
	wantPage(t, url, forwardedFor("192.0.2.99"), http.StatusForbidden, "--metrics-allow")
	wantPage(t, url, forwardedFor("127.0.0.1"), http.StatusForbidden)
}

func TestHealth(t *testing.T) {
	disk := &fillableDisk{}
	w := mucktest.Start(t, mucktest.Config{Store: disk.wrap, ExpectErrors: true})
	url := "http://" + listen(t, w, web.Options{}) + "/healthz"
	hasty := "http://" + listen(t, w, web.Options{}, func(s *web.Server) { s.Hurry(time.Minute, time.Millisecond) }) + "/healthz"
	wantPage(t, url, forwardedFor("192.0.2.1"), http.StatusOK, "ok")

	held, release := make(chan struct{}), make(chan struct{})
	go w.Do(func(*act.Turn) { close(held); <-release })
	<-held
	wantPage(t, hasty, nil, http.StatusServiceUnavailable, "stuck")
	close(release)

	disk.full.Store(true)
	w.Wizard.Expect("@create lamp", "Nothing was changed")
	wantPage(t, url, nil, http.StatusServiceUnavailable, "read-only")
	w.Stop()
	wantPage(t, url, nil, http.StatusServiceUnavailable, "stopping")
}

func TestHTTPS(t *testing.T) {
	lender := httptest.NewTLSServer(nil) // for its certificate, and a client that trusts it
	defer lender.Close()
	addr := listen(t, mucktest.Start(t, mucktest.Config{}), web.Options{TLS: lender.TLS})
	if status, _, _ := get(t, lender.Client(), "https://"+addr+"/", nil); status != http.StatusOK {
		t.Errorf("GET / = %d, want 200", status)
	}
	conn, _, err := websocket.Dial(t.Context(), "wss://"+addr+"/ws", &websocket.DialOptions{HTTPClient: lender.Client()})
	if err != nil {
		t.Fatal(err)
	}
	defer conn.CloseNow() //nolint:errcheck // the test is over
	(&socket{t: t, conn: conn}).expect("Welcome")
}

func gameOf(w *mucktest.World) web.Game {
	return web.Game{Engine: w.Engine.Engine, Browsers: w.Engine.Browsers, Programs: w.Engine.Programs}
}
