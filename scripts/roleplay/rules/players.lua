-- Which player a name means, and whether one may see or reach another. The package has wizard powers and is told
-- everything, so every command asks here. A viewer may be a puppet, which stands for its owner without their powers.
local players = {}

---The player who answers for a player or puppet.
---@param who Object
---@return Object
function players.behind(who) return who.type == "player" and who or who.owner end

---Whether a DARK player is hidden from a viewer, as from WHO. To that viewer they must seem asleep.
---@param player Object
---@param viewer Object
---@return boolean
function players.is_hidden(player, viewer) return player:flag("dark") and player ~= viewer and not viewer.wizard end

---Whether a player is connected, as far as a viewer may know.
---@param player Object
---@param viewer Object
---@return boolean
function players.is_awake(player, viewer) return player.connected and not players.is_hidden(player, viewer) end

---Whether what a sender wrote or asked may be shown to a reader. Never tell the sender that it may not.
---@param sender Object
---@param reader Object
---@return boolean
function players.reaches(sender, reader)
  local from, to = players.behind(sender), players.behind(reader)
  return from == to or not from.muted and not to:ignores(from)
end

---The players, asleep or not, whom look shows to `me`, and `me` if a player.
---@return Object[]
function players.here()
  local seen = {}
  for _, player in ipairs(here:contents("player")) do
    if player == me or me:sees(player) and not players.is_hidden(player, me) then seen[#seen + 1] = player end
  end
  return seen
end

---@param typed string
---@param candidates Object[]
---@return Object[]
local function starting_with(typed, candidates)
  local start, found = text.lower(typed), {}
  for _, player in ipairs(candidates) do
    if text.lower(player.name):sub(1, #start) == start and not players.is_hidden(player, me) then
      found[#found + 1] = player
    end
  end
  return found
end

---The player whom `me` means: by a whole name, "*name", "#12" or "me", or by the start of the name of someone who is
---here or, failing that, whom WHO lists.
---@param typed string
---@return Object? player
---@return string? reason Why there is none, in words for `me`.
function players.find(typed)
  local name, number = typed:gsub("^%*", ""), typed:match("^#(%d+)$")
  local exact = typed:lower() == "me" and players.behind(me) or number and world.get(number) or world.player(name)
  if exact and exact.type == "player" then return exact end
  local found = name ~= "" and starting_with(name, players.here()) or {}
  if #found == 0 and name ~= "" and me.sees_who ~= false then found = starting_with(name, world.online()) end
  if #found == 1 then return found[1] end
  local quoted = '"' .. text.sub(typed, 1, 30) .. '"'
  if #found == 0 then return nil, "There is no player called " .. quoted .. "." end
  return nil, "More than one name starts with " .. quoted .. ". Type more of it."
end

---As players.find, but it refuses if there is none.
---@param typed string
---@return Object
function players.named(typed)
  local player, reason = players.find(typed)
  return player or refuse(reason)
end

return players
