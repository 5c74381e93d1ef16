-- The bookie who is built in, data files with one of their own, and Wars's names for a player.
local setups = require "tests.setups"

local calm, pace = setups.calm, setups.pace

local IMPATIENT = "game.bookie_tolerance, game.start.cash = 5, 90000 "

local function count(screen, part) return select(2, screen:gsub(part, "")) end

for name, events in pairs {
  ["no events"] = "{}",
  ["an event that nags"] = "{ { description = 'A note.', condition = function(p) return p.days_in_debt > 2 end } }",
  ["a call that fails"] = "{ { condition = function(p) return p.days_in_debt > 5 end, action = error } }",
} do
  test("the bookie comes on the day that the screens give, with " .. name, function(t)
    local ann, game = calm(t, IMPATIENT .. "game.events = " .. events)
    t:contains(pace(ann, 4), "Day 5", "calls on day 6")
    t:contains(pace(ann, 1), "Day 6", "Auntie Vig calls.", "Legs broken by Auntie Vig, the bookie")
    t:equal(setups.top(game).reason, "bookie")
  end)
end

local OWN_CALL = [[game.events = { { description = "Vig calls.", action = function(p) %s end,
  condition = function(p) return p.debt > 0 and p.days_in_debt > game.bookie_tolerance end } }]]

for action, result in pairs {
  ["p:kill('bookie', 'Sunk')"] = "Sunk.",
  ["p.debt = 0"] = "debt 0",
  ["p.life = p.life - 10"] = "life 90/100",
} do
  test("a file's own bookie comes alone: " .. action, function(t)
    local seen = pace(calm(t, IMPATIENT .. OWN_CALL:format(action)), 5)
    t:contains(seen, "Vig calls.", result)
    t:equal(count(seen, "Vig calls%."), 1)
    t:lacks(seen, "Legs broken")
  end)
end

test("with nowhere to repay and no event, nobody calls and no screen says so", function(t)
  local ann = calm(t, IMPATIENT .. "game.events = {} table.remove(game.stores, 2)")
  local seen = pace(ann, 8) .. ann:type("status", "rules")
  t:contains(seen, "Day 9", "Your debt grows by 15% a day")
  t:lacks(seen, "calls")
end)

test("a file at the older overlay path wins, with its functions", function(t)
  local old = setups.edited(setups.CALM .. IMPATIENT .. OWN_CALL:format "p:kill('bookie', 'Sunk')")
  t:install("trading", { files = { ["data.lua"] = old, ["data/game.lua"] = "return {}" } })
  local ann = t:player "Ann"
  ann:type "trade"
  t:contains(pace(ann, 5), "Sunk.")
end)

for _, action in ipairs { "p.life = 0 p.death_description = %s", "p.death_description = %s p.life = 0" } do
  test("Wars's land mine: " .. action, function(t)
    local mine = "game.events = { { condition = function(p) return p.days > 2 end, action = function(p) %s end } }"
    local ann, game = calm(t, mine:format(action:format "{ reason = 'mine', message = 'Blown up!' }"))
    t:lacks(pace(ann, 1), "Blown up")
    t:contains(pace(ann, 1), "Your run is over. Blown up!")
    t:equal(setups.top(game).reason, "mine")
  end)
end

test("the other names that Wars's data uses", function(t)
  local ann = calm(
    t,
    [[
    game.events = { { action = function(p)
      p:update_products { id = "gossip", quantity = 3 }
      p:update_equipment { id = "pocket", quantity = 1 }
      assert(p.alive and p.location_id == "park" and p.days_without_incident == 1 and not p.death_description)
      assert(p.equipment[1].id == "bag" and p.products[1].quantity == 3 and p:can_carry(52) and not p:can_carry(53))
      p.cash = p.space_available
    end } }
    game.encounters, game.encounter_range = true, 0
    game.npcs = { { id = 1, name = "Rex", life = 1, rewards = function() return { game.products[1], 2 } end } }
  ]]
  )
  t:contains(ann:type("park", "attack"), "You get 3 Gossip", "You get 2 Excuses", "Cash 52,")
end)

test("a loan that was overdue in version 1 gets a new term", function(t)
  local ann, game = calm(t, IMPATIENT .. "game.events = {}")
  game.store:set("runs/" .. ann.id .. "/days_in_debt", 9)
  game:run(function() require("commands.setup").install(1) end)
  t:contains(pace(ann, 4), "Day 5", "calls on day 7")
end)
