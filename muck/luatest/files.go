// Package luatest runs a scripter's *_test.lua files on the real engine.
// scripts/lib/test.d.lua describes what such a file can use.
package luatest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"muckle/muck/script"
	"muckle/muck/script/sandbox"
	"muckle/muck/text"
)

const (
	testSuffix = "_test.lua"
	manifest   = "package.lua"
	library    = "lib"
	// maxFolderBytes keeps a test in, say, a home folder from reading all of it.
	maxFolderBytes = 128 << 20
)

// Find lists the test files among paths, looking all through those that are folders.
func Find(paths ...string) ([]string, error) {
	var found []string
	for _, root := range paths {
		before := len(found)
		err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case name == root && entry.Type()&fs.ModeSymlink != 0 && isFolder(root):
				inside, err := Find(root + string(filepath.Separator))
				found = append(found, inside...)
				return err
			case entry.IsDir() && name != root && (hidden(entry.Name()) || entry.Name() == "testdata"):
				return fs.SkipDir
			case !entry.IsDir() && strings.HasSuffix(strings.ToLower(name), testSuffix) && !hidden(entry.Name()):
				found = append(found, name)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		if len(found) == before {
			return nil, fmt.Errorf("%s has no tests: their files' names end in %s", root, testSuffix)
		}
	}
	slices.Sort(found)
	return slices.Compact(found), nil
}

func hidden(name string) bool { return strings.HasPrefix(name, ".") }

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// Options is what tests run with.
type Options struct {
	// Scripts holds the packages and libraries that ship. A test's own package,
	// and those beside it, lie over them file by file, as with --scripts.
	Scripts fs.FS
	// Shared is the folder that t:shared reads, or "".
	Shared string
	Seed   uint64
	// Long has rounds give its larger number, and each world commit to a file from the start.
	Long bool
	// Cache is for files to share. With nil, each file has its own.
	Cache *script.FolderCache

	mostRuns int // in place of maxRunsAtOnce, so that the test of that is quick
}

// A File is a compiled file of tests.
type File struct {
	// Tests are the names that it declares, in order.
	Tests []string

	path     string
	options  Options
	program  *sandbox.Program
	scripts  fstest.MapFS    // all that its worlds can load
	folder   string          // its own, among those
	compiled *script.Offline // that folder and lib, for every test to share
}

// Load compiles a test file and runs its top level, to learn its tests.
func Load(name string, options Options) (*File, error) {
	source, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	if options.Cache == nil {
		options.Cache = new(script.FolderCache)
	}
	f := &File{path: name, options: options, scripts: fstest.MapFS{}}
	if f.program, err = sandbox.Compile(name, text.DecodeFile(source)); err != nil {
		return nil, err
	}
	if err := f.gatherScripts(); err != nil {
		return nil, fmt.Errorf("read the scripts around %s: %w", name, err)
	}
	t := f.newTest(nil)
	if err := t.openFiles(); err != nil {
		return nil, err
	}
	f.compiled = t.offline
	if err := t.declare(); err != nil {
		return nil, errors.New(describe(err))
	}
	if f.Tests = t.names; len(f.Tests) == 0 {
		return nil, fmt.Errorf(`%s declares no tests; write test("name", function(t) ... end)`, name)
	}
	return f, nil
}

// gatherScripts finds the test's package, or else takes its folder's Lua files as one.
func (f *File) gatherScripts() error {
	if err := copyFiles(f.scripts, ".", f.options.Scripts); err != nil {
		return err
	}
	dir, err := filepath.Abs(filepath.Dir(f.path))
	if err != nil {
		return err
	}
	for root := dir; root != filepath.Dir(root); root = filepath.Dir(root) {
		if f.isScriptFolder(root) && (root == dir || exists(filepath.Join(root, manifest))) {
			f.folder = filepath.Base(root)
			return f.overlayFolders(filepath.Dir(root))
		}
	}
	f.folder = "tests"
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if !entry.IsDir() && strings.HasSuffix(entry.Name(), ".lua") {
			data, readErr := os.ReadFile(filepath.Join(dir, entry.Name()))
			f.scripts[path.Join(f.folder, entry.Name())], err = &fstest.MapFile{Data: data}, errors.Join(err, readErr)
		}
	}
	return errors.Join(err, f.overlayFolders(dir))
}

// isScriptFolder reports whether a folder is a package, or lies over one that ships or over lib.
func (f *File) isScriptFolder(dir string) bool {
	name := filepath.Base(dir)
	if name == library {
		lua, _ := fs.Glob(os.DirFS(dir), "*.lua")
		return len(lua) > 0
	}
	return exists(filepath.Join(dir, manifest)) || f.scripts[path.Join(name, manifest)] != nil
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

func (f *File) overlayFolders(parent string) error {
	entries, err := os.ReadDir(parent)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if dir := filepath.Join(parent, entry.Name()); isFolder(dir) && f.isScriptFolder(dir) {
			if err := copyFiles(f.scripts, entry.Name(), os.DirFS(dir)); err != nil {
				return fmt.Errorf("%s: %w", dir, err)
			}
		}
	}
	return nil
}

func copyFiles(to fstest.MapFS, folder string, from fs.FS) error {
	var size int64
	return fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.Name() == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		info, err := fs.Stat(from, name)
		if err != nil || !info.Mode().IsRegular() {
			return nil // a link to nothing, such as an editor's lock, is no file
		}
		size += info.Size()
		if size > maxFolderBytes {
			return fmt.Errorf("the folder holds over %d MB", maxFolderBytes>>20)
		}
		data, err := fs.ReadFile(from, name)
		to[path.Join(folder, name)] = &fstest.MapFile{Data: data}
		return err
	})
}
