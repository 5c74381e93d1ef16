-- The game as building material: links, facts, signals, panels, and games that builders run.
local fixtures = require "tests.fixtures"

local function adjust(game, name, amount)
  local data = ('{ player = world.player("%s"), amount = %d, reason = "Fate." }'):format(name, amount)
  return ('@lua return world.get(%d):call("adjust", %s)'):format(game.id, data)
end

local function link_id(game, key)
  return game:run(function(wanted) return pkg.find(wanted).id end, key)
end

local function facts_of(t, game, player)
  local all = {}
  for name in ("karma standing level xp cash profiles playing"):gmatch "%S+" do
    local line = ('@lua return tostring(world.get(%d):fact("%s", world.get(%d)))'):format(game.id, name, player.id)
    all[#all + 1] = t:matches(t.wizard:type(line), "%S+")
  end
  return table.concat(all, " ")
end

test("every command works through a metalink and a renamed link, with arguments", function(t)
  local ann, game = fixtures.office(t)
  local arguments = { shop = "vic", buy = "vic", charge = "gladys", collect = "pete", ranking = "cash", visit = "zed" }
  arguments.karma, arguments.offer, arguments.private, arguments.tokens = "tokens name", "to zed for 5", "off", "name"
  local names = game:run(function()
    local all = {}
    for i, command in ipairs(require("commands.list").LIST) do
      all[i] = command.name
    end
    return all
  end)
  for i, name in ipairs(names) do
    local id, args = link_id(game, "floors-" .. name), " " .. (arguments[name] or "")
    local direct = ann:type(name .. args)
    ann:type "@Q"
    t.wizard:type(("@action meta%d=here"):format(i), ("@link meta%d=#%d"):format(i, id))
    t.wizard:type(("@name #%d=other%d;alias%d"):format(id, i, i))
    for _, word in ipairs { "meta", "other", "alias" } do
      t:equal(
        ann:type(word .. i .. args),
        (direct:gsub("^Usage: " .. name, "Usage: " .. word .. i)),
        word .. " " .. name
      )
      ann:type "@Q"
    end
  end
end)

test("a builder's link brings a command out of the office", function(t)
  local bea, game = fixtures.builders_game(t)
  bea:type("@action hire=here", "@link hire=#" .. link_id(game, "floors-charge"))
  local ann = fixtures.visitor(t, game, "Ann")
  t:contains(ann:type "hire pete", "no empire yet")
  t:contains(ann:type("office", "out", "hire pete", "karma status"), "You charge Postman Pete", "Ann's data empire")
end)

test("facts follow the game, and cost little even for a full empire", function(t)
  fixtures.use_real(t)
  local ann, game = fixtures.office(t)
  t:equal(facts_of(t, game, t.wizard), "nil nil nil nil nil nil false")
  t:equal(facts_of(t, game, ann), "50 good 1 5 300 100000 true")
  game:run(fixtures.max_out, ann)
  t.wizard:type("@action pray=here", "@link pray=nil", "@success pray=Heard.", "@lock pray=tower.level>=20")
  local cost = t:cost(function() t:contains(ann:type "pray", "Heard.") end)
  t:ok(cost.steps < 1500, tostring(cost.steps))
  t:lacks(t.wizard:type "pray", "Heard.")
end)

test("each main moment is signalled once", function(t)
  local bea, game = fixtures.builders_game(t)
  local names = "empire_started level_up mission_done all_missions_done scandal turned_good turned_neutral turned_bad "
  t:link(
    "report",
    t:script("report.lua", { owner = bea, source = 'function on.use(e) me:tell("<", e.signal, ">") end' }),
    bea.location
  )
  for name in (names .. "profiles_sold profiles_bought"):gmatch "%S+" do
    bea:type("@when tower." .. name .. "=report")
  end
  local function signals(screen)
    local heard = {}
    for name in screen:gmatch "<([%w_]+)>" do
      heard[#heard + 1] = name
    end
    return table.concat(heard, " ")
  end
  local ann, bob = fixtures.visitor(t, game, "Ann"), fixtures.dealer(t, game, "Bob")
  t:equal(signals(ann:type("office", "office", "status")), "empire_started")
  t:equal(signals(fixtures.collect(t, ann)), "mission_done")
  fixtures.grant(game, bob, { earned = 5 })
  ann:type "offer to Bob for 5"
  t:equal({ signals(bob:type "accept 1"), signals(ann:heard()) }, { "profiles_bought", "profiles_sold" })
  for _, case in ipairs { { -1, "" }, { -10, "turned_neutral" }, { 50, "turned_good" }, { -200, "turned_bad" } } do
    bea:type(adjust(game, "Ann", case[1]))
    t:equal(signals(ann:heard()), case[2])
  end
  fixtures.grant(game, ann, { xp = 31 })
  t:equal(signals(ann:type "charge pete"), "level_up")
  t:advance(15)
  t:rolls { 0, 0 }
  t:equal(signals(ann:type "collect pete"), "scandal")
  game:run(fixtures.max_out, bob)
  game.store:set("games/" .. bob.id .. "/missions/honours", { done = false })
  fixtures.grant(game, bob, { karma = 50 })
  t:equal(signals(bob:type "buy prize"), "mission_done all_missions_done")
end)

test("the panel is up while a player is in their office, on each connection, and says how AP grow", function(t)
  local ann = fixtures.office(t)
  local function ap_row() return ann:gmcp("Game.Karma.Panel").rows[4] end
  t:equal(ap_row(), { key = "ap", label = "Action points", max = "ap_max", grows = { by = 1, every = 10, next = 10 } })
  t.wizard:type "speed 2"
  t:equal({ ann:gmcp("Game.Karma").ap, ap_row().grows.every }, { 7, 5 })
  ann:quit()
  t:advance(60)
  ann:connect()
  t:equal(ann:gmcp("Game.Karma").ap, 8)
  local office = ann.location
  ann:type("out", "karma status")
  t:equal(ann:gmcp "Game.Karma", {})
  t.wizard:type("@teleport *Ann=#" .. office.id)
  t:equal(ann:gmcp("Game.Karma").cash, 250)
  ann:type "office"
  t:equal(ann:gmcp("Game.Karma").cash, 250)
  t.wizard:type("karma evict Ann", "yes")
  t:equal({ ann:gmcp "Game.Karma", ann.location, ann:get "~karma" }, { {}, t.room })
end)

test("help finds the game", function(t)
  t:install "karma"
  t:contains(t:player("Ann"):type("help games", "help karma"), "karma", "starts your empire")
end)

test("a builder runs a game whose karma is only a fact", function(t)
  local ann, world_game = fixtures.office(t)
  local bea, game, hall = fixtures.builders_game(t)
  t.wizard:type("@teleport *Ann=#" .. hall.id)
  t:contains(ann:type("roof garden", "office"), "karma of 25 or more", "Mission: First Post")
  fixtures.follow_until(t, ann, "You reach level 2")
  t:contains(ann:type("speed 2", "karma evict Ann", adjust(game, "Ann", 5)), "not allowed", "not allowed", "Only a")
  t:contains(bea:type("speed 2", adjust(world_game, "Ann", 5)), "The speed is 2", "Only a")
  t:contains(ann:type("charge pete", "out"), "You charge")
  t:advance(10)
  t:contains(ann:heard(), "Postman Pete is ready in your office")
  bea:type(
    "@script sin",
    "function on.use() world.get(" .. game.id .. '):call("adjust", { player = me, amount = -99, reason = "Tut." }) end'
  )
  bea:type(".save", ".quit", "@action sin=here", "@link sin=sin")
  t:contains(ann:type("sin", "back room"), "Tut.", "The Back Room")
  t.wizard:type "@mute Bea=1h"
  t:lacks(ann:type("out", "sin"), "Tut.")
  t:equal(ann:get "~karma", { value = 30, standing = "good" })
  bea:type("@uninstall karma", "yes")
  t:equal({ game.valid, ann:get "~karma/value", t.room:get "_reg/karma" }, { false, 30, world_game })
end)

local function wizards_game(t, wizard, room)
  wizard:type("@dig " .. room)
  wizard:type("@teleport me=#" .. t:find(room).id)
  return t:install("karma", { by = wizard })
end

for first, make in pairs {
  ["#1"] = function(t) return t.wizard end,
  ["a wizard who cannot register it"] = function(t) return t:player("Wanda", { flags = { "wizard" } }) end,
} do
  test("a second wizard's game leaves alone the karma of one made by " .. first, function(t)
    local ann = fixtures.dealer(t, wizards_game(t, make(t), "Square"), "Ann")
    local registered, second = t.room:get "_reg/karma", wizards_game(t, t.wizard, "Annex")
    t.wizard:type("@teleport *Ann=here", "@reload karma")
    ann:type "office"
    t.wizard:type(adjust(second, "Ann", -50))
    t:equal({ ann:get "~karma/value", fixtures.saved(second, ann).karma }, { 30, -20 })
    t.wizard:type("@uninstall #" .. second.id, "yes")
    t:equal({ second.valid, ann:get "~karma/value", t.room:get "_reg/karma" }, { false, 30, registered })
  end)
end

test("strangers' offices take a bounded part of a builder's quota, and unused ones give way", function(t)
  local bea, game = fixtures.builders_game(t)
  local dealers = {}
  local refusal
  repeat
    local player = fixtures.visitor(t, game, "Dealer" .. #dealers)
    dealers[#dealers + 1], refusal = player, player:type("office"):match "no room for.*"
  until refusal or #dealers > 60
  t:contains(t:ok(refusal), "nothing has changed", "300 objects")
  local first, last = dealers[1], dealers[#dealers]
  t:equal(fixtures.saved(game, last), nil)
  first:type "charge pete"
  first:quit()
  t:contains(last:type "office", "Mission: First Post")
  t:equal(first.location, bea.location)
  t:ok(game:run(function() return #pkg.objects() end) <= 300)
  last:type "out"
  first:connect()
  t:contains(first:type "office", "Postman Pete (contact): charging")
end)

test("a full quota, or a full game, is a clear refusal", function(t)
  local bea, game = fixtures.builders_game(t)
  local ann = fixtures.dealer(t, game, "Ann")
  fixtures.grant(game, ann, { xp = 20 })
  t.wizard:type "@tune quota=5"
  t:contains(ann:type("buy vic", "charge pete"), "no room for Vic the Valet", "quota of 5", "You charge")
  t:equal(fixtures.saved(game, ann).cash, 220)
  t.wizard:type "@tune quota="
  for i = 1, 99 do
    game.store:set("games/" .. 9000 + i, { xp = 0 })
  end
  local bob = fixtures.visitor(t, game, "Bob")
  t:contains(bob:type "office", "limit of 100 empires")
  bea:type("karma evict ann", "yes")
  t:contains(bob:type "office", "Mission: First Post")
end)

test("an empire saved with no count of its earnings may pay what it has gained", function(t)
  local ann, game = fixtures.office(t)
  game.store:set("games/" .. ann.id .. "/earned", nil)
  fixtures.grant(game, ann, { cash = 1000 })
  t:contains(ann:type "offers", "up to $750")
end)
