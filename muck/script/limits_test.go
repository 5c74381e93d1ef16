package script_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"muckle/muck/mucktest"
	"muckle/muck/server"
)

func TestArgumentsWorkUpToTheirLimitAndAreRefusedByName(t *testing.T) {
	s := newStage(t)
	s.Wizard.Must("@teleport me=" + s.room)
	script := command(s.Wizard, "try", "")
	const nest = `local t = {"x"} for _ = 2, n do t = {t} end `
	for _, tt := range []struct {
		code  string
		limit int64
		says  string
	}{
		{nest + `me:set("t", t)`, 31, "32"},
		{nest + `print(t)`, 32, "32 lists deep"},
		{`local c = {} for i = 1, n do c[i] = "c" end print(text.table({c}, c))`, 32, "32 columns"},
		{`script:lock("me" .. (" "):rep(n - 2))`, 8192, "8192 bytes"},
		{`me:gmcp(("x"):rep(n), 1)`, 64, "up to 64"},
		{`me:speak(("x"):rep(n), {}, "hi")`, 100, "1 to 100 bytes"},
		{`local name = ("x"):rep(n) on[name] = print timer.after(9, name)`, 100, "name of a handler"},
		{`timer.after(9, "use", {key = ("x"):rep(n)})`, 200, "1 to 200 bytes"},
		{`timer.after(9, "use", {data = ("x"):rep(n - 16)})`, 16 << 10, "over 16 KB"},
		{`me:ask("Well?", "use", {data = ("x"):rep(n - 16)})`, 16 << 10, "over 16 KB"},
		{`timer.after(n, "use")`, 100 * 365 * 86400, "century"},
		{`timer.every(1 / n, "use")`, 10, "from 0.1"},
	} {
		rewrite(s.Wizard, script, "function on.use(e) local n = tonumber(e.args) "+tt.code+" end")
		s.Wizard.Must("@set " + script + "=WIZARD")
		s.Wizard.Expect(fmt.Sprint("try ", tt.limit+1), tt.says)
		s.Wizard.Expect(fmt.Sprint("try ", tt.limit*20), tt.says)
		if reply, refused := s.Wizard.Try(fmt.Sprint("try ", tt.limit)); refused {
			t.Errorf("%s with %d: %s", tt.code, tt.limit, reply)
		}
	}
}

func TestWatchLimitIsPerOwner(t *testing.T) {
	s := newStage(t)
	const source = `function on.use(e) for _ = 1, tonumber(e.args) do watch(world.create("thing", {name = "x"})) end end`
	command(s.ann, "one", source)
	command(s.ann, "two", source)
	s.ann.Expect("one 1e9", "limit of 100 watches")
	s.ann.Must("one 60", "two 40")
	s.ann.Expect("two 1", "limit of 100 watches")
}

// install installs a package whose one link, "go", runs code with the number typed as n.
func (s *stage) install(code string) {
	s.writeFile("trial/package.lua", `return { version = 1 }`)
	s.writeFile("trial/init.lua", `function on.install() pkg.ensure("go", "link", { name = "go", destinations = { script } }) end
function on.use(e) local n = tonumber(e.args) `+code+` end`)
	s.ann.Must("@install trial")
}

func TestAPackageHasTheLargerLimits(t *testing.T) {
	for _, tt := range []struct{ tune, code, under, says string }{
		{"", `for _ = 1, n do end`, "4.5e6", "step limit"},
		{"", `for _ = 1, n do local _ = ("x"):rep(2^20) end`, "63", "memory limit"},
		{"", `local _ = ("x"):rep(n * 2^20)`, "4", "memory limit"},
		{"", `for _ = 1, n do print(("x"):rep(1024)) end`, "1024", "output limit"},
		{"", `for i = 1, n do store:set("n", i) end`, "50000", "change limit"},
		{"package_timers=300", `for _ = 1, n do timer.after(9, "use") end`, "300", "limit of 300 timers"},
		{"", `for i = 1, n do pkg.cache("k" .. i, function() return i end) end`, "1000", "at most 1000 values"},
	} {
		t.Run(tt.says, func(t *testing.T) {
			s := newStage(t)
			if tt.tune != "" {
				s.Wizard.Must("@tune " + tt.tune)
			}
			s.install(tt.code)
			s.ann.Must("go " + tt.under)
			s.ann.Expect("go 1e9", tt.says)
		})
	}
}

func TestSizeOfAPackage(t *testing.T) {
	files := func(count int, name string, content []byte) fstest.MapFS {
		made := fstest.MapFS{}
		for n := range count {
			made[fmt.Sprintf("big/%s%d", name, n)] = &fstest.MapFile{Data: content}
		}
		return made
	}
	megabyte := make([]byte, 1<<20)
	for _, tt := range []struct {
		name  string
		files fstest.MapFS
		says  string
	}{
		{"16 folders deep", files(1, strings.Repeat("d/", 16), nil), "Installed"},
		{"100 folders deep", files(1, strings.Repeat("d/", 100), nil), "at most 16 deep"},
		{"10,000 files", files(9998, "f", nil), "Installed"},
		{"20,000 files", files(20_000, "f", nil), "in 10000 files"},
		{"63 MB", files(63, "f", megabyte), "Installed"},
		{"1,000 MB", files(1000, "f", megabyte), "at most 64 MB"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			maps.Copy(tt.files, fstest.MapFS{"big/package.lua": {Data: []byte(`return { version = 1 }`)}, "big/init.lua": {}})
			w := mucktest.Start(t, mucktest.Config{Options: func(o *server.Options) { o.Scripts = tt.files }})
			w.Wizard.Expect("@install big", tt.says)
		})
	}
}

func TestAQuestionWaitsAlmostFiveMinutes(t *testing.T) {
	s := newStage(t)
	command(s.ann, "quiz", `function on.use() me:ask("Well?", "answer") end function on.answer(e) print("Heard ", e.text) end`)
	s.bob.Must("quiz")
	s.Advance(5*time.Minute - time.Second)
	s.bob.Expect("red", "Heard red")
}

func TestReportsAndListsAreCutShort(t *testing.T) {
	s := newStage(t)
	warnings := func(n int) int {
		s.ann.Must(fmt.Sprintf(`@lua for i = 1, %d do warn("Mind ", i) end`, n))
		return strings.Count(s.ann.Type("@errors me"), "Mind")
	}
	if under, over := warnings(19), warnings(500); under != 19 || over != 20 {
		t.Errorf("@errors keeps %d of 19 and %d of 519, want 19 and 20", under, over)
	}

	contains(t, s.ann.Type(`@lua error(("x"):rep(590), 0)`), strings.Repeat("x", 590))
	lacks(t, s.ann.Type(`@lua error(("x"):rep(60000), 0)`), strings.Repeat("x", 601))
	contains(t, s.ann.Type(`@lua {("x"):rep(1000)}`), strings.Repeat("x", 1000))
	lacks(t, s.ann.Type(`@lua {("x"):rep(60000)}`), strings.Repeat("x", 1001))

	script := command(s.ann, "fill", `function on.use(e) for i = 1, tonumber(e.args) do store:set("k" .. i, i) end end`)
	s.ann.Must("fill 100")
	lacks(t, s.Wizard.Type("@store "+script), "the first")
	s.ann.Must("fill 1000")
	s.Wizard.Expect("@store "+script, "the first 100 of 1000")
}

func TestALoadSaysThatItLeftWarningsOut(t *testing.T) {
	s := newStage(t)
	s.install("")
	for _, warnings := range []int{19, 1000} {
		s.writeFile("trial/package.lua", fmt.Sprintf(`return { version = 1, check = function() for i = 1, %d do warn("Mind ", i) end end }`, warnings))
		reply := s.Wizard.Type("@reload trial")
		if strings.Count(reply, "Mind") != 19 || strings.Contains(reply, "more warnings") != (warnings > 19) {
			t.Errorf("%d warnings gave:\n%s", warnings, reply)
		}
	}
}
