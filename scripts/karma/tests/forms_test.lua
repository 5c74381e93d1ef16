-- Each form that Data Dealer's manual shows either works or is warned of.
local database = require "rules.database"
local fixtures = require "tests.fixtures"
local loader = require "data.loader"

local function build(edit, default_game)
  return loader.build(json.decode(fixtures.edited(edit)), default_game or pkg.json "data/default_game.json")
end

local function data(file, gestalt)
  return (file.perps[gestalt] or file.tokens[gestalt] or file.powerups[gestalt]).type_data
end

local BARE_GAME = json.encode {
  Database = { children = {} },
  Imperium = { children = { { full_type = "DatabasePerp:database001", instance_data = { x = 1, y = 2 } } } },
}

test("a default game with no game_values can be played", function(t)
  t:files("karma", { ["default_game.json"] = BARE_GAME })
  local ann = fixtures.office(t)
  t:contains(ann:type("status", "charge pete"), "$300", "7/8", "50 (good)", "6,000 of 90,000", "You charge")
end)

test("a default game with no game_values opens the real ruleset too", function(t)
  fixtures.use_real(t)
  t:files("karma", { ["default_game.json"] = BARE_GAME })
  t:contains(fixtures.office(t):type "charge all", "You charge")
end)

test("a city owned from the start makes room", function(t)
  local start = { Imperium = { children = { { full_type = "CityPerp:mudwick" } } } }
  t:equal(build(function() end, start).start.values.profiles_max, 90000)
end)

test("a field may stand beside type_data", function(t)
  local rules = build(function(file)
    file.perps.shell.provided_perps, data(file, "shell").provided_perps = data(file, "shell").provided_perps, nil
    file.perps.postman.charge_cost, data(file, "postman").charge_cost = 7, nil
  end)
  t:equal({ rules.entries.quiz.sellers, rules.entries.postman.charge_cost, rules.warnings }, { { "shell" }, 7, {} })
end)

test("redundant fields may be left out", function(t)
  local rules = build(function(file)
    file.levels[2].number = nil
    data(file, "postman").tokens = { { full_type = "TokenPerp:name", amount = 40 } }
    local origin, flyers = data(file, "from_mudwick"), data(file, "quiz").provided_ads[1]
    origin.origin_gestalt, origin.origin_full_type = nil, "CityPerp:mudwick"
    flyers.price, flyers.required_level = nil, nil
    data(file, flyers.gestalt).price, data(file, flyers.gestalt).required_level = 123, 4
  end)
  local offer = rules.entries.quiz.powerups[1]
  t:equal(
    { rules.levels[2].number, rules.origins.mudwick, offer.price, offer.required_level },
    { 2, "from_mudwick", 123, 4 }
  )
  t:equal({ rules.entries.postman.tokens, rules.warnings }, { { { gestalt = "name", amount = 40 } }, {} })
end)

local function income(owned, tokens)
  tokens.name, tokens.address = 100, 100
  local play = fixtures.play(owned, { profiles = 45000, tokens = tokens })
  return database.income(play, play.rules.entries.glazing)
end

for case, edit in pairs {
  ["has no origin token"] = function(file) file.tokens.from_mudwick = nil end,
  ["has an origin token that nothing carries"] = function(file)
    file.tokens.unused, file.tokens.from_mudwick = file.tokens.from_mudwick, nil
  end,
} do
  test("clients pay for the data of a city that " .. case, function(t)
    local alone = income({ "mudwick" }, { from_mudwick = 100 })
    local shared = income({ "mudwick", "glasston" }, { from_mudwick = 70, from_glasston = 30 })
    t:files("karma", { ["ruleset.json"] = fixtures.edited(edit) })
    t:ok(alone > 90 and shared < alone)
    t:equal({ income({ "mudwick" }, {}), income({ "mudwick", "glasston" }, { from_glasston = 30 }) }, { alone, shared })
  end)
end

test("rename_ads_tab calls a project's ads servers", function(t)
  t:files("karma", { ["ruleset.json"] = fixtures.edited(function(file) data(file, "quiz").rename_ads_tab = true end) })
  local ann, game = fixtures.office(t)
  fixtures.grant(game, ann, { cash = 9000, xp = 200 })
  t:contains(ann:type("buy shell", "buy quiz", "slots quiz servers 1", "shop quiz"), "Slots for servers: 0 of 2")
end)

for warning, edit in pairs {
  ["provided_perps beside type_data is skipped"] = function(file) file.perps.shell.provided_perps = { "quiz" } end,
  ["shell has no provided_perps"] = function(file) data(file, "shell").provided_perps = nil end,
  ["shell has no max_slots"] = function(file) data(file, "shell").max_slots = nil end,
  ["trevor has no provided_clients"] = function(file) data(file, "trevor").provided_perps = nil end,
  ["trevor has a required_level with no effect"] = function(file) data(file, "trevor").required_level = 5 end,
  ["glazing has no required_providers"] = function(file) data(file, "glazing").required_providers = nil end,
  ["never counts as a provider"] = function(file) data(file, "glazing").required_providers = { "ad_flyers" } end,
  ["glazing has no consumed_tokens"] = function(file) data(file, "glazing").consumed_tokens = nil end,
  ["glasston has a story that is never told"] = function(file) data(file, "glasston").story.trigger = "charge" end,
  ["a scandal costs only karma"] = function(file) file.karmalizers[1].type_data.price = 5 end,
  ['marks profiles from "atlantis"'] = function(file) data(file, "from_mudwick").origin_gestalt = "atlantis" end,
  ["name has a findings_text with no %s"] = function(file) data(file, "name").findings_text = "Names!" end,
  ["the colon belongs outside"] = function(file) data(file, "postman")["perp_sprite:"] = { frameSrc = "a.png" } end,
  ["the gestalt is what counts"] = function(file) data(file, "postman").tokens[1].full_type = "TokenPerp:car" end,
} do
  test("a warning: " .. warning, function(t) t:contains(table.concat(build(edit).warnings, "\n"), warning) end)
end

test("a starting level that its experience does not give is warned of", function(t)
  t:contains(build(function() end, { game_values = { xp_level = 3 } }).warnings[1], "xp_level", "is 1")
end)
