-- What a place has from the vehicles and rooms around it.
local properties = require "rules.properties"

local surroundings = {}

---A place, and then each one around it, from the nearest.
---@param place Object
---@return Object[]
function surroundings.of(place)
  local places = {}
  while place do
    places[#places + 1] = place
    place = place.location
  end
  return places
end

---Whether the nearest place that has a property says yes.
---@param place Object
---@param path string
---@return boolean
function surroundings.say_yes(place, path)
  for _, around in ipairs(surroundings.of(place)) do
    if around:get_text(path, 1) ~= "" then return properties.is_yes(around, path) end
  end
  return false
end

---Differs once someone has moved, or the vehicle that they are in has.
---@param who Object
---@return string
function surroundings.mark(who)
  local room = who.location
  while room.type ~= "room" do
    room = room.location
  end
  return who.location.id .. " " .. room.id
end

return surroundings
