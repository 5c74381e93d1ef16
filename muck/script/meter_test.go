package script_test

import (
	"strings"
	"testing"
	"time"
)

func TestAFailureLeavesNoChangeAndNoOutputButTheError(t *testing.T) {
	s := newStage(t)
	s.ann.Must("@create rock", "drop rock", "@dig Cave==cave")
	script := command(s.ann, "go", "")
	s.ann.Must("@success go=You try.", "@osuccess go=tries.")
	const work = `function on.use()
  here:set("a", { 1, 2 }) store:add("n", 1) world.find("rock"):recycle() me:pay(5)
  local cave = world.create("room", { name = "Pit" })
  here:tell("Rumble.") me:move(cave) timer.after(1, "use") watch(me) me:ask("Well?", "use") me:gmcp("X", 1)
`
	for ending, want := range map[string]string{
		`error("halfway")`:  "Script error: go-script(" + script + "):5: halfway",
		`refuse("No.")`:     "No.",
		`while true do end`: "Script stopped: step limit",
	} {
		rewrite(s.ann, script, work+ending+" end")
		s.unchanged(func() {
			equal(t, s.bob.Type("go"), want)
			s.Advance(time.Minute)
			s.bob.Expect("answer", "Huh?")
		})
		equal(t, s.ann.Heard()+s.bob.Heard(), "")
	}
	s.ann.Expect("@errors "+script, "halfway", ":5: in ")
	s.ann.Expect("@costs", "go-script")
	lacks(t, s.bob.Type("@costs"), "go-script")
}

func TestLimitsOfARun(t *testing.T) {
	s := newStage(t)
	for _, tt := range []struct{ limit, under, over string }{
		{"change", `for i = 1, 1000 do me:set("n", i) end`, `for i = 1, 1e9 do pcall(me.set, me, "n", i) end`},
		{"change", `local t = {} for i = 1, 999 do t[i] = i end me:set("t", t) me:set("t", nil)`, `local t = {} for i = 1, 5000 do t[i] = i end me:set("t", t)`},
		{"change", `for i = 1, 500 do world.create("thing", {name = "x"}):recycle() end`, `while true do world.create("thing", {name = "x"}):recycle() end`},
		{"output", `for i = 1, 64 do here:tell(("x"):rep(1024)) end`, `while true do pcall(print, "") end`},
		{"output", `("x"):rep(65536)`, `("x"):rep(1e6)`},
		{"output", `me:gmcp("A", ("x"):rep(65000))`, `refuse(("x"):rep(1e5))`},
		{"memory", `local s = text.style("x", "red") for i = 1, 10 do s = s .. s end`, `local s = text.style("x", "red") while true do s = s .. s end`},
		{"memory", `me:set("t", {("x"):rep(60000)})`, `local t, s = {}, ("x"):rep(60000) for i = 1, 900 do t[i] = s end me:set("t", t)`},
		{"", `local t = {} for i = 1, 5 do t = {t, t} end print(t)`, `local t = {} for i = 1, 30 do t = {t, t} end print(t)`},
		{"", `local t = {} for i = 1, 5 do t = {t, t} end me:set("t", t)`, `local t = {} for i = 1, 30 do t = {t, t} end me:set("t", t)`},
	} {
		s.ann.Must("@lua " + tt.under)
		s.unchanged(func() { s.ann.Expect("@lua "+tt.over, "Script stopped: "+tt.limit) })
	}
}

func TestOnlyChangedLeavesCount(t *testing.T) {
	s := newStage(t)
	s.ann.Must(`@lua local t = {} for i = 1, 900 do t[i] = i end for i = 1, 20 do t[i] = 0 me:set("t", t) end`)
}

func TestOneOwnersHandlersShareTheLimits(t *testing.T) {
	s := newStage(t)
	s.Wizard.Must("@tune script_steps=1000")
	const costly = `function on.speech() for _ = 1, 120 do end here:tell("by ", script.owner) end`
	for range 3 {
		hook(s.ann, "here", costly)
	}
	hook(s.bob, "me", costly)
	equal(t, s.bob.Type("say hi"), "You say, \"hi\"\nby Bob\nby Ann\nby Ann")
}

func TestStorageLimit(t *testing.T) {
	s := newStage(t)
	s.Wizard.Must("@tune storage_mb=1")
	command(s.ann, "hoard", `function on.use(e) store:set(e.args, ("x"):rep(60000)) end function api.drop() store:set("a", nil) end`)
	for n := range 17 {
		s.bob.Must("hoard " + strings.Repeat("a", n+1))
	}
	s.bob.Expect("hoard more", "limit of 1 MB")
	s.ann.Expect(`@lua here:update{description = ("x"):rep(60000)}`, "limit of 1 MB")
	s.ann.Must(`@lua world.find("hoard-script"):call("drop")`)
	s.bob.Must("hoard more")
}

func TestShouldYieldSplitsLongWork(t *testing.T) {
	s := newStage(t)
	command(s.ann, "count", `function on.use() timer.after(0, "work", { data = 0 }) end
function on.work(e)
  for n = e.data + 1, 3000 do
    store:set("last", n)
    if should_yield() then return timer.after(0, "work", { data = n }) end
  end
  here:tell("Counted ", store:get("last"), ".")
end`)
	s.bob.Expect("count", "Counted 3000.")
}
