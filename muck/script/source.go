package script

import (
	"errors"
	"regexp"
	"time"

	"muckle/muck/act"
	"muckle/muck/script/sandbox"
	"muckle/muck/world"
)

// MaxSource is the most bytes in one script.
const MaxSource = sandbox.MaxSource

// SyntaxError says at which line a source does not compile.
type SyntaxError = sandbox.SyntaxError

// compiled is a script's code. It is good for as long as the script has this name and source.
type compiled struct {
	name, source string
	program      *sandbox.Program
	err          error
}

// program gives a script's code, or says why the script cannot run.
func (rt *Runtime) program(script *world.Object) (*sandbox.Program, error) {
	switch {
	case !script.Is(world.Script):
		return nil, world.Refusal("That script has been recycled.")
	case script.Has(world.Inert):
		return nil, world.Refuse("%s is a MUF program, which this server cannot run.", label(script))
	case script.Has(world.Quell):
		return nil, world.Refuse(`%s is paused. Its owner can start it with "@set %v=!QUELL".`, label(script), script.ID())
	case isInstall(script):
		return rt.installedProgram(script)
	}
	source := script.Get(world.PropSource).Text()
	c := rt.programs[script.ID()]
	if c == nil || c.source != source || c.name != script.Name() {
		c = compile(script, source)
		rt.programs[script.ID()] = c
	}
	if c.err != nil {
		return nil, world.Refusal(failureLine(c.err))
	}
	return c.program, nil
}

func compile(script *world.Object, source string) *compiled {
	program, err := sandbox.Compile(label(script), source)
	return &compiled{script.Name(), source, program, err}
}

// Source gives the code that a script runs, and its draft: the last save, if that did not compile.
// It needs control of the script.
func (rt *Runtime) Source(a *act.Actor, script *world.Object) (source, draft string, err error) {
	if err := mustBeScript(script); err != nil {
		return "", "", err
	}
	if err := a.Control(script, "read"); err != nil {
		return "", "", err
	}
	if isInstall(script) {
		return rt.folder(script.Get(world.PropPackage).Text()).files[mainFile], "", nil
	}
	return script.Get(world.PropSource).Text(), script.Get(world.PropDraft).Text(), nil
}

func mustBeScript(o *world.Object) error {
	if !o.Valid() {
		return world.Refusal("That script has been recycled.")
	}
	if !o.Is(world.Script) {
		return world.Refuse("%s is a %v, not a script. @script NAME makes one.", o.Title(), o.Type())
	}
	return nil
}

// MayEdit says why the actor may not change a script's source.
func MayEdit(a *act.Actor, script *world.Object) error {
	if err := mustBeScript(script); err != nil {
		return err
	}
	if isInstall(script) {
		return world.Refuse("%s is an installed package, which nobody can edit. Its files can be replaced under --scripts.", script.Name())
	}
	if err := a.Control(script, "edit"); err != nil {
		return err
	}
	return a.MayBuild()
}

// KeepDraft keeps unfinished source with a script, and leaves its code as it is.
func (rt *Runtime) KeepDraft(a *act.Actor, script *world.Object, source string) error {
	if err := MayEdit(a, script); err != nil {
		return err
	}
	if len(source) > MaxSource {
		return world.Refuse("A script may be at most %d KB long. Move some of it to a library.", MaxSource>>10)
	}
	if err := a.WithinStorage(script.Owner(), func() { a.Tx.SetProp(script, world.PropDraft, world.Text(source)) }); err != nil {
		return err
	}
	if !a.Rights.Wizard { // even for a draft, which a wizard might later mend and save
		a.Tx.SetFlag(script, world.Wizard, false)
	}
	return nil
}

// Save gives a script new source, and runs its on.start. Source that does not
// compile is kept as the draft while the old code runs on, and fault says why.
func (rt *Runtime) Save(a *act.Actor, script *world.Object, source string) (fault *SyntaxError, err error) {
	if err := rt.waitForShare(a.Turn, a.Rights.Owner); err != nil {
		return nil, err
	}
	if err := rt.KeepDraft(a, script, source); err != nil {
		return nil, err
	}
	began := time.Now()
	c := compile(script, source)
	rt.spendShare(a.Turn, a.Rights.Owner, time.Since(began))
	if fault, ok := errors.AsType[*SyntaxError](c.err); ok {
		return fault, nil
	}
	a.Tx.SetProp(script, world.PropFile, world.Value{})
	rt.adopt(a.Turn, script, c)
	rt.sendStart(a.Turn, script, "save")
	return nil, nil
}

func (rt *Runtime) adopt(t *act.Turn, script *world.Object, c *compiled) {
	t.Tx.SetProp(script, world.PropSource, world.Text(c.source))
	t.Tx.SetProp(script, world.PropDraft, world.Value{})
	t.Tx.SetFlag(script, world.Inert, false)
	rt.programs[script.ID()] = c
	rt.log(script).announced = ""
	rt.resumeTimers(t, script)
}

// mayDefineStart finds on.start, a whole table given as `on`, or another script used as a library.
var mayDefineStart = regexp.MustCompile(`\bon\W+start\b|\bon\s*[=[]|require\W*#`)

// sendStart runs on.start. A script that cannot have one is left alone, as its top level may expect a player.
func (rt *Runtime) sendStart(t *act.Turn, script *world.Object, cause string) {
	if isInstall(script) || mayDefineStart.MatchString(script.Get(world.PropSource).Text()) {
		rt.notify(t, call{script: script, handler: "start", this: script, setUp: true, fill: func(e event) { e.text("cause", cause) }})
	}
}

// Follow makes a script take its source from a file among the packages, now and at each reload.
func (rt *Runtime) Follow(a *act.Actor, script *world.Object, path string) error {
	if !a.Rights.Wizard {
		return world.Refusal("Only a wizard may make a script follow a file. @script NAME opens the editor.")
	}
	if err := MayEdit(a, script); err != nil {
		return err
	}
	file := readScriptFile(rt.options.Files, path)
	if file.err != nil {
		return world.Refuse("%s cannot follow that file: %v", script.Name(), file.err)
	}
	a.Tx.SetProp(script, world.PropFile, world.Text(path))
	rt.adopt(a.Turn, script, compile(script, file.source))
	rt.sendStart(a.Turn, script, "save")
	return nil
}

// refollow gives a script what its file now holds, and reports whether that is new.
func (rt *Runtime) refollow(t *act.Turn, script *world.Object, file scriptFile) bool {
	if file.err != nil {
		t.Log.Warn().Stringer("script", script.ID()).Err(file.err).Msg("a script keeps its old source")
		rt.report(t, script, Report{Message: "Its file was not loaded, so the old code runs on: " + oneLine(file.err.Error())})
		return false
	}
	if file.source == script.Get(world.PropSource).Text() {
		return false
	}
	rt.adopt(t, script, compile(script, file.source))
	return true
}

// Stored gives the part of a script's private store at a path, which only a wizard may see.
func Stored(a *act.Actor, script *world.Object, path string) (*world.Prop, error) {
	if err := mustBeScript(script); err != nil {
		return nil, err
	}
	if !a.Rights.Wizard {
		return nil, world.Refusal("Only a wizard may look into a script's store.")
	}
	return script.Prop(world.PropStore + "/" + path), a.Control(script, "look into")
}
