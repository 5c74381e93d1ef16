-- The admin command that chooses where heroes idle.
local area = require "state.area"
local format = require "format"

local NONE = { off = true, none = true, default = true }

---The idol's room and those around it, as far up as the script may look.
---@param realm IdleRealm
---@return Object[]
local function surroundings(realm)
  local rooms, room = {}, realm.room() ---@type Object[], Object?
  while room do
    rooms[#rooms + 1] = room
    room = room.parent
  end
  return rooms
end

---@param realm IdleRealm
---@param name string
---@return Object
local function find_room(realm, name)
  local named = require("match").all(name, surroundings(realm))
  local is_reference = name:find("^[#$]") or name:lower() == "here"
  if #named == 1 and not is_reference then return named[1] end
  local room = world.find(name)
  if not room or room.type ~= "room" then
    refuse("No one room around ", realm.idol_name(), ' is called "', name, '". Give "here", a #number or a $name.')
  end
  return assert(room)
end

---@param realm IdleRealm
---@param args string
local function choose(realm, args)
  if args == "" then
    return print("Heroes idle ", area.described(), '. "irpg area ROOM" or "irpg area off" changes that.')
  end
  if not me:controls(script) then refuse("Only ", script.owner, " and wizards may choose the area.") end
  local room = not NONE[args:lower()] and find_room(realm, args) or nil
  local cause = room and area.fault(room)
  if cause then refuse("The area was not changed: ", cause, ".") end
  local taken = area.choose(realm, room)
  print("Heroes now idle ", area.described(), ".")
  if #taken > 0 then print("Other links there already answer to ", format.list(taken), ", and are left to do so.") end
end

---@type IdleCommand[]
local commands =
  { { name = "area", usage = "[ROOM|off]", help = "Lets heroes idle anywhere under a room.", run = choose } }

return { commands = commands }
