-- Each player's office and the things in it. The stored game is the truth; these objects follow it, and are made again
-- whenever they are missing. Their keys say whose they are: "office:12", "perp:12:3".
local empires = require "rules/empires"

local offices = {}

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

---@param player Object
---@return Object
function offices.build(player)
  local office = pkg.ensure("office:" .. player.id, "room", {
    name = offices.thing_name(player.name) .. "'s office",
    description = "A desk, a shredder, and a window with one-way glass.",
    parent = pkg.find("floors"),
    hook = true,
  })
  pkg.ensure("out:" .. player.id, "link", {
    name = "out;exit;lobby;o",
    description = "Takes the lift down. Your empire goes on working.",
    location = office,
    destinations = { script.location },
  })
  return office
end

---Makes the things that are missing, and puts back or renames those that have strayed from the game.
---@param player Object
---@param play KarmaPlay
function offices.furnish(player, play)
  local office, prefix = offices.of(player) or offices.build(player), "perp:" .. player.id .. ":"
  for id, perp in ipairs(play.game.perps) do
    local thing, entry = pkg.find(prefix .. id), empires.entry(play, perp)
    if not thing or (entry and thing.name ~= entry.title) then
      thing = pkg.ensure(prefix .. id, "thing", {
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
end

---Furnishes the office of `me` if a glance finds something amiss. It is cheap enough for every command.
---@param play KarmaPlay
function offices.tidy(play)
  local count = #play.game.perps
  if #me.location:contents("thing") ~= count or not pkg.find("perp:" .. me.id .. ":" .. count) then
    offices.furnish(me, play)
  end
end

---Recycles the things of a player's stored game.
---@param id integer
function offices.clear(id)
  for _, perp_id in ipairs(store:keys("games/" .. id .. "/perps")) do
    local thing = pkg.find("perp:" .. id .. ":" .. perp_id)
    if thing then thing:recycle() end
  end
end

---@param id integer A deleted player's.
function offices.demolish(id)
  offices.clear(id)
  store:set("private/" .. id, nil)
  local office = pkg.find("office:" .. id)
  if office then office:recycle() end
end

---@param player Object
---@return boolean
function offices.is_private(player) return store:get("private/" .. player.id, false) end

---Shows out everyone but the owner and wizards, if the office is private.
---@param player Object
function offices.guard(player)
  local office = offices.is_private(player) and offices.of(player)
  for _, visitor in ipairs(office and office:contents("player") or {}) do
    if visitor ~= player and not visitor.wizard then
      visitor:tell(player, "'s office is private. Security walks you to the lift.")
      visitor:move(script.location)
    end
  end
end

return offices
