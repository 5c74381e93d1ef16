package script_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"muckle/muck/act"
	commands "muckle/muck/command"
	"muckle/muck/mucktest"
	"muckle/muck/world"
)

func definitions(t *testing.T) []commands.Definition {
	source, err := os.ReadFile(filepath.Join(mucktest.Root(t), "scripts", commands.DefinitionsFile))
	if err != nil {
		t.Fatal(err)
	}
	return commands.ReadDefinitions(string(source))
}

// trespass tries a function with every pairing of another's
// objects and likely arguments. It returns all that it got back, as text.
const trespass = `local theirs = { %s }
local others = { "note", ".hidden", "@secret", "@__sys__/muckle/store/pin", "@__sys__", "home", "thing", "link", "use", "", "%s", 1, true, here, me }
for _, o in ipairs(theirs) do
  others[#others + 1] = o
  for _, field in ipairs { "location", "parent", "home", "lock" } do others[#others + 1] = { name = "x", [field] = o } end
  others[#others + 1] = { name = "x", destinations = { o } }
end
for field, value in pairs { name = "x", description = "x", location = here, home = here, destinations = {}, flags = { "dark" },
  lock = false, hook = true, pinned = true, fail = "x", properties = { note = 1 } } do others[#others + 1] = { [field] = value } end
local seen = {}
local function see(value)
  if type(value) ~= "table" then seen[tostring(value)] = true return end
  for k, v in pairs(value) do see(k) see(v) end
end
local function try(...) see({ pcall(%s, ...) }) end
for _, o in ipairs(theirs) do
  for _, other in ipairs(others) do
    try(o, other) try(o, other, "x") try(other, o)
    if type(other) == "table" then try("thing", other) try("link", other) end
  end
  try(o) try(o.id) try(o, "x", theirs, "x")
end
local all = {}
for s in pairs(seen) do all[#all + 1] = s end
return table.concat(all, "\n")`

// apiFunctions gives an expression for each function, and one that reads each field of an object.
func apiFunctions(t *testing.T) []string {
	var functions []string
	for _, d := range definitions(t) {
		if d.Call != "" && !strings.HasPrefix(d.Name, "pkg.") && d.Name != "Object:pay" { // a gift is no trespass
			functions = append(functions, strings.NewReplacer("Object:", "world.get(0).", ":", ".").Replace(d.Name))
		}
		for _, field := range d.Members {
			if d.Name == "Object" {
				functions = append(functions, "function(o) return o."+field.Name+" end")
			}
		}
	}
	return append(functions, "require")
}

// holdings describes all that a player owns, and all that is in or on those objects.
func (s *stage) holdings(owner *mucktest.Client) string {
	var b strings.Builder
	s.Do(func(t *act.Turn) {
		for _, id := range t.World.Owned(t.World.Get(owner.ID)) {
			o := t.World.Get(id)
			for field := world.FieldType; field < world.FieldProp; field++ {
				fmt.Fprint(&b, o.Field(field, ""), " ")
			}
			for path, value := range o.AllProps() {
				fmt.Fprint(&b, path, "=", value, " ")
			}
			fmt.Fprintln(&b, len(slices.Collect(o.Contents())), len(slices.Collect(o.Links())), len(slices.Collect(o.Rooms())), t.World.Referrers(o))
		}
	})
	return b.String()
}

// Every function and field in the definitions is tried, so a new one is covered as soon as it is declared.
func TestNothingReachesAnothersObjects(t *testing.T) {
	for _, intruder := range []string{"a stranger", "a quelled wizard", "a wizard's script without the flag"} {
		t.Run(intruder, func(t *testing.T) {
			s := newStage(t)
			s.Wizard.Must("@tune script_steps=1000000000", "@tune script_memory_mb=1000", "@tune script_changes=1000000",
				"@tune script_output_kb=100000", "@tune quota=1000000", "@teleport *Bob=#0")
			chest := s.ann.Make("@create chest")
			s.ann.Must("@create SECRET gem", "put gem=chest", "drop chest", "@create SECRET ring", "@set chest=.hidden:SECRET", "@set chest=note:plain",
				"@set chest=SECRET name:1", "@set me=.hidden:SECRET", "@dig SECRET den==den", "@link chest=$den")
			s.Wizard.Must("@set " + chest + "=@secret:SECRET")
			targets := []string{s.room, s.ann.ID.String(), chest, s.ann.Make("@open way=$den"),
				hook(s.ann, "chest", `function on.start() store:set("pin", "SECRET") end return "SECRET"`)}
			s.ann.Must("@open SECRET door")
			if intruder != "a stranger" {
				s.Wizard.Must("@set *Bob=WIZARD")
			}
			if intruder == "a quelled wizard" {
				s.bob.Must("@set me=QUELL")
			}
			own := write(s.bob, "tool", "")
			before := s.holdings(s.ann)
			for _, fn := range apiFunctions(t) {
				code := fmt.Sprintf(trespass, `world.get("`+strings.Join(targets, `"), world.get("`)+`")`, targets[4], fn)
				line := "@lua " + strings.ReplaceAll(code, "\n", " ")
				if intruder != "a quelled wizard" {
					rewrite(s.bob, own, "function on.use() end function api.go()\n"+code+"\nend")
					line = `@lua world.get("` + own + `"):call("go")`
				}
				reply := s.bob.Type(line)
				if strings.Contains(reply, "SECRET") || strings.Contains(reply, "internal error") || strings.Contains(reply, "Script stopped") || strings.Contains(reply, "Script error") {
					t.Errorf("%s gave:\n%.3000s", fn, reply)
				}
				if after := s.holdings(s.ann); after != before {
					t.Fatalf("%s changed Ann's objects from:\n%s\nto:\n%s", fn, before, after)
				}
				for heard := range strings.Lines(s.ann.Heard()) {
					if !strings.HasPrefix(heard, "Bob's script pages: ") {
						t.Fatalf("%s told Ann %q", fn, heard)
					}
				}
			}
		})
	}
}

func TestAScriptDoesNotBorrowItsUsersRights(t *testing.T) {
	s := newStage(t)
	s.Wizard.Must("@teleport me="+s.room, "@set me=@secret:1", "@set me=.private:1", "@create sceptre")
	script := command(s.ann, "press", "")
	s.Wizard.Must("@set " + script + "=W")
	for _, code := range []string{
		`me:set("note", 1)`, `me:get("@secret")`, `me:get(".private")`, `me:keys()`, `here:set("~x", 1)`,
		`script.owner:update{flags = {"wizard"}}`, `script:update{flags = {"wizard"}}`, `world.find("sceptre"):move(here)`,
		`world.find("sceptre"):recycle()`, `world.get(0):update{name = "Mine"}`, `me:move(world.get(0))`, `me:hook()`,
		`world.create("link", {name = "x", location = me})`, `me:speak("public", {me}, "I resign")`, `watch(world)`,
	} {
		rewrite(s.Wizard, script, "function on.use() "+code+" end") // so the flag stays, though its owner is no wizard
		s.unchanged(func() { s.Wizard.Expect("press", "Script error") })
	}
}

func TestWizardPowersNeedTheFlag(t *testing.T) {
	s := newStage(t)
	s.Wizard.Must("@set *Ann=W")
	const source = `function on.use() me:set("~blessed", 1) print("ok") end`
	script := command(s.ann, "bless", source)
	s.bob.Expect("bless", "Script error")
	s.ann.Must("@set " + script + "=W")
	rewrite(s.ann, script, source)
	equal(t, s.bob.Type("bless"), "ok")
	s.ann.Must("@set me=Q")
	contains(t, rewrite(s.ann, script, source), "WIZARD flag is cleared")
	s.bob.Expect("bless", "Script error")
}

func TestWhatAScriptMayDoToItsUser(t *testing.T) {
	s := newStage(t)
	closed, open := s.Wizard.Make("@dig Vault"), s.Wizard.Make("@dig Park")
	s.Wizard.Must("@set "+open+"=L", "@teleport *Bob=#0")
	script := write(s.ann, "wand", `function on.use(e)
  if e.args == "give" then world.create("thing", { name = "star", location = me }) here:tell("A star appears.")
  elseif e.args == "take" then world.find("star"):move("home")
  else me:move(world.get(e.args)) end
end`)
	s.bob.Must("@action wave=me")
	s.bob.Expect("@link wave="+script, "not LINK_OK")
	s.bob.Expect("@hook me="+script, "not LINK_OK")
	s.ann.Must("@set " + script + "=L")
	s.ann.Expect(`@lua world.player("Bob"):move(here)`, "only after using")
	s.bob.Must("@link wave=" + script)
	s.bob.Expect("@list "+script, "only its owner")
	equal(t, s.bob.Type("wave give", "@lua #me:contents()", "wave take", "@lua #me:contents()"), "A star appears.\n1\nDone.\n0")
	s.bob.Expect("wave "+closed, "nor a LINK_OK room")
	s.bob.Expect("wave "+open, "Park")
	s.Wizard.Must("@set " + open + "=B")
	s.bob.Expect("wave "+s.room, "bound room")
}

func TestScriptsOutputRespectsIgnoreAndMute(t *testing.T) {
	s := newStage(t)
	const tell = `@lua world.player("Bob"):tell("one\ntwo")`
	s.ann.Must(tell)
	equal(t, s.bob.Heard(), "one\ntwo")
	s.bob.Must("@ignore Ann")
	s.ann.Must(tell, `@lua here:tell("three")`)
	equal(t, s.bob.Heard(), "")
	s.bob.Must("@unignore Ann")
	s.Wizard.Must("@mute Ann")
	s.ann.Must(tell, `@lua here:tell("three")`)
	equal(t, s.bob.Heard(), "")
	s.Wizard.Must("@unmute Ann")
	s.bob.Must("home")
	s.ann.Must(tell)
	equal(t, s.bob.Heard(), "Ann's script pages: \"one\"\nAnn's script pages: \"two\"")
	s.bob.Must("@set me=HAVEN")
	s.ann.Must(tell)
	equal(t, s.bob.Heard(), "")
}

func TestCallsKeepRightsAndValuesApart(t *testing.T) {
	s := newStage(t)
	bank := write(s.ann, "bank", `local vault = { code = 1 }
function api.open(e) e.data.seen = true script.owner:set("caller", e.caller) return { from = store:add("n", 1) } end
function api.leak() error(vault) end
function api.spin() while true do end end
function api.no() refuse("Closed.") end`)
	call := `world.get("` + bank + `"):call`
	equal(t, s.bob.Type(`@lua local d = {} return `+call+`("open", d), d`), "{from = 1}\n{}")
	equal(t, s.ann.Type(`@lua me:get("caller")`), "Bob(#3)")
	equal(t, s.bob.Type(`@lua type(select(2, pcall(function() `+call+`("leak") end)))`), "string")
	equal(t, s.bob.Type(`@lua pcall(function() `+call+`("spin") end)`), "Script stopped: step limit")
	equal(t, s.bob.Type(`@lua `+call+`("no")`), "Closed.")
	s.bob.Expect(`@lua `+call+`("shut")`, "no function api.shut")
}

func TestWhoseScriptsAreLibraries(t *testing.T) {
	s := newStage(t)
	const source = `return { name = function() return me.name end }`
	anns, wizards := write(s.ann, "lib", source), write(s.Wizard, "lib", source)
	s.ann.Must("@set " + anns + "=L")
	equal(t, s.ann.Type(`@lua require("`+anns+`").name(), require "`+anns+`" == require "`+anns+`"`), "Ann\ntrue")
	s.bob.Expect(`@lua require "`+anns+`"`, "must be your own")
	s.bob.Expect(`@lua require "`+wizards+`"`, "must be your own")
	s.Wizard.Must("@set " + wizards + "=L")
	equal(t, s.bob.Type(`@lua require("`+wizards+`").name()`), "Bob")
	rewrite(s.ann, anns, `require "`+anns+`"`)
	s.ann.Expect(`@lua require "`+anns+`"`, "requires itself")
}
