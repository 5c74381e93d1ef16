-- Where heroes idle: in the idol's room, or anywhere under a room that its owner has chosen.
local Realm = require "state.realm"

local area = {}

-- A link on the area's top room hides any command of its name in every room below, so only these few go there.
local LINKS = { "irpg", "register", "login", "logout", "whoami" }

---The area's top room, if there is one.
---@return Object?
function area.top()
  local id = store:get("state/area")
  return id and world.get(id)
end

---Why a room cannot be the area's top room, if it cannot.
---@param room Object
---@return string? cause
function area.fault(room)
  local inner = Realm.room()
  local controlled, holds = attempt(inner.within, inner, room)
  if not controlled then return ("%s is not a room of %s's"):format(room.name, script.owner.name) end
  if holds then return nil end
  return ('%s is not under %s; "@teleport #%d=#%d" would put it there'):format(inner.name, room.name, inner.id, room.id)
end

---Whether heroes may idle in a room or vehicle, or where a player stands.
---@param where Object
---@return boolean
function area.holds(where)
  local room = Realm.room()
  if where == room or (where.type == "player" and where.location == room) then return true end
  local top = area.top()
  if not top then return false end
  local controlled, within = attempt(where.within, where, top)
  return controlled and within
end

---Where heroes idle, in words.
---@return string
function area.described()
  local top = area.top()
  return top and ("anywhere in %s"):format(top.name) or "in " .. Realm.room().name
end

---The aliases of the links on a room and on the things in it but the idol, in lower case.
---@param room Object
---@return table<string, boolean>
local function aliases_in(room)
  local aliases, sources = {}, room:contents("thing")
  table.insert(sources, room)
  for _, source in ipairs(sources) do
    local visible, links = pcall(source.links, source)
    for _, link in ipairs(visible and source ~= pkg.find("idol") and links or {}) do
      for alias in link.name:lower():gmatch("%s*([^;]*[^;%s])") do
        aliases[alias] = true
      end
    end
  end
  return aliases
end

---Moves the area's links to a room, or takes them away.
---@param room Object?
---@return string[] taken The names that were left to other links.
local function place_links(room)
  for _, name in ipairs(LINKS) do
    local link = pkg.find("area/" .. name)
    if link and link.location ~= room then link:recycle() end
  end
  local taken, aliases = {}, room and aliases_in(room) or {}
  for _, name in ipairs(room and LINKS or {}) do
    local key, original = "area/" .. name, pkg.find("link/" .. name)
    local is_wanted = original and not pkg.find(key)
    if is_wanted and aliases[name] then
      taken[#taken + 1] = name
    elseif is_wanted then
      local description = assert(original).description
      pkg.ensure(key, "link", { name = name, description = description, location = room, destinations = { script } })
    end
  end
  return taken
end

---Refuses the use of one of the area's links by someone whom the lock on the idol's own link keeps out.
---@param link Object
function area.check_lock(link)
  local name = (link.key or ""):match("^area/(.*)")
  local original = name and pkg.find("link/" .. name)
  if original and not me:passes(original) then refuse("You can't use ", name, ": ", script.owner, " has locked it.") end
end

---Makes a room the area's top room, or with none leaves only the idol's room. Heroes outside go offline at no cost.
---@param realm IdleRealm
---@param room Object? One with no area.fault.
---@return string[] taken The names of the commands that other links in that room already have.
function area.choose(realm, room)
  realm.state.area = room and room.id
  store:set("state/area", realm.state.area)
  local affected = {}
  for _, id in ipairs(realm.heroes.ids()) do
    local player = world.get(realm.heroes:field(id, "player") or -1)
    if player then watch(player, room) end
    if player and (player.connected or realm.heroes:field(id, "presence") == "away") then
      affected[#affected + 1] = id
    end
  end
  realm:redo("check_place", affected)
  return place_links(room)
end

---Gives up an area whose top room has been recycled or given away, or no longer holds the idol's room.
---@param realm IdleRealm
function area.check(realm)
  local top = area.top()
  local cause = not top and "its top room is gone" or area.fault(assert(top))
  if not cause then return end
  area.choose(realm, nil)
  warn("Heroes now idle only ", area.described(), ", as the area cannot stand: ", cause, ".")
end

return area
