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
	"muckle/net/telnet"
	"muckle/net/web"
)

// goodbyeTime is how long a stopping server waits for its last output to leave.
const goodbyeTime = 2 * time.Second

// door is one listener, named as its flag is.
type door struct {
	name     string
	listener net.Listener
}

// doors is every way into the world.
type doors struct {
	server      *server
	all         []door
	certificate *telnet.Certificate
	metrics     *web.Metrics
	shutdowns   []func(context.Context)
}

// brokenListener is why the server stopped, when nobody asked it to.
type brokenListener struct{ error }

// listen takes the ports, but answers nobody until open.
func (s *server) listen() (*doors, error) {
	d := &doors{server: s}
	for _, wanted := range []struct {
		name string
		at   address
	}{{"telnet", s.telnet}, {"tls", s.tls}, {"web", s.web}, {"pprof", s.profile}} {
		if err := d.add(wanted.name, string(wanted.at)); err != nil {
			d.close()
			return nil, err
		}
	}
	var err error
	if s.certFile != "" {
		d.certificate, err = telnet.LoadCertificate(s.certFile, s.keyFile, s.log)
	} else if s.tls != "" {
		d.certificate, err = telnet.SelfSignedCertificate(s.path, s.log)
	}
	if err != nil {
		d.close()
		return nil, err
	}
	return d, nil
}

func (d *doors) add(name, at string) error {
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
	d.all = append(d.all, door{name, listener})
	return nil
}

// open starts to answer. If a listener breaks, it calls fail.
func (d *doors) open(engine *muck.Engine, fail context.CancelCauseFunc) error {
	s := d.server
	terminals := telnet.NewServer(engine, telnet.Options{Log: s.log, Version: release})
	if d.metrics != nil {
		d.metrics.WatchDrops("telnet", terminals.Dropped)
	}
	var https *tls.Config
	if s.certFile != "" { // never the self-signed one, which a browser would greet with a warning
		https = d.certificate.Config()
	}
	browsers, err := web.NewServer(engine, web.Options{
		Log: s.log, Metrics: d.metrics, TLS: https, Origins: s.webOrigins, TrustedProxies: s.trustedProxies, MetricsAllow: s.metricsAllow,
	})
	if err != nil {
		return err
	}
	d.shutdowns = append(d.shutdowns, browsers.Shutdown, func(ctx context.Context) {
		_ = terminals.Shutdown(ctx) // fails only for a reader too slow to wait for
	})
	serve := map[string]func(net.Listener) error{
		"telnet": terminals.Serve,
		"tls":    func(l net.Listener) error { return terminals.ServeTLS(l, d.certificate.Config()) },
		"web":    browsers.Serve,
		"pprof":  serveProfiles,
	}
	for _, door := range d.all {
		go func() {
			if err := serve[door.name](door.listener); err != nil {
				fail(brokenListener{fmt.Errorf("the %s listener broke: %w", door.name, err)})
			}
		}()
	}
	return nil
}

func serveProfiles(listener net.Listener) error {
	routes := http.NewServeMux()
	routes.HandleFunc("/debug/pprof/", pprof.Index)
	routes.HandleFunc("/debug/pprof/profile", pprof.Profile)
	routes.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return (&http.Server{Handler: routes, ReadHeaderTimeout: time.Minute}).Serve(listener)
}

// announce prints the ready lines, which scripts wait for, after all else that start-up has to say.
func (d *doors) announce() {
	s, public := d.server, false
	for _, door := range d.all {
		public = public || !door.listener.Addr().(*net.TCPAddr).IP.IsLoopback()
	}
	if len(d.all) == 0 {
		s.log.Warn().Msg("every listener is off, so nobody can connect")
	} else if !public {
		s.log.Info().Msg("only this machine can connect; to open the world to others, start with --telnet 0.0.0.0:4201 --web 0.0.0.0:4202")
	}
	s.flushLog()
	for _, door := range d.all {
		say(s.stdout, "%s listening on %s", door.name, door.listener.Addr())
	}
}

// close comes after the engine has stopped, so that the players hear why.
func (d *doors) close() {
	ctx, cancel := context.WithTimeout(context.Background(), goodbyeTime)
	defer cancel()
	var closing sync.WaitGroup
	for _, shutdown := range d.shutdowns {
		closing.Go(func() { shutdown(ctx) })
	}
	closing.Wait()
	for _, door := range d.all {
		_ = door.listener.Close()
	}
}
