package command_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"muckle/muck/act"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

func TestSearchesFilter(t *testing.T) {
	w, ann := stage(t)
	w.Advance(91 * 24 * time.Hour)
	ann.Must("@open gap", "@set key=DARK", "@set chest=note:"+strings.Repeat("x", 3000), "@dig [OOC] Den=here", "@set boat=LINK_OK")
	named := regexp.MustCompile(`(?m)^(.*?)(\(#|, whose|$)`)
	for line, want := range map[string]string{
		"@find =R":                   "Hall,Garden,[OOC] Den",
		"@find = rooms !dark":        "Hall,Garden,[OOC] Den",
		"@find a=EP":                 "Ann,board,gap",
		"@find =t!d!V":               "lamp,chest,coin",
		"@find =T! !D":               "key",
		"@find =link_ok":             "boat",
		"@find =EU":                  "gap",
		"@find =E!U":                 "north,board",
		"@find =~3000":               "chest",
		"@find =T!@":                 "key,chest,boat",
		"@find =M":                   "",
		"@find [ooc]":                "[OOC] Den",
		"@find c[oa]in":              "coin",
		"@find {lamp|key|oat}":       "key,lamp",
		"@owned me=V":                "boat",
		"@owned =!R!T!E":             "Ann",
		"@contents":                  "Ann,Bob,north,lamp,chest,boat,gift,gap,[OOC] Den",
		"@contents chest":            "coin",
		"@contents here=C":           "gift",
		"@contents here=T!U":         "lamp,chest,boat",
		"@entrances $garden=E":       "north",
		"@entrances $garden=T":       "",
		"@entrances here=T!V!D!~900": "lamp,coin",
	} {
		var got []string
		for _, found := range named.FindAllStringSubmatch(ann.Must(line), -1) {
			got = append(got, found[1])
		}
		if got := strings.Join(got[:len(got)-1], ","); got != want {
			t.Errorf("%s listed %q, want %q", line, got, want)
		}
	}
	mucktest.Equal(t, ann.Must("@owned =T=count"), "5 objects found.")
	ann.Expect("@find =E=links", "Leads to: Garden(", "*UNLINKED*")
	ann.Expect("@find coin==loc", "Location: chest(")
	ann.Expect("@find coin==size", "4 bytes")
	ann.Expect("@contents =C=owners", "Owner: Bob")
	for line, want := range map[string]string{"@owned =count": "second =", "@find =R=shape": "no output", "@contents =R!": "needs a letter", "@find =~": "number of bytes"} {
		ann.Expect(line, want)
	}
}

func TestSearchesTellNothingOfWhatIsAnothers(t *testing.T) {
	w, ann := stage(t)
	bob, hall := w.Login("Bob"), ann.Make("examine here")
	ann.Must("@set here=ABODE")
	den := bob.Make("@dig Hideout=" + hall)
	bob.Must("@link gift="+den, "@link me=here")
	w.Wizard.Must("@set *Bob=DARK")
	mucktest.Equal(t, ann.Must("@contents =P=count"), "1 object found.")
	mucktest.Lacks(t, ann.Must("@contents", "@contents ==links", "@contents ==size"), "Hideout", "\nBob")
	mucktest.Equal(t, ann.Must("@entrances =PD"), "0 objects found.")
	w.Wizard.Must("@teleport *Bob=" + den)
	mucktest.Lacks(t, ann.Must("@entrances ==locations"), "Hideout")
	for _, line := range []string{"@contents " + den, "@contents *Bob", "@stats Bob", "@quota Bob", "@owned Bob=R"} {
		if reply, refused := ann.Try(line); !refused {
			t.Errorf("%s went through:\n%s", line, reply)
		}
	}
	w.Wizard.Expect("@contents "+hall+"=R", "Hideout")
}

func TestStatsAndContentsCountALargeWorld(t *testing.T) {
	w, ann := stage(t)
	ann.Expect("@stats", "The world holds 14 objects.", "You own 9 objects: 2 rooms, 2 links, 5 things, 0 scripts.")
	w.Wizard.Expect("@stats Bob", "Bob owns 1 object:")
	w.Do(func(turn *act.Turn) {
		turn.Meter.Stop()
		owner := turn.World.Get(ann.ID)
		for range 60_000 {
			turn.Tx.SetHome(turn.Tx.Create(world.Thing, "pea", owner, owner), ann.ID)
		}
	})
	w.Wizard.Expect("@stats", "60014 objects: 3 rooms, 2 links, 60006 things")
	mucktest.Equal(t, ann.Must("@contents me=T=count"), "60001 objects found.")
	mucktest.Equal(t, ann.Must("@entrances me==count"), "60000 objects found.")
}
