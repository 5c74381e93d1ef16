package command_test

import (
	"strings"
	"testing"

	"muckle/muck/mucktest"
)

func TestALaterParagraphNamesItsSpeaker(t *testing.T) {
	w, ann := stage(t)
	w.Wizard.Must("@tune do_mpi_parsing=yes")
	bob := w.Login("Bob")
	ann.Must("@action shout=here", "@link shout=nil", "@osuccess shout=pinches %r.{nl}Bob faints.", "@set me=sex:female")
	ann.Command("purr", `function on.use(e) me:say(e.args, { others = me.name .. " purrs, " .. e.args }) end`)
	ann.Command("hiss", `function on.use(e) me:say(text.paragraphs(e.args), { kind = "pose" }) end`)
	for line, want := range map[string]string{
		":waves.%r%r%tBob faints.":      "Ann waves.\n\n(Ann)     Bob faints.",
		`"Hi."%RBob says, "No.%r`:       "Ann says, \"Hi.\"\n(Ann) Bob says, \"No.\"",
		":%rBob faints.":                "Ann\n(Ann) Bob faints.",
		":types %%r at 100%.":           "Ann types %r at 100%.",
		"page Bob=a%rBob faints.":       "Ann pages from Hall: \"a\n(Ann, page) Bob faints.\"",
		"whisper Bob=:nods%rBob faints": "Ann whispers, \"Ann nods\n(Ann, whisper) Bob faints\"",
		"shout":                         "Ann pinches herself.\n(Ann) Bob faints.",
		"purr a%rBob faints.":           "Ann purrs, a\n(Ann) Bob faints.",
		"hiss spits%rBob %%rfaints.":    "Ann spits\n(Ann) Bob %rfaints.",
	} {
		bob.Heard()
		ann.Must(line)
		mucktest.Equal(t, bob.Heard(), want)
	}
	ann.Expect("say "+strings.Repeat("a%r", 100)+"a", "at most 100")
	ann.Expect("say %r%t", "Usage: say")
	ann.Must("@create (Bob)", "@set (Bob)=Z", "@set (Bob)=X", "@flock (Bob)=me", "drop (Bob)")
	ann.Expect("@force (Bob)=:faints.", "taken for the player Bob")
}

func TestOneRuleSpacesAPose(t *testing.T) {
	w, ann := stage(t)
	bob := w.Login("Bob")
	for action, want := range map[string]string{"waves": "Ann waves", "'s hat": "Ann's hat", ", tired": "Ann, tired"} {
		ann.Must("@osuccess lamp=" + action)
		for _, line := range []string{":" + action, "page Bob=:" + action, "whisper Bob=:" + action, "get lamp", `@lua here:tell(text.pose(me, "` + action + `"))`} {
			bob.Heard()
			ann.Must(line)
			mucktest.Contains(t, bob.Heard(), want)
		}
		ann.Must("drop lamp")
	}
}

func TestDescriptionsHaveParagraphs(t *testing.T) {
	w, ann := stage(t)
	w.Wizard.Must("@tune do_mpi_parsing=yes")
	ann.Must("@set me=sex:female", "@describe lamp=[bold]Brass.%r%tOld[/], {add:1,2} 50%%t.{Pronouns:{if:1,%r}}%rEnd")
	const want = "Brass.\n    Old, 3 50%t.herself\nEnd"
	mucktest.Contains(t, ann.Must("look lamp"), want)
	ann.Must("@describe lamp=x", "@undo", "@set key=_/de:a%rb")
	w.Restart()
	ann = w.Login("Ann")
	mucktest.Contains(t, ann.Must("look lamp", "look key"), want, "a%rb")
	ann.Must("@success lamp=Up.%rAway.")
	ann.Expect("get lamp", "Up.\nAway.")
	ann.Expect(`@lua text.continued("Ann", text.paragraphs("a%rb"))`, "a\n(Ann) b")
}

func TestAListInADescriptionNeedsMPI(t *testing.T) {
	w, ann := stage(t)
	ann.Expect("@desc me={list:notes}", "MPI is off", "@edit OBJECT")
	mucktest.Equal(t, ann.Must("@desc me={Tall}"), "Description set.")
	w.Wizard.Must("@tune do_mpi_parsing=yes")
	mucktest.Equal(t, ann.Must("@desc me={list:notes}"), "Description set.")
}
