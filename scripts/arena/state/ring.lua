-- The battle in the room, and the record of past ones. No Lua variable lasts from one turn to the next: each turn
-- reads the battle from the store, plays it on, writes it back and sets a timer. That is all a restart needs.
local battles = require "rules.battles"
local things = require "state.things"

---@class ArenaResult: ArenaCard
---@field title string
---@field turns? integer
---@field winner? string There is none if the battle was called off.

local ring = {}

ring.RESULTS_KEPT = 20
ring.DEFAULT_PACE = 2
local SLOWEST_PACE = 3600

---The seconds between turns.
---@return number
local function pace()
  local herald = pkg.find("herald")
  local seconds = herald and tonumber(herald:get("pace", ring.DEFAULT_PACE))
  return seconds and seconds >= 0 and math.min(seconds, SLOWEST_PACE) or ring.DEFAULT_PACE
end

---@param battle ArenaBattle
---@return boolean
local function both_present(battle)
  for _, unit in ipairs(battle.fighters) do
    if not unit.thing.valid or unit.thing.location ~= things.room() then return false end
  end
  return true
end

---@param battle ArenaBattle
local function finish(battle)
  local result, winner = store:get("card"), battles.winner(battle)
  result.turns, result.winner = battle.turns, winner and winner.name
  store:set("results/" .. result.number, result)
  store:set("results/" .. (result.number - ring.RESULTS_KEPT), nil)
  store:set("card", nil)
  store:set("battle", nil)
  timer.cancel("turn")
  things.room():tell(text.style(battles.verdict(battle), "bold"))
end

---Ends the battle if a fighter has been destroyed or moved away, and clears up after it.
function ring.tidy()
  things.destroy_all(things.is_orphan)
  local battle = store:get("battle")
  if battle and not both_present(battle) then finish(battle) end
end

---Plays one turn, or with a pace of 0 as many as one run should.
function ring.play()
  local battle, seconds = store:get("battle"), pace()
  if not battle or not both_present(battle) then return ring.tidy() end
  repeat
    things.room():tell(battles.turn(battle))
  until seconds > 0 or battles.winner(battle) or should_yield()
  for _, unit in ipairs(battle.fighters) do
    things.write_unit(unit)
  end
  if battles.winner(battle) then return finish(battle) end
  store:set("battle", battle)
  timer.after(seconds, "turn", { key = "turn" })
end

---@param thing Object
---@return boolean
local function is_dead(thing) return things.read_unit(thing).hp == 0 end

---@param thing Object
---@return boolean
local function is_from_a_bout(thing) return thing:get("keeper") == nil end

---Starts a bout, or a fight between two units.
---@param seed integer
---@param bout string?
---@param pair ArenaUnit[]?
function ring.start(seed, bout, pair)
  if store:get("card") then refuse("A battle is already under way here. Wait for it to end.") end
  things.destroy_all(things.is_unit, is_dead)
  if bout then things.destroy_all(things.is_unit, is_from_a_bout) end

  local title = pair and pair[1].name .. " vs " .. pair[2].name or bout .. " bout"
  local card = { number = store:add("count", 1), seed = seed, bout = bout, units = pair, title = title }
  store:set("card", card) -- a copy, before the battle changes the units
  local battle, report = battles.open(card)
  for _, unit in ipairs(battle.fighters) do
    if bout then
      things.make_unit(unit)
    else
      things.write_unit(unit)
    end
  end
  store:set("battle", battle)
  things.room():tell(table.concat(report, "\n"))
  if pace() == 0 then return ring.play() end
  timer.after(pace(), "turn", { key = "turn" })
end

---Refuses if a unit, or the unit that holds an item, is fighting.
---@param thing Object
function ring.check_free(thing)
  for _, unit in ipairs(store:get("battle/fighters", {})) do
    if unit.thing == thing or unit.thing == thing.location then
      refuse(unit.name, " is fighting, and can't be changed until the battle ends.")
    end
  end
end

---The battles on record, newest first.
---@return ArenaResult[]
function ring.results()
  local results = {}
  for _, number in ipairs(store:keys("results")) do
    table.insert(results, 1, store:get("results/" .. number))
  end
  return results
end

---Fights a past battle again, away from the world.
---@param result ArenaResult
---@return string[] report
function ring.replay(result)
  local battle, report = battles.open(result)
  for _ = 1, result.turns do
    report[#report + 1] = battles.turn(battle)
  end
  report[#report + 1] = battles.verdict(battle)
  return report
end

return ring
