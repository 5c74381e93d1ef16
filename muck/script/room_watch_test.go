package script_test

import "testing"

// porterStage has a package of Ann's that watches the room where "guard" is typed.
func porterStage(t *testing.T) *stage {
	s := newStage(t)
	s.writeFile("porter/package.lua", `return { version = 1, summary = "" }`)
	s.writeFile("porter/init.lua", `function on.install()
  pkg.ensure("guard", "link", { name = "guard;rest;hook", destinations = { script } })
end
function on.use(e)
  if e.command == "guard" then watch(here, here) elseif e.command == "hook" then here:hook() else unwatch(here) end
end
function on.speech(e) e.who:tell("Heard ", e.text, " in ", e.this) end
function on.arrive(e) e.who:tell("Welcome.") end
function on.leave(e) e.who:tell("Goodbye.") end`)
	s.ann.Must("@install porter", "guard")
	return s
}

func TestAWatchedRoomIsHeardAsIfHooked(t *testing.T) {
	s := porterStage(t)
	s.restart()
	equal(t, s.bob.Type("say a"), "You say, \"a\"\nHeard a in Hall")
	s.bob.Expect("@listeners", "Ann's porter")
	s.ann.Must("@set here=ABODE")
	s.bob.Must("@dig Den="+s.room+"=den", "@action den=me", "@link den=$den", "@link me=here")
	s.bob.Expect("den", "Goodbye.")
	equal(t, s.bob.Type("say b"), `You say, "b"`)
	s.bob.Expect("home", "Welcome.")
	s.ann.Must("rest")
	s.bob.Heard()
	equal(t, s.bob.Type("say c"), `You say, "c"`)
}

func TestARoomThatIsWatchedAndHookedIsHeardOnce(t *testing.T) {
	s := porterStage(t)
	s.ann.Must("hook")
	equal(t, s.bob.Type("say a"), "You say, \"a\"\nHeard a in Hall")
}

func TestARoomWatchNeedsAPackageAndControl(t *testing.T) {
	s := porterStage(t)
	command(s.ann, "spy", `function on.use() watch(here, here) end`)
	s.bob.Expect("spy", "only a package or a WIZARD script")
	s.Wizard.Must("@chown " + s.room + "=me")
	equal(t, s.bob.Type("say a"), `You say, "a"`)
	s.bob.Expect("guard", "is not a room of Ann's")
}
