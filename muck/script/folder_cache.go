package script

import (
	"maps"
	"slices"
	"sync"

	"muckle/muck/script/sandbox"
)

// maxVariants is how many different loads of one folder a FolderCache keeps. The least recently used goes.
const maxVariants = 4

// A FolderCache lets the worlds of one process share the compiling and checking of packages. Files are still
// read at each load, and no meter pays for a load, so a world cannot tell whether it had a cache. It keeps
// every source that it has compiled, so it suits a run of tests and not a server.
//
// The zero value is ready, for any number of goroutines. A nil one keeps nothing.
type FolderCache struct {
	programs sync.Map // from namedSource to *sandbox.Program

	mu    sync.Mutex
	loads map[string][]load // by folder, the least recently used first
}

type namedSource struct{ name, source string }

// load is a folder that loaded well, as no world has yet used it.
type load struct {
	*folder
	libs string // the digest of those that it was checked with, or "" if it was not checked
}

func (c *FolderCache) compile(name, source string) (*sandbox.Program, error) {
	if c == nil {
		return sandbox.Compile(name, source)
	}
	if code, ok := c.programs.Load(namedSource{name, source}); ok {
		return code.(*sandbox.Program), nil
	}
	code, err := sandbox.Compile(name, source)
	if err == nil {
		c.programs.Store(namedSource{name, source}, code)
	}
	return code, err
}

// prepared gives the folder as prepare leaves it, from an earlier load of the same files if there was one.
func (c *FolderCache) prepared(f, libs *folder, prepare func() error) *folder {
	if c == nil || libs != nil && libs.err != nil {
		f.err = prepare()
		return f
	}
	fresh := load{folder: f}
	if libs != nil {
		fresh.libs = libs.digest
	}
	if known := c.find(fresh); known != nil {
		return known.unusedCopy()
	}
	if f.err = prepare(); f.err != nil {
		return f
	}
	c.keep(fresh)
	return f.unusedCopy()
}

func (l load) same(other load) bool { return l.libs == other.libs && maps.Equal(l.files, other.files) }

func (c *FolderCache) find(wanted load) *folder {
	c.mu.Lock()
	defer c.mu.Unlock()
	loads := c.loads[wanted.Name]
	i := slices.IndexFunc(loads, wanted.same)
	if i < 0 {
		return nil
	}
	found := loads[i]
	c.loads[wanted.Name] = append(slices.Delete(loads, i, i+1), found)
	return found.folder
}

func (c *FolderCache) keep(l load) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.loads == nil {
		c.loads = map[string][]load{}
	}
	kept := slices.DeleteFunc(c.loads[l.Name], l.same)
	c.loads[l.Name] = append(slices.Delete(kept, 0, max(0, len(kept)+1-maxVariants)), l)
}
