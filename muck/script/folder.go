package script

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"muckle/muck/program"
	"muckle/muck/script/sandbox"
	"muckle/muck/text"
	"muckle/muck/world"
)

const (
	libraryFolder = "lib"
	manifestFile  = "package.lua"
	mainFile      = "init.lua"

	maxFolderBytes = 64 << 20
	maxFolderFiles = 10_000
	maxFolderDepth = 16
)

// checkLimits bound package.lua and its check. They run off the engine, so they are generous.
var checkLimits = sandbox.Limits{Steps: 1e8, Memory: 512 << 20, Time: 30 * time.Second}

// folder is one load of a package, or of the shared libraries. It is made on
// any goroutine, and then belongs to the engine.
type folder struct {
	program.Manifest
	err      error // why it cannot be used
	files    map[string]string
	programs map[string]*sandbox.Program
	digest   string
	notes    []string // what its check warned of

	cache    map[cacheKey]lua.LValue
	editions map[world.ID][]*edition // by owner, the least recently used first
	handlers handlers
}

type cacheKey struct {
	json bool
	name string
}

// folder gives a package or the libraries, reading them if nothing has yet.
func (rt *Runtime) folder(name string) *folder {
	if rt.folders[name] == nil {
		var libs *folder
		if name != libraryFolder {
			libs = rt.folder(libraryFolder)
		}
		rt.folders[name] = rt.loader().load(context.Background(), name, libs)
	}
	return rt.folders[name]
}

// packageNames lists the folders that have a package.lua.
func packageNames(layers []fs.FS) []string {
	var names []string
	for _, layer := range layers {
		found, _ := fs.Glob(layer, "*/"+manifestFile) // the pattern is good, and Glob has no other error
		for _, manifest := range found {
			if name := path.Dir(manifest); name != libraryFolder {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// A loader loads folders, on any goroutine.
type loader struct {
	layers []fs.FS
	api    *bindings
	cache  *FolderCache
}

func (rt *Runtime) loader() loader { return loader{rt.options.Files, rt.api, rt.options.Cache} }

// load reads, compiles and checks a package. With no libs, it has no package.lua to check.
func (l loader) load(ctx context.Context, name string, libs *folder) *folder {
	f := &folder{
		Manifest: program.Manifest{Name: name}, files: map[string]string{}, programs: map[string]*sandbox.Program{},
		cache: map[cacheKey]lua.LValue{}, editions: map[world.ID][]*edition{},
	}
	room := maxFolderBytes
	for _, layer := range l.layers {
		if f.err = f.read(layer, ".", &room); f.err != nil {
			return f
		}
	}
	return l.cache.prepared(f, libs, func() error {
		if err := f.compile(ctx, l.cache); err != nil || libs == nil {
			return err
		}
		return f.check(ctx, l.api, libs)
	})
}

// unusedCopy shares what never changes: the files, the code, and the read-only values that the check cached.
func (f *folder) unusedCopy() *folder {
	own := *f
	own.notes, own.cache, own.editions = slices.Clone(f.notes), maps.Clone(f.cache), map[world.ID][]*edition{}
	return &own
}

// read adds the files in a subfolder that no earlier layer had. It follows symbolic links.
func (f *folder) read(layer fs.FS, dir string, room *int) error {
	entries, err := fs.ReadDir(layer, path.Join(f.Name, dir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		full := path.Join(f.Name, name)
		if _, hidden := f.files[name]; hidden || entry.Name() == ".git" {
			continue
		}
		info, err := fs.Stat(layer, full)
		switch {
		case errors.Is(err, fs.ErrNotExist): // a dangling link, such as an editor's lock
			continue
		case err != nil:
		case info.IsDir() && strings.Count(name, "/") >= maxFolderDepth:
			err = fmt.Errorf("%s: folders may nest at most %d deep", full, maxFolderDepth)
		case info.IsDir():
			err = f.read(layer, name, room)
		case !info.Mode().IsRegular():
		case info.Size() > int64(*room) || len(f.files) == maxFolderFiles:
			err = fmt.Errorf("%s: a package may hold at most %d MB in %d files", full, maxFolderBytes>>20, maxFolderFiles)
		default:
			var content []byte
			content, err = fs.ReadFile(layer, full)
			f.files[name] = string(content)
			*room -= len(content)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *folder) compile(ctx context.Context, cache *FolderCache) error {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(f.files)) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if strings.HasSuffix(name, "_test.lua") || strings.HasSuffix(name, ".d.lua") {
			continue
		}
		_, _ = fmt.Fprintf(hash, "%q %d\n%s", name, len(f.files[name]), f.files[name])
		if strings.HasSuffix(name, ".lua") && !strings.HasPrefix(path.Base(name), ".") {
			code, err := cache.compile(f.Name+"/"+name, text.DecodeFile([]byte(f.files[name])))
			if err != nil {
				return err
			}
			f.programs[name] = code
		}
	}
	f.digest = fmt.Sprintf("%x", hash.Sum(nil)[:16])
	return nil
}

// check reads package.lua and runs its check, on a VM of its own.
func (f *folder) check(ctx context.Context, api *bindings, libs *folder) error {
	for _, needed := range []string{manifestFile, mainFile} {
		if f.programs[needed] == nil {
			return fmt.Errorf("%s/%s is missing", f.Name, needed)
		}
	}
	in := &invocation{api: api, folder: f, libs: libs, noWorld: true}
	meter := sandbox.NewMeter(checkLimits)
	in.run = sandbox.New().NewRun(in, meter)
	meter.ReportTo(func(int) {
		if err := ctx.Err(); err != nil {
			in.run.Raise(err)
		}
	})
	return in.run.Do(func(l *lua.LState) {
		manifest, _ := append(in.evaluate(l, f.programs[manifestFile]), lua.LNil)[0].(*lua.LTable)
		if manifest == nil {
			in.run.Errorf("%s/%s must return a table", f.Name, manifestFile)
		}
		version, ok := manifest.RawGetString("version").(lua.LNumber)
		if f.Version = int64(version); !ok || lua.LNumber(f.Version) != version {
			in.run.Errorf("%s/%s must give a version, as a whole number", f.Name, manifestFile)
		}
		in.readManifest(manifest, &f.Manifest)
		if check := manifest.RawGetString("check"); check != lua.LNil {
			l.Push(check)
			l.Call(0, 0)
		}
	})
}

func (in *invocation) readManifest(table *lua.LTable, m *program.Manifest) {
	const longestHelp = 8 << 10
	field := func(name string) string { return lua.LVAsString(table.RawGetString(name)) }
	m.Summary, m.Category = program.OneLine(field("summary")), strings.ToLower(program.OneLine(field("category")))
	m.OptionalWizard = field("wizard") == "optional"
	m.Wizard, m.Unique = lua.LVAsBool(table.RawGetString("wizard")) && !m.OptionalWizard, lua.LVAsBool(table.RawGetString("unique"))
	if m.Help = strings.TrimSpace(field("help")); len(m.Help) > longestHelp {
		in.run.Errorf("the help of %s may be at most %d KiB", m.Name, longestHelp>>10)
	}
	if names := table.RawGetString("help_names"); names != lua.LNil {
		for _, name := range in.toList(names, "help_names") {
			m.HelpNames = append(m.HelpNames, strings.ToLower(lua.LVAsString(name)))
		}
	}
}

func (f *folder) addNote(note string) {
	if len(f.notes) < program.KeptReports-1 {
		f.notes = append(f.notes, note)
	} else if len(f.notes) < program.KeptReports {
		f.notes = append(f.notes, "There were more warnings.")
	}
}

// scriptFile is a file that a script follows. Its source compiles.
type scriptFile struct {
	source string
	err    error
}

func readScriptFile(layers []fs.FS, name string) scriptFile {
	if name = path.Clean(filepath.ToSlash(name)); !fs.ValidPath(name) {
		return scriptFile{err: errors.New("a path must lie under --scripts, such as tools/door.lua")}
	}
	for _, layer := range layers {
		info, err := fs.Stat(layer, name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err == nil && (!info.Mode().IsRegular() || info.Size() > program.MaxSource) {
			return scriptFile{err: fmt.Errorf("%s is not a file of at most %d KB", name, program.MaxSource>>10)}
		}
		content, err := fs.ReadFile(layer, name)
		source := text.DecodeFile(content)
		if err == nil {
			_, err = sandbox.Compile(name, source)
		}
		return scriptFile{source, err}
	}
	return scriptFile{err: fmt.Errorf("there is no file %s under --scripts", name)}
}
