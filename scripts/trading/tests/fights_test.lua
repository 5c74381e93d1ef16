-- Fights, with fixed dice.
local setups = require "tests.setups"

local figures, pace = setups.figures, setups.pace

local function fighting(t, foe)
  local edit = "game.encounters, game.encounter_range, game.npcs = true, { 0, 0 }, { { id = 1, name = 'Rex', %s } }"
  local ann, game = setups.calm(t, edit:format(foe or ""))
  t:contains(pace(ann, 1), "Rex steps into your path", "Next: ", "run (works 1 time in 3)")
  return ann, game
end

test("strength 25 on defense 10 does 15, and earlier damage counts once", function(t)
  local ann = fighting(t, "strength = 5")
  t:rolls { 1, 0.5, 5 }
  t:contains(ann:type "attack", "You hit Rex for 15.", "Rex misses you.", "Rex: life 35/50")
  t:rolls { 1, 0.5, 6, 0.5 }
  t:contains(ann:type "attack", "Rex hits you for 1.", "Rex: life 20/50", "You: life 99/100")
end)

test("on defense 100 only a 20 lands, for 1", function(t)
  local ann = fighting(t, "defense = 100")
  t:rolls { 19 }
  t:contains(ann:type "attack", "You swing at Rex and miss")
  t:rolls { 20, 0.99 }
  t:contains(ann:type "attack", "You hit Rex for 1.")
end)

test("an escape with 5,000 and a roll of 7 drops 714; a failed one costs a blow", function(t)
  local ann, game = fighting(t, "strength = 30")
  t:rolls { 2, 10, 0.5 }
  t:contains(ann:type "run", "caught", "Rex hits you for 20")
  t:rolls { 1, 7 }
  t:contains(ann:type "run", "dropping 714", "Product", "Cash 4,286")
  t:equal(setups.saved(game, ann).quiet_days, 0)
end)

test("a beaten foe does not strike back, and pays once", function(t)
  local ann = fighting(t, "life = 1, rewards = function(p) return 'cash', p.day * 50.4 end")
  local seen = ann:type("attack", "attack")
  t:contains(seen, "You have beaten Rex", "Cash +100.", "Nobody is fighting you")
  t:lacks(seen, "hits you", "misses you")
  t:equal(figures(ann).cash, 5100)
end)

test("losing ends the run in the foe's name, and the room hears", function(t)
  local ann = fighting(t, "strength = 1000, life = 1000")
  local bob = t:player "Bob"
  bob:type("trade visit", "park")
  t:contains(ann:type "attack", "Flattened by Rex")
  t:contains(bob:heard(), "Ann's run is over. Flattened by Rex.", "Ann takes first place")
end)

test("a fight allows no other play, and waits through every kind of absence", function(t)
  local ann, game = fighting(t)
  local before, park = setups.saved(game, ann), ann.location
  for _, line in ipairs { "square", "prices", "buy gossip 1", "sell gossip 1", "deposit 1", "borrow 1", "post hi" } do
    t:contains(ann:type(line), "Rex is in your way. You must attack or run.")
  end
  t:contains(ann:type "status", "Score", "Rex: life 50/50")
  t:contains(ann:type("out", "trade"), "Rex: life 50/50")
  t:contains(ann:type("home", "trade visit"), "Rex: life 50/50")
  ann:drop()
  t:contains(ann:connect(), "Rex: life 50/50")
  t:restart()
  t.wizard:type("@teleport *Ann=#" .. t:find("Cudgel Yard").id)
  t:contains(ann:heard(), "drags you back", "Rex: life 50/50")
  t:equal(ann.location, park)
  t:equal(setups.saved(game, ann), before)
  t:contains(ann:type("resign", "yes"), "Resigned")
end)

test("a fight needs more quiet days than the roll, and a foe whose condition holds", function(t)
  local ann = setups.calm(
    t,
    [[
    game.encounters, game.encounter_range = true, { 3, 3 }
    game.npcs = { { id = 1, name = "Rex", condition = function(p) return p.day ~= 5 end } }
  ]]
  )
  for _ = 2, 5 do
    t:lacks(pace(ann, 1), "Rex")
  end
  t:contains(pace(ann, 1), "Day 6", "Rex")
end)

test("the shipped foes form a ladder, and a boss gives its trophy once", function(t)
  local function eligible(p)
    local count = 0
    for _, npc in ipairs(require("state.current_rules").theme:plain().npcs) do
      count = count + (require("rules.figures").satisfy(npc.when, function(figure) return p[figure] end) and 1 or 0)
    end
    return count
  end
  t:equal(eligible { strength = 25, defense = 35, max_life = 350 }, 6)
  t:equal(eligible { strength = 50, defense = 10, max_life = 100 }, 6 + 1)
  t:equal(eligible { strength = 75, defense = 10, max_life = 200 }, 6 + 3)
  t:equal(eligible { strength = 150, defense = 85, max_life = 200 }, 5)

  local ann = setups.calm(
    t,
    [[
    game.encounters, game.encounter_range, game.npcs, game.start.strength = true, 0, { game.npcs[13] }, 1000
  ]]
  )
  t:contains(ann:type("park", "attack"), "You get 1 New Lease of Life", "life 200/200")
  t:matches(ann:type("square", "attack"), "Cash %+[12]%d,%d%d%d%.")
end)
