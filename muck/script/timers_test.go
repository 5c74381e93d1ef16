package script_test

import (
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"muckle/muck"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

const alarm = `function on.use(e) timer.after(tonumber(e.args), "ring", { data = { at = e.args, who = me, raw = "\255\n", half = 0.5 } }) end
function on.ring(e)
  assert(me == nil and e.this == here and e.data.raw == "\255\n" and e.data.half == 0.5)
  here:tell("Ring ", e.data.at, " for ", e.data.who, ".")
end`

func TestTimersFireOnceAndInOrder(t *testing.T) {
	s := newStage(t)
	command(s.ann, "alarm", alarm)
	s.bob.Must("alarm 20", "alarm 10", "alarm 10.0")
	s.Advance(10*time.Second - time.Millisecond)
	equal(t, s.bob.Heard(), "")
	s.Advance(time.Hour)
	equal(t, s.bob.Heard(), "Ring 10 for Bob.\nRing 10.0 for Bob.\nRing 20 for Bob.")
	s.ann.Expect("@timers", "no timers")
}

func TestOverdueTimersFireOnceAfterARestart(t *testing.T) {
	s := newStage(t)
	command(s.ann, "go", `function on.use()
  timer.after(30, "note", { data = "b" }) timer.after(20, "note", { data = "a" }) timer.every(40, "note", { data = "r" })
end
function on.note(e) here:set("log", here:get("log", "") .. e.data) end`)
	s.ann.Must("go")
	s.Stop()
	s.Clock.Set(s.Clock.Now().Add(time.Hour + 10*time.Second))
	s.restart()
	equal(t, s.ann.Type(`@lua here:get("log")`), "abr")
	s.Advance(30 * time.Second)
	equal(t, s.ann.Type(`@lua here:get("log")`), "abrr")
}

func TestTimerSurvivesAKill(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "muckle.db")
	server := mucktest.Serve(t, path)
	wizard := server.Login("Wizard")
	wizard.Ask("@script fuse",
		`function on.bang() here:add("bangs", 1) end`,
		`function api.left() return timer.left("fuse") ~= nil end`,
		`function api.light() timer.after(0.5, "bang", { key = "fuse" }) end`, ".save", ".quit",
		`@lua world.find("fuse"):call("light")`)
	server.Kill()
	for range 2 {
		server = mucktest.Serve(t, path)
		wizard = server.Login("Wizard")
		for strings.Contains(wizard.Ask(`@lua world.find("fuse"):call("left")`), "true") {
			time.Sleep(20 * time.Millisecond) // the real binary has only the real clock
		}
		equal(t, strings.TrimSpace(wizard.Ask(`@lua here:get("bangs")`)), "1")
		server.Kill()
	}
}

func TestSavingDoesNotMultiplyTimers(t *testing.T) {
	const tick = "\nfunction on.tick() here:tell('tick') %s end"
	for name, source := range map[string]string{
		"a repeat set on start":    `function on.start() timer.every(10, "tick") end` + strings.Replace(tick, "%s", "", 1),
		"a repeat set on use":      `function on.use() timer.every(10, "tick") end` + strings.Replace(tick, "%s", "", 1),
		"a repeat at top level":    `timer.every(10, "tick")` + strings.Replace(tick, "%s", "", 1),
		"a chain begun on start":   `function on.start() timer.after(10, "tick") end` + strings.Replace(tick, "%s", `timer.after(10, "tick")`, 1),
		"a keyed chain set on use": `function on.use() timer.after(10, "tick", { key = "k" }) end` + strings.Replace(tick, "%s", `on.use()`, 1),
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			script := command(s.ann, "wind", source)
			for range 3 {
				rewrite(s.ann, script, source)
				s.ann.Must("wind")
				s.Advance(10 * time.Second)
			}
			s.restart()
			s.Advance(100 * time.Second)
			equal(t, s.bob.Heard(), strings.Repeat("tick\n", 9)+"tick")
			s.ann.Must("@recycle " + script)
			s.Advance(100 * time.Second)
			equal(t, s.bob.Heard(), "")
			s.Wizard.Expect("@timers", "no timers")
		})
	}
}

func TestTimersBelongToTheTransaction(t *testing.T) {
	s := newStage(t)
	command(s.ann, "set", `function on.use(e)
  if e.args == "cancel" then timer.cancel("k") refuse("Kept.") end
  timer.after(5, "ring", { key = "k", data = e.args })
  pcall(function() timer.after(1, "ring", { data = "caught" }) error() end)
  if e.args == "badly" then error("no") end
end
function on.ring(e) here:tell(e.data) end`)
	s.ann.Type("set first", "set second", "set badly", "set cancel")
	s.Advance(time.Minute)
	equal(t, s.bob.Heard(), "second")
}

// fullDisk is a file that cannot be written while full is set.
type fullDisk struct {
	muck.Store
	full atomic.Bool
}

func (d *fullDisk) Commit(b *world.Batch) error {
	if err := d.Probe(); err != nil {
		return err
	}
	return d.Store.Commit(b)
}

func (d *fullDisk) Probe() error {
	if d.full.Load() {
		return muck.ErrUnwritable
	}
	return nil
}

func TestATimerWhoseCommitFailsFiresOnceLater(t *testing.T) {
	disk := &fullDisk{}
	s := newStage(t, func(c *mucktest.Config) {
		c.ExpectErrors, c.Store = true, func(file muck.Store) muck.Store { disk.Store = file; return disk }
	})
	command(s.ann, "alarm", alarm)
	s.bob.Must("alarm 1")
	disk.full.Store(true)
	s.Advance(time.Minute)
	lacks(t, s.bob.Heard(), "Ring")
	s.bob.Expect("alarm 2", "Nothing was changed")
	disk.full.Store(false)
	s.Advance(time.Minute)
	if heard := s.bob.Heard(); strings.Count(heard, "Ring") != 1 || !strings.Contains(heard, "Ring 1 ") {
		t.Errorf("Bob heard:\n%s", heard)
	}
}

func TestFiveFailuresPauseATimer(t *testing.T) {
	s := newStage(t)
	const start = `function on.use() timer.every(1, "tick") end `
	script := command(s.ann, "wind", start+`function on.tick() here:tell("tick") error("sprung") end`)
	s.ann.Must("wind")
	s.Advance(time.Minute)
	equal(t, s.bob.Heard(), "")
	if heard := s.ann.Heard(); strings.Count(heard, "sprung") != 1 || !strings.Contains(heard, "paused") {
		t.Errorf("the owner heard:\n%s", heard)
	}
	s.ann.Expect("@errors "+script, "5 times", "sprung")
	s.ann.Expect("@timers", "paused")
	rewrite(s.ann, script, start+`function on.tick() here:tell("tick") end`)
	s.Advance(time.Second)
	equal(t, s.bob.Heard(), "tick\ntick")
}

func TestTimerLimitIsPerOwner(t *testing.T) {
	s := newStage(t)
	const source = `function on.use(e) for _ = 1, tonumber(e.args) do timer.after(9, "use") end end`
	first := command(s.ann, "one", source)
	command(s.ann, "two", source)
	s.ann.Must("one 60", "two 40")
	s.ann.Expect("two 1", "limit of 100 timers")
	s.bob.Expect("@cancel "+first, "only its owner")
	s.bob.Expect("@timers", "no timers")
	s.Wizard.Expect("@cancel "+first, "Cancelled 60")
	s.ann.Must("two 60")
}

func TestBadTimersAreRefused(t *testing.T) {
	s := newStage(t)
	script := command(s.ann, "try", "")
	for code, want := range map[string]string{
		`timer.after(0/0, "use")`:                              "seconds",
		`timer.after(1e300, "use")`:                            "century",
		`timer.every(0, "use")`:                                "0.1",
		`timer.after(1, on.use)`:                               "name of a handler",
		`timer.after(1, "tpyo")`:                               "no handler on.tpyo",
		`timer.after(1, "use", {key = ""})`:                    "key",
		`timer.after(1, "use", {dta = 1})`:                     "unknown key",
		`timer.after(1, "use", {data = ("x"):rep(16 * 1024)})`: "16 KB",
	} {
		rewrite(s.ann, script, "function on.use() "+code+" end")
		s.ann.Expect("try", "Script error:", want)
	}
}

func TestPausedAndGivenAwayScripts(t *testing.T) {
	s := newStage(t)
	script := command(s.ann, "alarm", alarm)
	s.ann.Must("alarm 1", "@set "+script+"=QUELL")
	s.bob.Expect("alarm 1", "paused")
	s.Advance(time.Minute)
	equal(t, s.bob.Heard(), "")
	s.ann.Must("@set " + script + "=!QUELL")
	s.Advance(time.Minute)
	equal(t, s.bob.Heard(), "Ring 1 for Ann.")

	s.ann.Must("alarm 1")
	s.Wizard.Must("@chown " + script + "=Bob")
	s.Advance(time.Minute)
	lacks(t, s.bob.Heard(), "Ring")
}
