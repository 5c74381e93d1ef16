-- Players as mail, lines and posts name them.
local player_names = {}

---@class SocialSigned
---@field by integer The author's number.
---@field name string Their name when they wrote it.
---@field via? string Where a line from outside the world came from. Its `by` is then a player of the same name, or -1.

---The player whom `me` means by a name, "*name", "#12" or "me". Otherwise it refuses.
---@param typed string
---@return Object
function player_names.named(typed)
  local player = require("parse").player(typed)
  if not player then refuse('There is no player called "', typed, '".') end
  return player --[[@as Object]]
end

---An author's name today. One who is gone is marked, so that nobody who takes the name passes for them.
---@param signed SocialSigned
---@return string
function player_names.author(signed)
  if signed.via then return "(" .. signed.via .. ") " .. signed.name end
  local player = world.get(signed.by)
  return player and player.name or signed.name .. " (removed)"
end

---@param reader Object
---@param author integer
---@return boolean
function player_names.ignores(reader, author)
  local player = world.get(author)
  return player ~= nil and reader:ignores(player)
end

return player_names
