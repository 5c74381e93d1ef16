package luatest

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/script/sandbox"
)

func (t *test) files(l *lua.LState) int {
	t.overlay(sandbox.CheckString(l, 2), sandbox.CheckTable(l, 3))
	return 0
}

// overlay changes the files in place. The engine reads them only while the test waits for it.
func (t *test) overlay(folder string, files *lua.LTable) {
	for key, content := range sandbox.Entries(files) {
		name := path.Join(folder, key.String())
		if data, ok := content.(lua.LString); ok && fs.ValidPath(name) {
			t.scripts[name] = &fstest.MapFile{Data: []byte(data)}
		} else if content == lua.LFalse {
			maps.DeleteFunc(t.scripts, func(file string, _ *fstest.MapFile) bool { return file == name || strings.HasPrefix(file, name+"/") })
		} else {
			t.fail("%s: a file's path must lie in the package, and its content be a string or false", name)
		}
	}
	if folder == t.file.folder || folder == library {
		_ = t.openFiles() // a test may lay broken files over a package, to see them refused
	}
}

// sharedPath skips the test if the path is not there.
func (t *test) sharedPath(name string) string {
	folder, needs := t.file.options.Shared, "it needs the shared data "+name
	if folder == "" {
		t.run.Raise(skip{reason: needs + "; name the folder that holds it with --shared", missing: name})
	}
	full := filepath.Join(folder, name)
	if _, err := os.Stat(full); errors.Is(err, fs.ErrNotExist) {
		t.run.Raise(skip{reason: needs + ", which is not in " + folder, missing: name})
	}
	return full
}

func (t *test) shared(l *lua.LState) int {
	data, err := os.ReadFile(t.sharedPath(sandbox.CheckString(l, 2)))
	t.must(err)
	return sandbox.Push(l, lua.LString(data))
}

func (t *test) sharedFiles(l *lua.LState) int {
	files, table := fstest.MapFS{}, t.run.NewTable(0)
	t.must(copyFiles(files, ".", os.DirFS(t.sharedPath(sandbox.CheckString(l, 2)))))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		t.run.Set(table, lua.LString(lua.LVAsString(l.Get(3))+name), lua.LString(files[name].Data))
	}
	return sandbox.Push(l, table)
}
