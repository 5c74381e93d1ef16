package main

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"strings"

	"muckle/db"
	"muckle/muck/password"
	"muckle/muck/server"
	"muckle/net/fetch"
	"muckle/scripts"
)

const wizardPasswordVariable = "MUCKLE_WIZARD_PASSWORD"

func (s *service) checkFlags() error {
	s.backupFolder = cmp.Or(s.backupFolder, s.path+".backups")
	if (s.certFile == "") != (s.keyFile == "") {
		return errors.New("--tls-cert and --tls-key go together: give both, or neither for a self-signed certificate")
	}
	if s.webTLS == switchOn && s.certFile == "" {
		return errors.New("--web-tls on needs --tls-cert and --tls-key, since browsers refuse the self-signed certificate")
	}
	if s.scripts != "" {
		if _, err := os.ReadDir(s.scripts); err != nil {
			return fmt.Errorf("--scripts needs a folder: %w", err)
		}
	}
	var err error
	if s.httpHosts, err = fetch.ParseHosts(s.httpAllow); err != nil {
		return fmt.Errorf("--http-allow: %w", err)
	}
	return nil
}

func (s *service) engineOptions() server.Options {
	return server.Options{
		Log: s.log, Scripts: scripts.Files, ScriptsDir: s.scripts, WebURL: strings.TrimRight(s.webURL.String(), "/"),
		SafeMode: s.safeMode, NoThrottle: s.noThrottle, FastHashing: s.fastHashing,
	}
}

func (s *service) createWorld() (*db.DB, error) {
	const generatedLength = 16 // 80 bits
	given := os.Getenv(wizardPasswordVariable)
	secret := cmp.Or(given, strings.ToLower(rand.Text()[:generatedLength]))
	if err := password.Check(secret); err != nil {
		return nil, fmt.Errorf("%s: %w", wizardPasswordVariable, err)
	}
	seed := server.Seed{Starter: s.seed.value == "starter", WizardHash: password.Hasher{Fast: s.fastHashing}.Hash(secret)}
	w, err := server.NewWorld(seed, s.engineOptions())
	if err != nil {
		return nil, err
	}
	if err := db.Create(s.path, w); err != nil {
		return nil, fmt.Errorf("no world was made: %w", err)
	}
	s.log.Info().Str("file", s.path).Str("world", s.seed.value).Msg("new world created")
	if given == "" {
		say(s.stdout, "A new world is in %s. Log in as its wizard with: connect Wizard %s", s.path, secret)
		say(s.stdout, "That password is shown only now. `muckle passwd Wizard` sets another.")
	}
	return db.Open(s.path)
}
