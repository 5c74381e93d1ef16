package script_test

import "testing"

func TestAnInstallCachesEachEditionOfItsOwn(t *testing.T) {
	s := newStage(t)
	s.writeFile("sign/package.lua", `return { version = 1, summary = "" }`)
	s.writeFile("sign/init.lua", `local function read()
  local built = false
  local sign = pkg.cache("sign", function(words) built = true return { words:upper() } end,
    store:get("edition", 0), function() return store:get("words", "blank") end)
  return sign[1] .. (built and ", built" or "")
end
local function paint(words) store:set("words", words) store:add("edition", 1) return read() end
function on.install() pkg.ensure("sign", "link", { name = "sign;paint;spoil;peek", destinations = { script } }) end
function on.use(e)
  if e.verb == "paint" then paint(e.args) end
  if e.verb == "spoil" then attempt(function() paint("spoilt") refuse() end) return paint(e.args) end
  if e.verb == "peek" then refuse(read()) end
  print(read())
end`)
	den := s.ann.Make("@dig Den")
	s.ann.Must("@install sign", "@teleport me="+den, "@install sign")
	s.bob.Heard()
	for _, step := range [][2]string{{"peek", "BLANK, built"}, {"sign", "BLANK"}, {"paint open", "OPEN"}, {"sign", "OPEN"}} {
		equal(t, s.ann.Type(step[0]), step[1])
	}
	equal(t, s.bob.Type("paint shut"), "SHUT")
	equal(t, s.ann.Type("sign"), "OPEN")
	s.ann.Must("spoil fresh")
	equal(t, s.ann.Type("sign"), "FRESH")
	s.ann.Must("@trace paint traced", "paint real")
	equal(t, s.ann.Type("sign"), "REAL")
}

func TestOptionalWizardPowersFollowTheInstaller(t *testing.T) {
	s := newStage(t)
	s.writeFile("crown/package.lua", `return { version = 1, summary = "", wizard = "optional" }`)
	s.writeFile("crown/init.lua", `function on.install() print("powers: ", script.wizard) end`)
	s.ann.Expect("@install crown", "powers: false")
	s.Wizard.Expect("@install crown", "powers: true")
	s.Wizard.Expect("@install crown", "powers: true")
	s.Wizard.Must("@set *Ann=WIZARD")
	s.ann.Expect("@install crown", "powers: false")
}

func TestHelpFindsPackages(t *testing.T) {
	s := newStage(t)
	s.writeFile("chess/package.lua", `return { version = 1, summary = "Kings and pawns.", category = "Pastimes", help_names = { "Shah", "look" },
  help = "Type\nmove.\r\n  move e4   \27[31mopens" }`)
	s.writeFile("chess/init.lua", "")
	for _, name := range []string{"chess", "CHESS", "shah"} {
		equal(t, s.bob.Type("help "+name), "Kings and pawns.\nType move.\n  move e4   opens")
	}
	s.bob.Expect("help pastimes", "chess", "Kings and pawns.")
	s.bob.Expect("help", "pastimes")
	s.bob.Expect("help chss", `Did you mean "help chess"`)
	lacks(t, s.bob.Type("help look"), "Kings")
}
