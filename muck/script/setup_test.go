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

// write makes a script through the editor, and gives its number.
func write(c *mucktest.Client, name, source string) string {
	number := c.Make("@script " + name)
	c.Must(append(strings.Split(source, "\n"), ".save", ".quit")...)
	return number
}

func rewrite(c *mucktest.Client, script, source string) string {
	return c.Type(append(append([]string{"@edit " + script, ".clear"}, strings.Split(source, "\n")...), ".save", ".quit")...)
}

// command makes a script, and a link of the same name to it on the room.
func command(c *mucktest.Client, name, source string) string {
	script := write(c, name+"-script", source)
	c.Must("@link " + c.Make("@action "+name+"=here") + "=" + script)
	return script
}

// hook makes a script and hooks it to an object.
func hook(c *mucktest.Client, object, source string) string {
	script := write(c, "listener", source)
	c.Must("@hook " + object + "=" + script)
	return script
}

func equal(t *testing.T, got, want string) {
	t.Helper()
	if got = strings.TrimRight(got, "\n"); got != want {
		t.Errorf("got:\n%.2000s\nwant:\n%s", got, want)
	}
}

func contains(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("got:\n%.2000s\nwant it to hold %q", got, part)
		}
	}
}

func lacks(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(got, part) {
			t.Errorf("got:\n%.2000s\nwant it not to hold %q", got, part)
		}
	}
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
