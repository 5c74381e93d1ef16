-- The daily run.
local setups = require "tests.setups"

local DAY = 24 * 60 * 60

local function market(t, edit)
  local game =
    t:install("trading", { files = { ["data/game.lua"] = setups.edited(edit or "game.encounters = false") } })
  t:advance(DAY - t:now() % DAY + 60)
  return game, t:player "Ann", t:player "Bob"
end

---Walks a round of streets, fighting whoever comes, and returns each day's prices.
local function prices_along(game, player, round, days)
  local seen = { setups.saved(game, player).prices }
  for day = 2, days do
    while setups.saved(game, player).fight do
      player:type "attack"
    end
    player:type(round[(day - 2) % #round + 1])
    seen[day] = setups.saved(game, player).prices
  end
  return seen
end

test("everyone gets the same prices, whatever their route, fights and dice, and across a restart", function(t)
  local game, ann, bob = market(t, "game.start.life, game.price_event_odds = 100000, 4")
  local opening = ann:type "trade daily"
  t:contains(opening, "one market for all", "Day 1 of 31")
  local anns = prices_along(game, ann, { "park", "square" }, 20)
  t:restart()
  t:seed(99)
  t:equal(
    bob:type("trade daily"):match "for more.(.*)Tuppence Square%(",
    opening:match "for more.(.*)Tuppence Square%("
  )
  t:equal(prices_along(game, bob, { "row", "yard", "wharf", "square" }, 20), anns)
  t:ok(json.encode(anns[1]) ~= json.encode(anns[2]), "the days differ")
  t:advance(DAY)
  bob:type("resign", "yes", "trade daily")
  t:ok(json.encode(setups.saved(game, bob).prices) ~= json.encode(anns[1]), "the dates differ")
end)

test("each player has one try until midnight UTC, and its score goes on the daily list alone", function(t)
  local game, ann = market(t)
  t:contains(ann:type("trade short", "trade daily"), "You return to your run", "resign")
  game.store:set("runs", nil)
  t:contains(ann:type("trade daily", "resign", "yes"), "first place for daily runs of 20")
  t:contains(ann:type "trade daily", "You have had today's daily run. The next opens at 00:00 UTC, in 23h 59m.")
  t:contains(ann:type "scores daily", "Best daily runs of 20", "Ann", "2,500", "Resigned")
  t:equal(game.store:get "scores", nil)
  t.wizard:type("@reload", "trade theme set title=Elsewhere")
  t:advance(DAY - 61)
  t:contains(ann:type "trade daily", "You have had")
  t:advance(1)
  t:contains(ann:type("scores daily", "scores daily yesterday", "trade daily"), "none yet", "Ann", "Day 1 of 31")
  t:contains(t:player("Gus", { flags = { "guest" } }):type "trade daily", "not for guests")
end)

test("a run keeps its market and list through the next day, and after that counts for neither", function(t)
  local game, ann, bob = market(t)
  local cat = t:player "Cat"
  for _, player in ipairs { ann, bob, cat } do
    player:type "trade daily"
  end
  local anns = prices_along(game, ann, { "park", "square" }, 4)
  t:advance(DAY)
  ann:type("resign", "yes", "trade daily")
  t:equal(prices_along(game, bob, { "row", "square" }, 4), anns)
  t:contains(bob:type("resign", "yes", "scores daily", "scores daily yesterday"), "none yet", "Bob", "Ann")
  t:advance(DAY)
  t:contains(cat:type("park", "resign", "yes"), "too late for the daily list", "misses the list")
end)

test("a week of lists is kept, and two markets", function(t)
  local game, ann = market(t)
  local first = ann:type("trade daily"):match "%d+%-%d+%-%d+"
  for day = 1, 9 do
    ann:type("resign", "yes")
    t:advance(DAY)
    ann:type "trade daily"
    t:contains(ann:type("scores daily " .. first), day < 7 and "Ann" or "There are daily lists from")
  end
  local dates = game.store:keys "daily"
  t:equal(#dates, 7)
  for i, date in ipairs(dates) do
    t:equal(game.store:get("daily/" .. date .. "/quotes") ~= nil, i > 5)
  end
end)

test("a change of theme leaves the prices shared, and marks the scores made after it", function(t)
  local game, ann, bob = market(t)
  ann:type("trade daily", "park", "square")
  local before = setups.saved(game, ann).prices
  t:player("Cat"):type("trade daily", "resign", "yes")
  t.wizard:type("trade theme remove products/alibis", "trade daily", "park", "square", "trade theme reset")
  t.wizard:type("trade theme set products/gossip/price_range=1", "trade theme add products ale=price_range=1-900")
  t:contains(ann:type "prices", "ale")
  bob:type("trade daily", "row", "square")
  t:equal(setups.saved(game, bob).prices, setups.saved(game, ann).prices)
  before["id-ale"] = 450
  t:equal(setups.saved(game, bob).prices, before)
  local list = bob:type("resign", "yes", "scores daily")
  t:contains(list, "Bob *", "The game was changed")
  t:lacks(list, "Cat *")
end)

test("the installer cannot read tomorrow's prices, nor fix them by tracing", function(t)
  local bea, game = setups.builder(t, "Bea", "game.products[1].price_range = { 100, 999 }")
  local ann = t:player "Ann"
  t.wizard:type("@teleport *Ann=#" .. bea.location.id)
  bea:type("@trace trade daily")
  t:equal(game.store:get "daily", nil)
  ann:type("trade daily", "park")
  bea:type "trade daily"
  local seen = bea:type("@trace park", "@store #" .. game.id, "examine #" .. game.id, "examine #" .. game.id .. "=**")
  t:lacks(seen, "Excuses", "id-excuses", "Day 2")
end)
