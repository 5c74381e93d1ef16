package script_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"muckle/muck/mucktest"
	"muckle/muck/server"
)

// stage is Ann's room, with her and Bob in it.
type stage struct {
	*mucktest.World
	t        *testing.T
	ann, bob *mucktest.Client
	room     string
	dir      string // of --scripts
}

func newStage(t *testing.T, changes ...func(*mucktest.Config)) *stage {
	t.Helper()
	t.Parallel()
	s := &stage{t: t, dir: t.TempDir()}
	config := mucktest.Config{Options: func(o *server.Options) { o.ScriptsDir = s.dir }}
	for _, change := range changes {
		change(&config)
	}
	s.World = mucktest.Start(t, config)
	// Steps must decide, even under the race detector.
	s.Wizard.Must("@tune script_time_ms=60000", "@tune package_time_ms=60000")
	s.ann, s.bob = s.Player("Ann"), s.Player("Bob")
	s.room = s.ann.Make("@dig Hall")
	s.Wizard.Must("@teleport *Ann="+s.room, "@teleport *Bob="+s.room)
	s.ann.Heard()
	s.bob.Heard()
	return s
}

func (s *stage) restart() {
	s.Restart()
	s.ann, s.bob = s.Login("Ann"), s.Login("Bob")
}

func (s *stage) writeFile(name, content string) {
	s.t.Helper()
	path := filepath.Join(s.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		s.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		s.t.Fatal(err)
	}
}

var (
	write, command, hook   = (*mucktest.Client).Script, (*mucktest.Client).Command, (*mucktest.Client).Hook
	equal, contains, lacks = mucktest.Equal, mucktest.Contains, mucktest.Lacks
)

func rewrite(c *mucktest.Client, script, source string) string {
	return c.Type(append(append([]string{"@edit " + script, ".clear"}, strings.Split(source, "\n")...), ".save", ".quit")...)
}

// unchanged fails the test if something changes the world.
func (s *stage) unchanged(do func()) {
	s.t.Helper()
	before := s.Fingerprint()
	do()
	if after := s.Fingerprint(); after != before {
		s.t.Errorf("the world changed from:\n%s\nto:\n%s", before, after)
	}
}
