local kit = require "tests.kit"

local PLAIN = {
  ["events.txt"] = "C fell\nG won!\nW Up goes %player%\nL Down goes %player%\nH %player0%+%player1% %gain%\\%\n"
    .. "E lost %duration%\nU Any.\nUG Holy.\nPA Oh %level%.\nPE Ha %level%.\nP Now %level%.",
  ["items.txt"] = 'item0: n=hat g=" grew %his% %type%"\nunique: u=1 b=50 r=1 t=0 s=a d=Crown e="They bow."',
}

local function plain(t, names)
  local realm = kit.realm(t, names, PLAIN)
  realm:set(names, { clock = 1000 })
  return realm
end

local function clocks(realm, names)
  local list = {}
  for i, name in ipairs(names) do
    list[i] = realm:hero(name).clock
  end
  return list
end

-- Calls a function of rules/fights.lua for Ann, with the dice fixed, and returns what the room hears.
local function fight(t, realm, name, rolls)
  t.wizard:heard()
  t:rolls(rolls)
  realm.script:run(function(kind)
    local open, fights = require("state.realm").open(), require "rules.fights"
    if kind == "collide" then
      fights.collide(open, 1, 2)
    else
      fights.challenge(open, open.heroes:edit(1))
    end
    require("screens.messages").deliver(open)
    open:save()
  end, name)
  return t.wizard:heard()
end

test("the Hand of God", function(t)
  local realm = plain(t, { "Ann" })
  t:rolls({ 1, 2, 75, 1 })
  t:equal(realm:admin("hog"), "Up goes Ann 0 days, 00:12:30 toward level 1. Ann reaches level 1 in 0 days, 00:04:10.")
  t:rolls({ 1, 1, 5, 1 })
  t:contains(realm:admin("hog"), "Down goes Ann 0 days, 00:00:12 from level 1.", "00:04:22")
  realm.ann:type("logout")
  t:contains(realm:admin("hog"), "no hero is online")
end)

test("godsends and calamities change a clock, or one time in ten an item", function(t)
  local realm = plain(t, { "Ann" })
  realm:set("Ann", { items = { "59a" } })
  t:rolls({ 1, 2, 1, 12 })
  t:contains(realm:admin("event good"), "Ann won! A godsend! 0 days, 00:02:00 is removed", "00:14:40")
  t:rolls({ 1, 1, 1 })
  t:contains(realm:admin("event good"), "Ann grew their hat! ", "10%")
  t:equal(realm:hero("Ann").items[1], "64a")
  realm:admin("line item0: c=shrank.")
  t:rolls({ 1, 1, 1 })
  t:contains(realm:admin("event bad"), "Ann shrank. ", "10%")
  t:equal(realm:hero("Ann").items[1], "57a")
end)

for has, lacks in pairs({ g = "bad", c = "good" }) do
  test("a theme whose items have only " .. has .. "= texts does not hang", function(t)
    local realm = kit.realm(t, { "Ann" }, { ["items.txt"] = "item0: n=hat " .. has .. "=changed" })
    t:rolls({ 1, 1 })
    t:contains(realm:admin("event " .. lacks), "Ann's clock")
  end)
end

test("a challenge stakes the attacker's clock alone, and the attacker wins ties", function(t)
  local realm = plain(t, { "Ann", "Bob" })
  realm:set("Ann", { items = 10, alignment = "good" })
  realm:set("Bob", { items = 10, level = 70, alignment = "evil" })
  t:contains(fight(t, realm, "challenge", { 2, 4, 4, 2 }), "Ann [4/11] challenged Bob [4/9] and won a standoff")
  t:equal(clocks(realm, { "Ann", "Bob" }), { 830, 1000 })
  t:contains(fight(t, realm, "challenge", { 2, 3, 4 }), "lost by a whisker")
  t:equal(clocks(realm, { "Ann", "Bob" }), { 913, 1000 })
end)

test("the realm is one stronger than its best hero, online or not", function(t)
  local realm = plain(t, { "Ann", "Bob", "Cat" })
  realm:set("Ann", { items = 10 })
  realm:set("Cat", { items = 90 })
  realm.cat:type("logout")
  t:contains(fight(t, realm, "challenge", { 1, 5, 0 }), "the realm [0/91]", "00:03:20 is removed")
  realm:admin("del Cat")
  t:contains(fight(t, realm, "challenge", { 1, 0, 5 }), "the realm [5/11]", "00:01:20 is added")
  realm.bob:type("logout")
  t:equal(fight(t, realm, "challenge", {}), "")
end)

test("a win may bring a critical strike or, from level 20, a theft", function(t)
  local realm = plain(t, { "Ann", "Bob" })
  realm:set("Ann", { items = 5, level = 20 })
  realm:set("Bob", { items = { "50a" } })
  t:contains(fight(t, realm, "collide", { 4, 0, 1, 24 }), "ran into Bob", "critical strike")
  t:equal(realm:hero("Bob").clock, 1240)
  t:contains(fight(t, realm, "collide", { 4, 0, 2, 1, 0 }), "Ann steals the level 50 Crown from Bob")
  t:equal({ realm:hero("Ann").items[1], realm:hero("Bob").sum }, { "50a", 5 })
end)

test("a good brawl only helps the winner, and an evil one only hurts the loser", function(t)
  local realm = plain(t, { "Ann", "Bob" })
  realm:set("Ann", { level = 40 })
  t:rolls({ 1, 2 })
  realm:admin("brawl")
  t:rolls({ 1, 2 })
  realm:admin("brawl evil")
  t:equal(clocks(realm, { "Ann", "Bob" }), { 930, 1100 })
end)

test("a team battle stakes a fifth of the first team's smallest clock", function(t)
  local names = { "Ann", "Bob", "Cat", "Dan", "Eve", "Fay" }
  local realm = plain(t, names)
  realm:set("Bob", { clock = 500 })
  t:rolls({ 1, 2, 3, 4, 5, 6 })
  t:contains(realm:admin("trigger team"), "Ann, Bob, and Cat [0/0]", "Dan, Eve, and Fay [0/0]")
  t:equal(clocks(realm, names), { 900, 400, 900, 1000, 1000, 1000 })
  realm.fay:type("logout")
  t:contains(realm:admin("trigger team"), "takes six")
end)

test("goodness needs two good heroes", function(t)
  local realm = plain(t, { "Ann", "Bob" })
  realm.ann:type("align good")
  t:contains(realm:admin("trigger goodness"), "two good heroes")
  realm.bob:type("align good")
  t:rolls({ 1, 2, 7 })
  t:contains(realm:admin("trigger goodness"), "Ann+Bob 7%")
  t:equal(clocks(realm, { "Ann", "Bob" }), { 930, 930 })
end)

test("evil is forsaken or steals, and steals nothing when no hero is good", function(t)
  local realm = plain(t, { "Ann", "Bob" })
  realm:set("Bob", { items = 9 })
  t:contains(realm:admin("trigger evilness"), "takes an evil hero")
  realm.ann:type("align evil")
  t:rolls({ 1, 1, 5 })
  t:contains(realm:admin("trigger evilness"), "Ann lost 0 days, 00:00:50. Ann reaches level 1 in 0 days, 00:17:30.")
  local news = realm:state().news
  t:rolls({ 1, 2 })
  t:contains(realm:admin("trigger evilness"), "no good hero")
  t:equal({ realm:state().news, realm:hero("Ann").clock, realm:hero("Bob").sum }, { news, 1050, 9 })
  realm.bob:type("align good")
  t:rolls({ 1, 2 })
  t:contains(realm:admin("trigger evilness"), "Ann steals a level 9 hat from Bob")
  t:rolls({ 1, 2 })
  t:lacks(realm:admin("trigger evilness"), "steal")
  t:contains(realm.ann:heard(), "yours was better")
end)

test("a unique comes with its alignment's line and its remark", function(t)
  local realm = plain(t, { "Ann" })
  realm:set("Ann", { alignment = "good", clock = 1 })
  t:rolls({ 1 })
  t:advance(3)
  t:contains(realm.ann:heard(), "Holy. You have found the level 50 Crown! They bow.")
  t:matches(realm.ann:type("gear"), "50a +the level 50 Crown")
end)

test("penance stops an unlucky clock from growing for ever", function(t)
  local realm = plain(t, { "Ann", "Bob", "Cat" })
  realm:set("Ann", { level = 10, clock = 2 * 2646 + 1, alignment = "evil" })
  realm:set("Bob", { level = 10, clock = 2 * 2646 })
  realm:set("Cat", { clock = 1e6 })
  t:contains(realm:admin("trigger penance"), "1 hero", "Ha 10. Now 9.")
  t:equal(clocks(realm, { "Ann", "Bob", "Cat" }), { 2281, 5292, 1e6 })
  realm:set("Bob", { level = 48, clock = 113684208 })
  t:contains(realm:admin("advance 12h"), "Oh 48. Now 47.")
  t:equal(realm:hero("Bob").clock, 642209)
end)

test("veterans challenge once they are over 15% of those online", function(t)
  local realm = kit.crowd(t, 7)
  realm:admin("set chal_period=30")
  realm:set("H1", { level = 45 })
  t:lacks(realm:admin("advance 90"), "challenged")
  realm:set("H2", { level = 45 })
  t:equal(kit.count(realm:admin("advance 90"), "challenged"), 3)
end)
