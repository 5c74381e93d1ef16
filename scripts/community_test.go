package scripts_test

import (
	"testing"

	"muckle/muck/mucktest"
)

func TestAnInstallNamesTheOlderLinksThatMayHideItsCommands(t *testing.T) {
	t.Parallel()
	wizard := mucktest.Start(t, mucktest.Config{}).Wizard
	wizard.Must("@action gazette;NEWS;rules=#0", "@link gazette=nil", "@action ring=#0")
	reply := wizard.Must("@install staff")
	mucktest.Contains(t, reply, "The link gazette(#2E) also answers to NEWS, rules")
	mucktest.Lacks(t, reply, "ring")
	mucktest.Lacks(t, wizard.Must("@install scenes"), "also answers")
}

func TestGuessesAtTheStaffsCommandsWorkOrGetAHint(t *testing.T) {
	t.Parallel()
	w := mucktest.Start(t, mucktest.Config{})
	w.Wizard.Must("@install staff", "news/add Fair=Sunday.", "info/write Map=North is up.", "@tune registration=yes")
	w.Wizard.Expect("help map", "North is up.")
	w.Wizard.Expect("rules/write 1=Be nice.", "title cannot be a number")
	w.Wizard.Expect("@reports/clsoe 1", `Did you mean "@reports/close"?`)
	w.Wizard.Expect("news/scribble Fair", "no such switch", "news/list", "news/write")
	for _, name := range []string{"Ann", "Bob"} {
		w.Visitor().Must("apply "+name+" "+mucktest.Password, "A sailor.")
	}
	w.Wizard.Expect("@approve Ann Cat", `"Cat"`)
	w.Wizard.Expect("@approve Ann Bob", "Ann is approved", "Bob is approved")
}

func TestAPlayersOwnThingComesBeforeAWorldWideCommand(t *testing.T) {
	t.Parallel()
	w := mucktest.Start(t, mucktest.Config{})
	w.Wizard.Must("@install roleplay")
	ann, bob := w.Player("Ann"), w.Player("Bob")
	w.Wizard.Must("@teleport "+w.Wizard.Make("@dig Square"), "@teleport *Ann=here", "@teleport *Bob=here")
	ann.Must("@create die", "@action roll=die", "@link roll=nil", "@success roll=It lands on its edge.", "drop die")
	ann.Expect("roll", "on its edge")
	ann.Expect("roll die", "on its edge")
	bob.Expect("roll d6", "<Roll> Bob rolls")
}
