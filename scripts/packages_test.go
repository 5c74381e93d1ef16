package scripts_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"muckle/muck/luatest"
	"muckle/muck/mucktest"
	"muckle/scripts"
)

// testFiles finds every test file under root, by the folder there that holds it.
func testFiles(t testing.TB, root string) map[string][]string {
	t.Helper()
	paths, err := luatest.Find(root)
	if err != nil {
		t.Fatal(err)
	}
	byFolder := map[string][]string{}
	for _, path := range paths {
		folder, _, _ := strings.Cut(filepath.ToSlash(strings.TrimPrefix(path, root+string(filepath.Separator))), "/")
		byFolder[folder] = append(byFolder[folder], path)
	}
	return byFolder
}

func load(t testing.TB, path string) *luatest.File {
	t.Helper()
	file, err := luatest.Load(path, luatest.Options{
		Scripts: scripts.Files, Shared: filepath.Join(mucktest.Root(t), "..", "shared"), Seed: 1,
		Long: mucktest.Long(), Cache: &mucktest.ScriptCache,
	})
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func report(t testing.TB, result luatest.Result) {
	t.Helper()
	if result.Printed != "" {
		t.Log(result.Printed)
	}
	if result.Missing != "" {
		mucktest.Shared(t, result.Missing)
	}
	switch result.Outcome {
	case luatest.Failed:
		t.Error(result.Report)
	case luatest.Skipped:
		t.Skip(result.Report)
	case luatest.Passed:
	}
}

// TestPackages runs each *_test.lua. Pick some with, say, -run Packages/arena/rules.
func TestPackages(t *testing.T) {
	t.Parallel()
	runAll(t, ".")
}

func runAll(t *testing.T, root string) {
	for folder, paths := range testFiles(t, root) {
		t.Run(folder, func(t *testing.T) {
			t.Parallel()
			for _, path := range paths {
				t.Run(strings.TrimSuffix(filepath.Base(path), "_test.lua"), func(t *testing.T) {
					t.Parallel()
					file := load(t, path)
					for _, name := range file.Tests {
						t.Run(name, func(t *testing.T) { report(t, file.Run(name, nil)) })
					}
				})
			}
		})
	}
}

func TestEveryPackageHasTests(t *testing.T) {
	t.Parallel()
	manifests, err := fs.Glob(scripts.Files, "*/package.lua")
	if err != nil || len(manifests) == 0 {
		t.Fatalf("found no packages: %v", err)
	}
	tested := testFiles(t, ".")
	for _, manifest := range manifests {
		if name, _, _ := strings.Cut(manifest, "/"); len(tested[name]) == 0 {
			t.Errorf("%s has no *_test.lua", name)
		}
	}
}

// BenchmarkPackages times each t:benchmark.
func BenchmarkPackages(b *testing.B) {
	for folder, paths := range testFiles(b, ".") {
		paths = slices.DeleteFunc(paths, func(path string) bool {
			source, err := os.ReadFile(path)
			return err == nil && !strings.Contains(string(source), ":benchmark")
		})
		if len(paths) == 0 {
			continue
		}
		b.Run(folder, func(b *testing.B) {
			for _, path := range paths {
				benchmarkFile(b, load(b, path))
			}
		})
	}
}

func benchmarkFile(b *testing.B, file *luatest.File) {
	for _, name := range file.Tests {
		if result := file.Run(name, nil); !result.Benchmarked && result.Outcome != luatest.Failed {
			continue
		}
		b.Run(name, func(b *testing.B) {
			report(b, file.Run(name, func(work func()) {
				for b.Loop() {
					work()
				}
			}))
		})
	}
}
