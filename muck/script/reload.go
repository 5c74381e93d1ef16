package script

import (
	"context"
	"fmt"
	"slices"

	"muckle/muck/act"
	"muckle/muck/program"
	"muckle/muck/text"
	"muckle/muck/world"
)

// Packages lists the packages. It reads their files on the engine unless Prepare has.
func (rt *Runtime) Packages() []program.Package {
	var packages []program.Package
	for _, name := range packageNames(rt.options.Files) {
		f := rt.folder(name)
		packages = append(packages, program.Package{Manifest: f.Manifest, Problem: f.err})
	}
	return packages
}

// Prepare reads a package's files off the engine, or with no name every
// package's, and goes on in a later turn. Only a wizard's word rereads those that are in use.
func (rt *Runtime) Prepare(a *act.Actor, typed string, then func(a *act.Actor) error) error {
	names := packageNames(rt.options.Files)
	if typed != "" {
		name, err := rt.findPackage(typed)
		if err != nil {
			return err
		}
		names = []string{name}
	}
	if !a.Rights.Wizard || typed == "" {
		names = slices.DeleteFunc(names, func(name string) bool {
			return rt.folders[name] != nil && (rt.folders[name].err == nil || typed == "" && !a.Rights.Wizard) // anyone's help asks for them all
		})
	}
	if len(names) == 0 || a.Trace != nil || a.Forced {
		return then(a)
	}
	self := a.Self.ID()
	rt.reload(a.Turn, names, false, self, func(t *act.Turn) error {
		if t.World.Get(self) == nil {
			return nil
		}
		return then(t.As(t.World.Get(self)))
	})
	return nil
}

// Reload rereads a package, or with no name every package in use, the libraries and the files that scripts follow.
func (rt *Runtime) Reload(a *act.Actor, typed string) error {
	if typed != "" {
		name, err := rt.findPackage(typed)
		if err == nil {
			rt.reload(a.Turn, []string{name}, false, a.Self.ID(), nil)
		}
		return err
	}
	names := packageNames(rt.options.Files)
	for _, install := range rt.Installs() {
		names = append(names, install.Package) // its folder may be gone
	}
	slices.Sort(names)
	rt.reload(a.Turn, slices.Compact(names), true, a.Self.ID(), nil)
	return nil
}

// reloading is one reading of files, made off the engine and then put to use on it.
type reloading struct {
	*Runtime
	asker    world.ID
	quiet    bool // about what went well, as it is on the way to something else
	read     []*folder
	followed []followed
}

type followed struct {
	script world.ID
	path   string
	file   scriptFile
}

func (rt *Runtime) reload(t *act.Turn, names []string, everything bool, asker world.ID, then func(t *act.Turn) error) {
	r := &reloading{Runtime: rt, asker: asker, quiet: then != nil}
	loader, libs := rt.loader(), rt.folder(libraryFolder)
	if everything {
		for _, script := range program.Scripts(rt.env.World) {
			if path := script.Get(world.PropFile).Text(); path != "" {
				r.followed = append(r.followed, followed{script: script.ID(), path: path})
			}
		}
	}
	t.Offload(func(ctx context.Context) {
		if everything {
			if r.read = append(r.read, loader.load(ctx, libraryFolder, nil)); r.read[0].err == nil {
				libs = r.read[0]
			}
		}
		for _, name := range names {
			r.read = append(r.read, loader.load(ctx, name, libs))
		}
		for i := range r.followed {
			r.followed[i].file = readScriptFile(loader.layers, r.followed[i].path)
		}
	}, func(t *act.Turn) error {
		for _, f := range r.read {
			r.adoptFolder(t, f)
		}
		// Each in a turn of its own, which has a whole meter. The last one's refusal does not undo the load.
		for _, f := range r.followed {
			t.Offload(nil, func(t *act.Turn) error { return r.follow(t, f) })
		}
		if then != nil {
			t.Offload(nil, then)
		}
		return nil
	})
}

func (r *reloading) tell(t *act.Turn, role text.Colour, format string, args ...any) {
	if asker := t.World.Get(r.asker); asker != nil && (!r.quiet || role == text.RoleRefusal) {
		t.Tell(asker, text.New(text.As(role, fmt.Sprintf(format, args...))))
	}
}

func (r *reloading) follow(t *act.Turn, f followed) error {
	script := t.World.Get(f.script)
	if script == nil || script.Get(world.PropFile).Text() != f.path {
		return nil
	}
	if r.refollow(t, script, f.file) {
		r.tell(t, text.RoleNotice, "%s: reloaded from %s.", program.Label(script), f.path)
		r.programs.Started(t, script, "save")
	} else if f.file.err != nil {
		r.tell(t, text.RoleRefusal, "%s: the old code stays. %s", program.Label(script), program.OneLine(f.file.err.Error()))
	}
	return nil
}

// adoptFolder puts newly read files in force and upgrades their installs, unless the files are bad.
func (r *reloading) adoptFolder(t *act.Turn, f *folder) {
	loaded := r.folders
	old := loaded[f.Name]
	installs := slices.DeleteFunc(program.Scripts(r.env.World), func(script *world.Object) bool { return script.Get(world.PropPackage).Text() != f.Name })
	if f.err != nil && old != nil && old.err == nil && (len(installs) > 0 || f.Name == libraryFolder) {
		problem := fmt.Sprintf("%s: the new files were refused, and the old ones stay. %s", f.Name, program.OneLine(f.err.Error()))
		r.tell(t, text.RoleRefusal, "%s", problem)
		for _, script := range installs {
			r.programs.Report(t, script, program.Report{Handler: "check", Message: problem})
		}
		return
	}
	loaded[f.Name] = f
	t.Tx.OnRollback(func() { loaded[f.Name] = old })
	switch {
	case f.err != nil && r.quiet: // what follows says so
	case f.err != nil:
		r.tell(t, text.RoleRefusal, "%s: its files do not load. %s", f.Name, program.OneLine(f.err.Error()))
	case old != nil && old.digest == f.digest:
		r.tell(t, text.RoleNotice, "%s: no file has changed.", f.Name)
	default:
		r.tell(t, text.RoleNotice, "%s: loaded.", f.Name)
		for _, note := range f.notes {
			r.tell(t, text.RoleQuiet, "  %s", note)
		}
	}
	for _, script := range installs {
		switch {
		case r.programs.Paused() != nil || f.upToDate(script):
		case t.Meter.SliceDone(): // so it is paused for a moment
			t.Offload(nil, func(t *act.Turn) error {
				r.upgradeInstall(t, script)
				return nil
			})
		default:
			r.upgradeInstall(t, script)
		}
	}
}

func (r *reloading) upgradeInstall(t *act.Turn, script *world.Object) {
	if !script.Valid() {
		return
	}
	clear(r.meters) // each install has its whole limits
	if refusal, _ := t.Try(func() error { return r.upgrade(t, script) }); refusal != nil {
		r.tell(t, text.RoleRefusal, "%s is paused, with its data untouched. %v", program.Label(script), refusal)
		r.panels.dropAllOf(t, script.ID())
	}
}
