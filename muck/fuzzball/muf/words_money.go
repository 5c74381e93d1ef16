package muf

import (
	"math"

	"muckle/muck/act"
	"muckle/muck/fuzzball"
	"muckle/muck/world"
)

func moneyPrimitives() []primitive {
	return []primitive{
		{"pennies", 1, wordPennies, "d -- i", "A player's money, or a thing's worth."},
		{"addpennies", 2, wordAddpennies, "d i --", "Adds to a player's money, or takes from it. It takes level 2; below wizard level the result must lie between 0 and max_pennies, and a thing's worth stays."},
		{"movepennies", 3, wordMovepennies, "d1 d2 i --", "Moves money from the player d1 to the player d2, within the bounds of addpennies."},
	}
}

// needTunedLevel fails below the level that a parameter gives.
func (m *machine) needTunedLevel(name fuzzball.Parameter, refusal string) {
	if int(m.level) < name.Int(m.world) {
		m.failf("%s (mlev < tp_%s)", refusal, name)
	}
}

func (m *machine) asPlayerOrThing(v value, otherwise string) *world.Object {
	o := m.asObject(v, otherwise)
	if !o.Is(world.Player) && !o.Is(world.Thing) {
		m.fail(otherwise)
	}
	return o
}

func wordPennies(m *machine) {
	v := m.pop()
	m.needTunedLevel("pennies_muf_mlev", "Permission Denied")
	o := m.asPlayerOrThing(v, "Invalid player or thing argument.")
	m.needNear(o)
	m.pushInt(fuzzball.Pennies(m.world, o))
}

// needFairSum keeps a change to a player's money within bounds, below wizard level. Which argument that is ends each message.
func (m *machine) needFairSum(player *world.Object, amount int, gains bool, argument string) {
	switch sum := player.Pennies() + int64(amount); {
	case m.level >= fuzzball.Wizard:
	case sum != int64(int32(sum)) && player.Pennies() <= math.MaxInt32:
		m.fail("Would roll over player's score." + argument)
	case gains && sum > int64(fuzzball.Parameter("max_pennies").Int(m.world)):
		m.fail("Would exceed MAX_PENNIES." + argument)
	case !gains && sum < 0:
		m.fail("Result would be negative." + argument)
	}
}

// addPennies wraps at 32 bits as programs expect, unless a player had more than that from elsewhere.
func (m *machine) addPennies(o *world.Object, amount int) {
	has := fuzzball.Pennies(m.world, o)
	if o.Is(world.Player) && int64(has) != o.Pennies() {
		m.turn.Tx.SetPennies(o, min(max(o.Pennies()+int64(amount), -world.MaxPennies), world.MaxPennies))
		return
	}
	m.failIf(fuzzball.SetProp(m.turn, o, act.PropValue, world.Int(int64(intValue(has+amount).int()))))
}

func wordAddpennies(m *machine) {
	a, b := m.pop2()
	m.needTunedLevel("addpennies_muf_mlev", "Permission Denied")
	o, amount := m.asPlayerOrThing(a, "Invalid player or thing argument."), m.asInt(b, "Non-integer argument (2)")
	if o.Is(world.Thing) {
		m.needLevel(fuzzball.Wizard, denied)
	}
	m.needFairSum(o, amount, amount > 0, "")
	m.addPennies(o, amount)
}

func wordMovepennies(m *machine) {
	const badAmount = "Argument must be a non-negative integer. (3)"
	a, b, c := m.pop3()
	m.needTunedLevel("movepennies_muf_mlev", "Permission denied")
	from, to := m.asPlayer(a, "Invalid player or thing argument (1)"), m.asPlayer(b, "Invalid player or thing argument (2)")
	amount := m.needLeast(m.asInt(c, badAmount), 0, badAmount)
	m.needFairSum(from, -amount, false, " (1)")
	m.needFairSum(to, amount, true, " (2)")
	m.addPennies(from, -amount)
	m.addPennies(to, amount)
}
