-- The rules and their figures, through the commands.
local setups = require "tests.setups"

local calm, figures, pace = setups.calm, setups.figures, setups.pace

test("a new run scores 2,500 at level 5", function(t)
  local ann = setups.playing(t, setups.edited "")
  t:contains(ann:type "status", "Day 1 of 500", "499 days left", "Score 2,500, level 5", "Strength 25, defense 10")
  t:contains(ann:type "status", "Space 40", "Carpet Bag", "on day 31", "Cash 5,000, debt 2,500, bank 0", "life 100/100")
end)

test("level is the rounded cube root of a sixteenth of the score", function(t)
  for score, level in pairs { [16000] = 10, [1000000] = 40, [-50] = 1, [0] = 1, [53] = 1, [54] = 2, [686] = 4 } do
    t:equal(require("rules.runs").level(score), level, "score " .. score)
  end
end)

test("debt compounds until the bookie calls on day 31, and the bank does not help", function(t)
  local ann, game = calm(t, "game.start.bank = 1000000")
  for _, debt in ipairs { 2875, 3307, 3804 } do
    pace(ann, 1)
    t:equal(figures(ann).debt, debt)
  end
  t:contains(pace(ann, 26), "Day 30", "Auntie Vig calls on day 31. Repay before then, at Tuppence Square")
  t:contains(pace(ann, 1), "Day 31", "Legs broken by Auntie Vig")
  t:equal(setups.top(game).reason, "bookie")
  t:contains(ann:type "status", "You have no run")
end)

for cash, want in pairs { [165754] = "Cash 1, debt 0, bank 0, goods 0/40, life 50/101", [165753] = "Final score 0," } do
  test(
    "the bookie settles only for more than the debt: cash " .. cash,
    function(t) t:contains(pace(calm(t, "game.start.life, game.start.cash = 101, " .. cash), 30), want) end
  )
end

test("repaying resets the bookie's patience only overnight", function(t)
  local ann = calm(t)
  pace(ann, 2)
  t:contains(ann:type("repay all", "borrow 1"), "You repay 3,307", "on day 31")
  ann:type "repay 1"
  pace(ann, 2)
  t:contains(ann:type "borrow max", "You borrow 30,000", "on day 36")
  t:contains(ann:type "borrow 1", "loans stop at a debt of 30,000")
end)

test("savings earn interest, rounded up", function(t)
  local ann = calm(t, "game.start.cash = 10000")
  ann:type "deposit 10,000"
  t:contains(pace(ann, 1), "bank 10,015")
  t:contains(ann:type "withdraw 1", "There is no bank here. Try at Tuppence Square")
  t:contains(pace(ann, 1), "bank 10,031")
  t:contains(ann:type "bank withdraw all", "Cash 10,031")
end)

test("a price of 50 crashes to 16 or spikes to 150, and none crashes to 0", function(t)
  local ann = calm(
    t,
    "game.npcs, game.price_event_odds, game.products = {}, 30, { { id = 1, name = 'Pens', price_range = { 1, 70 } } }"
  )
  for _, day in ipairs { { 50, 1, "crashed.*Pens +16 " }, { 50, 2, "soared.*Pens +150 " }, { 2, 1, "Pens +1 " } } do
    t:rolls { day[1], day[2] }
    t:matches(pace(ann, 1), day[3])
  end
end)

test("goods are sold oldest lot first, and count at what was paid", function(t)
  local ann = calm(t, "game.npcs, game.products = {}, { { id = 1, name = 'Pens', price_range = { 10, 70 } } }")
  for _, price in ipairs { 10, 30, 20 } do
    t:rolls { price }
    pace(ann, 1)
    ann:type "buy pens 2"
  end
  t:equal(figures(ann).score, 5000 - 3804)
  t:contains(ann:type "sell pens 3", "for 60, a profit of 10")
  t:contains(ann:type "sell 3 PE", "for 60, a loss of 10")
end)

test("an odd amount changes nothing, and the refusal gives the most", function(t)
  local ann, game = calm(t, "game.start.bank = 7")
  ann:type "buy gossip 5"
  local before = setups.saved(game, ann)
  local most = { ["buy exc"] = "35", ["buy alibis"] = "4", ["sell gos"] = "5", deposit = "4,000", withdraw = "7" }
  most.borrow, most.repay = "27,500", "2,500"
  for command, limit in pairs(most) do
    for _, amount in ipairs { "0", "-1", "1.5", "1e9", "nan", "inf", "0x2", "99999", ("9"):rep(20) } do
      t:contains(ann:type(command .. " " .. amount), "from 1 to " .. limit .. ",")
    end
  end
  t:contains(ann:type "buy miracles max", "you are 6,000 short. The most is 0")
  t:equal(setups.saved(game, ann), before)
end)

test("gains stop at the ceiling", function(t)
  local ann = calm(t, "game.start.cash, game.start.bank, game.start.products = 1e12 - 5, 1e12, { miracles = 3 }")
  t:contains(ann:type "sell miracles all", "for 5,", "Cash 1,000,000,000,000")
  t:contains(ann:type("withdraw 1", "deposit 1", "borrow 1"), "most is 0", "most is 0", "most is 0")
  pace(ann, 1)
  t:equal(figures(ann).bank, 1e12)
end)

test("gear works while held, and sells for half if the goods still fit", function(t)
  local ann = calm(t, "game.start.cash = 2000000")
  t:contains(ann:type("row", "luggage buy pocket max"), "You buy 2 Poacher's Pocket for 20,000", "goods 0/70")
  t:contains(ann:type "luggage buy pocket", "the limit is 2")
  ann:type "buy excuses 41"
  t:contains(ann:type "nurse sell pocket all", "You sell 1 Poacher's Pocket for 5,000", "goods 41/55")
  t:contains(ann:type "luggage sell pocket", "your goods would not fit")
  t:contains(ann:type "nurse buy second", "life 150/150")
  t:contains(ann:type "luggage sell second wind", "for 500,000", "life 100/100")
  t:contains(ann:type "buy tea", "Type nurse buy tea")
end)

test("a disposable is applied and not kept, and no more are sold than would heal", function(t)
  local ann, game = calm(
    t,
    [[
    game.events = { { action = function(p) p.life = 75 end } }
    game.equipment[4].disposable, game.equipment[4].price, game.stores[4].sells[4] = true, 1, "umbrella"
  ]]
  )
  t:contains(ann:type("row", "nurse buy tea 4"), "from 1 to 3,")
  t:contains(ann:type "nurse buy tea max", "You buy 3 Sweet Tea for 2,250", "life 100/100")
  t:contains(ann:type "nurse buy tea", "full health")
  t:contains(ann:type("nurse buy umbrella", "nurse buy umbrella"), "Strength 50", "Strength 75")
  t:equal(setups.saved(game, ann).gear, { ["id-bag"] = 1 })
end)

test("events run in order with clamped results, and a death stops them", function(t)
  local ann = calm(
    t,
    [[game.events = {
    { description = "First.", action = function(p) p.cash, p.bank, p.life = -5, 2.9, 1e9 end },
    { description = "Second.", action = function(p)
      p:give("product", "gossip", 45)
      p:give("equipment", "pram", 2)
    end },
    { description = "Third.", condition = function(p) return p.day == 3 end, action = function(p) p.life = 0 end },
    { description = "Fourth." },
  }]]
  )
  local seen = pace(ann, 1)
  t:contains(seen, "First.", "Cash -5,000, bank +2.", "Second.", "You get 40 Gossip. 5 Gossip left behind")
  t:contains(seen, "1 Innocent Pram left behind", "Fourth.", "Cash 0, debt 2,875, bank 2, goods 40/90, life 100/100")
  seen = pace(ann, 1)
  t:contains(seen, "Third.", "natural causes")
  t:lacks(seen, "Fourth.")
end)

test("a function that fails has no effect, and the owner is told", function(t)
  local ann, game = calm(
    t,
    [[game.events = {
    { description = "Half done.", action = function(p) p.cash = 1 p:kill("event") p:give("product", "nope", 1) end },
    { description = "Meddling.", condition = function(p) p.cash = 2 return true end },
    { description = "Not a number.", action = function(p) p.cash = 0 / 0 end },
    { description = "Misspelt.", condition = function(p) return p.csah end },
  }]]
  )
  local seen = pace(ann, 1)
  t:contains(seen, "Day 2", "Cash 5,000")
  t:lacks(seen, "Half done", "Meddling", "Not a number", "Misspelt")
  t:contains(t.wizard:heard(), 'events[1] "Half done."', "nope is unknown in products")
  local errors = t.wizard:type("@errors #" .. game.id)
  for _, part in ipairs { "may not change", "p.cash must be a number", "p has no csah" } do
    t:contains(errors, part)
  end
end)

test("a short run retires after its last day, onto its own list; a run of 0 days is endless", function(t)
  local ann = calm(t, "game.max_days, game.short_days = 0, 3", "trade short")
  t:contains(pace(ann, 2), "This is your last day")
  t:contains(pace(ann, 1), "Retired.", "Final score 1,196, level 4, on day 4")
  t:contains(ann:type "scores", "Best full runs: none yet", "Best short runs", "Ann", "1,196", "Retired")
  ann:type "trade"
  t:contains(pace(ann, 5), "Day 6, Dither Park")
end)

test("the list keeps the best 25, with ties to the earlier run", function(t)
  local ann, game = calm(t)
  ann:type("resign", "yes")
  local bob = t:player "Bob"
  for _ = 1, 24 do
    bob:type("trade", "resign", "y")
  end
  t:contains(bob:type("trade", "resign", "yes"), "misses the list")
  local list = game.store:get "scores/full"
  t:equal(#list, 25)
  t:equal(list[1], { name = "Ann", score = 2500, day = 1, level = 5, reason = "quit", message = "Resigned" })
end)
