package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/script/sandbox"
	"muckle/muck/world"
)

func isInstall(o *world.Object) bool { return o.Is(world.Script) && o.Has(world.Packaged) }

// installOf is the install that made an object, or nil.
func installOf(w *world.World, o *world.Object) *world.Object {
	if !o.Has(world.Packaged) {
		return nil
	}
	return w.Get(o.Get(world.PropInstall).Ref())
}

// madePath is where an install lists an object. The names sort by number. One may
// be taken by another object, if the install came from a world with other numbers.
func madePath(install, o *world.Object) string {
	path := fmt.Sprintf("%s/%010d", world.PropMade, int(o.ID()))
	for install.Get(path).IsSet() && install.Get(path).Ref() != o.ID() {
		path += "+"
	}
	return path
}

// claim marks a new object as an install's.
func claim(tx *world.Tx, install, o *world.Object) {
	tx.SetFlag(o, world.Packaged, true)
	tx.SetProp(o, world.PropInstall, world.Ref(install.ID()))
	tx.SetProp(install, madePath(install, o), world.Ref(o.ID()))
}

func disown(tx *world.Tx, install, o *world.Object) {
	tx.SetProp(install, madePath(install, o), world.Value{})
	if key := o.Get(world.PropKey).Text(); key != "" {
		tx.SetProp(install, world.PropKeys+"/"+key, world.Value{})
	}
}

// Made lists the objects that an install has made, oldest first.
func Made(w *world.World, install *world.Object) []*world.Object {
	var made []*world.Object
	for entry := range install.Props(world.PropMade).All() {
		if o := w.Get(entry.Value().Ref()); o != nil {
			made = append(made, o)
		}
	}
	return made
}

// Install is one installed package.
type Install struct {
	Script  *world.Object
	Package string
	Version int64
	Paused  bool
}

// Installs lists every install by number.
func (rt *Runtime) Installs() []Install {
	var installs []Install
	for _, script := range rt.scripts() {
		if isInstall(script) {
			_, err := rt.program(script)
			installs = append(installs, Install{script, script.Get(world.PropPackage).Text(), script.Get(world.PropVersion).Int(), err != nil})
		}
	}
	return installs
}

// installedProgram lets an install run only with the files that its data was brought up to.
func (rt *Runtime) installedProgram(script *world.Object) (*sandbox.Program, error) {
	f := rt.folder(script.Get(world.PropPackage).Text())
	if f.err != nil || f.digest != script.Get(world.PropDigest).Text() {
		return nil, world.Refuse(`%s is paused, with nothing lost, until its files are mended. %s can see why with "@errors %v".`,
			script.Name(), script.Owner().Name(), script.ID())
	}
	return f.programs[mainFile], nil
}

// findPackage gives the name of a package as its folder spells it.
func (rt *Runtime) findPackage(typed string) (string, error) {
	names := packageNames(rt.options.Files)
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, typed) }); i >= 0 {
		return names[i], nil
	}
	return "", world.Refuse("There is no package called %q. There are: %s.", typed, strings.Join(names, ", "))
}

// Install installs a package in the actor's room, or runs the on.install of
// the one that is there again. It reads the files on the engine unless Prepare has.
func (rt *Runtime) Install(a *act.Actor, typed string) (script *world.Object, fresh bool, err error) {
	name, err := rt.findPackage(typed)
	if err != nil {
		return nil, false, err
	}
	f, room := rt.folder(name), a.Here()
	switch {
	case f.err != nil:
		return nil, false, world.Refuse("%s was not installed, as its files do not load: %s", name, oneLine(f.err.Error()))
	case !room.Is(world.Room) || !a.Rights.Controls(room):
		return nil, false, world.Refuse("You can install %s only in a room that you control. @dig one, and go there.", name)
	case f.Wizard && !a.Rights.Wizard:
		return nil, false, world.Refuse("%s needs wizard powers, so only a wizard may install it.", name)
	}
	if err := rt.waitForShare(a.Turn, a.Rights.Owner); err != nil {
		return nil, false, err
	}
	if script, err = rt.existingInstall(a, f); err != nil {
		return nil, false, err
	}
	if script != nil {
		return script, false, rt.runInstall(a.Turn, script, f, a.Self)
	}
	script, err = rt.installAfresh(a, f)
	return script, true, err
}

func (rt *Runtime) installAfresh(a *act.Actor, f *folder) (*world.Object, error) {
	script, err := a.CreateScript(f.Name)
	if err != nil {
		return nil, err
	}
	a.Tx.OnRollback(func() { delete(rt.logs, script.ID()) }) // the number will be another object's
	a.Tx.Move(script, a.Here())
	a.Tx.SetFlag(script, world.Packaged|world.Pinned, true)
	a.Tx.SetProp(script, world.PropPackage, world.Text(f.Name))
	if err = rt.runInstall(a.Turn, script, f, a.Self); err != nil {
		for _, r := range rt.Reports(script) {
			rt.report(a.Turn, a.Self, r)
		}
	}
	return script, err
}

func (rt *Runtime) existingInstall(a *act.Actor, f *folder) (*world.Object, error) {
	for _, install := range rt.Installs() {
		switch script := install.Script; {
		case install.Package != f.Name:
		case script.Location() == a.Here():
			return script, a.Control(script, "reinstall")
		case f.Unique:
			return nil, world.Refuse("A world has only one %s, and it is installed already, in %s. @uninstall that one first.",
				f.Name, a.Show(script.Location()))
		}
	}
	return nil, nil
}

// runInstall brings an install up to a package's files, all or nothing.
func (rt *Runtime) runInstall(t *act.Turn, script *world.Object, f *folder, by *world.Object) error {
	from := script.Get(world.PropVersion)
	var problem error
	switch {
	case f.err != nil:
		problem = fmt.Errorf("its files do not load: %w", f.err)
	case from.IsSet() && from.Int() > f.Version:
		problem = fmt.Errorf("its data is of version %d, but its files are of version %d", from.Int(), f.Version)
	case f.Wizard && !script.Owner().Has(world.Wizard):
		problem = errors.New("its files need wizard powers, and its owner is no wizard")
	}
	if problem != nil {
		return rt.fail(t, script, "install", fmt.Errorf("%s: %w", f.Name, problem))
	}
	for _, note := range f.notes {
		rt.report(t, script, Report{Handler: "check", Message: note, Warning: true})
	}
	before := t.Savepoint()
	t.Tx.SetFlag(script, world.Wizard, f.Wizard)
	t.Tx.SetProp(script, world.PropVersion, world.Int(f.Version))
	t.Tx.SetProp(script, world.PropDigest, world.Text(f.digest))
	rt.resumeTimers(t, script)
	clear(rt.during(t).purses) // each install has a whole budget
	err := rt.runProgram(t, call{
		script: script, handler: "install", this: script, me: by, user: by, setUp: true,
		fill: func(e event) { e.set("from", e.in.scalar(from)) },
	}, f.programs[mainFile])
	if err != nil {
		t.RollbackTo(before)
	}
	if reason, ok := asRefusal(err); ok && by == nil {
		rt.report(t, script, Report{Handler: "install", Message: reason})
	}
	return err
}

// upgrade runs on.install if the files have changed since it last ran. If that fails, the install is paused.
func (rt *Runtime) upgrade(t *act.Turn, script *world.Object) error {
	f := rt.folder(script.Get(world.PropPackage).Text())
	if f.err == nil && f.digest == script.Get(world.PropDigest).Text() {
		return nil
	}
	err := rt.runInstall(t, script, f, nil)
	if err != nil {
		t.Log.Warn().Str("package", f.Name).Stringer("script", script.ID()).Err(err).Msg("an install is paused")
	}
	return err
}

// Uninstall runs on.uninstall, and recycles an install with all that it made.
// With force, it goes on even if that handler fails.
func (rt *Runtime) Uninstall(a *act.Actor, script *world.Object, force bool) error {
	if err := a.Control(script, "uninstall"); err != nil {
		return err
	}
	err := rt.run(a.Turn, call{script: script, handler: "uninstall", this: script, me: a.Self, user: a.Self})
	if err != nil && !force {
		return world.Refuse(`%v Nothing was removed. "@uninstall %v=force" removes it without its own tidying up.`, err, script.ID())
	}
	// Rooms last, so that nothing is sent home only to be recycled there.
	made := Made(a.World, script)
	for _, t := range []world.Type{world.Link, world.Thing, world.Room} {
		for _, o := range slices.Backward(made) {
			if !o.Is(t) {
				continue
			}
			if err := a.Destroy(o); err != nil {
				return err
			}
		}
	}
	return a.Destroy(script)
}
