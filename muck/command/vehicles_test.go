package command_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

// voyage is the stage with Ann and Bob in her $boat, and Cy beside it in $hall. South leads back from the garden.
type voyage struct {
	*mucktest.World
	t            *testing.T
	ann, bob, cy *mucktest.Client
}

func newVoyage(t *testing.T) voyage {
	w := mucktest.Start(t, mucktest.Config{})
	v := voyage{w, t, w.Player("Ann"), w.Player("Bob"), w.Player("Cy")}
	hall := v.ann.Make("@dig Hall==hall")
	w.Wizard.Must("@teleport *Ann="+hall, "@teleport *Bob="+hall, "@teleport *Cy="+hall)
	v.ann.Must("@dig Garden==garden", "@describe $garden=Roses.", "@open north;n=$garden=north", "@action south=$garden", "@teleport $garden",
		"@link south=$hall", "south", "@create boat==boat", "@set boat=V", "@action board=boat", "@link board=boat", "drop boat", "board")
	v.bob.Must("board")
	v.hush()
	return v
}

func (v voyage) hush() {
	for _, c := range []*mucktest.Client{v.ann, v.bob, v.cy, v.Wizard} {
		c.Heard()
	}
}

// places names what is around a client's player, from the nearest, up to a room.
func (v voyage) places(c *mucktest.Client) (around string) {
	v.Do(func(t *act.Turn) {
		for o := t.World.Get(c.ID); !o.Is(world.Room); o = o.Location() {
			around += "/" + o.Location().Name()
		}
	})
	return around
}

func (v voyage) wantAt(c *mucktest.Client, want string) {
	v.t.Helper()
	mucktest.Equal(v.t, v.places(c), want)
}

// wantHeard checks what Bob reads of a line of Cy's.
func (v voyage) wantHeard(line, want string) {
	v.t.Helper()
	v.hush()
	v.cy.Type(line)
	mucktest.Equal(v.t, v.bob.Heard(), want)
}

func TestRidersHearOutside(t *testing.T) {
	v := newVoyage(t)
	v.cy.Must("@create hat")
	v.wantHeard("say hi", `Outside> Cy says, "hi"`)
	v.wantHeard("drop hat", "Outside> Cy drops hat.")
	v.wantHeard("north", "Outside> Cy has left.")
	v.wantHeard("south", "Outside> Cy has arrived.")
	v.wantHeard("whisper boat=psst", "")
	v.cy.Must("get hat", "@create sack", "drop sack")
	v.wantHeard("hand hat to sack", "Outside> Cy hands hat to sack.")
	v.cy.Must(":waves.%rAnn faints.")
	for line := range strings.Lines(v.bob.Heard()) {
		mucktest.Contains(t, line, "Outside> ", "Cy")
	}
	v.hush()
	v.bob.Must("say within")
	mucktest.Equal(t, v.cy.Heard(), "")

	v.ann.Must("@ignore Cy")
	v.wantHeard("say hi", `Outside> Cy says, "hi"`)
	mucktest.Equal(t, v.ann.Heard(), "")
	v.Wizard.Must("@mute Cy=1h")
	v.wantHeard("say hi", "")
}

func TestOutsideEcho(t *testing.T) {
	v := newVoyage(t)
	v.ann.Must("@oecho here=[red]Ashore:[/]")
	v.ann.Expect("examine here=_/", "/_/oecho:")
	v.wantHeard("say hi", `Ashore: Cy says, "hi"`)
	v.bob.Must("@client nospoof=on")
	v.wantHeard("say hi", `[from Ann's boat] Ashore: Cy says, "hi"`)
	v.bob.Must("@ignore Ann")
	v.wantHeard("say hi", `Outside> Cy says, "hi"`)
	v.wantHeard(`@lua here:tell("Boom")`, "[from Cy] Outside> Boom")
	v.bob.Must("@unignore Ann", "@client nospoof=off")

	for prefix, why := range map[string]string{
		`Wizard pages:`: "taken for the player Wizard", "[Public] Bob:": "taken for the player Bob", "\u200b": "must show", "[red][/]": "must show",
		strings.Repeat("x", 41): "at most 40",
	} {
		v.ann.Expect("@oecho here="+prefix, why)
		v.ann.Must("@set here=_/oecho:" + prefix)
		v.wantHeard("say hi", `Outside> Cy says, "hi"`)
	}
	v.bob.Expect("@oecho here=mine", "only its owner")
	v.ann.Expect("@oecho me=x", "only a thing")
	v.ann.Must("@oecho here=Ashore:")
	v.Wizard.Must("@mute Ann=1h")
	v.wantHeard("say hi", `Outside> Cy says, "hi"`)
}

func TestAnEchosMPISeesAndChangesNothing(t *testing.T) {
	v := newVoyage(t)
	v.Wizard.Must("@tune do_mpi_parsing=yes")
	v.ann.Must("@oecho here={null:{store:x,log,this},{otell:again}}{name:this}{&arg}>")
	v.wantHeard("say hi", `boat> Cy says, "hi"`)
	mucktest.Lacks(t, v.ann.Must("examine here=/"), "log")
}

func TestVehiclesDoNotSpy(t *testing.T) {
	for name, tt := range map[string]struct{ ann, cy, why string }{
		"dark":      {"@set here=D", "", "it is DARK"},
		"closed":    {"@set $hall=V", "", "closed to vehicles"},
		"carried":   {"", "get boat", "being carried"},
		"in a sack": {"", "@create sack\ndrop sack\nget boat\nput boat=sack", "packed away"},
	} {
		t.Run(name, func(t *testing.T) {
			v := newVoyage(t)
			v.ann.Must(tt.ann)
			v.cy.Must(strings.Split(tt.cy, "\n")...)
			v.wantHeard("say secret", "")
			v.bob.Expect("look out", tt.why)
			v.bob.Expect("look out Cy", tt.why)
			mucktest.Lacks(t, v.cy.Must("@listeners"), "Bob")
		})
	}
}

func TestARidingPuppetHearsOnlyWherePuppetsMay(t *testing.T) {
	v := newVoyage(t)
	v.bob.Must("@create Rex", "@set Rex=Z", "drop Rex")
	v.wantHeard("say hi", `Outside> Cy says, "hi"`)
	v.bob.Must("leave")
	v.wantHeard("say hi", `Cy says, "hi"`)
	v.bob.Must("north")
	v.wantHeard("say hi", `Rex> Outside> Cy says, "hi"`)
	v.cy.Expect("@listeners", "Bob's Rex, a puppet in the vehicle Ann's boat", "Ann, a player in the vehicle Ann's boat")
	v.ann.Must("@set $hall=Z")
	v.wantHeard("say hi", "")
}

func TestAHiddenRiderStaysHidden(t *testing.T) {
	v := newVoyage(t)
	v.cy.Expect("@trace say hi", "to those in boat in Hall")
	v.Wizard.Must("@set *Bob=D")
	mucktest.Lacks(t, v.cy.Must("@listeners", "look boat", "@trace say hi")+v.ann.Must("@trace north", "@trace @teleport here=$garden"), "Bob")
	mucktest.Equal(t, v.bob.Heard(), "")
	v.wantAt(v.bob, "/boat/Hall")
}

func TestNestedVehiclesHearToADepth(t *testing.T) {
	v := newVoyage(t)
	for depth := 2; depth <= 5; depth++ {
		v.bob.Must(strings.Split(strings.ReplaceAll("@create v@;@set v@=V;@action inv@=v@;@link inv@=v@;drop v@;inv@", "v@", fmt.Sprint("v", depth)), ";")...)
		want := strings.Repeat("Outside> ", depth) + "Cy waves."
		if depth == 5 {
			want = ""
		}
		v.wantHeard(":waves.", want)
	}
}

func TestLookingOut(t *testing.T) {
	v := newVoyage(t)
	v.ann.Must("@describe $hall=Stone.", "@set $hall=_details/arch:It is old.", "@describe here=A skiff.", "@set $hall=_/exits:yes", "@action out=$hall", "@describe out=A door.")
	v.cy.Must("@describe me=Tall.")
	for _, line := range []string{"look out", "l OUTSIDE", "look out of boat"} {
		mucktest.Equal(t, v.bob.Type(line), "Looking out of boat, you see:\nHall\nStone.\nExits: north\nContents:\nCy")
	}
	v.bob.Expect("look out at Cy", "Tall.")
	v.bob.Expect("look out arch", "It is old.")
	v.bob.Expect("look out boat", "A skiff.")
	v.bob.Expect("look out *Wizard", `You don't see "*Wizard" outside.`)
	v.cy.Expect("look out", "A door.")
	v.ann.Must("@action outside=here=hatch", "@describe $hatch=A hatch.")
	v.bob.Expect("look outside", "A hatch.")
}

func TestARoomsLayoutShowsItToRiders(t *testing.T) {
	v := newVoyage(t)
	v.ann.Hook("$garden", `function on.layout(e) return { here.name, e.arriving and " ahead, " or " around, ", #e.contents, " in it" } end`)
	v.ann.Expect("north", "Garden ahead, 0 in it")
	v.bob.Expect("look out", "Garden around, 0 in it")
}

func TestRidersSeeWhereTheyArrive(t *testing.T) {
	for name, lines := range map[string]string{
		"driven":     "north",
		"by go":      "go n",
		"by drive":   "drive north",
		"teleported": "@teleport here=$garden",
		"sent home":  "@link here=$garden\n@teleport here=home",
		"forced":     "@set here=X\n@flock here=me\n@force here=north",
		"scripted":   `@lua here:move(world.find("$garden"))`,
		"undone":     "north\n@teleport here=$hall\n@undo",
		"dropped":    "leave\nget boat\nnorth\ndrop boat",
	} {
		t.Run(name, func(t *testing.T) {
			v := newVoyage(t)
			for line := range strings.SplitSeq(lines, "\n") {
				v.hush()
				v.ann.Must(line)
			}
			if got := v.bob.Heard(); strings.Count(got, "boat has moved. Outside, you see:\nGarden\nRoses.") != 1 {
				t.Errorf("Bob read:\n%s", got)
			}
			v.wantAt(v.bob, "/boat/Garden")
		})
	}
}

func TestDriving(t *testing.T) {
	v := newVoyage(t)
	v.ann.Must("@success $north=Off you go.", "@osuccess $north=rolls north.", "@odrop $north=rolls in.", "@lock $north=me")
	v.bob.Expect("north", "You can't drive boat: it is Ann's.", "leave")
	v.wantAt(v.bob, "/boat/Hall")
	mucktest.Equal(t, v.ann.Type("n"), "Off you go.\nboat has moved. Outside, you see:\n"+v.ann.Must("@lua world.find('$garden').name")+"(#6R)\nRoses.")
	mucktest.Equal(t, v.cy.Heard(), "boat rolls north.\nboat has left.")

	for _, rider := range []*mucktest.Client{v.ann, v.bob} { // the boat's home has a north
		rider.Expect("north", "You can't go that way.")
		v.wantAt(rider, "/boat/Garden")
	}
	v.ann.Must("@ownlock here=*Bob", "@ofail $north=bumps the gate.")
	v.bob.Must("south")
	v.hush()
	v.bob.Expect("north", "You can't go that way.")
	mucktest.Equal(t, v.cy.Heard(), "boat bumps the gate.")
	v.wantAt(v.ann, "/boat/Hall")
}

func TestWhatStopsADriver(t *testing.T) {
	const guard = `function on.before_move(e) return false, "Halt, " .. e.who.name .. " of " .. e.from.name end`
	for name, tt := range map[string]struct {
		prepare func(v voyage)
		want    string
	}{
		"a VEHICLE link": {func(v voyage) { v.ann.Must("@set $north=V") }, "closed to vehicles"},
		"a VEHICLE room": {func(v voyage) { v.ann.Must("@set $garden=V") }, "closed to vehicles"},
		"a ZOMBIE room":  {func(v voyage) { v.ann.Must("@set $garden=Z", "@set here=Z") }, "closed to puppets"},
		"a VEHICLE room behind a metalink": {func(v voyage) {
			v.ann.Must("@action inner=$garden=inner", "@link $inner=$garden", "@relink $north=$inner", "@set $garden=V")
		}, "closed to vehicles"},
		"a guest aboard": {func(v voyage) { v.Wizard.Must("@set *Bob=G", "@set "+v.ann.Make("examine $garden")+"=G") }, "closed to guests"},
		"darkness":       {func(v voyage) { v.ann.Must("@set here=D") }, "DARK"},
		"being carried":  {func(v voyage) { v.cy.Must("get boat") }, "put down"},
		"a room's hook":  {func(v voyage) { v.ann.Hook("$garden", guard) }, "Halt, Ann of Hall"},
		"a guard outside, far from the boat's home and the link's source": {func(v voyage) {
			v.ann.Must("@link here=$garden", "@dig Land==land", "@teleport $hall=$land", "@attach $north=$land", "@create guard==guard", "@teleport guard=$hall")
			v.ann.Hook("$guard", guard)
		}, "Halt, Ann of Hall"},
	} {
		t.Run(name, func(t *testing.T) {
			v := newVoyage(t)
			tt.prepare(v)
			before := v.places(v.ann)
			v.ann.Expect("north", tt.want)
			v.wantAt(v.ann, before)
		})
	}
}

func TestWaysOutOfAVehicle(t *testing.T) {
	v := newVoyage(t)
	v.ann.Must("@name $north=north;leave;say;w", "@set $north=H")
	v.bob.Expect("say hello", `You say, "hello"`)
	v.bob.Expect("w", "can't drive")
	v.bob.Must("leave")
	v.wantAt(v.bob, "/Hall")
	v.ann.Must("@open north=$garden", "north") // the boat's own door
	v.wantAt(v.ann, "/Garden")
}

func TestDrivingOntoAFerry(t *testing.T) {
	v := newVoyage(t)
	v.ann.Must("@create ferry", "@set ferry=V", "@idescribe ferry=A deck.", "@action ramp=ferry", "@link ramp=ferry", "@link ferry=$hall", "@teleport ferry=$hall")
	v.ann.Expect("drive out", "can't go that way")
	v.ann.Expect("ramp", "A deck.")
	v.ann.Expect("north", "can't go that way")
	v.wantAt(v.bob, "/boat/ferry/Hall")
	v.ann.Must("leave")
	v.hush()
	v.ann.Must("north")
	mucktest.Contains(t, v.bob.Heard(), "ferry has moved.", "Roses.")
	v.ann.Must("board", "drive out")
	v.wantAt(v.bob, "/boat/Garden")
}

func TestNoExitDropsARider(t *testing.T) {
	v := newVoyage(t)
	v.ann.Must("@dig Land==land", "@teleport $hall=$land", "@action bower=$land=bower", "@link $bower=$garden", "@action hop=$hall=hop", "@link $hop=$north",
		"@action back=$garden=back", "@link $back=home", "@action visit=$hall=visit", "@link $visit=*Ann", "@set me=J")
	lines := []string{"north", "south", "bower", "hop", "back", "visit", "go north", "drive south", "drive out", "board", "look out"}
	changes := []string{"@set here=D", "@set here=!D", "@set $garden=V", "@set $garden=!V", "@link here=$garden", "@link here=$hall", "@teleport here=$hall", "@ownlock here=*Bob", "@undo"}
	dice := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		v.ann.Type(changes[dice.IntN(len(changes))])
		rider, line := []*mucktest.Client{v.ann, v.bob}[dice.IntN(2)], lines[dice.IntN(len(lines))]
		if reply := rider.Type(line); !strings.HasPrefix(v.places(rider), "/boat/") {
			t.Fatalf("%q dropped a rider out:\n%s", line, reply)
		}
	}
}
