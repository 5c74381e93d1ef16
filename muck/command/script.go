package command

import (
	"fmt"
	"slices"
	"strings"

	"muckle/muck/act"
	"muckle/muck/match"
	"muckle/muck/program"
	"muckle/muck/text"
	"muckle/muck/world"
)

// Lua is what the commands need of that language in particular.
type Lua interface {
	// RunLine runs a line as the actor, and prints each value that it returns.
	RunLine(a *act.Actor, line string) error
	// Follow makes a script take its source from a file.
	Follow(a *act.Actor, script *world.Object, path string) error

	// Prepare reads a package's files off the engine, or with no name every package's, and then goes on.
	Prepare(a *act.Actor, name string, then func(a *act.Actor) error) error
	Packages() []program.Package
	Installs() []program.Install
	Install(a *act.Actor, name string) (script *world.Object, fresh bool, err error)
	// Uninstall lets an install tidy up, and pauses it.
	Uninstall(a *act.Actor, script *world.Object, force bool) error
	Reload(a *act.Actor, name string) error
}

// scripting is the commands for scripts and packages.
type scripting struct {
	*program.Runtime
	lua Lua
}

func scriptCommands(services Services) []Command {
	s := scripting{services.Programs, services.Lua}
	commands := slices.Concat(s.writingCommands(), s.watchingCommands(), s.packageCommands(), s.programCommands())
	for i := range commands {
		commands[i].Rank, commands[i].AuditsChanges = max(commands[i].Rank, Extra), true
	}
	return commands
}

func (s scripting) writingCommands() []Command {
	newScript := []string{"@script bell", `function on.use() print("Ding.") end`, ".save", ".quit"}
	return []Command{{
		Name: "@lua", Syntax: "@lua CODE", Group: Scripting, Who: Builders, Run: s.runLua,
		Help: "Runs a line of Lua with your own permissions, and prints each value that it returns.\n" +
			`me is you, and here is the room. An error undoes all that the line did. "help lua" lists the API.`,
		Examples: []string{"@lua 6 * 7", `@lua me:set("mood", "sunny")`, "@lua here:contents()"},
	}, {
		Name: "@script", Syntax: "@script NAME\n@script NAME=PATH", Group: Scripting, Who: Builders, Needs: NeedsLeft, Undoable: true, Run: s.runScript,
		Help: "Makes a Lua script, in your hands, and opens the editor on it. @link makes it a command, and @hook lets it hear events.\n" +
			"With PATH, a wizard makes a script follow a file under the server's --scripts folder; @reload rereads it.",
		Examples: append(newScript, "@action ring=here", "@link ring=bell", "ring"),
	}, {
		Name: "@edit", Syntax: "@edit SCRIPT\n@edit PROGRAM[=lua]\n@edit OBJECT", Group: Scripting, Who: NotGuests, Needs: NeedsLeft, Run: s.runEdit,
		Help: "Opens the line editor on a script of yours. Each line that you type or paste is added as it is, except these:\n" + editorHelp +
			"\nOn a MUF program it opens the editor of @program. With =lua it opens this editor instead, and saving replaces the program's MUF with Lua." +
			"\nOn anything else of yours, it edits the description, with the commands of lsedit.",
		Examples: []string{"@script bell", ".quit", "@edit bell", `function on.use() print("Dong.") end`, ".list", ".save", ".quit"},
	}, {
		Name: "@list", Syntax: "@list SCRIPT[=FIRST-LAST]", Group: Scripting, Who: NotGuests, Needs: NeedsLeft, Run: s.runList,
		Help: "Shows the code that a script of yours runs, with line numbers.\n" +
			"You may list anyone's MUF program if it is VIEWABLE. For line numbers there, put # before the range, as in @list greet.muf=#1-20. If a program's MUF has been replaced with Lua, =muf shows the MUF.",
		Examples: append(newScript, "@list bell"),
	}, {
		Name: "@hook", Syntax: "@hook OBJECT[=SCRIPT]", Group: Scripting, Who: Builders, Needs: NeedsLeft, Undoable: true, Run: s.runHook,
		Help: "Lets a script hear what happens to and around an object of yours: looks, speech, comings and goings.\n" +
			`The script must be yours or LINK_OK. With no script, it lists those that are hooked. "help lua on" lists the events.`,
		Examples: []string{"@script glow", `function on.look() return "It glows." end`, ".save", ".quit", "@hook lamp=glow", "look lamp"},
	}, {
		Name: "@unhook", Syntax: "@unhook OBJECT[=SCRIPT]", Group: Scripting, Who: NotGuests, Needs: NeedsLeft, Undoable: true, Whole: WholeForWizards, Run: s.runUnhook,
		Help:     "Undoes @hook, for one script or for all. The object or the script must be yours.",
		Examples: []string{"@script glow", ".quit", "@hook lamp=glow", "@unhook lamp=glow"},
	}}
}

func (s scripting) runLua(c *Call) error {
	code := strings.TrimPrefix(c.Arg, "=") // as Lua's own prompt takes an expression
	if code == "" {
		return c.usage()
	}
	before := c.Savepoint()
	if err := s.lua.RunLine(c.Actor, code); err != nil {
		return err
	}
	c.UsedWizardPower = c.Rights.Wizard
	if !c.WasTold(c.Self, before) {
		c.Printf("Done.")
	}
	return nil
}

// matchScript matches a script: nearby, or else the only one of the actor's with that name, wherever it is.
func (s scripting) matchScript(c *Call, name string) (*world.Object, error) {
	o, err := c.matchUsable(name, world.Script, func(o *world.Object) bool { return o.Is(world.Script) })
	if o.Is(world.Script) {
		return o, nil
	}
	var named []*world.Object
	c.Meter.Charge(len(c.World.Owned(c.Rights.Owner)) / 4)
	for _, id := range c.World.Owned(c.Rights.Owner) {
		if own := c.World.Get(id); own.Is(world.Script) && strings.EqualFold(own.Name(), name) {
			named = append(named, own)
		}
	}
	switch {
	case len(named) == 1:
		return named[0], nil
	case len(named) > 1:
		return nil, world.Refuse("You have %d scripts called %s, such as %v and %v. Give the number of one.", len(named), name, named[0].ID(), named[1].ID())
	case err != nil:
		return nil, err
	}
	return nil, world.Refuse("%s is a %v, not a script. @script NAME makes one.", o.Title(), o.Type())
}

func (s scripting) matchOwnScript(c *Call, name, doing string) (*world.Object, error) {
	o, err := s.matchScript(c, name)
	if err != nil {
		return nil, err
	}
	return o, c.Control(o, doing)
}

func (s scripting) runScript(c *Call) error {
	if c.HasEquals {
		return s.follow(c)
	}
	o, err := c.CreateScript(c.Left)
	if err != nil {
		return err
	}
	if err := c.made(o, ""); err != nil {
		return err
	}
	return s.openEditor(c, o)
}

func (s scripting) follow(c *Call) error {
	if c.Right == "" {
		return c.usage()
	}
	o, err := s.matchScript(c, c.Left)
	if err != nil || !strings.EqualFold(o.Name(), c.Left) && o.ID().String() != c.Left {
		if o, err = c.CreateScript(c.Left); err != nil {
			return err
		}
		if err := c.made(o, ""); err != nil {
			return err
		}
	}
	c.UsedWizardPower = true
	c.Printf("%s follows %s. @reload rereads it.", c.Show(o), c.Right)
	return s.lua.Follow(c.Actor, o, c.Right)
}

func (s scripting) runEdit(c *Call) error {
	if strings.EqualFold(c.Right, "lua") {
		o, err := s.matchScript(c, c.Left)
		if err != nil {
			return err
		}
		if o.RunsMUF() {
			c.Print(text.As(text.RoleNotice, fmt.Sprintf(`Once you .save, it is Lua for good. "@list %v=muf" will still show its MUF.`, o.ID())))
		}
		return s.openEditor(c, o)
	}
	o, err := s.matchScript(c, c.Arg)
	if err == nil && o.RunsMUF() {
		return s.openMUFEditor(c, o)
	}
	if err == nil {
		return s.openEditor(c, o)
	}
	o, notFound := c.match(c.Arg, anyType)
	switch {
	case notFound == nil:
		return c.openTextEditor(document{object: o.ID()})
	case match.IsAmbiguous(notFound):
		return notFound
	}
	return err
}

func (s scripting) runList(c *Call) error {
	o, err := s.matchScript(c, c.Left)
	if err != nil {
		return err
	}
	if strings.EqualFold(c.Right, "muf") && o.Get(world.PropMUF).IsSet() {
		return listMUF(c, o, "")
	}
	if o.RunsMUF() {
		return listMUF(c, o, c.Right)
	}
	source, draft, err := s.Source(c.Actor, o)
	if err != nil {
		return err
	}
	c.Meter.Charge(len(source))
	if err := listLines(c.Actor, sourceLines(source), c.Right); err != nil {
		return err
	}
	if draft != "" {
		c.Print(text.As(text.RoleQuiet, fmt.Sprintf(`It also has a draft that does not run. "@edit %v" opens that.`, o.ID())))
	}
	return nil
}

func (s scripting) runHook(c *Call) error {
	o, err := c.matchControlled(c.Left, anyType, "hook a script to")
	if err != nil {
		return err
	}
	if c.Right == "" {
		hooks := act.Hooks(c.World, o)
		if len(hooks) == 0 {
			c.Printf("No script is hooked to %s.", o.Title())
		}
		for _, hooked := range hooks {
			c.Print(c.AppendListed(nil, hooked)...)
		}
		c.noteInheritedHooks(o)
		return nil
	}
	listener, err := s.matchScript(c, c.Right)
	if err != nil {
		return err
	}
	c.Printf("%s is hooked to %s.", c.Show(listener), c.Show(o))
	return program.Hook(c.Actor, o, listener)
}

func (s scripting) runUnhook(c *Call) error {
	o, err := c.match(c.Left, anyType)
	if err != nil {
		return err
	}
	listeners := act.Hooks(c.World, o)
	if len(listeners) == 0 && act.IsHooked(c.World, o) && c.Controls(o) {
		return world.Refuse(`%s has only the hooks of its kind. @unhook them there, or use "@parent %v=".`, o.Name(), o.ID())
	}
	if c.Right == "" {
		if err := c.Control(o, "unhook scripts from"); err != nil {
			return err
		}
	} else if listeners, err = s.pickHook(c, listeners); err != nil {
		return err
	}
	for _, listener := range listeners {
		if was, err := program.Unhook(c.Actor, o, listener); err != nil {
			return err
		} else if !was {
			return world.Refuse(`%s is not hooked to %s. "@hook %v" lists those that are.`, listener.Name(), o.Title(), o.ID())
		}
		c.Printf("%s is unhooked from %s.", c.Show(listener), c.Show(o))
	}
	if len(listeners) == 0 {
		return world.Refuse("No script is hooked to %s.", o.Title())
	}
	return nil
}

// pickHook finds the script that is named on the right, however far away, if it is hooked.
func (s scripting) pickHook(c *Call, hooked []*world.Object) ([]*world.Object, error) {
	if i := slices.IndexFunc(hooked, func(o *world.Object) bool { return strings.EqualFold(o.Name(), c.Right) }); i >= 0 {
		return hooked[i : i+1], nil
	}
	listener, err := s.matchScript(c, c.Right)
	return []*world.Object{listener}, err
}
