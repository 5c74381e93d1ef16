-- The ranks for which a channel or a board can be kept: the wizards, the holders of one power, or all the staff.
-- A rank is asked anew at each use, so that whoever loses a power is out at once.
local ranks = {}

---@alias SocialRank string "wizard", "staff", or "power^" and a power's name.

local POWER = "^power%^(.+)$"

---Reads a rank as a wizard types it. A power is its name, or "power^NAME" as in a lock.
---@param typed string In lower case.
---@return SocialRank?
function ranks.parse(typed)
  if typed == "wizard" then return typed end
  local name = typed:match("^power[%^/:](.+)$") or typed
  if world.powers()[name] then return "power^" .. name end
  return typed == "staff" and typed or nil
end

---@param rank SocialRank?
---@param player Object
---@return boolean holds True if there is no rank to hold.
function ranks.held(rank, player)
  if rank == "wizard" then return player.wizard end
  return not rank or player:has_power(rank:match(POWER))
end

---@param rank SocialRank
---@return string holders Such as "wizards" or "holders of the power mute".
function ranks.holders(rank)
  local power = rank:match(POWER)
  return power and "holders of the power " .. power or rank == "wizard" and "wizards" or "staff"
end

---@param rank SocialRank
---@return string label Short, for a table.
function ranks.label(rank) return rank:match(POWER) or ranks.holders(rank) end

return ranks
