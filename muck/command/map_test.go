package command_test

import (
	"strings"
	"testing"
)

func TestMapDrawsCompassExitsAndListsTheRest(t *testing.T) {
	_, ann := stage(t)
	hall := ann.Make("examine here")
	ann.Must("@dig 図書室==lib", "@dig A shed with a very long name that cannot possibly fit beside the others==shed", "@dig Attic==attic",
		"@open e=$lib", "@open up=$attic", "north", "@open South;s="+hall, "@open se=$lib", "@open west=$shed", "s")
	want := `[A shed with a very lo~]<--[Garden]
                              |     \
                           [* Hall]-->[図書室]

You are at *.
Also from here:
  up: Attic`
	if got := ann.Type("@map"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestMapKeepsAnothersSecrets(t *testing.T) {
	w, ann := stage(t)
	ann.Must("@dig Vault==vault", "@open east=$vault", "@lock east=me", "@open west=$vault", "@set west=D", "north", "@open north=$vault")
	bob := w.Login("Bob")
	if got := bob.Type("@map"); strings.Contains(got, "Vault") || !strings.Contains(got, "[* Hall]---[?]") || !strings.Contains(got, "[Garden]") {
		t.Errorf("a stranger's map:\n%s", got)
	}
	ann.Must("@set here=_/exits:yes")
	bob.Expect("@map", "[Vault]")
}

func TestLintFindsEachKindOfProblem(t *testing.T) {
	_, ann := stage(t)
	ann.Must("@dig Island", "@open gap", "@open visit=me", "@action north=lamp", "@open door=here", "@open door;WHO=here", "@action dig=$garden", "@action dig=$garden",
		"@relink #20=nil", "@open gate=here", "@lock gate=me", "@open gate=here", "@describe lamp=Brass.")
	ann.Expect("@lint", "gap(#15E) is unlinked", "visit(#16E) leads to Ann, who is not JUMP_OK", `north(#17E) is shadowed: "north" goes to north(#6E)`,
		`door;WHO(#19E) is shadowed: "door"`, `"WHO" is always the built-in`, `dig(#21E) is shadowed`,
		"Island(#14R) has no way in", "Garden(#5R) has no way out", "key(#7) has no description")
	for _, fine := range []string{"lamp(#8) has", "Hall(#4R) has no way out", "Garden(#5R) has no way in", "gate", "gift"} {
		if got := ann.Type("@lint"); strings.Contains(got, fine) {
			t.Errorf("%q is no problem:\n%s", fine, got)
		}
	}
}

func TestLintKeepsAnothersLinkToItself(t *testing.T) {
	w, ann := stage(t)
	ann.Must("@name north=north;xyzzy")
	bob := w.Login("Bob")
	bob.Must("@action north=me")
	if got := bob.Type("@lint"); !strings.Contains(got, `"north" goes to a link of Ann's`) || strings.Contains(got, "xyzzy") {
		t.Errorf("a stranger's lint:\n%s", got)
	}
}
