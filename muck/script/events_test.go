package script_test

import (
	"strings"
	"testing"
	"time"
)

// recorder tells its owner of each event.
const recorder = `for _, name in ipairs { "speech", "leave", "arrive", "connect", "disconnect", "rename", "recycle", "missed_page" } do
  on[name] = function(e)
    local words = { "<" .. name, e.who }
    for _, field in ipairs { "kind", "text", "cause", "count", "old", "from", "to", "by" } do
      if e[field] then words[#words + 1] = e[field] end
    end
    for i = 2, #words do words[i] = { " ", words[i] } end
    script.owner:tell(words, ">")
  end
end
`

func recorded(heard string) string {
	var events []string
	for line := range strings.SplitSeq(heard, "\n") {
		if strings.HasPrefix(line, "<") {
			events = append(events, line)
		}
	}
	return strings.Join(events, "")
}

func TestHooksHearTheirRoom(t *testing.T) {
	s := newStage(t)
	s.ann.Must("@create parrot", "drop parrot", "@set here=LINK_OK")
	hook(s.ann, "parrot", recorder)
	s.bob.Must("@action back=me", "@link back=here")
	for _, tt := range []struct{ line, want string }{
		{`"hi`, "<speech Bob say hi Bob>"},
		{":waves", "<speech Bob pose waves Bob>"},
		{"whisper Ann=psst", ""},
		{"page Ann=psst", ""},
		{`@lua here:tell("boo")`, ""},
		{"home", "<leave Bob home Hall Room Zero Bob>"},
		{`"far away`, ""},
		{"back", "<arrive Bob link Room Zero Hall Bob>"},
		{"@name me=Rob secret", "<rename Rob Bob Rob>"},
		{"QUIT", "<disconnect Rob quit 0 Rob>"},
	} {
		s.bob.Type(tt.line)
		root := strings.TrimSpace(s.Wizard.Type("@lua world.get(0).name"))
		if got, want := recorded(s.ann.Heard()), strings.ReplaceAll(tt.want, "Room Zero", root); got != want {
			t.Errorf("%s set off %q, want %q", tt.line, got, want)
		}
	}
	equal(t, recorded(s.ann.Type("@recycle parrot")), "<recycle #5 parrot Ann>")
}

func TestWatches(t *testing.T) {
	s := newStage(t)
	script := write(s.ann, "spy", recorder+`function api.start(e) watch(e.data) end function api.stop(e) unwatch(e.data) end`)
	s.ann.Must("@hook here="+script, `@lua world.find("spy"):call("start", world.player("Bob"))`)
	s.restart()
	equal(t, recorded(s.ann.Heard()), "<connect Bob 1 Bob>")
	s.ann.Must("@unhook here")
	s.bob.Must("home", "say hi")
	s.bob.Drop()
	equal(t, recorded(s.ann.Heard()), "<disconnect Bob drop 0 Bob>")
	s.ann.Must(`@lua world.find("spy"):call("stop", world.player("Bob"))`)
	s.Login("Bob")
	equal(t, recorded(s.ann.Heard()), "")
}

func TestWatchDoesNotTellWhereSomeoneIs(t *testing.T) {
	s := newStage(t)
	write(s.ann, "spy", `function on.start() watch(world.player("Bob")) end
function on.connect() script.owner:tell("in ", here, " ", me.location, " ", (world.find("diary"))) end`)
	s.bob.Must("@create diary", "home")
	s.ann.Heard()
	s.Login("Bob")
	equal(t, s.ann.Heard(), "in Hall nil nil")
}

func TestWatchingEveryoneTakesWizardPowers(t *testing.T) {
	s := newStage(t)
	script := write(s.Wizard, "clerk", recorder+`function api.begin() watch(world) end`)
	const begin = `@lua world.find("clerk"):call("begin")`
	s.Wizard.Expect(begin, "needs wizard powers")
	s.Wizard.Must("@set "+script+"=W", begin)
	s.bob.Type("QUIT")
	s.ann.Type("page Bob=hello", "@create rock", "@recycle rock")
	equal(t, recorded(s.Wizard.Heard()), "<disconnect Bob quit 0 Bob><missed_page Bob hello Ann>")
	equal(t, recorded(s.Wizard.Type("@toad Bob")), "<recycle #3 Bob Wizard>")
	s.Wizard.Must("@set " + script + "=!W")
	s.ann.Type("QUIT")
	equal(t, recorded(s.Wizard.Heard()), "")
}

func TestAFailingHookLosesOnlyItsOwnWork(t *testing.T) {
	s := newStage(t)
	s.ann.Must("@set here=ABODE")
	broken := hook(s.ann, "here", `function on.speech() here:set("a", 1) here:tell("first") error("oops") end
function on.leave() while true do end end`)
	hook(s.ann, "here", `function on.speech() here:tell("second") end`)
	equal(t, s.bob.Type("say hi"), "You say, \"hi\"\nsecond")
	equal(t, s.ann.Type(`@lua here:get("a")`), "nil")
	s.bob.Must("home")
	equal(t, s.bob.Type("@lua here.id"), "0")
	s.ann.Expect("@errors "+broken, "oops", "step limit", ":2: in ")
	s.bob.Expect("@errors "+broken, "only its owner")
}

func TestAHookMayTellWhoeverIsLeaving(t *testing.T) {
	s := newStage(t)
	hook(s.ann, "here", `function on.leave(e) e.who:tell("Come again.") end`)
	contains(t, s.bob.Type("home"), "\nCome again.")
}

func TestEventChainsEnd(t *testing.T) {
	s := newStage(t)
	s.ann.Must("@create ball")
	hook(s.ann, "ball", `function on.arrive(e) e.this:add("bounces", 1) e.this:move(e.from) end`)
	s.ann.Must("drop ball")
	equal(t, s.ann.Type(`@lua world.find("ball"):get("bounces")`), "8")
}

func TestLookAndLock(t *testing.T) {
	s := newStage(t)
	s.ann.Must("@create vase", "drop vase", "@desc vase=Blue.")
	script := hook(s.ann, "vase", `function on.look(e) return { "It reflects ", me, "." } end
function on.lock(e) return me == e.this.owner, { e.this, " slips from your hands." } end`)
	s.ann.Must("@lock vase=" + script)
	equal(t, s.bob.Type("look vase"), "Blue.\nIt reflects Bob.")
	equal(t, s.bob.Type("get vase"), "vase slips from your hands.")
	s.ann.Must("get vase", "drop vase")

	rewrite(s.ann, script, `store:add("runs", 1)
function on.look() here:set("seen", 1) return "Changed." end
function on.lock() here:set("tried", 1) return true end`)
	s.ann.Must("@lock vase=!" + script)
	s.unchanged(func() {
		equal(t, s.bob.Type("look vase"), "Blue.")
		if _, refused := s.bob.Try("get vase"); !refused {
			t.Error("a failing lock opened")
		}
	})
	s.ann.Expect("@errors", "may change nothing")
}

func TestATopLevelCommandDoesNotRunWhenSaved(t *testing.T) {
	s := newStage(t)
	script := command(s.ann, "race", `print(me, " can start at ", require("format").number(store:add("n", 1000)), ".")`)
	s.restart()
	equal(t, s.bob.Type("race"), "Bob can start at 1,000.")
	s.ann.Expect("@errors "+script, "no errors")
}

func TestHookLimit(t *testing.T) {
	s := newStage(t)
	for range 20 {
		hook(s.ann, "here", "")
	}
	s.ann.Expect("@hook here="+write(s.ann, "extra", ""), "At most 20")
}

func TestAllowIdleHoldsInTheRoom(t *testing.T) {
	s := newStage(t)
	s.Wizard.Must("@tune idle_timeout=1m")
	s.bob.Expect("@lua me:allow_idle(true)", "only in a room of Bob's")
	s.ann.Must(`@lua world.player("Bob"):allow_idle(true) me:allow_idle(true)`, "home", `@lua me:move(world.find("`+s.room+`"))`)
	s.Advance(time.Hour)
	if s.bob.Closed() || !s.ann.Closed() {
		t.Errorf("Bob, who stayed, closed = %v; Ann, who left and came back, closed = %v", s.bob.Closed(), s.ann.Closed())
	}
}
