local kit = require "tests.kit"

---Ann watches Bob, who is in another room.
local function start(t)
  local ann, bob, script = kit.start(t)
  kit.room(t, bob, "Den")
  ann:type("wf Bob")
  return ann, bob, script
end

local function heard_of_visit(watcher, player)
  player:quit()
  player:connect()
  return watcher:heard()
end

test("names are added, listed and removed, and kept as Fuzzball keeps them", function(t)
  local ann, bob = kit.start(t)
  t:contains(ann:type("wf"), "watching for no one")
  t:contains(ann:type("watchfor bo Nobody, wizard bob"), 'no player called "Nobody"', "Bob and Wizard added")
  t:equal(ann:get("_prefs/wf/list"), "#" .. bob.id .. " #1")
  bob:quit()
  t:equal(ann:type("wf"), "Online from your watch list: Wizard.")
  t:equal(ann:type("wf #list"), "You are watching for Bob and Wizard.")
  t:contains(ann:type("wf !Wizard !me"), "Ann was not on", "Wizard removed")
  t:equal(ann:type("wf"), "No one on your watch list is online.")
  ann:type("wf #remove Bob")
  t:equal(ann:get("_prefs/wf/list"), nil)
end)

test("an alias of page's stands for its players", function(t)
  local ann, bob = kit.start(t)
  ann:set("_prefs/alias/apals", "#" .. bob.id .. " Wizard")
  t.room:set("_prefs/alias/aboss", "#1")
  t:contains(ann:type("wf pals", "wf !boss"), "Bob and Wizard added", "Wizard removed")
  t:contains(ann:type("laston pals"), "Bob", "Wizard")
end)

test("a watcher hears of logins and logouts, and of who is there at their own", function(t)
  local ann, bob = start(t)
  t:equal(heard_of_visit(ann, bob), "Watchfor: Bob has disconnected.\nWatchfor: Bob has connected.")
  bob:connect()
  bob:drop()
  t:equal(ann:heard(), "Watchfor: Bob has reconnected.")
  ann:quit()
  t:contains(ann:connect(), "Online from your watch list: Bob.")
  ann:type("wf #off")
  t:equal(heard_of_visit(ann, bob), "")
  ann:type("wf #on", "wf #format [%t] %n: %v %q")
  t:matches(heard_of_visit(ann, bob), "%[%d%d:%d%d%] Bob: connected %%q$")
end)

test("one in the same room is told once", function(t)
  local ann, bob = kit.start(t)
  ann:type("wf Bob")
  t:equal(heard_of_visit(ann, bob), "Bob has disconnected.\nBob has connected.")
end)

test("a list that was set by hand works at once, and through a rename and a restart", function(t)
  local ann, bob = kit.start(t)
  kit.room(t, bob, "Den")
  ann:type("@set me=_prefs/wf/list:#" .. bob.id .. "0 #0 junk")
  t:equal(heard_of_visit(ann, bob), "")
  ann:type("@set me=_prefs/wf/list:#0 #999 #" .. bob.id)
  t:contains(heard_of_visit(ann, bob), "Bob has connected")
  t:restart()
  t.wizard:type("@name *Bob=Rob")
  t:contains(heard_of_visit(ann, bob), "Rob has connected")
  t.wizard:type("@toad Rob", "yes")
  t:equal(ann:type("wf #list"), "You are watching for no one.")
end)

for _, case in ipairs {
  { "#hide", "wf #hide Ann", "wf #hide !Ann" },
  { "#hideall", "wf #hideall", "wf #!hideall" },
  { "#hidefrom #all", "wf #hidefrom #all", "wf #show Ann" },
  { "ignoring", "@ignore Ann", "@unignore Ann" },
} do
  test(case[1] .. " keeps a player from wf, find and wa", function(t)
    local ann, bob = start(t)
    bob:type("wa #set Cosy", case[2])
    t:equal(heard_of_visit(ann, bob), "")
    bob:type("away", "back")
    t:equal(ann:heard(), "")
    t:lacks(ann:type("wf", "find #wf", "find", "wa #names"), "Bob", "Den")
    t:equal(ann:type("find Bob"), "Bob is awake, but cannot be found.")
    bob:type(case[3])
    t:contains(heard_of_visit(ann, bob), "Bob has connected")
    t:contains(ann:type("wf", "find Bob", "wa #names"), "Bob", "Den", "Den", "Bob")
  end)
end

test("#hide alone says how things stand", function(t)
  local ann = kit.start(t)
  t:contains(ann:type("wf #hide"), "hiding from no one")
  ann:type("wf #hide Bob", "wf #hideall", "wf #show Wizard")
  t:equal(ann:type("wf #hide"), "You are hiding from everyone but Wizard.\nYou are hiding from Bob.")
  t:contains(ann:type("wf #show Bob"), "still hide from Bob")
end)

test("away and back are told, but never the words of a muted player", function(t)
  local ann, bob = start(t)
  bob:type("away lunch")
  t:equal(ann:heard(), "Watchfor: Bob has gone away (lunch).")
  t:contains(ann:type("wf #idle", "wf"), "Bob (away)")
  t.wizard:type("@mute Bob")
  bob:type("back", "away buy gold")
  t:equal(ann:heard(), "Watchfor: Bob has come back.\nWatchfor: Bob has gone away.")
  ann:type("wf #!away")
  bob:type("back")
  t:equal(ann:heard(), "")
end)

test("many watchers are told a few at a time, each once", function(t)
  t:files("roleplay", kit.limits { NOTICES_AT_ONCE = 2 })
  local _, bob, script = start(t)
  local watchers = {}
  for i = 1, 5 do
    watchers[i] = t:player("Fan" .. i)
  end
  for _, watcher in ipairs(watchers) do
    watcher:type("wf Bob")
  end
  bob:quit()
  t:advance(0)
  for _, watcher in ipairs(watchers) do
    t:equal(watcher:heard(), "Watchfor: Bob has disconnected.")
  end
  t:equal(script:timers(), 0)
end)

test("a full list refuses more, and loses nothing", function(t)
  t:files("roleplay", kit.limits { WATCH_LIST = 2 })
  local ann = kit.start(t)
  ann:type("wf Bob Wizard")
  t:contains(ann:type("wf me"), "a list holds 2")
  t:contains(ann:type("wf #list"), "Bob and Wizard.")
  t:contains(ann:type("wf " .. ("Bob "):rep(21)), "at most 20 names")
end)

test("one who is listed already is not said to be added", function(t)
  local ann, bob = kit.start(t)
  ann:type("wf Bob")
  t:equal(ann:type("wf bob"), "Bob is on your watch list already.")
  t:equal(ann:get("_prefs/wf/list"), "#" .. bob.id)
end)
