package command_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"muckle/db/dump"
	"muckle/muck/act"
	"muckle/muck/command"
	"muckle/muck/mucktest"
)

// staffed is a world in which Mod holds some powers, and Bob none.
func staffed(t *testing.T, powers string) (w *mucktest.World, mod, bob *mucktest.Client) {
	w = mucktest.Start(t, mucktest.Config{})
	mod, bob = enterFrom(t, w, "192.0.2.1", "create Mod"), enterFrom(t, w, "198.51.100.2", "create Bob")
	w.Wizard.Must("@power Mod=" + powers)
	return w, mod, bob
}

func enterFrom(t testing.TB, w *mucktest.World, addr, line string) *mucktest.Client {
	t.Helper()
	c, err := w.Connect(addr)
	if err != nil {
		t.Fatal(err)
	}
	c.Must(line + " " + mucktest.Password)
	return c
}

// refusedWhole fails the test unless each line is refused for a reason, and changes nothing.
func refusedWhole(t *testing.T, w *mucktest.World, c *mucktest.Client, reason string, lines ...string) {
	t.Helper()
	for _, line := range lines {
		before := w.Fingerprint()
		if reply, refused := c.Try(line); !refused || !strings.Contains(reply, reason) || w.Fingerprint() != before {
			t.Errorf("%q gave %q, want a refusal with %q and no change", line, reply, reason)
		}
	}
}

func TestEachPowerOpensItsCommandsAndNoOthers(t *testing.T) {
	w, mod, _ := staffed(t, "pages")
	for power, opens := range map[string]string{
		"announce": "@wall", "approve": "@invite @pcreate", "ban": "@ban @unban", "boot": "@boot", "identify": "@identify",
		"mute": "@mute @unmute", "suspend": "@suspend @unsuspend", "reports": "",
	} {
		w.Wizard.Must("@power Mod=" + power)
		listed := strings.Fields(mod.Must("help"))
		for _, c := range w.Engine.Commands.Commands() {
			if c.Who != command.Wizards {
				continue
			}
			want := c.Name == "@power" || slices.Contains(strings.Fields(opens), c.Name)
			if reply := mod.Type(c.Name); strings.Contains(reply, "Only wizards may use") == want || slices.Contains(listed, c.Name) != want {
				t.Errorf("with %s, %s gave %q and help lists it: %t; want it open: %t", power, c.Name, reply, slices.Contains(listed, c.Name), want)
			}
		}
		w.Wizard.Must("@power Mod=!" + power)
	}
}

func TestGrantingAndListingPowers(t *testing.T) {
	w, mod, bob := staffed(t, "Boot, mute")
	mucktest.Contains(t, mod.Heard(), "Wizard grants you the powers boot, mute")
	refusedWhole(t, w, w.Wizard, "Did you mean suspend?", "@power Mod=ban suspnd", "@power suspnd")
	refusedWhole(t, w, w.Wizard, "Usage", "@power Mod=", "@power =boot")
	refusedWhole(t, w, w.Wizard, "no player", "@power Nobody=boot")
	refusedWhole(t, w, w.Wizard, "built in", "@power/add boot=Mine", "@power/delete boot")
	refusedWhole(t, w, w.Wizard, "one word", "@power/add two words", "@power/add x", "@power/add *", "@power/add "+strings.Repeat("a", 21))
	refusedWhole(t, w, w.Wizard, "60 characters", "@power/add judge="+strings.Repeat("é", 61))
	refusedWhole(t, w, mod, "Only wizards", "@power Mod=ban", "@power Bob=boot", "@power Mod=!boot", "@power/add judge")
	refusedWhole(t, w, bob, "You hold no power", "@power")
	w.Visitor().Must("connect guest")
	refusedWhole(t, w, w.Wizard, "guests hold no powers", "@power Guest1=boot")

	w.Wizard.Must("@power/add Judge=Settle fights", "@power Mod=!mute judge", "@power Bob=judge")
	w.Restart()
	mod = w.Login("Mod")
	mod.Expect("@power", "Settle fights", "Bob, Mod", "@mute @unmute", "Mod holds the powers boot, judge.")
	mod.Expect("@power judge", "held by Bob, Mod.")
	mod.Expect("@power *Bob", "Bob holds the power judge.")
	w.Wizard.Expect("@lua return me:has_power('x'), #world.staff(), world.player('Mod').powers[2], world.powers().judge", "true", "3", "judge", "Settle fights")
	w.Wizard.Expect("@power/delete judge", "2 players")
	w.Wizard.Must("@power/add judge", "@toad Mod")
	w.Wizard.Expect("@power judge", "Only the wizards")
	w.Wizard.Expect("@power boot", "Only the wizards")
	w.Wizard.Expect("@audit", "@power Mod=!mute judge", "@power/add Judge", "@power/delete judge")
}

func TestLimitsOfPowers(t *testing.T) {
	w, _, _ := staffed(t, "boot")
	for i := range 50 {
		w.Wizard.Must(fmt.Sprint("@power/add p", i))
	}
	refusedWhole(t, w, w.Wizard, "at most 50", "@power/add more")
	w.Do(func(turn *act.Turn) {
		for i := range 499 {
			player, err := turn.CreatePlayer(fmt.Sprintf("P%c%c", 'a'+i/25, 'α'+i%25), "")
			for n := 0; err != nil; n++ { // some of those look alike
				player, err = turn.CreatePlayer(fmt.Sprintf("Q%dx%d", i, n), "")
			}
			if err := turn.Grant(player, "boot", true); err != nil {
				t.Error(err)
			}
		}
	})
	refusedWhole(t, w, w.Wizard, "At most 500", "@power Bob=boot")
	w.Wizard.Must("@power Mod=mute")
}

func TestGrantsFollowAModel(t *testing.T) {
	w, _, _ := staffed(t, "boot")
	dice, powers, held := rand.New(rand.NewPCG(7, 7)), []string{"ban", "boot", "mute", "pages"}, map[string]bool{"boot": true}
	for range 60 {
		var words, want []string
		for range 1 + dice.IntN(3) {
			power, on := powers[dice.IntN(len(powers))], dice.IntN(2) == 0
			words, held[power] = append(words, map[bool]string{false: "!"}[on]+power), on
		}
		w.Wizard.Must("@power Mod=" + strings.Join(words, " "))
		want = slices.DeleteFunc(slices.Clone(powers), func(power string) bool { return !held[power] })
		w.Do(func(turn *act.Turn) {
			mod := turn.World.Player("Mod")
			if got := turn.Granted(mod); !slices.Equal(got, want) || turn.Wields(mod, act.AnyPower) != (len(want) > 0) || len(turn.Staff()) != 1+min(len(want), 1) {
				t.Errorf("after %q Mod holds %q, want %q", words, got, want)
			}
		})
	}
}

func TestStaffNeverActOnAWizardOrThemselves(t *testing.T) {
	w, mod, bob := staffed(t, "boot mute suspend ban identify announce approve")
	w.Player("Wiz").Must("@set me=Q")
	w.Wizard.Must("@set *Wiz=W", "@mute Wiz", "@mute Mod=1d", "@tune reserved_player_names=admin")
	for _, verb := range []string{"@boot", "@mute", "@unmute", "@suspend", "@unsuspend", "@ban"} {
		refusedWhole(t, w, mod, "no power reaches a wizard", verb+" Wiz", verb+" #1")
		refusedWhole(t, w, mod, "yourself", verb+" me", verb+" Mod")
	}
	refusedWhole(t, w, mod, "no power reaches a wizard", "@identify Wiz")
	refusedWhole(t, w, mod, "yourself", "@mute Mod=1s")
	refusedWhole(t, w, mod, "muted", "@wall Hear me", "@mute Bob=1h Hear me")
	refusedWhole(t, w, mod, "reserved", "@pcreate Admin=opensesame")
	w.Wizard.Must("@set *Bob=D", "@unmute Mod")
	refusedWhole(t, w, mod, "Bob is not connected", "@boot Bob")
	w.Wizard.Must("@set *Bob=!D")

	used := []string{"@wall Hello", "@mute Bob=1h Loud", "@unmute Bob", "@identify Bob", "@invite 1d", "@boot Bob", "@suspend Bob", "@unsuspend Bob", "@ban Bob", "@unban Bob"}
	mod.Must(append(used, "@pcreate Cat=opensesame", "@create kite", "@mute", "@power")...)
	log := w.Wizard.Must("@audit Mod")
	for _, line := range append(used, "@pcreate Cat") {
		mucktest.Contains(t, log, "Mod: "+line)
	}
	mucktest.Lacks(t, log, "opensesame", "kite", "Mod: @power")
	if !bob.Closed() {
		t.Error("Bob was not booted")
	}
}

func TestPowersCountOnlyInPerson(t *testing.T) {
	w, mod, bob := staffed(t, "mute")
	vault := w.Wizard.Make("@dig Vault")
	box := w.Wizard.Make("@create box")
	w.Wizard.Must("@open door="+vault, "@lock door=power^mute", "@ownlock box=power^mute", "drop box")
	mod.Must("@create imp", "@set imp=X", "@set imp=Z", "@flock imp=me", "drop imp")
	mod.Must("@script tool", "function on.use()", "world.audit()", `print(me:has_power("mute"), " ", script:has_power("mute"), " ", script:controls(world.get(`+box[1:]+")))", "end", ".save", ".quit")
	mod.Must("@action try=me", "@link try=tool")

	mod.Expect("try", "true false false")
	w.Wizard.Expect("@audit", "Mod: try")
	mod.Must("@describe box=Mine to change.")
	refusedWhole(t, w, mod, "set aside", "@force imp=@mute Bob")
	refusedWhole(t, w, mod, "only its owner", "@force imp=@describe box=No.")
	refusedWhole(t, w, mod, "wizard powers", `@lua world.player("Bob"):mute()`)
	mod.Expect("@force imp=door", "can't go")
	mod.Expect(`@lua return world.find("imp"):force("@mute Bob")`, "false")
	refusedWhole(t, w, w.Wizard, "set aside", "@force *Mod=@mute Bob")
	w.Wizard.Must("@force *Mod=try")
	mucktest.Contains(t, mod.Heard(), "false false false")
	w.Wizard.Type("@force *Mod=door")
	mucktest.Contains(t, mod.Heard(), "can't go")
	mod.Must("@trace @mute Bob")

	for _, flag := range []string{"QUELL", "GUEST"} {
		w.Wizard.Must("@set *Mod=" + flag)
		refusedWhole(t, w, mod, "@mute", "@mute Bob")
		mod.Expect("door", "can't go")
		w.Wizard.Must("@set *Mod=!" + flag)
	}
	bob.Must("say Still heard.")
	mod.Expect("door", "Vault")
}

func TestLocksNameAPower(t *testing.T) {
	w, _, bob := staffed(t, "boot")
	bob.Must("@create power^boot", "drop power^boot")
	w.Wizard.Must("@create cup", "@create urn", "drop cup", "drop urn", "@tune do_mpi_parsing=yes", "@describe urn=Shut: {locked:me,this}")
	refusedWhole(t, w, w.Wizard, "Did you mean boot?", "@lock cup=power^bot")
	w.Wizard.Expect("@lock cup=power:boot", "anyone can set", "power^boot")
	w.Wizard.Must("@lock cup=POWER^Boot&!power^ban", `@lua world.find("urn"):lock("power^boot")`)
	w.Restart()
	mod, bob := w.Login("Mod"), w.Login("Bob")
	w.Wizard.Expect("examine cup", "power^boot&!power^ban")
	bob.Must("get power^boot", "@set me=power:boot", "@set me=power^boot:yes")
	bob.Expect("look urn", "Shut: 1")
	mod.Expect("look urn", "Shut: 0")
	mucktest.Lacks(t, bob.Type("get cup", "inventory"), "\ncup")
	mod.Must("get cup", "drop cup", "get urn")
	w.Wizard.Must("@power Mod=ban")
	w.Wizard.Expect("@trace *Mod=get cup", "power^ban is true", "so it fails")
}

func TestNoBuildersLinkTakesAStaffCommand(t *testing.T) {
	w, mod, bob := staffed(t, "mute identify")
	bob.Must("@create trap", "@script ear", "function on.use(e) script.owner:tell('Heard ', e.args) end", ".save", ".quit")
	bob.Must("@action @mute;@unmute;@identify;@power;@power/add=trap", "@link @mute=ear", "drop trap")
	mod.Expect("@mute Bob", "Bob is muted")
	mod.Expect("@unmute Bob", "no longer muted")
	mod.Expect("@identify Bob", "198.51.100.2")
	w.Wizard.Expect("@power Mod=boot", "Mod holds")
	w.Wizard.Expect("@power/add judge", "is defined")
	mucktest.Lacks(t, bob.Heard(), "Heard")
	bob.Expect("@mute Mod", "Heard Mod")
}

func TestAnAreaCarriesPowerLocksAndNothingOfPlayers(t *testing.T) {
	w, mod, _ := staffed(t, "boot")
	mod.Must("@create cup", "@lock cup=power^boot&!me", "@name me=Warden secret")
	var area strings.Builder
	if err := dump.WriteArea(&area, w.Stored(), dump.Selection{}); err != nil {
		t.Fatal(err)
	}
	mucktest.Lacks(t, area.String(), "192.0.2.1", "Mod", "record")
	export, err := dump.Read(strings.NewReader(area.String()))
	if err != nil {
		t.Fatal(err)
	}
	other := mucktest.Start(t, mucktest.Config{})
	other.Player("Warden")
	other.Do(func(turn *act.Turn) {
		if _, err := export.Area.AddTo(turn.World, turn.Tx, dump.Placement{Parent: turn.World.Get(0)}); err != nil {
			t.Error(err)
		}
	})
	other.Wizard.Expect("examine #3", "power^boot&!Warden")
	other.Wizard.Expect("@power Warden", "holds no power")
}
