-- What the arena knows of each player. Locks ask for it often, so none of it takes a search.
-- Stores:  players/<player id>/wins, losses and units
local things = require "state.things"

local records = {}

---@param player Object
---@param field string
---@return string
local function path(player, field) return "players/" .. player.id .. "/" .. field end

---@param player Object
---@param outcome "wins"|"losses"
---@return integer
function records.count(player, outcome) return store:get(path(player, outcome), 0) end

---@param player Object
---@param outcome "wins"|"losses"
function records.add(player, outcome) store:add(path(player, outcome), 1) end

---A player's units, living or dead.
---@param player Object
---@return Object[]
function records.units(player)
  local kept = {}
  for _, thing in ipairs(store:get(path(player, "units"), {})) do
    if thing.valid and things.keeper(thing) == player then kept[#kept + 1] = thing end
  end
  return kept
end

---@param player Object
---@return integer
function records.living_units(player)
  local count = 0
  for _, thing in ipairs(records.units(player)) do
    if not things.is_dead(thing) then count = count + 1 end
  end
  return count
end

---@param player Object
---@param thing Object
function records.add_unit(player, thing)
  local kept = records.units(player)
  kept[#kept + 1] = thing
  store:set(path(player, "units"), kept)
end

return records
