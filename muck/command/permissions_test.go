package command_test

import (
	"regexp"
	"strings"
	"testing"

	"muckle/muck/act"
	"muckle/muck/command"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

// TestNoCommandReachesAnothersObjects tries the whole table, with every shape of argument, on objects in a far room.
func TestNoCommandReachesAnothersObjects(t *testing.T) {
	for _, role := range []string{"guest", "stranger", "quelled wizard"} {
		t.Run(role, func(t *testing.T) {
			w := mucktest.Start(t, mucktest.Config{})
			ann := w.Player("Ann")
			room := ann.Make("@dig Vault")
			w.Wizard.Must("@teleport *Ann=" + room)
			targets := []string{room, ann.Make("@create box"), ann.Make("@open door=here"), ann.Make("@open gap"), "*Ann"}
			targets = append(targets, regexp.MustCompile(`#\d+`).FindString(ann.Must("@script plan", "-- SECRET", ".save", ".quit")))
			ann.Must("drop box")
			for _, target := range targets {
				ann.Must("@describe "+target+"=SECRET", "@set "+target+"=.pin:SECRET", "@lock "+target+"=word:SECRET")
				w.Wizard.Must("@set " + target + "=@note:SECRET")
			}
			want := annsWorld(w, ann.ID)
			intruder := enterAs(w, role)
			for _, c := range w.Engine.Commands.Commands() {
				for _, line := range attempts(c, targets) {
					if reply := intruder.Type(line); strings.Contains(reply, "SECRET") {
						t.Errorf("%q showed:\n%s", line, reply)
					}
					if c.Group == command.Scripting {
						intruder.Type(".quit")
					}
					if got := annsWorld(w, ann.ID); got != want {
						t.Fatalf("%q changed\n%s\nto\n%s", line, want, got)
					}
				}
			}
			if intruder.Closed() || ann.Closed() {
				t.Error("someone was disconnected, so not all was tried")
			}
		})
	}
}

func enterAs(w *mucktest.World, role string) *mucktest.Client {
	if role == "guest" {
		guest := w.Visitor()
		guest.Must("connect guest")
		return guest
	}
	bob := w.Player("Bob")
	bob.Must("@create mine")
	if role == "quelled wizard" {
		w.Wizard.Must("@set *Bob=W")
		bob.Must("@set me=Q")
	}
	return bob
}

func attempts(c *command.Command, targets []string) (lines []string) {
	for _, target := range targets {
		for _, arg := range []string{"T", "T=x", "T=", "T=/", "T=me", "T=home", "T=D", "T=a:b", "T=5", "T=1h", "T=look", "mine=T", "me=T", "x=T", "examine T", "*Ann=examine T"} {
			lines = append(lines, c.Name+" "+strings.ReplaceAll(arg, "T", target))
		}
	}
	return lines
}

// annsWorld is all that she owns, with what is in it and what refers to it.
func annsWorld(w *mucktest.World, ann world.ID) string {
	var b strings.Builder
	w.Do(func(t *act.Turn) {
		for _, id := range t.World.Owned(t.World.Get(ann)) {
			o := t.World.Get(id)
			for field := world.FieldType; field < world.FieldProp; field++ {
				b.WriteString(o.Field(field, "").String() + "|")
			}
			for path, value := range o.AllProps() {
				b.WriteString(path + ":" + value.String() + "|")
			}
			for _, inside := range []func(func(*world.Object) bool){o.Contents(), o.Links(), o.Rooms()} {
				for inner := range inside {
					b.WriteString(inner.ID().String())
				}
			}
			b.WriteString(world.JoinIDs(t.World.Referrers(o)) + t.World.Record(world.Passwords, id.Key()) + "\n")
		}
		b.WriteString(strings.Join(t.World.RecordKeys(string(act.Mutes)), " "))
	})
	return b.String()
}

func TestAuditLogHoldsEachUseOfPowerAndNothingElse(t *testing.T) {
	w, ann := stage(t)
	lamp := ann.Make("examine lamp")
	used := []string{"@name " + lamp + "=torch", "examine " + lamp, "give Ann=5", "@set me=~rank:top", "@boot Bob", "@tune quota=9", "@find torch", "look " + lamp,
		"@trace examine " + lamp, "@trace *Ann=north", "@lock me=@rank:top", "@name *Bob=Rob", "examine me=/", "@teleport *Ann", "@teleport #0", "@recycle " + lamp, "@history " + lamp}
	w.Wizard.Must("@set me=@note:x")
	w.Wizard.Must(used...)
	w.Wizard.Must("@create wand", "look", "say hello", "@describe me=Old.", "@tune quota", "@trace drop wand", "@lock wand=me", "@trace *Ann=@password Old.=hello", "@trace @pcreate Cat=hello")
	w.Restart()
	w.Wizard.Expect("@audit 500", used...)
	if log := w.Wizard.Type("@audit 500"); strings.Contains(log, "wand") || strings.Contains(log, "hello") || strings.Contains(log, "Old.") {
		t.Errorf("the log holds what took no power:\n%s", log)
	}
}

func TestAuditLogHoldsWhatPackagesLetAWizardDo(t *testing.T) {
	w := mucktest.Start(t, mucktest.Config{Starter: true})
	ann := w.Player("Ann")
	w.Wizard.Must("+bbnewgroup Gossip")
	ann.Must("+bbpost Gossip/Rude=Very.", "+bbpost Gossip/Own=Mine.", "+bbremove Gossip/2", "@channel/add Knitting")
	used := []string{"+bbremove Gossip/1", "@channel/describe Knitting=Quiet."}
	w.Wizard.Must(append(used, "+bbpost Gossip/Notice=Behave.", "@mail Ann=Private/Words.")...)
	w.Wizard.Expect("@audit", append(used, "+bbnewgroup Gossip", "3 shown")...)
}
