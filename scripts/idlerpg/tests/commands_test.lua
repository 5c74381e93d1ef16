local kit = require "tests.kit"

test("the idol explains the game on one screen, and every link has help", function(t)
  kit.realm(t)
  local screen = t:player("Ann", { width = 80 }):type("look idol")
  t:contains(screen, "doing nothing", "talking", "leaving the room", "register")
  t:ok(kit.count(screen, "\n") < 23)
  t:contains(t.wizard:type("help gear", "help irpg"), "items", "irpg help")
end)

test("registering", function(t)
  local realm, ann = kit.realm(t), t:player("Ann")
  t:contains(
    ann:type("whoami", "register", "register " .. ("é"):rep(31)),
    "no hero",
    "Usage: register CLASS",
    "1 to 30"
  )
  ann:type("@set me=sex:Female", "REGISTER " .. ("é"):rep(30))
  t:equal(realm:hero("Ann").gender, "f")
  t:contains(ann:type("register Again", "login"), "already have a hero", "already logged in")
  t:contains(ann:type("align EVIL", "gender pc", "newclass Poet", "status"), "Poet", "Alignment: evil")
  t:contains(ann:type("irpg removeme"), "removeme yes")
  t:ok(realm:hero("Ann"))
  t:contains(ann:type("irpg removeme yes", "top", "register Anew"), "deleted", "no heroes", "Welcome")
end)

test("a name or class that looks like a macro or markup stays as typed", function(t)
  local realm, odd = kit.realm(t, {}, { ["events.txt"] = "G is sure %he% %is% lost" }), t:player("%his%")
  odd:type("register %{a|b}% %s [red]")
  t:contains(realm:admin("advance 600"), "%his%, the %{a|b}% %s [red], has attained level 1")
  t:contains(realm:admin("testevent G %his%"), "%his% is sure they are lost")
  t:contains(realm:admin("event good", "push %his% 1", "kick %his%"), "%his%'s", "%his% reaches", "kicked %his%")
end)

test("a wrong argument gets the usage line", function(t)
  local realm = kit.realm(t, { "Ann" })
  -- stylua: ignore
  for _, line in ipairs({
    "align chaotic", "gender x", "top 0", "top ten", "news -1", "map far", "removeme no", "whoami now", "event odd",
    "brawl odd", "trigger", "trigger hog", "advance -5", "advance 1e9", "testevent Q", "testevent GG", "itemlevel 0",
    "itemlevel 0 1000", "itemlevel 0 -1", "itemlevel 10 1", "push Ann", "push Ann soon", "chclass Ann", "delold x",
    "silent 4", "unline x", "set rpbase", "assign Ann", "import",
  }) do
    t:contains(realm:admin(line), "Usage: irpg " .. line:match("%a+"))
  end
  t:contains(realm:admin("status Zed", "advance 367d", "itemlevel 5q"), "no hero called", "366 days", "no unique")
end)

test("only admins may use admin commands, and only the owner names them", function(t)
  local realm = kit.realm(t, { "Ann", "Bob" })
  for _, module in ipairs({ "events", "admin", "area", "themes", "lines", "settings" }) do
    for _, command in ipairs(require("commands." .. module).commands) do
      t:contains(realm.ann:type("irpg " .. command.name .. " Bob"), "not allowed")
    end
  end
  t:lacks(realm.ann:type("irpg help"), "hog")
  realm:admin("mkadmin ann")
  t:contains(
    realm.ann:type("irpg help", "irpg info", "irpg mkadmin Bob"),
    "hog",
    "Wizard, Ann",
    "Only Wizard and wizards"
  )
  realm:admin("deladmin Ann")
  t:contains(realm.ann:type("irpg hog"), "not allowed")
end)

test("push, chclass, del and delold", function(t)
  local realm = kit.realm(t, { "Ann", "Bob", "Cat" })
  t:contains(realm:admin("push Ann 100", "push Ann -1d"), "in 0 days, 00:08:20", "in 1 day, 00:08:20")
  t:contains(realm:admin("push Ann 999999"), "1 day, 00:08:20 is removed", "in 0 days, 00:00:00")
  t:contains(realm:admin("chclass Bob Old Goat", "status bob"), "level 0 Old Goat")
  realm:set({ "Ann", "Bob", "Cat" }, { last_seen = 0 })
  realm.bob:type("logout")
  t:contains(realm:admin("delold 1", "delold 0", "del Cat", "info"), "0 heroes", "1 hero", "Cat", "Heroes: 1,")
end)

test("top ranks all heroes by level, then by the smaller clock", function(t)
  local realm = kit.realm(t, kit.PARTY)
  realm:set("Cat", { level = 2, clock = 9000 })
  realm:set("Dan", { clock = 10 })
  realm.ann:type("logout")
  t:contains(realm:admin("top"), "Cat", "Dan", "Bob", "Ann", "offline")
  t:lacks(realm:admin("top 2"), "Bob")
  realm:admin("set top_period=6")
  t:advance(6)
  t:contains(t.wizard:heard(), "#1 Cat", "#2 Dan", "#3 Bob")
end)

test("silent mutes the room, notices or both, and news keeps the last 200", function(t)
  local realm = kit.realm(t, { "Ann" })
  for mode, want in pairs({ [0] = { 1, 1 }, { 0, 1 }, { 1, 0 }, { 0, 0 } }) do
    realm:admin("silent " .. mode)
    local notice = realm.ann:type("say x")
    realm:admin("push Ann 1")
    t:equal({ kit.count(realm.ann:heard(), "pushed"), kit.count(notice, "penalty") }, want)
  end
  for seconds = 1, 210 do
    realm:admin("push Ann -" .. seconds)
  end
  t:equal(kit.count(realm:admin("news"), "pushed"), 10)
  local news = realm:admin("news 999")
  t:equal(kit.count(news, "pushed"), 200)
  t:contains(news, "00:00:11 is added", "00:03:30 is added")
end)

test("the map draws heroes by priority, whole or near", function(t)
  local realm = kit.realm(t, kit.PARTY)
  realm:set("Ann", { place = { 0, 0 } })
  realm:set("Bob", { place = { 499, 499 } })
  realm:set({ "Cat", "Dan" }, { place = { 250, 30 } })
  local function row(screen, n) return (screen:match("%-%+\n" .. ("[^\n]*\n"):rep(n) .. "|([^\n]*)|")) end
  local whole = realm.ann:type("map")
  t:equal(row(whole, 0), "@" .. (" "):rep(59))
  t:equal({ row(whole, 1):find("*", 1, true), (row(whole, 19):find("B")) }, { 31, 60 })
  t:contains(whole, "Ann [0,0]", "Bob [499,499]", "Cat [250,30]")
  local near = realm.ann:type("map near")
  t:equal({ row(near, 10):find("@"), (row(near, 9):find("B")) }, { 31, 30 })
  t:lacks(near, "Cat")
end)
