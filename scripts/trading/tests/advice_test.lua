-- The line that starts with "Next:", and bots that type whatever it says first.
local setups = require "tests.setups"

local MOST_LINES_A_DAY = 60

---The first thing that a screen advises. Of several ways on, it takes any.
local function advised(screen)
  local line = screen:match ".*Next: (.*)"
  local ways = line:match "^walk on[^:]*: ([^\n]*)"
  if not ways then return line:match "^[^,(]*" end
  local choices = {}
  for way in ways:gmatch "[^,]+" do
    choices[#choices + 1] = way
  end
  return choices[math.random(#choices)]
end

---Plays a run for each seed, and counts those that reach retirement, and those that also make a profit.
local function follow(t, edit, command, seeds)
  local game = t:install("trading", { files = { ["data/game.lua"] = setups.edited(edit) } })
  local bot, alive, richer, scores = t:player "Bot", 0, 0, {}
  for seed = 1, seeds do
    t:seed(seed)
    math.randomseed(seed)
    local screen, lines = bot:type(command), 0
    local start = setups.figures(bot).score
    while not screen:find("Your run is over", 1, true) do
      local line = advised(screen)
      screen = bot:type(line)
      lines = screen:find "Day %d" and 0 or lines + 1
      t:ok(screen:find("Next: ", 1, true) and lines < MOST_LINES_A_DAY, "the advice works and leads on: " .. line)
      if edit == "" then setups.check_width(t, screen) end
    end
    local ending = setups.top(game, command == "trade" and "full" or "short")
    game.store:set("scores", nil)
    alive = alive + (ending.reason == "retired" and 1 or 0)
    richer, scores[seed] = richer + (ending.reason == "retired" and ending.score > start and 1 or 0), ending.score
  end
  table.sort(scores)
  print(alive, " of ", seeds, " retire, ", richer, " with a profit; median score ", scores[math.ceil(seeds / 2)])
  return alive / seeds, richer / seeds
end

local WOUNDED = [[
  game.start.cash = 70000
  table.insert(game.events, 1, { when = "day = 2", action = function(p) p.life = 13 end })
]]

local FAR_STORES = [[
  game.debt_interest, game.bookie_tolerance, game.start.cash, game.start.bank = 500, 12, 500, 6000
  game.stores[2].location_id, game.stores[4].location_id = "yard", "station"
  game.stores[4].keyword, game.equipment[7].name, game.products[2].name = "Doc", "Tonic 7", "EXCUSES"
]]

for _, case in ipairs {
  { "the shipped game", "", "trade short", rounds(3, 20), 0.85 },
  {
    "a rich trader with 13 life",
    WOUNDED,
    "trade short",
    rounds(2, 10),
    0.8,
  },
  { "a long run", "game.max_days = 150", "trade", rounds(1, 4), 0.75 },
  {
    "a theme with far stores, an impatient bookie and its money in the bank",
    FAR_STORES,
    "trade short",
    rounds(2, 10),
    0.8,
  },
} do
  test("a follower of the advice lives and gains: " .. case[1], function(t)
    local alive, richer = follow(t, case[2], case[3], case[4])
    t:ok(alive >= case[5] and richer >= case[5] - 0.1, "alive " .. alive .. ", richer " .. richer)
  end)
end

local function advice_with(t, figures, edit)
  local ann, game = setups.calm(t, edit)
  for field, value in pairs(figures) do
    game.store:set("runs/" .. ann.id .. "/" .. field, value)
  end
  return ann:type "trade", ann
end

local GOSSIP = { { product = "id-gossip", count = 40, price = 400 } }

for name, case in pairs {
  ["heal before buying"] = { { location = "id-row", life = 13, cash = 70000 }, "nurse buy chicken soup 1" },
  ["heal with what there is"] = { { location = "id-row", life = 13, cash = 1600 }, "nurse buy sweet tea 2" },
  ["sell at a loss to heal"] = { { location = "id-row", life = 13, cash = 0, lots = GOSSIP }, "sell gossip 30" },
  ["head for the cure"] = { { location = "id-park", life = 13, cash = 70000 }, "walk on: square" },
  ["fetch the savings"] = { { life = 13, cash = 0, bank = 9000 }, "withdraw all" },
  ["head for the bookie"] = { { location = "id-yard", days_in_debt = 28 }, "walk on: row" },
  ["sell at a loss to repay"] = { { days_in_debt = 30, cash = 0, lots = GOSSIP }, "sell gossip 13" },
  ["repay"] = { { day = 2 }, "repay all" },
} do
  test("the advice is to " .. name, function(t)
    local screen = advice_with(t, case[1])
    t:equal(screen:match "Next: ([^,]*)", case[2])
  end)
end

for move, foe in pairs { attack = { life = 10, strength = 25 }, run = { life = 500, strength = 25 } } do
  test("in a fight the advice can be to " .. move, function(t)
    foe.npc, foe.name, foe.defense, foe.max_life = "id-landlord", "Rex", 5, 500
    t:contains(advice_with(t, { fight = foe, life = 30 }), "Next: " .. move)
  end)
end
