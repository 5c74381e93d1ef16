package act

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"muckle/muck/world"
)

// The limits of names.
const (
	MaxNameBytes        = 1000
	maxPlayerNameLength = 16
)

// CheckName says why text cannot be an object's name.
func CheckName(name string) error {
	switch {
	case strings.Trim(name, "; ") == "":
		return world.Refusal("A name cannot be empty.")
	case len(name) > MaxNameBytes:
		return world.Refuse("A name may be at most 1,000 bytes long, and that one has %d.", len(name))
	case strings.ContainsAny(name, "=&|") || strings.ContainsFunc(name, unicode.IsControl) || !utf8.ValidString(name):
		return world.Refusal("A name cannot hold =, &, | or control characters.")
	case strings.ContainsAny(name[:1], "#*$! "):
		return world.Refusal("A name cannot start with #, *, $, ! or a space.")
	case slices.Contains([]string{"me", "here", "home", "nil"}, strings.ToLower(name)):
		return world.Refuse("%q already means something, so it cannot be a name. Choose another.", name)
	}
	return nil
}

// CheckPlayerName says why a player, who is nil if new, cannot have a name.
func CheckPlayerName(w *world.World, player *world.Object, name string) error {
	if err := CheckName(name); err != nil {
		return err
	}
	other := w.Player(name)
	switch {
	case utf8.RuneCountInString(name) > maxPlayerNameLength:
		return world.Refuse("A player's name may be at most %d characters long.", maxPlayerNameLength)
	case strings.ContainsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }):
		return world.Refusal("A player's name cannot hold spaces or invisible characters.")
	case other != nil && other != player:
		return world.Refuse("The name %s is taken. Choose another.", other.Name())
	case strings.EqualFold(name, "guest"):
		return world.Refusal(`The name Guest is kept for "connect guest". Choose another.`)
	}
	return nil
}

// Quota refuses to give a player one more object than they may own.
func (t *Turn) Quota(owner *world.Object) error {
	if owner.Has(world.Guest) {
		return world.Refusal("Guests own nothing. Create a character of your own to build.")
	}
	quota := quotaSetting.Int(t.World)
	if !world.RightsOf(owner).Wizard && int64(len(t.World.Owned(owner))) > quota { // the list has the player too
		return world.Refuse("%s already owns the quota of %d objects. @recycle something, or ask a wizard to raise it.", owner.Name(), quota)
	}
	return nil
}

// MayBuild refuses anyone who is not a builder.
func (a *Actor) MayBuild() error {
	if !a.Rights.Builds() {
		return world.Refusal("Only builders may do that. A wizard can give you the BUILDER flag.")
	}
	return nil
}

func (a *Actor) create(t world.Type, name string, location *world.Object) (*world.Object, error) {
	if err := a.MayBuild(); err != nil {
		return nil, err
	}
	if err := CheckName(name); err != nil {
		return nil, err
	}
	if err := a.Quota(a.Rights.Owner); err != nil && !a.Rights.Wizard {
		return nil, err
	}
	root := a.World.Get(world.Root)
	before := a.Savepoint()
	o := a.Tx.Create(t, name, a.Rights.Owner, root)
	if err := a.CanMove(o, location); err != nil && t != world.Link {
		a.RollbackTo(before)
		return nil, err
	}
	a.Tx.Move(o, location)
	return o, nil
}

// hands is where the actor's new things go.
func (a *Actor) hands() *world.Object {
	if a.Self.CanHold(world.Thing) {
		return a.Self
	}
	return a.Rights.Owner
}

// CreateThing makes a thing in the actor's hands. Its home is the room if the actor controls that, else its owner.
func (a *Actor) CreateThing(name string) (*world.Object, error) {
	o, err := a.create(world.Thing, name, a.hands())
	if err != nil {
		return nil, err
	}
	home := a.Rights.Owner
	if a.Rights.Controls(a.Here()) {
		home = a.Here()
	}
	a.Tx.SetHome(o, home.ID())
	return o, nil
}

// CreateScript makes a script without code in the actor's hands.
func (a *Actor) CreateScript(name string) (*world.Object, error) {
	return a.create(world.Script, name, a.hands())
}

// CreateRoom makes a room under the nearest ABODE room above the actor's.
func (a *Actor) CreateRoom(name string) (*world.Object, error) {
	parent := a.Self.Room().Location()
	for parent != nil && !parent.Has(world.Abode) {
		parent = parent.Location()
	}
	if parent == nil {
		parent = defaultRoomParent.Room(a.World)
	}
	return a.create(world.Room, name, parent)
}

// CreateLink makes an unlinked link on a source that the actor controls.
func (a *Actor) CreateLink(name string, source *world.Object) (*world.Object, error) {
	if err := a.MayAttachTo(source); err != nil {
		return nil, err
	}
	return a.create(world.Link, name, source)
}

// MayAttachTo says why the actor may not put a link on an object.
func (a *Actor) MayAttachTo(source *world.Object) error {
	if source.Valid() && !source.CanHold(world.Link) {
		return world.Refuse("A link's source must be a room, a thing or a player, and %s is a %v.", source.Title(), source.Type())
	}
	return a.Control(source, "put a link on")
}

// CreatePlayer makes a builder who starts and lives at player_start. An empty hash never logs in.
func (t *Turn) CreatePlayer(name, passwordHash string) (*world.Object, error) {
	if err := CheckPlayerName(t.World, nil, name); err != nil {
		return nil, err
	}
	start := PlayerStart.Room(t.World)
	player := t.Tx.Create(world.Player, name, nil, start)
	t.Tx.SetHome(player, start.ID())
	t.Tx.SetFlags(player, world.Builder)
	t.Tx.SetPennies(player, world.StartPennies)
	t.Tx.SetRecord(world.Passwords, player.ID().Key(), passwordHash)
	return player, nil
}

// SetPassword replaces a player's hash, and voids their saved logins.
func (t *Turn) SetPassword(player *world.Object, hash string) {
	t.Tx.SetRecord(world.Passwords, player.ID().Key(), hash)
	t.Emit(Event{Kind: Revoke, Who: player})
}

// Clone makes a thing with the name of one of the actor's, if there is room for its properties. CopyProps copies those.
func (a *Actor) Clone(original *world.Object) (*world.Object, error) {
	if err := a.Control(original, "clone"); err != nil {
		return nil, err
	}
	if !original.Is(world.Thing) || original.Has(world.Packaged) {
		return nil, world.Refuse("You can't clone %s: only things can be cloned, and not those of a package.", original.Title())
	}
	o, err := a.CreateThing(original.Name())
	if owner := a.Rights.Owner; err == nil && !owner.Has(world.Wizard) {
		stored, size := a.World.Stored(owner), original.Stored()
		a.Meter.Charge(int(size >> 8))
		err = a.mayGrow(owner, stored, stored+size)
	}
	return o, err
}
