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
  local declines = properties.is_yes(player, places.UNFINDABLE)
    or properties.is_yes(player, places.PRIVATE)
    or player:get_text(places.FINDABLE, 3) == "no"
  return declines and player:get_text(places.ALWAYS, 1) == "" or player:get_text(places.NEVER, 1):find("%S") ~= nil
end

---Sets whether `me` can be found, whichever of the properties said otherwise.
---@param findable boolean
function places.set_findable(findable)
  for _, path in ipairs { places.NEVER, places.ALWAYS, places.FINDABLE, places.PRIVATE } do
    if me:get_text(path, 1) ~= "" then properties.set(path, nil) end -- a folder called _private is no switch
  end
  properties.set(places.UNFINDABLE, not findable and "yes" or nil)
end

---Whether `me` may learn where a connected player is, if that is a public room.
---@param player Object
---@return boolean
function places.may_locate(player) return watching.allowed(player, me) and not places.is_unfindable(player) end

-- The properties by which a player may hide, and what says whether they do.
---@type { path: string, word: string?, hides: fun(player: Object, viewer: Object): boolean }[]
local HIDING = {
  { path = places.NEVER, hides = places.is_unfindable },
  { path = places.UNFINDABLE, hides = places.is_unfindable },
  { path = places.PRIVATE, hides = places.is_unfindable },
  { path = places.FINDABLE, word = "no", hides = places.is_unfindable },
  { path = watching.HIDES_FROM_ALL, hides = watching.hides },
}

---Has the server index what is asked about, which takes a look at every player, before anyone waits for it.
function places.prepare()
  world.online_with(watching.LIST)
  world.online_with(watching.HIDES_FROM)
  for _, way in ipairs(HIDING) do
    world.online_with(way.path)
  end
end

---The connected players who have chosen that `me` shall not find them. Only those who have set something are asked.
---@return Object[]
local function hiders()
  local found = world.online_with(watching.HIDES_FROM, "#" .. me.id)
  for _, way in ipairs(HIDING) do
    for _, player in ipairs(world.online_with(way.path, way.word)) do
      if way.hides(player, me) then found[#found + 1] = player end
    end
  end
  return found
end

---The fullest public rooms, with those in them whom `me` may locate.
---@param most integer
---@return Gathering[]
function places.gatherings(most)
  local listed = {}
  -- Some rooms with a comment are not public, so more are asked for than are wanted.
  for _, gathering in ipairs(world.gatherings(2 * most, { with = places.NOTE, viewer = me, except = hiders() })) do
    if #listed == most then break end
    if places.is_listed(gathering.place) then listed[#listed + 1] = gathering end
  end
  return listed
end

return places
