-- Keeps the offices that people are in, and their panels, true to the game, the theme and the speed.
local offices = require "state.offices"
local saves = require "state.saves"

local upkeep = {}

---Brings the office that a player is in up to date, if they are in one.
---@param player Object
function upkeep.around(player)
  local owner = offices.owner(player.location)
  local play = owner and saves.open(owner)
  if not (owner and play) then return end
  attempt(offices.furnish, owner, play) -- with no room for a thing, the next command says so
  if owner == player then saves.send_status(player, play) end
end

---Does so for everyone online, a slice at a time. Other offices catch up when they are entered.
---@param first? integer The id of the player to go on from.
function upkeep.everywhere(first)
  for _, player in ipairs(world.online()) do
    if player.id >= (first or 0) then
      if should_yield() then return timer.after(0, "upkeep", { key = "upkeep", data = player.id }) end
      upkeep.around(player)
    end
  end
end

return upkeep
