package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/pprof"
	"net/netip"
	"sync"
	"time"

	"muckle/muck"
	"muckle/muck/server"
	"muckle/net/limit"
	"muckle/net/mudlet"
	"muckle/net/telnet"
	"muckle/net/web"
)

// goodbyeTime is how long a stopping server waits for its last output to leave.
const goodbyeTime = 2 * time.Second

const (
	// ownDescriptors are kept for the world file, a backup, the listeners and the files of packages.
	ownDescriptors = 64
	// socketsPerAddress leaves each of an address's players a second socket, for a page or a refusal.
	socketsPerAddress = 2 * muck.MaxConnsPerAddress
)

// port is one listener, named as its flag is.
type port struct {
	name     string
	listener *net.TCPListener
}

// listeners is every way into the world.
type listeners struct {
	service     *service
	all         []port
	certificate *telnet.Certificate
	metrics     *web.Metrics
	shutdowns   []func(context.Context)
}

// brokenListener is why the server stopped, when nobody asked it to.
type brokenListener struct{ error }

// listen takes the ports, but answers nobody until open.
func (s *service) listen() (*listeners, error) {
	l := &listeners{service: s}
	for _, wanted := range []struct {
		name string
		at   address
	}{{"telnet", s.telnet}, {"tls", s.tls}, {"web", s.web}, {"pprof", s.profile}} {
		if err := l.add(wanted.name, string(wanted.at)); err != nil {
			l.close()
			return nil, err
		}
	}
	var err error
	if s.certFile != "" {
		l.certificate, err = telnet.LoadCertificate(s.certFile, s.keyFile, s.log)
	} else if s.tls != "" {
		l.certificate, err = telnet.SelfSignedCertificate(s.path, s.log)
	}
	if err != nil {
		l.close()
		return nil, err
	}
	return l, nil
}

func (l *listeners) add(name, at string) error {
	if at == "" {
		return nil
	}
	network := "tcp"
	literal, _ := netip.ParseAddrPort(at)
	if literal.Addr().Is4() {
		network = "tcp4" // or 0.0.0.0 would open IPv6 as well
	}
	if name == "pprof" && !literal.Addr().IsLoopback() {
		return errors.New("--pprof shows the server's inside, so it listens on a loopback address only")
	}
	listener, err := net.Listen(network, at)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --%s, or turn it off with --%[2]s off", err, name)
	}
	l.all = append(l.all, port{name, listener.(*net.TCPListener)})
	return nil
}

// open starts to answer. If a listener breaks, it calls fail.
func (l *listeners) open(game *server.Server, fail context.CancelCauseFunc) error {
	s := l.service
	var https *tls.Config
	if s.certFile != "" && s.webTLS != switchOff { // never the self-signed one, which a browser would greet with a warning
		https = l.certificate.Config()
	}
	terminals := telnet.NewServer(game.Engine, telnet.Options{Log: s.log, Version: release, Certificate: l.certificate, Web: l.site(https != nil)})
	if l.metrics != nil {
		l.metrics.WatchDrops("telnet", terminals.Dropped)
	}
	browsers, err := web.NewServer(web.Game{Engine: game.Engine, Browsers: game.Browsers, Programs: game.Programs}, web.Options{
		Log: s.log, Metrics: l.metrics, TLS: https, Origins: s.webOrigins, TrustedProxies: s.trustedProxies, MetricsAllow: s.metricsAllow,
	})
	if err != nil {
		return err
	}
	l.shutdowns = append(l.shutdowns, browsers.Shutdown, func(ctx context.Context) {
		_ = terminals.Shutdown(ctx) // fails only for a reader too slow to wait for
	})
	sockets := s.socketLimits()
	serve := map[string]func(*net.TCPListener) error{
		"telnet": func(tcp *net.TCPListener) error {
			return terminals.Serve(sockets.Listen(tcp, limit.Options{Refusal: telnet.Refusal}))
		},
		"tls": func(tcp *net.TCPListener) error {
			return terminals.ServeTLS(sockets.Listen(tcp, limit.Options{StartIdle: true}), l.certificate.Config())
		},
		"web":   func(tcp *net.TCPListener) error { return browsers.Serve(sockets.Listen(tcp, browsers.SocketOptions())) },
		"pprof": serveProfiles,
	}
	for _, port := range l.all {
		go func() {
			if err := serve[port.name](port.listener); err != nil {
				fail(brokenListener{fmt.Errorf("the %s listener broke: %w", port.name, err)})
			}
		}()
	}
	return nil
}

// site is where others can reach the web listener.
func (l *listeners) site(https bool) (site mudlet.Site) {
	for _, port := range l.all {
		if port.name != "web" {
			continue
		}
		site.URL = l.service.webURL.URL
		if !https {
			site.Plain = port.listener.Addr().(*net.TCPAddr).AddrPort()
		}
	}
	return site
}

// socketLimits lowers --max-connections to what leaves the server its own descriptors.
func (s *service) socketLimits() *limit.Sockets {
	most := int(s.maxConnections)
	if spare := max(limit.Descriptors()-ownDescriptors, 1); spare < most {
		most = spare
		s.log.Warn().Int("connections", most).Msg("the limit on open files allows fewer connections than --max-connections; raise it with ulimit -n or LimitNOFILE")
	}
	if s.noThrottle {
		return limit.New(most, most)
	}
	return limit.New(most, min(socketsPerAddress, max(most/4, muck.MaxConnsPerAddress)))
}

func serveProfiles(listener *net.TCPListener) error {
	routes := http.NewServeMux()
	routes.HandleFunc("/debug/pprof/", pprof.Index)
	routes.HandleFunc("/debug/pprof/profile", pprof.Profile)
	routes.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return (&http.Server{Handler: routes, ReadHeaderTimeout: time.Minute}).Serve(listener)
}

// announce prints the ready lines, which scripts wait for, after all else that start-up has to say.
func (l *listeners) announce() {
	s, public := l.service, false
	for _, port := range l.all {
		public = public || !port.listener.Addr().(*net.TCPAddr).IP.IsLoopback()
	}
	if len(l.all) == 0 {
		s.log.Warn().Msg("every listener is off, so nobody can connect")
	} else if !public {
		s.log.Info().Msg("only this machine can connect; to open the world to others, start with --telnet 0.0.0.0:4201 --web 0.0.0.0:4202, or set those in the config file")
	}
	s.flushLog()
	for _, port := range l.all {
		say(s.stdout, "%s listening on %s", port.name, port.listener.Addr())
	}
}

// close comes after the engine has stopped, so that the players hear why.
func (l *listeners) close() {
	ctx, cancel := context.WithTimeout(context.Background(), goodbyeTime)
	defer cancel()
	var closing sync.WaitGroup
	for _, shutdown := range l.shutdowns {
		closing.Go(func() { shutdown(ctx) })
	}
	closing.Wait()
	for _, port := range l.all {
		_ = port.listener.Close()
	}
}
