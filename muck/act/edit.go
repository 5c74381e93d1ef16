package act

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"muckle/muck/world"
)

// The limits of a property.
const (
	MaxPathBytes      = 1000
	MaxPathLevels     = 32
	maxFuzzballLevels = 100
	maxTextBytes      = 64 << 10
)

// CheckProp says why a value cannot be stored at a path, whoever asks.
func CheckProp(path string, v world.Value) error { return checkProp(path, v, MaxPathLevels) }

// CheckProp is the function of that name for one world. Under Fuzzball's rules a path may go as deep as it may there.
func (env *Env) CheckProp(path string, v world.Value) error {
	if env.World.KeepsFuzzballRules() {
		return checkProp(path, v, maxFuzzballLevels)
	}
	return CheckProp(path, v)
}

func checkProp(path string, v world.Value, levels int) error {
	path = strings.Trim(path, "/")
	switch {
	case path == "":
		return world.Refusal("A property needs a name.")
	case !v.IsSet():
		return nil // an import may have left longer ones
	case len(path) > MaxPathBytes:
		return world.Refuse("A property's path may be at most 1,000 bytes long, and that one has %d.", len(path))
	case strings.Count(path, "/") >= levels:
		return world.Refuse("A property's path may have at most %d levels.", levels)
	case strings.ContainsFunc(path, unicode.IsControl):
		return world.Refusal("A property's path cannot hold control characters.")
	case len(v.Text()) > maxTextBytes:
		return world.Refuse("A property may hold at most %d KiB of text.", maxTextBytes>>10)
	}
	return nil
}

// MayWrite says why the actor may not set or remove a property.
func (a *Actor) MayWrite(o *world.Object, path string) error {
	switch err := a.Control(o, "set properties on"); {
	case err != nil:
		return err
	case world.IsSealed(path):
		return world.Refuse("Only the server writes under %s.", world.Sealed)
	case !a.Rights.Over(o).CanWrite(o, path):
		return world.Refusal("Only wizards write properties whose names start with ~ or @. Choose another name.")
	case !a.Rights.Controls(o) && world.IsUnder(world.PropChownLock, path):
		return a.MayLock(o, world.PropChownLock)
	}
	return nil
}

// MaxDoingLength is how many characters a player's @doing may have.
const MaxDoingLength = 100

// MaySet is MayWrite, and the rules for the value that the property is to hold.
func (a *Actor) MaySet(o *world.Object, path string, v world.Value) error {
	if err := a.MayWrite(o, path); err != nil {
		return err
	}
	isDoing := o.Is(world.Player) && world.IsPath(path, world.PropDoing)
	switch s := v.Text(); {
	case isDoing && (utf8.RuneCountInString(s) > MaxDoingLength || strings.ContainsFunc(s, unicode.IsControl)):
		return world.Refuse("@doing takes one line of at most %d characters.", MaxDoingLength)
	case !a.Rights.Controls(o) && strings.Contains(s, "{"): // even while MPI is off, as it may be turned on
		return world.Refuse("Only %s may write MPI, or any {, on %s, since it would run with their rights.", o.Owner().Name(), o.Title())
	case !a.Rights.Controls(o) && v.IsSet() && a.World.HasMuckers() && (MayCallMUF(v) || isQueue(path)):
		return world.Refuse("Only %s may name a program there, since it would run with their rights.", o.Owner().Name())
	}
	return nil
}

// SetProp sets one property. The zero Value removes it, and leaves what is below it.
func (a *Actor) SetProp(o *world.Object, path string, v world.Value) error {
	if err := a.CheckProp(path, v); err != nil {
		return err
	}
	if err := a.MaySet(o, path, v); err != nil {
		return err
	}
	return a.Store(o, func() { a.Tx.SetProp(o, path, v) })
}

// Rename renames anything but a player, whose password a command must check first.
func (a *Actor) Rename(o *world.Object, name string) error {
	if err := a.MayRename(o); err != nil {
		return err
	}
	if o.Is(world.Player) {
		return world.Refusal("A player is renamed only with their password: @name me=NAME PASSWORD")
	}
	if err := CheckName(name); err != nil {
		return err
	}
	a.rename(o, name)
	return nil
}

// MayRename keeps a link's name for its owner, since it decides which lines the link hears on that owner's trust.
func (a *Actor) MayRename(o *world.Object) error {
	if o.Is(world.Link) {
		return a.Own(o, "rename")
	}
	return a.Control(o, "rename")
}

// RenamePlayer renames a player.
func (t *Turn) RenamePlayer(player *world.Object, name string) error {
	if err := CheckPlayerName(t.World, player, name); err != nil {
		return err
	}
	t.rename(player, name)
	return nil
}

func (t *Turn) rename(o *world.Object, name string) {
	if old := o.Name(); old != name {
		t.Tx.SetName(o, name)
		t.Emit(Event{Kind: Rename, Who: o, Where: o.Location(), Text: old})
	}
}

// SetHome sets a thing's or player's home, or a room's drop-to, which may be world.Home or world.Nothing.
func (a *Actor) SetHome(o *world.Object, home world.ID) error {
	if err := a.MaySetHome(o, home); err != nil {
		return err
	}
	a.Tx.SetHome(o, home)
	return nil
}

// MaySetHome says why the actor may not give an object that home or drop-to.
func (a *Actor) MaySetHome(o *world.Object, id world.ID) error {
	if err := a.Control(o, "link"); err != nil {
		return err
	}
	home := a.World.Get(id)
	switch {
	case o.Is(world.Link) || o.Is(world.Script):
		return world.Refuse("A %v has no home to set.", o.Type())
	case o.Is(world.Room) && (id == world.Home || id == world.Nothing):
		return nil
	case o.Is(world.Room) && (home == o || !home.Is(world.Room) && !home.Is(world.Thing)):
		return world.Refusal("A drop-to must be another room, a thing or home.")
	case o.Is(world.Room):
		return a.openTo(home, "a drop-to", world.Abode|world.LinkOK)
	case o.Is(world.Player) && !home.Is(world.Room):
		return world.Refusal("A player's home must be a room.")
	case !home.CanHold(world.Thing):
		return world.Refusal("A thing's home must be a room, a thing or a player.")
	case home.Within(o):
		return errParadox
	}
	return a.openTo(home, "a home", world.Abode)
}

// Attach moves a link to a new source. It keeps its destinations, and where that counts loses its priority.
func (a *Actor) Attach(link, source *world.Object) error {
	if !link.Is(world.Link) {
		return world.Refusal("Only a link can be attached. To move anything else, use @teleport.")
	}
	if err := a.Own(link, "attach"); err != nil {
		return err
	}
	if err := a.MayAttachTo(source); err != nil {
		return err
	}
	a.Tx.Move(link, source)
	if a.World.KeepsFuzzballRules() {
		a.capLevel(link, 0)
	}
	return nil
}
