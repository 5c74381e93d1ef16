package scripts_test

import (
	"fmt"
	"testing"
	"time"

	"muckle/muck/mucktest"
)

func TestRequestsSpoofsAndRollsArePaced(t *testing.T) {
	t.Parallel()
	for _, lines := range [][]string{{"msummon Bob", "mcancel Bob"}, {"lead Bob", "unlead"}, {"spoof Boo."}, {"roll d6"}} {
		t.Run(lines[0], func(t *testing.T) {
			t.Parallel()
			w := mucktest.Throttled(t)
			w.Wizard.Must("@install roleplay")
			ann, bob := w.Player("Ann"), w.Player("Bob")
			if lines[0] == "msummon Bob" {
				bob.Must("@dig Den==den", "@link me=$den", "home")
			}
			var reply string
			for range 60 {
				w.Advance(time.Second)
				reply += ann.Type(lines...)
			}
			mucktest.Contains(t, reply, "too fast")
			w.Advance(time.Minute)
			ann.Must(lines...)
		})
	}
}

// BenchmarkCompany has 1,000 players online, 50 of them in Ann's room and eight behind her.
func BenchmarkCompany(b *testing.B) {
	w := mucktest.Start(b, mucktest.Config{})
	w.Wizard.Must("@install roleplay")
	ann, bob := w.Player("Ann"), w.Player("Bob")
	hall := ann.Make("@dig Hall==hall")
	ann.Must("@dig Yard==yard", "@link me=$yard", "home", "@open south=$hall", "@link me=$hall", "south", "@open north=$yard")
	everyone := []*mucktest.Client{ann, bob}
	for i := range 1000 {
		name := fmt.Sprintf("Extra%04x", i*37)
		extra := w.Player(name)
		everyone = append(everyone, extra)
		if i < 50 {
			w.Wizard.Must("@teleport *" + name + "=" + hall)
		}
		if i < 8 {
			extra.Must("follow Ann")
			ann.Must("lead " + name)
		}
	}
	for _, lines := range [][]string{
		{"north", "south"}, {"msummon Bob", "mcancel"}, {"spoof Rain falls."}, {"spoof #recent"}, {"roll 4d6kh3+2"}, {"ooc Hello."},
	} {
		b.Run(lines[0], func(b *testing.B) {
			for b.Loop() {
				ann.Must(lines...)
			}
			for _, c := range everyone {
				c.Messages()
			}
		})
	}
}
