package main

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"time"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"muckle/db"
	"muckle/muck/server"
	"muckle/net/fetch"
	"muckle/net/web"
)

// service is the flags of `muckle serve`, and where it writes.
type service struct {
	path                                     string
	seed, logLevel                           choice
	telnet, tls, web, profile                address
	certFile, keyFile                        string
	webTLS                                   autoSwitch
	webOrigins, trustedProxies, metricsAllow []string
	httpAllow                                []string
	httpHosts                                fetch.Hosts
	scripts                                  string
	safeMode, noThrottle, fastHashing        bool
	maxConnections                           positive
	backupFolder                             string
	backupEvery                              interval
	webURL                                   siteURL
	backupKeep                               uint16

	stdout   io.Writer
	log      zerolog.Logger
	flushLog func()
	hangups  <-chan os.Signal
}

func serveCommand() *cobra.Command {
	s := &service{
		seed:           choice{"starter", []string{"starter", "minimal"}},
		logLevel:       choice{"info", []string{"debug", "info", "warn", "error"}},
		telnet:         "127.0.0.1:4201",
		web:            "127.0.0.1:4202",
		webTLS:         switchAuto,
		backupEvery:    interval{24 * time.Hour, "1d"},
		maxConnections: 20_000,
	}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the world, and make it first if its file is missing",
		Long: "Runs the world in the --db file, and makes it first if the file is missing.\n" +
			"Each flag is also a variable, such as MUCKLE_TLS_CERT, and a key of the --config file.\n" +
			"MUCKLE_WIZARD_PASSWORD sets the password of a new world's Wizard.",
		Args: takes(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			s.path, s.stdout = worldPath(cmd), cmd.OutOrStdout()
			s.log, s.flushLog = newLogger(cmd.ErrOrStderr(), s.logLevel.value)
			defer s.flushLog()
			s.hangups = catchHangups()
			return s.runUntil(untilSignal(cmd.Context()))
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(&s.seed, "world", "what a new file holds")
	flags.Var(&s.telnet, "telnet", "where to listen for telnet, or off")
	flags.Var(&s.tls, "tls", "where to listen for telnet over TLS, or off")
	flags.Var(&s.web, "web", "where to listen for browsers, or off")
	flags.StringVar(&s.certFile, "tls-cert", "", "PEM `file` with the certificate for --tls and --web")
	flags.StringVar(&s.keyFile, "tls-key", "", "PEM `file` with its key")
	flags.Var(&s.webTLS, "web-tls", "whether --web speaks HTTPS; auto does if there is a --tls-cert, and off suits a reverse proxy")
	flags.Var(&s.webURL, "web-url", "where others reach --web, such as https://muck.example.org, if not at this machine's own address")
	flags.StringSliceVar(&s.webOrigins, "web-origin", nil, "`origin` of another site whose pages may connect or post to packages, such as https://example.org")
	flags.StringSliceVar(&s.trustedProxies, "trusted-proxy", nil, "address or `network` of a reverse proxy whose X-Forwarded-For is believed")
	flags.StringSliceVar(&s.metricsAllow, "metrics-allow", nil, "address or `network` that may read /metrics, besides this machine")
	flags.StringSliceVar(&s.httpAllow, "http-allow", nil, "`HOST[:PORT]` that wizards' scripts may send HTTP requests to; with no port, any port")
	flags.StringVar(&s.scripts, "scripts", "", "`folder` of packages, laid over the built-in ones")
	flags.StringVar(&s.backupFolder, "backup-dir", "", "`folder` for scheduled backups and @backup (default: the world file's name and .backups)")
	flags.Var(&s.backupEvery, "backup-every", "time between scheduled backups, or off")
	flags.Uint16Var(&s.backupKeep, "backup-keep", 7, "`number` of backups to keep; 0 keeps all")
	flags.Var(&s.maxConnections, "max-connections", "the most sockets open at once, on all listeners together")
	flags.BoolVar(&s.safeMode, "safe-mode", false, "pause every script and timer, so that a wizard can mend the world")
	flags.Var(&s.logLevel, "log-level", "the least that is logged")
	flags.BoolVar(&s.noThrottle, "no-throttle", false, "lift rate and connection limits, for benchmarks and tests")
	flags.BoolVar(&s.fastHashing, "fast-hashing", false, "use cheap password hashes, for benchmarks and tests")
	flags.Var(&s.profile, "pprof", "where to serve Go's profiles, on this machine alone")
	flags.Lookup("pprof").Hidden = true
	completeWith(cmd, "world", s.seed.among...)
	completeWith(cmd, "log-level", s.logLevel.among...)
	completeWith(cmd, "web-tls", string(switchAuto), string(switchOn), string(switchOff))
	return cmd
}

// stopTime is the longest that a server takes to stop once it is asked to.
const stopTime = 4 * time.Second

// runUntil is run, but gives up on whatever has not ended stopTime after ctx has, such as a load or a stuck disk.
// That is no worse than a kill, which loses nothing that a player has seen.
func (s *service) runUntil(ctx context.Context) error {
	ended := make(chan error, 1)
	go func() { ended <- s.run(ctx) }()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-ended:
		return err
	case <-time.After(stopTime):
		s.log.Warn().Msg("stopped without waiting for the rest; all that players saw is saved")
		return nil
	}
}

// run checks all that it can before it makes a world, so that a mistake leaves no file behind.
func (s *service) run(ctx context.Context) error {
	if err := s.checkFlags(); err != nil {
		return err
	}
	store, err := db.Open(s.path)
	switch {
	case err == nil:
		defer func() { _ = store.Close() }()
		if store.BeforeUpgrade != "" {
			s.log.Info().Int("format", db.FormatVersion).Str("copy", store.BeforeUpgrade).Msg("world file upgraded; the copy is for going back")
		}
	case !errors.Is(err, db.ErrMissing):
		return err
	}
	ports, err := s.listen()
	if err != nil {
		return err
	}
	defer ports.close()
	if store == nil {
		if store, err = s.createWorld(); err != nil {
			return err
		}
		defer func() { _ = store.Close() }()
	}
	return s.serve(ctx, store, ports)
}

func (s *service) serve(ctx context.Context, store *db.DB, ports *listeners) error {
	began := time.Now()
	w, err := load(store, s.path)
	if err != nil {
		return err
	}
	objects := w.Len()
	archive := &db.Archive{World: s.path, Folder: s.backupFolder, Keep: int(s.backupKeep), Now: time.Now}
	options := s.engineOptions()
	client := fetch.New(s.httpHosts)
	defer client.Close()
	options.Backup, options.Web = archive.Backup, client
	if s.web != "" {
		ports.metrics = web.NewMetrics()
		options.Metrics = ports.metrics
	}
	engine, err := server.New(w, store, options)
	if err != nil {
		return err
	}
	var backups sync.WaitGroup
	defer backups.Wait()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	if err := ports.open(engine, fail); err != nil {
		return err
	}
	s.log.Info().Str("file", s.path).Int("objects", objects).Dur("ms", time.Since(began).Round(time.Millisecond)).Msg("world loaded")
	s.warn()
	s.checkBackupFolder()
	ports.announce()
	go s.reloadAtHangups(ctx, ports)
	if s.backupEvery.span > 0 {
		backups.Go(func() { archive.Run(ctx, s.backupEvery.span, s.logBackup) })
	}
	if err := engine.Run(ctx); err != nil {
		return err
	}
	if broken, ok := errors.AsType[brokenListener](context.Cause(ctx)); ok {
		return broken
	}
	if err := store.Close(); err != nil {
		return err
	}
	s.log.Info().Msg("stopped; everything is saved")
	return nil
}

func (s *service) warn() {
	if s.web != "" && s.webTLS == switchAuto && s.certFile != "" && len(s.trustedProxies) > 0 {
		s.log.Info().Msg("--tls-cert makes the web port speak HTTPS; if the reverse proxy sends it plain HTTP, add --web-tls off")
	}
	if s.safeMode {
		s.log.Warn().Msg("--safe-mode pauses every script and timer; start without it to resume them")
	}
	if s.fastHashing {
		s.log.Warn().Msg("--fast-hashing makes passwords easy to crack; it is for tests and benchmarks only")
	}
	if s.noThrottle {
		s.log.Warn().Msg("--no-throttle lifts the rate and connection limits; it is for tests and benchmarks only")
	}
}
