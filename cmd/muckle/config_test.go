package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
)

// configured gives the command that args name, with its flags filled in but not run.
func configured(t *testing.T, file string, env map[string]string, args ...string) (*cobra.Command, error) {
	path := filepath.Join(t.TempDir(), "muckle.toml")
	noError(t, os.WriteFile(path, []byte(file), 0o600))
	cmd, rest, err := rootCommand().Find(args)
	noError(t, err)
	noError(t, cmd.ParseFlags(append(rest, "--config", path)))
	return cmd, configure(cmd, func(name string) string { return env[name] })
}

func wantFlags(t *testing.T, cmd *cobra.Command, want map[string]string) {
	t.Helper()
	for name, want := range want {
		if got := cmd.Flag(name).Value.String(); got != want {
			t.Errorf("--%s is %q, want %q", name, got, want)
		}
	}
}

func TestFlagsBeatVariablesWhichBeatTheFile(t *testing.T) {
	file := "telnet = ':1'\ntls = ':1'\nweb = ':1'\nno-throttle = true\nweb-origin = ['file']\ntrusted-proxy = ['a', 'b']\ndb = 'w.db'"
	env := map[string]string{"MUCKLE_TELNET": ":2", "MUCKLE_TLS": ":2", "MUCKLE_WEB": "", "MUCKLE_NO_THROTTLE": "no", "MUCKLE_WEB_ORIGIN": "x,y"}
	for _, args := range [][]string{{"--telnet", ":3"}, {"serve", "--telnet", ":3"}, {"--telnet", ":3", "serve"}} {
		cmd, err := configured(t, file, env, args...)
		noError(t, err)
		wantFlags(t, cmd, map[string]string{
			"telnet": ":3", "tls": ":2", "web": ":1", "no-throttle": "false", "web-origin": "[x,y]", "trusted-proxy": "[a,b]", "world": "starter",
			"db": filepath.Join(filepath.Dir(cmd.Flag("config").Value.String()), "w.db"),
		})
	}
}

func TestSubcommandsShareOnlyTheServersSettings(t *testing.T) {
	cmd, err := configured(t, "telnet = ':1'", map[string]string{"MUCKLE_DB": "other.db", "MUCKLE_OUTPUT": "x"}, "export")
	noError(t, err)
	wantFlags(t, cmd, map[string]string{"db": "other.db", "output": ""})
}

func TestConfigAsPeopleWriteIt(t *testing.T) {
	const clean = "# café\ntelnet = \"127.0.0.1:4000\"\nweb = \"off\"\nfast-hashing = true\nworld = \"minimal\"\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	noError(t, err)
	for name, file := range map[string]string{
		"CRLF and BOM":  "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n\r\n"),
		"CR":            strings.ReplaceAll(clean, "\n", "\r"),
		"Latin-1":       strings.ReplaceAll(clean, "é", "\xe9"),
		"UTF-16":        utf16,
		"loosely":       "Telnet = 4000\nWEB = false\nfast_hashing = 'Yes'\nworld = 'Minimal'",
		"near the most": clean + strings.Repeat("\n", largestConfig-len(clean)),
	} {
		t.Run(name, func(t *testing.T) {
			cmd, err := configured(t, file, nil)
			noError(t, err)
			wantFlags(t, cmd, map[string]string{"telnet": "127.0.0.1:4000", "web": "off", "fast-hashing": "true", "world": "minimal"})
		})
	}
}

func TestConfigMistakesAreNamed(t *testing.T) {
	for file, want := range map[string]string{
		"telent = ':1'":                    `unknown setting "telent"`,
		"config = 'other.toml'":            `unknown setting "config"`,
		"[server]\ntelnet = ':1'":          "no section [server]",
		"\ntelnet = 0.0.0.0:4201":          "line 2",
		"tls-key = 'a'\ntls_key = 'b'":     "tls-key is set twice",
		"telnet = [':1', ':2']":            "telnet: it takes one value",
		"no-throttle = 'maybe'":            "no-throttle: want true or false",
		"backup-keep = -1":                 `backup-keep: "-1" will not do`,
		"telnet = 42.01":                   "want text in quotes",
		strings.Repeat("# padding\n", 1e6): "larger than 64 KiB",
	} {
		if _, err := configured(t, file, nil); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "muckle.toml") {
			t.Errorf("%.40q: got %v, want %q and the file's name", file, err, want)
		}
	}
	if _, err := configured(t, "", map[string]string{"MUCKLE_WORLD": "huge"}); err == nil || !strings.HasPrefix(err.Error(), "MUCKLE_WORLD") {
		t.Errorf("got %v, want the variable's name", err)
	}
}
