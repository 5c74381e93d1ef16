-- Which rooms are public, and who may be found in them. The properties are those of Fuzzball's whereare and whereis.
local properties = require "rules.properties"
local watching = require "rules.watching"

local places = {
  NOTE = "_whereare",
  DIRECTIONS = "_wherearedir",
  UNFINDABLE = "whereis/_unfindable",
  NEVER = "_prefs/whereare/namenever",
  ALWAYS = "_prefs/whereare/nameok",
  FINDABLE = "whereis/_ok?",
  PRIVATE = "_private",
}

---Whether a room's owner has made it public. Nobody can be seen in a DARK room, so that is never.
---@param room Object
---@return boolean
function places.is_listed(room)
  return room:get_text(places.NOTE, 1) ~= ""
    and room.type == "room"
    and not room:flag("dark")
    and not properties.is_yes(room, places.PRIVATE)
end

---Whether a player has chosen not to be found.
---@param player Object
---@return boolean
function places.is_unfindable(player)
  if player:get_text(places.NEVER, 1) ~= "" then return true end
  if player:get_text(places.ALWAYS, 1) ~= "" then return false end
  return properties.is_yes(player, places.UNFINDABLE)
    or properties.is_yes(player, places.PRIVATE)
    or properties.is_no(player, places.FINDABLE)
end

---Sets whether `me` can be found, whichever of the properties said otherwise.
---@param findable boolean
function places.set_findable(findable)
  for _, path in ipairs { places.NEVER, places.ALWAYS, places.FINDABLE, places.PRIVATE } do
    properties.set(path, nil)
  end
  properties.set(places.UNFINDABLE, not findable and "yes" or nil)
end

---Whether `me` may learn where a connected player is, if that is a public room.
---@param player Object
---@return boolean
function places.may_locate(player)
  return player == me or watching.allowed(player, me) and not places.is_unfindable(player)
end

---The connected players who have set anything that could hide them from `me`. Asking only those is far quicker.
---@return table<Object, true>
local function wary_players()
  local wary = {}
  for _, list in ipairs {
    world.online_with(places.NEVER),
    world.online_with(places.UNFINDABLE),
    world.online_with(places.PRIVATE),
    world.online_with(places.FINDABLE),
    world.online_with(watching.HIDES_FROM_ALL),
    world.online_with(watching.HIDES_FROM, "#" .. me.id),
  } do
    for _, player in ipairs(list) do
      wary[player] = true
    end
  end
  return wary
end

---@class RoleplayGathering
---@field room Object
---@field players Object[]

---The public rooms that have someone in them whom `me` may locate.
---@param with_private? boolean For wizards: every room, and everyone.
---@return RoleplayGathering[]
function places.gatherings(with_private)
  local viewer, wary, by_room, gatherings = me, wary_players(), {}, {}
  for _, player in ipairs(world.online()) do
    local room = player.location
    local gathering = by_room[room]
    if gathering == nil then
      gathering = (with_private or places.is_listed(room)) and { room = room, players = {} }
      by_room[room] = gathering
    end
    if gathering then
      local is_plain = not (wary[player] or player:flag("dark") or player:ignores(viewer) or viewer:ignores(player))
      if is_plain or with_private or places.may_locate(player) then
        local count = #gathering.players
        if count == 0 then gatherings[#gatherings + 1] = gathering end
        gathering.players[count + 1] = player
      end
    end
  end
  return gatherings
end

return places
