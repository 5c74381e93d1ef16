-- Each player's office and the things in it. The stored game is the truth; these objects follow it, and are made again
-- whenever they are missing. Their keys say whose they are: "office:12", "perp:12:3".
local empires = require "rules.empires"

local offices = {}

offices.MOST_OBJECTS = 300 -- in a game without wizard powers

local RESERVED_NAMES = { me = true, here = true, home = true, ["nil"] = true, [""] = true }

---@param player Object
---@return Object?
function offices.of(player) return pkg.find("office:" .. player.id) end

---Whose office or perp an object is.
---@param object Object?
---@return Object? owner
---@return integer? perp_id
function offices.owner(object)
  local id, perp_id = (object and object.key or ""):match("^%a+:(%d+):?(%d*)$")
  return id and world.get(id), tonumber(perp_id) --[[@as integer?]]
end

---A title as an object's name, which cannot hold the characters that commands and locks are cut at.
---@param title string
---@return string
function offices.thing_name(title)
  local name = title:gsub("%s*&%s*", " and "):gsub("[=|]", "-"):gsub("^[#*$!%s]+", "")
  return RESERVED_NAMES[name:lower()] and "the " .. name .. " perp" or name
end

---Recycles the things of a player's stored game.
---@param id integer
function offices.clear(id)
  for _, perp_id in ipairs(store:keys("games/" .. id .. "/perps")) do
    local thing = pkg.find("perp:" .. id .. ":" .. perp_id)
    if thing then thing:recycle() end
  end
end

---Recycles an office and its things, which loses nothing of the game. Those inside go to the lobby.
---@param id integer A player's, who may have been deleted.
function offices.take_down(id)
  offices.clear(id)
  local office = pkg.find("office:" .. id)
  if not office then return end
  for _, player in ipairs(office:contents("player")) do
    if player.id == id then require("screens.status_panel").hide(player) end
    attempt(player.move, player, script.location) -- failing that, they go home
  end
  office:recycle()
end

---@param office Object
---@return boolean
local function is_in_use(office)
  for _, player in ipairs(office:contents("player")) do
    if player.connected then return true end
  end
  return false
end

---Takes down the oldest office with nobody awake in it.
---@param spared Object A player.
---@return boolean found
local function take_down_unused(spared)
  for _, object in ipairs(pkg.objects()) do
    local id = tonumber((object.key or ""):match("^office:(%d+)$")) --[[@as integer?]]
    if id and id ~= spared.id and not is_in_use(object) then
      offices.take_down(id)
      return true
    end
  end
  return false
end

---pkg.ensure for a player's office. What strangers have a builder's game make comes out of the builder's quota, so it
---is bounded, and unused offices give way.
---@param player Object
---@param key string
---@param kind "room"|"thing"|"link"
---@param fields Fields
---@return Object
local function ensure(player, key, kind, fields)
  if script.wizard or pkg.find(key) then return pkg.ensure(key, kind, fields) end
  while true do
    local made, result = false, "It may hold " .. offices.MOST_OBJECTS .. " objects, and every office is in use."
    if #pkg.objects() < offices.MOST_OBJECTS then
      made, result = attempt(pkg.ensure, key, kind, fields)
    end
    if made then
      return result --[[@as Object]]
    end
    if not take_down_unused(player) then
      refuse(script.owner, "'s game has no room for ", fields.name, ", so nothing has changed. ", result)
    end
  end
end

---@param player Object
---@return Object
function offices.build(player)
  local place = require("data.ruleset").current().places.office
  local before, after = place.name:match("^(.-)%%s(.*)$")
  local office = ensure(player, "office:" .. player.id, "room", {
    name = offices.thing_name(before .. player.name .. after),
    description = place.description,
    parent = pkg.find("floors"),
    hook = true,
  })
  ensure(player, "out:" .. player.id, "link", {
    name = "out;exit;lobby;o",
    description = "Takes you out. Your empire goes on working.",
    location = office,
    destinations = { script.location },
  })
  return office
end

---Builds the office, makes the things that are missing, and puts back or renames those that have strayed from the game.
---@param player Object
---@param play KarmaPlay
---@return Object office
function offices.furnish(player, play)
  local office, prefix = offices.build(player), "perp:" .. player.id .. ":"
  for id, perp in ipairs(play.game.perps) do
    local thing, entry = pkg.find(prefix .. id), empires.entry(play, perp)
    if not thing or (entry and thing.name ~= entry.title) then
      thing = ensure(player, prefix .. id, "thing", {
        name = offices.thing_name(entry and entry.title or perp.gestalt),
        location = office,
        home = office,
        pinned = true,
        hook = true,
        properties = { gestalt = perp.gestalt },
      })
    end
    if thing.location ~= office then thing:move(office) end
  end
  return office
end

---Furnishes the office of `me`, if they are in it and a glance finds something amiss. Every command can afford it.
---@param play KarmaPlay
function offices.tidy(play)
  local office, count = offices.of(me), #play.game.perps
  if not office or me.location ~= office then return end
  if #office:contents("thing") ~= count or not pkg.find("perp:" .. me.id .. ":" .. count) then
    offices.furnish(me, play)
  end
end

---@param player Object
---@return boolean
function offices.is_private(player) return store:get("private/" .. player.id, false) end

---Shows out everyone but its owner, the game's and wizards, if an office is private.
---@param player Object
function offices.guard(player)
  local office = offices.is_private(player) and offices.of(player)
  for _, visitor in ipairs(office and office:contents("player") or {}) do
    if visitor ~= player and not visitor.wizard and visitor ~= script.owner then
      visitor:tell(player, "'s office is private. Security walks you to the lift.")
      visitor:move(script.location)
    end
  end
end

return offices
