package script_test

import "testing"

func TestOnlineInListsWhoIsAwakeAndSeenThere(t *testing.T) {
	const list = `@lua table.concat(world.online_in(here), " ")`
	s := newStage(t)
	equal(t, s.ann.Type(list), "Ann Bob")
	s.Wizard.Must("@set *Bob=DARK")
	s.ann.Heard()
	equal(t, s.ann.Type(list), "Ann")
	s.Wizard.Must("@set *Bob=!DARK")
	s.bob.Drop()
	s.ann.Heard()
	equal(t, s.ann.Type(list), "Ann")
	s.ann.Expect(`@lua world.online_in(world.get(0))`, "not there to look into it")
}
