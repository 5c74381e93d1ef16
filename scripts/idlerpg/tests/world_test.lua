local kit = require "tests.kit"

local function questing(t, line)
  local events = line .. "\nQI %players% go to %quest%.\nQS %player% won.\nQF %player% blew it."
  local realm = kit.realm(t, { "Ann", "Bob", "Cat", "Dan", "Eve" }, { ["events.txt"] = events })
  realm:admin("set quest_min_login=0")
  realm:set(kit.PARTY, { level = 40, clock = 400000, place = { 10, 10 } })
  t:rolls({ 1, 1, 2, 3, 4 })
  realm.started = realm:admin("newquest")
  return realm
end

local function drop(realm, slot, level, letter, count)
  realm.script:run(function(item, times)
    local open = require("state.realm").open()
    for _ = 1, times do
      open:ground():drop(item, 0, 0)
    end
    open:save()
  end, { slot = slot, level = level, letter = letter }, count or 1)
end

local function lying(realm)
  return realm.script:run(function()
    local ground, items = assert(require("state.realm").open():ground()), {}
    for n, i in ipairs(ground:within({ [ground.cell(0, 0)] = true })) do
      items[n] = ground:item(i).level .. ground:item(i).letter
    end
    return items
  end)
end

test("a quest waits for four heroes of level 40 who logged in ten hours ago", function(t)
  local realm = kit.realm(t, kit.PARTY)
  realm:set(kit.PARTY, { level = 40, clock = 400000 })
  t:contains(realm:admin("newquest", "quest"), "four online heroes of level 40", "has 0", "no active quest")
  realm:admin("advance 35000")
  t:equal(realm:state().quest, nil)
  realm:admin("advance 1200")
  t:contains(realm:admin("newquest", "quest"), "already running", "are on a quest to")
end)

test("a vigil lasts 12 to 24 hours, waits for the away, and takes a quarter off", function(t)
  local realm = questing(t, "Q1 sit %{still}%")
  t:contains(realm.started, "Ann, Bob, Cat, and Dan go to sit still.", "The vigil ends in")
  local ends = realm:state().quest.ends
  t:ok(ends >= 43200 and ends <= 86400)
  realm:admin("advance " .. ends - 10)
  realm.ann:drop()
  t:contains(realm:admin("advance 60", "quest"), "Ann is away")
  realm.ann:connect()
  realm:set(kit.PARTY, { clock = 1004 })
  t:advance(3)
  t:contains(t.wizard:heard(), "Ann, Bob, Cat, and Dan won.")
  t:equal({ realm:hero("Dan").clock, realm:state().quest_due - realm:state().time }, { 750, 6 * 3600 })
end)

test("a journey visits both points, which wrap into the map", function(t)
  local realm = questing(t, "Q2 512 11 9 509 roam")
  t:contains(realm.started, "first reach [12,11], then [9,9]")
  t:contains(realm:admin("map near") .. realm.eve:type("map"), "no hero", "Ann [10,10]")
  t:advance(30)
  local ann = realm:hero("Ann")
  t:ok(ann.x >= 10 and ann.x <= 12 and ann.y >= 10 and ann.y <= 11, "a quester does not wander")
  t:contains(realm:admin("advance 1h"), "have reached [12,11], and must now reach [9,9]", "and Dan won.")
end)

test("any penalty to a quester fails the quest, and all online pay", function(t)
  local realm = questing(t, "Q1 sit")
  t:lacks(realm.eve:type("say not my quest"), "blew it")
  t:contains(realm.bob:type("logout"), "Bob blew it.")
  t:equal(realm:hero("Bob").penalties, { logout = 3777, quest = 2833 })
  t:equal({ realm:hero("Ann").clock, realm:hero("Eve").penalties.quest }, { 402833, 15 })
  t:equal({ realm:state().quest, realm:state().quest_due }, { nil, 12 * 3600 })
end)

for way, act in pairs({
  booted = function(t) return t.wizard:type("@boot Ann") end,
  deleted = function(t) return t.wizard:type("irpg del Ann") end,
}) do
  test("the quest ends at no cost when a quester is " .. way, function(t)
    local realm = questing(t, "Q2 1 1 2 2 roam")
    t:contains(act(t), "called off")
    t:equal({ realm:hero("Bob").penalties, realm:state().quest_due }, { {}, 6 * 3600 })
    t:advance(3)
  end)
end

test("a quest outlasts a restart", function(t)
  local realm = questing(t, "Q2 400 400 2 2 roam")
  local quest = realm:state().quest
  t:restart(3600)
  t:advance(1200)
  t:equal(realm:state().quest, quest)
  t:ok(realm:hero("Ann").x > 10)
end)

test("heroes move at most one cell a second, and wrap at the edges", function(t)
  local realm = kit.realm(t, { "Ann" })
  realm:admin("set self_clock=1", "set mapx=5", "set mapy=4")
  local before, seen, cells = realm:hero("Ann"), {}, 0
  for _ = 1, 300 do
    t:advance(1)
    local hero = realm:hero("Ann")
    t:ok((hero.x - before.x + 1) % 5 <= 2 and (hero.y - before.y + 1) % 4 <= 2)
    cells = cells + (seen[hero.x .. "," .. hero.y] and 0 or 1)
    before, seen[hero.x .. "," .. hero.y] = hero, true
  end
  t:equal(cells, 20)
end)

test("collisions and bows come as often during advance as in real time", function(t)
  local realm = kit.realm(t, { "Ann", "Bob" })
  realm:admin("set mapx=2", "set mapy=1", "mkadmin Bob", "set rpbase=365d", "push Ann -300d", "push Bob -300d")
  t:advance(3000)
  for _, heard in ipairs({ t.wizard:heard(), realm:admin("advance 3000") }) do
    t:near(kit.count(heard, "ran into"), 750, 90)
    t:near(kit.count(heard, "Ann meets Bob and bows"), 7.5, 7)
    t:lacks(heard, "Bob meets Ann")
  end
end)

test("a hero swaps for a better lying item, and leaves its own", function(t)
  local realm = kit.realm(t, { "Ann" })
  realm:admin("set mapx=1", "set mapy=1")
  realm:set("Ann", { items = 5 })
  drop(realm, 1, 5, "")
  drop(realm, 0, 60, "h")
  t:advance(3)
  t:contains(t.wizard:heard(), "Ann tripped over the level 60 Ring of Mild Invisibility", "leaving a level 5 ring")
  t:equal({ realm:hero("Ann").items[1], lying(realm) }, { "60h", { "5", "5" } })
  realm:set("Ann", { clock = 1 })
  t:advance(3)
  t:equal(lying(realm), { "5", "5", "1" }, "a find that is not kept")
end)

test("lying items decay, turn ordinary and vanish", function(t)
  local realm = kit.realm(t)
  realm:admin("set rpitembase=10")
  drop(realm, 0, 50, "h")
  drop(realm, 0, 2, "")
  t:contains(t.wizard:type("map"), "|.  ")
  for _, step in ipairs({ { 19, "50h 2" }, { 1, "50h 1" }, { 10, "50h" }, { 470, "49" } }) do
    realm:admin("advance " .. step[1])
    t:equal(table.concat(lying(realm), " "), step[2])
  end
  realm:admin("set rpitembase=0", "advance 1d")
  t:equal(lying(realm)[1], "49")
end)

test("the map holds 2,000 items, and the oldest goes first", function(t)
  local realm = kit.realm(t)
  drop(realm, 0, 9, "")
  for _ = 1, 4 do
    drop(realm, 0, 300, "", 499)
  end
  drop(realm, 0, 300, "", 3)
  t:equal({ #lying(realm), lying(realm)[1] }, { 2000, "9" })
  drop(realm, 0, 300, "", 50)
  t:equal({ #lying(realm), lying(realm)[1] }, { 2000, "300" })
end)
