local fixtures = require "tests.fixtures"
local loader = require "data.loader"

local function build(edit, default_game)
  return loader.build(json.decode(fixtures.edited(edit)), default_game or pkg.json "data/default_game.json")
end

local function pete(file) return file.perps.postman.type_data end

local function add_entries(game_type, count)
  return function(file)
    for i = 1, count do
      file.perps[game_type .. i] = { game_type = game_type, type_data = {} }
    end
  end
end

test("our ruleset loads without warnings, and uses every workflow and reward", function(t)
  local rules, used = require("data.ruleset").load(), {}
  t:equal(rules.warnings, {})
  for _, mission in ipairs(rules.kinds.mission) do
    for _, goal in ipairs(mission.goals) do
      used[goal.workflow] = true
    end
    for _, reward in ipairs(mission.rewards) do
      used[reward.target] = true
    end
  end
  local all = "buy_perp buy_powerup charge_perp collect_profiles collect_cash integrate_profiles upgrade_token "
    .. "cash_value xp_value karma_value ap_value collect_amount"
  for word in all:gmatch "%S+" do
    t:ok(used[word], word)
  end
end)

for message, edit in pairs {
  ['perps.postman.price must be a whole number from 0 to 1,000,000,000,000, but is the text "5"'] = function(file)
    pete(file).price = "5"
  end,
  ["postman.charge_cost must be a whole number"] = function(file) pete(file).charge_cost = -1 end,
  ["postman.collect_amount must be a whole number"] = function(file) pete(file).collect_amount = 1e13 end,
  ["postman.tokens must be a list, but is an object"] = function(file) pete(file).tokens = { name = 100 } end,
  ["postman.tokens[2].amount must be a number from 0 to 100"] = function(file) pete(file).tokens[2].amount = 101 end,
  ["postman.title must be text, but is 7"] = function(file) pete(file).title = 7 end,
  ["postman.title must be at most 200 characters"] = function(file) pete(file).title = ("x"):rep(201) end,
  ['"Price", which must be spelt "price"'] = function(file) pete(file).Price = 5 end,
  ['"contactperp", which must be spelt'] = function(file) file.perps.postman.game_type = "contactperp" end,
  ['ruleset.json has "Missions"'] = function(file) file.Missions = {} end,
  ["postman.type_data must be an object"] = function(file) file.perps.postman.type_data = nil end,
  ["levels[2].xp_min must be 12, to leave no gap"] = function(file) file.levels[2].xp_min = 13 end,
  ["levels[2].number must be 2, but is 3"] = function(file) table.remove(file.levels, 2) end,
  ["levels[1].ap_inc_interval must be a number from 1"] = function(file) file.levels[1].ap_inc_interval = 0 end,
  ["at least one level"] = function(file) file.levels = nil end,
  ["must hold a DatabasePerp"] = function(file) file.perps.database001 = nil end,
  ["tokens.Postman has the same gestalt as"] = function(file) file.tokens.Postman = file.tokens.name end,
  ["the gestalt of ruleset.json: perps.a/b"] = function(file) file.perps["a/b"] = file.perps.postman end,
  ["more than 2000 entries"] = add_entries("StoryPerp", 3000),
  ["more than 600 tokens"] = add_entries("TokenPerp", 1000),
} do
  test("a ruleset is refused: " .. message, function(t)
    t:fails(function() build(edit) end, message)
  end)
end

test("unknown types and fields are kept, up to the limit on entries", function(t)
  local rules = build(function(file)
    add_entries("StoryPerp", 1320)(file)
    add_entries("TokenPerp", 578)(file)
    pete(file).shoe_size = 9
  end)
  t:equal({ rules.counts.StoryPerp, rules.entries.postman.type_data.shoe_size }, { 1320, 9 })
end)

test("a reference to nothing, or to the wrong kind, is skipped with a warning", function(t)
  local rules = build(function(file) file.perps.gladys.type_data.provided_perps = { "ghost", "postman", "quiz" } end)
  t:equal(rules.entries.gladys.provided_perps, { "postman" })
  t:contains(table.concat(rules.warnings, "\n"), '[1] is skipped: "ghost" is not in', '"quiz" is a ProjectPerp')
end)

test("null is absent, and a pusher may list provided_clients", function(t)
  local source = pkg.read("data/ruleset.json"):gsub('"charge_cost": 30,', '"charge_cost": null,')
  source = source:gsub('"provided_perps": %["glazing",', '"provided_clients": [null, "glazing",')
  local rules = loader.build(json.decode(source), pkg.json "data/default_game.json")
  t:equal(rules.entries.postman.charge_cost, 0)
  t:equal(rules.entries.trevor.provided_perps, { "glazing", "dealership", "spam" })
end)

test("the default game's children are owned from the start", function(t)
  local city = { full_type = "CityPerp:mudwick", children = { { full_type = "AgentPerp:rex" } } }
  local start = { Imperium = { children = { city } }, game_values = { cash_value = 7 } }
  t:equal(
    build(function() end, start).start.perps,
    { { gestalt = "database001" }, { gestalt = "mudwick", parent = 1 }, { gestalt = "rex", parent = 2 } }
  )
  t:fails(function()
    build(function() end, { game_values = 5 })
  end, "default_game.json: game_values must be an object")
end)

test("ruleset text stays text", function(t)
  local odd = fixtures.edited(function(file)
    pete(file).title = "#<b>Pete</b>\r\n& {name:me} = 100%s"
    file.tokens.name.type_data.knowledge_text = "%d%% of %s, %s"
  end)
  t:files("karma", { ["ruleset.json"] = odd })
  local ann = fixtures.office(t)
  t:contains(ann:type "charge pete", "You charge #Pete & {name:me} = 100%s for")
  t:contains(ann:type "look pete", "#Pete & {name:me} = 100%s (contact")
  t:contains(ann:type "look database", "%d%% of 6,000, %s")
end)

test("a bad ruleset is refused on reload, and the game goes on", function(t)
  local ann = fixtures.office(t)
  t:files("karma", { ["ruleset.json"] = '{\n"perps": {,}' })
  t:contains(t.wizard:type "@reload", "ruleset.json", "line 2")
  t:contains(ann:type "charge pete", "You charge Postman Pete")
end)

test("a perp whose gestalt is gone lies dormant, and wakes when it returns", function(t)
  local ann = fixtures.office(t)
  local original = assert(pkg.read "data/ruleset.json")
  ann:type "charge pete"
  t:files("karma", { ["ruleset.json"] = fixtures.edited(function(file) file.perps.postman = nil end) })
  t:contains(t.wizard:type "@reload", '"postman" is not in the ruleset', "ContactPerp 6")
  t:advance(60)
  t:contains(ann:type "look", "postman (dormant)")
  t:contains(ann:type "look pete", "lies dormant")
  t:contains(ann:type "collect postman", "You have no contact")
  t:files("karma", { ["ruleset.json"] = original })
  t.wizard:type "@reload"
  t:contains(ann:type "collect pete", "profiles from Postman Pete")
end)

test("a game outlasts a change to a wholly different ruleset", function(t)
  local ann = fixtures.office(t)
  ann:type "charge pete"
  fixtures.use_real(t)
  t:restart(60)
  t:contains(ann:type("status", "shop", "tokens", "look database", "office"), "Little Rock", "mudwick (dormant)")
end)

test("sprites reach scripts and structured clients as they are", function(t)
  fixtures.use_real(t)
  local ann = fixtures.office(t)
  local written = pkg.json("ruleset.json").perps.contact035.type_data.perp_sprite
  t:lacks(ann:type("look jessica", "office"), ".png")
  t:equal(ann:gmcp("Game.Karma.Empire")[4].perp_sprite, written)
  t:equal(ann:gmcp("Game.Karma.Entry").perp_sprite, written)
  local line = '@lua return world.find("$karma"):call("entry", "contact035").type_data.perp_sprite.frameSrc'
  t:contains(ann:type(line), written.frameSrc)
end)

for _, folder in ipairs { "", "data/" } do
  test("files laid over karma/" .. folder .. " replace ours", function(t)
    t:files("karma", {
      [folder .. "ruleset.json"] = fixtures.edited(function(file) pete(file).title = "Courier Cleo" end),
      [folder .. "default_game.json"] = '{"game_values": {"cash_value": 777, "ap_snapshot": 5}}',
    })
    t:contains(fixtures.office(t):type "status", "$777", "Courier Cleo")
  end)
end
