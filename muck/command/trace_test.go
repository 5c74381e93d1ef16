package command_test

import (
	"strings"
	"testing"
)

func TestTraceShowsEachStep(t *testing.T) {
	_, ann := stage(t)
	inner := ann.Make("@action fetch=$garden")
	ann.Must("@link "+inner+"=lamp", "@action north=me", "@relink #6=$garden "+inner, "@lock #6=*Bob|key", "@osuccess #6=leaves.")
	ann.Expect("@trace north", "shadowed: north(#15E) on Ann", "Bob is false", "key(#7) is true: the actor carries it", "to Bob in Hall(#4R): Ann leaves.",
		"move Ann(#2PB) from Hall(#4R) to Garden(#5R)", "    metalink fetch(#14E) on Garden(#5R)\n      move lamp", "nothing has changed")
}

func TestTraceLeaksNothing(t *testing.T) {
	w, ann := stage(t)
	bob := w.Login("Bob")
	ann.Must("@lock north=word:SECRET", "@success north=SECRET", "@fail north=Shut.", "@set $garden=L", "@describe $garden=SECRET", "@teleport lamp=$garden",
		"@set north=L", "@open inner=key", "@set inner=L")
	wrong := bob.Type("@trace north")
	bob.Must("@set me=word:SECRET", "@action peek=me", "@link peek=#5 inner")
	if right := bob.Type("@trace north"); right != wrong {
		t.Errorf("a trace tells a right guess:\n%s\nfrom a wrong one:\n%s", right, wrong)
	}
	if got := wrong + bob.Type("@trace peek"); strings.Contains(got, "SECRET") || strings.Contains(got, "lamp") || strings.Contains(got, "key") {
		t.Errorf("a trace showed:\n%s", got)
	}
	w.Wizard.Expect("@trace *Bob=north", "word:SECRET is true")
}

func TestTraceOfOnesOwnRoomsIsWhole(t *testing.T) {
	w, ann := stage(t)
	w.Wizard.Must("@boot Bob")
	ann.Must("@name north=look;north;n", "@lock north=key", "@lock $garden=!me", "@fail $garden=It rains.")
	want := `Ann types: look
  a link hides the command look
  link look(#6E) on Hall(#4R)
    lock of look(#6E): key(#7)
      key(#7) is true: the actor carries it
      so it passes
    to nobody in Hall(#4R): Ann has left.
    move Ann(#2PB) from Hall(#4R) to Garden(#5R)
    to nobody in Garden(#5R): Ann has arrived.
    Ann looks at Garden(#5R)
    lock of Garden(#5R): !Ann(#2PB)
      Ann(#2PB) is true: it is the actor
      so it fails
    to Ann: It rains.
That was only a trace: nothing has changed.`
	if got := ann.Type("@trace look"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestTraceIsTheSameWhateverIsHidden(t *testing.T) {
	listen := []string{"@script ear", `function on.arrive(e) me:tell(e.to.name) end`, ".save", ".quit", "@hook me=ear"}
	for _, tt := range []struct {
		name, line   string
		ann, bob     []string
		annThenTypes string
	}{
		{"a thing's lock", "get lamp", []string{"@lock lamp=me"}, nil, "@lock lamp=*Bob"},
		{"a container's lock", "get chest=coin", []string{"@conlock chest=me"}, nil, "@conlock chest=*Bob"},
		{"a force lock", "@force lamp=say hi", []string{"@set lamp=X", "@flock lamp=me"}, nil, "@flock lamp=*Bob"},
		{"a link's lock, through a script that listens", "north", []string{"@lock north=me"}, listen, "@unlock north"},
		{"a link's lock, through an equal link", "north", []string{"@lock north=me", "@open north", "@name #14=spare"}, []string{"@link spare=nil", "@name spare=north"}, "@unlock #6"},
		{"a link's other aliases", "north", nil, nil, "@name north=north;xyzzy"},
		{"a link's source", "north", nil, nil, "@attach north=lamp"},
		{"a thing's home", "home", nil, []string{"get lamp"}, "@link #8=$garden"},
		{"a room's drop-to", "drop gift", nil, []string{"get gift"}, "@link here=$garden"},
		{"being ignored in a page", "page Ann=hi", nil, nil, "@ignore Bob"},
		{"being ignored in the room", "say hi", nil, nil, "@ignore Bob"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			w, ann := stage(t)
			bob := w.Login("Bob")
			ann.Must(tt.ann...)
			bob.Must(tt.bob...)
			before := bob.Must("@trace " + tt.line)
			ann.Must(tt.annThenTypes)
			bob.Heard()
			if after := bob.Must("@trace " + tt.line); after != before {
				t.Errorf("before:\n%s\nafter:\n%s", before, after)
			}
		})
	}
}
