-- What no command may give away, and what no player can do to another through one.
local kit = require "tests.kit"

local ASKING = {
  "ws",
  "ws Bob",
  "ws #far Bob",
  "ws #far Bo",
  "wf",
  "wf Bo",
  "wf #list",
  "laston Bob",
  "laston #wf",
  "laston #here",
  "wa",
  "wa #names",
  "wa #wfnames",
  "find",
  "find Bob",
  "find Bo",
  "find #wf",
  "pinfo Bob",
  "pinfo Bo",
  "away #see Bob",
  "smell Bob",
  "smell here",
  "wizzes",
}

local function write_everywhere(player, words)
  for _, line in ipairs {
    "@set me=species:",
    "@set me=sex:",
    "@set me=status:",
    "@doing ",
    "pinfo #set note=",
    "smell #set ",
    "wizzes #skills ",
    "wa #set ",
    "wa #setdir ",
    "morph #add one",
    "morph #message one=",
    "away ",
  } do
    player:type(line:find("[ :=]$") and line .. words or line)
  end
end

test("a DARK player who is connected looks exactly like one who is not", function(t)
  local ann, bob = kit.start(t)
  t.wizard:type("wa #set The hub", "@power Bob=mute")
  ann:type("wf Bob", "wf #idle", "ws #doing")
  write_everywhere(bob, "words")
  bob:quit()
  t.wizard:type("@set *Bob=DARK")
  t:advance(100)
  local asleep = ann:type(unpack(ASKING))
  bob:connect()
  bob:type("back", "away again", "smell Ann", "morph one")
  t:equal(ann:heard(), "")
  t:equal(ann:type(unpack(ASKING)), asleep)
  t:lacks(ann:type("ws", "wa #names", "find"), "Bob")
  t:contains(t.wizard:type("laston Bob", "ws", "wa #names"), "online now", "Bob", "Bob")
  bob:quit()
  t:equal(ann:heard(), "")
  t:equal(ann:type(unpack(ASKING)), asleep)
end)

for name, silence in pairs {
  muted = function(t) t.wizard:type("@mute Bob") end,
  ignored = function(_, ann) ann:type("@ignore Bob") end,
} do
  test("nothing that a player wrote is shown once they are " .. name, function(t)
    local ann, bob = kit.start(t)
    t.wizard:type("@power Bob=mute")
    local den = kit.room(t, bob, "Den")
    kit.move(t, ann, den)
    kit.move(t, t:player("Cy"), den)
    ann:type("wf Bob", "ws #doing")
    write_everywhere(bob, "rude")
    bob:type("@create Rex", "@set Rex=ZOMBIE", "@set Rex=species:rude", "@set Rex=_prefs/smell:rude", "drop Rex")
    t:contains(ann:type("ws", "pinfo Bob", "wa", "smell Bob", "wizzes"), "rude", "rude", "rude", "rude", "rude")
    local reply = bob:type("smell Ann")
    silence(t, ann)
    t:lacks(ann:type("wa #dir", "find Cy", unpack(ASKING)), "rude")
    t:equal(bob:type("smell Ann"), reply)
    bob:type("morph one", "away rude")
    t:lacks(ann:heard(), "rude", "smelled")
  end)
end

test("a trace does not tell that one is ignored", function(t)
  local ann, bob = kit.start(t)
  ann:type("wf Bob")
  local before = bob:type("@trace smell Ann", "@trace away x")
  ann:type("@ignore Bob")
  t:equal(bob:type("@trace smell Ann", "@trace away x"), before)
  t:equal(ann:heard(), "")
end)

test("where WHO is closed, nothing else lists who is connected", function(t)
  local ann, bob = kit.start(t)
  t.wizard:type("@power Bob=mute", "@tune secure_who=staff")
  kit.room(t, bob, "Den", "Cosy")
  ann:type("wf Bob")
  local awake = ann:type(unpack(ASKING))
  bob:quit()
  t:equal(ann:heard(), "")
  t:equal(ann:type(unpack(ASKING)), awake)
  t:contains(ann:type("wa"), "does not show you who is connected")
end)

test("no property breaks a screen, whatever it holds", function(t)
  local ann, bob = kit.start(t)
  t.wizard:type("@power Bob=mute", "wa #set The hub")
  ann:type("wf Bob", "wf #idle")
  bob:type("wf Ann")
  local paths = { "species", "sex", "status", "_pinfo/note", "_morph/one", "_morph/two/species", "_scent" }
  for name in ("wf/list wf/@hide wf/format away/awayat away/message away/msg ws/idle ws/sort"):gmatch("%S+") do
    paths[#paths + 1] = "_prefs/" .. name
  end
  for _, value in ipairs { ("wide"):rep(16000), "a\nWizard pages", 1, -1e300, true, ann, { a = { 1 } }, "%", "nan" } do
    for _, path in ipairs(paths) do
      bob:set(path, value)
    end
    bob:set("_prefs/away/away", 1)
    local screens = ann:type(unpack(ASKING))
      .. "\n"
      .. bob:type("morph", "morph two", "away #list", "back", unpack(ASKING))
    t:lacks(screens, "\nWizard pages")
    t:ok(#screens < 30000, "short")
  end
end)

test("what a player types stays text", function(t)
  local ann, bob = kit.start(t)
  local typed = "[red]{name:me}"
  t.wizard:type("@power Bob=mute")
  kit.move(t, ann, kit.room(t, bob, "Den"))
  write_everywhere(bob, typed)
  for _, line in ipairs { "ws", "pinfo Bob", "smell Bob", "wizzes", "wa", "wa #dir", "away Bob" } do
    t:contains(ann:type(line), typed)
  end
end)

test("a guest may look, but change nothing", function(t)
  local ann = kit.start(t)
  t.wizard:type("@set *Ann=GUEST")
  for _, line in ipairs {
    "wf Bob",
    "away x",
    "pinfo #set a=b",
    "morph #add a",
    "smell #set x",
    "find #hide",
    "wa #set x",
  } do
    t:contains(ann:type(line), "Guests can't")
  end
  t:contains(ann:type("ws", "laston Bob", "wizzes"), "Bob", "online now", "Wizard")
end)
