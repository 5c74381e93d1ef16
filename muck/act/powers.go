package act

import (
	"slices"
	"strings"

	"muckle/muck/lock"
	"muckle/muck/match"
	"muckle/muck/text"
	"muckle/muck/world"
)

// The powers that open commands. The other built-in ones are for packages to honour.
const (
	PowerAnnounce = "announce"
	PowerApprove  = "approve"
	PowerBan      = "ban"
	PowerBoot     = "boot"
	PowerIdentify = "identify"
	PowerMute     = "mute"
	PowerSuspend  = "suspend"

	// AnyPower asks HasPower for whichever.
	AnyPower = "*"
)

// The limits of powers.
const (
	maxDefinedPowers   = 50
	maxPowerHolders    = 500
	maxPowerAboutWidth = 60
)

// Powers are records, so that no property, undo or area can carry one.
const (
	grants        = "powers" // under each holder's ID.Key, the names in order, with spaces between
	definedPowers = "power"  // under each name that a wizard defined, what it is for
)

// Power is a part of a wizard's standing that other players can be granted.
type Power struct{ Name, About string }

func builtInPowers() []Power {
	return []Power{
		{PowerAnnounce, "Shout to everyone"},
		{PowerApprove, "Let new players in"},
		{PowerBan, "Ban players and addresses"},
		{PowerBoot, "Close a player's connections"},
		{PowerIdentify, "See earlier names and last addresses"},
		{PowerMute, "Stop a player from being heard"},
		{"pages", "Write news, rules and help pages"},
		{"reports", "Read and answer gripes and reports"},
		{PowerSuspend, "Keep a player from logging in"},
	}
}

// Powers lists the built-in powers, and then the world's own.
func (env *Env) Powers() []Power {
	powers := builtInPowers()
	env.Meter.Charge(len(powers) + 4*env.World.RecordCount(definedPowers))
	for _, name := range env.World.RecordKeys(definedPowers) {
		powers = append(powers, Power{name, env.World.Record(definedPowers, name)})
	}
	return powers
}

// FindPower gives the name of the power that was typed, in any case.
func (env *Env) FindPower(typed string) (string, error) {
	var names []string
	for _, power := range env.Powers() {
		if strings.EqualFold(power.Name, typed) {
			return power.Name, nil
		}
		names = append(names, power.Name)
	}
	if best := match.Nearest(env.World, typed, names); best != "" {
		return "", world.Refuse("There is no power called %q. Did you mean %s?", typed, best)
	}
	return "", world.Refuse("There is no power called %q. There are: %s.", text.Shorten(typed, 40), strings.Join(names, ", "))
}

// Granted lists the powers that a player was given, in order, whether or not they count just now.
func (env *Env) Granted(player *world.Object) []string {
	return strings.Fields(env.World.Record(grants, player.ID().Key()))
}

// HasPower reports whether these rights carry a power. A wizard's carry all, and alone carry the power with no name.
func (env *Env) HasPower(rights world.Rights, power string) bool {
	if rights.Wizard || power == "" || !rights.InPerson || rights.Owner.Has(world.Guest) || env.World.RecordCount(grants) == 0 {
		return rights.Wizard
	}
	granted := env.World.Record(grants, rights.Owner.ID().Key())
	env.Meter.Charge(2 + len(granted)/32)
	for held := range strings.FieldsSeq(granted) {
		if held == power || power == AnyPower {
			return true
		}
	}
	return false
}

// Wields is HasPower for an object, of which only a player has any.
func (t *Turn) Wields(o *world.Object, power string) bool {
	return o != t.powerless && t.HasPower(world.RightsOf(o), power)
}

// SetPowersAside has a player pass no lock's or script's test of a power until restore is called, as another acts in their name.
func (t *Turn) SetPowersAside(player *world.Object) (restore func()) {
	outer := t.powerless
	t.powerless = player
	return func() { t.powerless = outer }
}

// Staff lists the wizards and the holders of any power by number, quelled or not.
func (env *Env) Staff() []*world.Object {
	const memberWork = 10
	w := env.World
	env.Meter.Charge(memberWork * (len(w.Wizards()) + w.RecordCount(grants)))
	ids := slices.Clone(w.Wizards())
	for _, key := range w.RecordKeys(grants) {
		if id, ok := world.ParseID(key); ok && w.Get(id).Is(world.Player) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	var staff []*world.Object
	for _, id := range slices.Compact(ids) {
		staff = append(staff, w.Get(id))
	}
	return staff
}

// Grant gives a player a power that FindPower named, or takes it away.
func (t *Turn) Grant(player *world.Object, power string, on bool) error {
	held := t.Granted(player)
	at, holds := slices.BinarySearch(held, power)
	switch {
	case holds == on:
		return nil
	case !on:
		held = slices.Delete(held, at, at+1)
	case player.Has(world.Guest):
		return world.Refuse("%s is a guest, and guests hold no powers.", player.Name())
	case len(held) == 0 && t.World.RecordCount(grants) >= maxPowerHolders:
		return world.Refuse("At most %d players may hold powers. Take another's away first.", maxPowerHolders)
	default:
		held = slices.Insert(held, at, power)
	}
	t.Tx.SetRecord(grants, player.ID().Key(), strings.Join(held, " "))
	return nil
}

// DefinePower adds a power of the world's own, or says anew what one is for.
func (t *Turn) DefinePower(name, about string) error {
	switch {
	case !lock.IsPowerName(name):
		return world.Refusal("A power's name is one word of 2 to 20 letters, digits, - or _ that starts with a letter, such as storyteller.")
	case isBuiltInPower(name):
		return world.Refuse("The power %s is built in. Choose another name.", name)
	case text.Width(about) > maxPowerAboutWidth || len(about) > 4*maxPowerAboutWidth:
		return world.Refuse("Say what a power is for in at most %d characters.", maxPowerAboutWidth)
	}
	t.Tx.SetRecord(definedPowers, name, about)
	if t.World.RecordCount(definedPowers) > maxDefinedPowers {
		return world.Refuse("A world may define at most %d powers. @power/delete one first.", maxDefinedPowers)
	}
	return nil
}

// DeletePower removes a power of the world's own, and lists those who held it.
func (t *Turn) DeletePower(name string) (holders []*world.Object, err error) {
	if isBuiltInPower(name) {
		return nil, world.Refuse("The power %s is built in, and stays.", name)
	}
	for _, player := range t.Staff() {
		if slices.Contains(t.Granted(player), name) {
			holders = append(holders, player)
			_ = t.Grant(player, name, false) // taking away is never refused
		}
	}
	t.Tx.SetRecord(definedPowers, name, "")
	return holders, nil
}

func isBuiltInPower(name string) bool {
	return slices.ContainsFunc(builtInPowers(), func(p Power) bool { return p.Name == name })
}
