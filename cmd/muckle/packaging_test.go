package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"
)

// A test makes these files so that the server need not link cobra/doc, with its Markdown and YAML libraries.
var writePackaging = flag.String("write-packaging", "", "the folder in which to keep the manual pages, completions and notices")

const manualFiles = `

# FILES
**` + serviceConfig + `**
: The service's settings. A command that the user ` + serviceUser + ` runs reads them too, as in "sudo -u ` + serviceUser + ` muckle check".

**/var/lib/muckle/**, **/var/backups/muckle/**
: The service's world, and its backups. Removing the package deletes neither.

**/usr/share/doc/muckle/README.md**
: The start of the manual.`

func writePackagingFile(t *testing.T, name string, content []byte) {
	folder := cmp.Or(*writePackaging, t.TempDir())
	noError(t, os.MkdirAll(folder, 0o750))
	noError(t, os.WriteFile(filepath.Join(folder, name), content, 0o600))
}

func TestPackagingManualPages(t *testing.T) {
	root := rootCommand()
	root.DisableAutoGenTag = true
	root.InitDefaultVersionFlag()
	root.Long += manualFiles
	option := regexp.MustCompile(`(?m)^(\.PP\n)?(\\fB-.*)\n\t`) // which would run into its meaning
	for _, cmd := range append([]*cobra.Command{root}, root.Commands()...) {
		var page, packed bytes.Buffer
		noError(t, doc.GenMan(cmd, &doc.GenManHeader{Source: "Muckle", Manual: "Muckle manual"}, &page))
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if !flag.Hidden {
				wantText(t, page.String(), "--"+flag.Name)
			}
		})
		packer, err := gzip.NewWriterLevel(&packed, gzip.BestCompression)
		noError(t, err)
		_, err = packer.Write(option.ReplaceAll(page.Bytes(), []byte(".TP\n$2\n")))
		noError(t, cmp.Or(err, packer.Close()))
		writePackagingFile(t, strings.ReplaceAll(cmd.CommandPath(), " ", "-")+".1.gz", packed.Bytes())
	}
}

func TestPackagingCompletions(t *testing.T) {
	answer := func(args ...string) string {
		root, out := rootCommand(), new(strings.Builder)
		root.SetOut(out)
		root.SetErr(out)
		if run(root, args) != 0 {
			t.Fatalf("%q: %s", args, out)
		}
		return out.String()
	}
	for _, shell := range []string{"bash", "zsh", "fish"} {
		script := answer("completion", shell)
		wantText(t, script, cobra.ShellCompRequestCmd)
		writePackagingFile(t, "muckle."+shell, []byte(script))
	}
	wantText(t, answer(cobra.ShellCompRequestCmd, "ba"), "backup\t")
	wantText(t, answer(cobra.ShellCompRequestCmd, "serve", "--world", ""), "starter\nminimal\n")
}

// goTool gives the lines that the go command prints for a system.
func goTool(t *testing.T, system string, args ...string) []string {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+system, "CGO_ENABLED=0")
	out, err := cmd.Output()
	noError(t, err)
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' || r == '\r' })
}

// The licences of what is linked in ask that their texts go with the program.
func TestPackagingNotices(t *testing.T) {
	t.Parallel()
	systems, folders := []string{runtime.GOOS}, map[string]string{"The typefaces": "../../net/web/client/fonts"}
	if *writePackaging != "" { // a plain test may lack other systems' modules, and Go's own licence
		systems, folders["Go"] = []string{"linux", "darwin", "windows"}, goTool(t, runtime.GOOS, "env", "GOROOT")[0]
	}
	for _, system := range systems {
		for _, module := range goTool(t, system, "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.}}\t{{.Dir}}{{end}}{{end}}") {
			name, folder, _ := strings.Cut(module, "\t")
			folders[name] = folder
		}
	}
	notices := "Muckle holds the works below, unchanged. The command \"go mod download PATH@VERSION\" fetches a module's source.\n"
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		entries, err := os.ReadDir(folders[name])
		noError(t, err)
		before := len(notices)
		for _, entry := range entries {
			if file := entry.Name(); strings.HasPrefix(file, "LICENSE") || file == "NOTICE" {
				notices += fmt.Sprintf("\n==== %s: %s\n\n%s", name, file, readFile(t, filepath.Join(folders[name], file)))
			}
		}
		if len(notices) == before {
			t.Errorf("%s has no licence in %s", name, folders[name])
		}
	}
	wantText(t, notices, "==== github.com/yuin/gopher-lua v", "==== modernc.org/sqlite v", "SIL OPEN FONT LICENSE")
	writePackagingFile(t, "NOTICES.txt", []byte(notices))
}

func TestPackagedConfigHoldsOnlySettingsThatWork(t *testing.T) {
	shipped := string(readFile(t, "packaging/muckle.toml"))
	cmd, err := configured(t, shipped, nil)
	noError(t, err)
	wantFlags(t, cmd, map[string]string{"telnet": "127.0.0.1:4201", "web": "127.0.0.1:4202", "tls": "off"})
	wantText(t, string(readFile(t, "packaging/muckle.service")),
		"User="+serviceUser, "--config "+serviceConfig, "ReadWritePaths=-"+cmd.Flag("backup-dir").Value.String())

	cmd, err = configured(t, regexp.MustCompile(`(?m)^#(\w)`).ReplaceAllString(shipped, "$1"), nil)
	noError(t, err)
	wantFlags(t, cmd, map[string]string{"tls": ":4203", "backup-keep": "7"})
}

func TestSnapshotsHaveTheNumberOfAPlainBuild(t *testing.T) {
	wantText(t, string(readFile(t, "../../.goreleaser.yml")), `version_template: "`+release+".")
}
