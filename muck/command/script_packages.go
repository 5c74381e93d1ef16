package command

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"muckle/muck/act"
	"muckle/muck/script"
	"muckle/muck/world"
)

func (s scripting) packageCommands() []Command {
	return []Command{{
		Name: "@install", Syntax: "@install [PACKAGE]", Group: Scripting, Who: Builders, Run: s.runInstall,
		Help: "Sets up a package, such as a game, in this room, which must be yours. What it makes counts against your quota.\n" +
			"Installing it again in the same room mends what is missing, and keeps its data. With no name, it lists the packages and your installs.",
		Examples: []string{"@install"},
	}, {
		Name: "@uninstall", Syntax: "@uninstall PACKAGE[=force]", Group: Scripting, Who: NotGuests, Needs: NeedsLeft, Run: s.runUninstall,
		Help: "Removes an install of yours, with all its objects and data, after asking. Players in its rooms go home. It cannot be undone.\n" +
			"With force, it goes on even if the package's own tidying up fails.",
		Examples: []string{"@install arena", "@uninstall arena", "yes"},
	}, {
		Name: "@reload", Syntax: "@reload [PACKAGE]", Group: Scripting, Who: Wizards, Run: s.runReload,
		Help: "Rereads one package's files, or all packages, the libraries and the files that scripts follow.\n" +
			"Installs are upgraded in place, and keep their data and timers. Files that do not load are refused, and the old ones stay.",
		Examples: []string{"@reload"},
	}}
}

// resumed is the call in a later turn.
func (c *Call) resumed(a *act.Actor) *Call {
	later := *c
	later.Actor = a
	return &later
}

func (s scripting) runInstall(c *Call) error {
	c.UsedPower = c.Rights.Wizard && c.Arg != ""
	return s.Prepare(c.Actor, c.Arg, func(a *act.Actor) error {
		if c.Arg == "" {
			s.listPackages(c.resumed(a))
			return nil
		}
		o, fresh, err := s.Install(a, c.Arg)
		switch {
		case err != nil:
			return err
		case fresh:
			a.Printf("Installed %s.", a.Show(o))
		default:
			a.Printf("%s was installed here already, and is up to date.", a.Show(o))
		}
		return nil
	})
}

func (s scripting) listPackages(c *Call) {
	packages := s.Packages()
	showRows(c, "This server has no packages.", []string{"Package", ">Version", "What it is"}, len(packages), func(i int) []string {
		p := packages[i]
		switch {
		case p.Problem != nil:
			return []string{p.Name, "", "Its files do not load: " + p.Problem.Error()}
		case p.Wizard:
			p.Summary += " (wizards only)"
		}
		return []string{p.Name, strconv.FormatInt(p.Version, 10), p.Summary}
	})
	installs := s.ownInstalls(c)
	showRows(c, "You have installed none.", []string{"Install", "In", "Owner", "State"}, len(installs), func(i int) []string {
		o, state := installs[i].Script, "running"
		if installs[i].Paused {
			state = "paused"
		}
		return []string{c.Show(o), c.Show(o.Location()), o.Owner().Name(), state}
	})
}

func (s scripting) ownInstalls(c *Call) []script.Install {
	return slices.DeleteFunc(s.Installs(), func(install script.Install) bool { return !c.Rights.Controls(install.Script) })
}

// matchInstall finds an install by number, or by its package's name: the one in this room, or else the actor's only one.
func (s scripting) matchInstall(c *Call) (*world.Object, error) {
	var named []*world.Object
	for _, install := range s.Installs() {
		o := install.Script
		called := strings.EqualFold(install.Package, c.Left) || strings.EqualFold(o.Name(), c.Left)
		if o.ID().String() == c.Left || called && o.Location() == c.Here() {
			c.touch(o)
			return o, c.Control(o, "uninstall")
		}
		if called && c.Rights.Controls(o) {
			named = append(named, o)
		}
	}
	switch len(named) {
	case 0:
		return nil, world.Refuse("You have no install called %q. @install lists those that you have.", c.Left)
	case 1:
		c.touch(named[0])
		return named[0], nil
	}
	return nil, world.Refuse("%s is installed in %d rooms. Go to one, or give the number that @install lists.", c.Left, len(named))
}

func (s scripting) runUninstall(c *Call) error {
	force := strings.EqualFold(c.Right, "force")
	if c.HasEquals && !force {
		return c.Usage()
	}
	o, err := s.matchInstall(c)
	if err != nil {
		return err
	}
	id, name := o.ID(), c.Show(o)
	prompt := fmt.Sprintf("Remove %s from %s for good, with its data and the objects that it made (%d)?",
		name, o.Location().Name(), len(script.Made(c.World, o)))
	return script.Confirm(c.Actor, prompt, func(a *act.Actor) error {
		if err := s.Uninstall(a, a.World.Get(id), force); err != nil {
			return err
		}
		a.Printf("Uninstalled %s.", name)
		return nil
	})
}

func (s scripting) runReload(c *Call) error { return s.Reload(c.Actor, c.Arg) }
