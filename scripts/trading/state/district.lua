-- What the install builds: the gate, a room for each location with its market and stores, and a parent room that
-- holds the commands of the whole district.
local names = require "rules/names"

local district = {}

local ROOM = "room."

---@param place TradingPlace
---@return Object?
function district.room(place) return pkg.find(ROOM .. place.key) end

---The location that a room stands for, if it is one of this install's.
---@param rules TradingRules
---@param room Object?
---@return TradingPlace?
function district.place(rules, room)
  local key = room and room.key
  return key and key:sub(1, #ROOM) == ROOM and rules.by_key.locations[key:sub(#ROOM + 1)] or nil
end

---The location that a link of the parent room points the way to.
---@param rules TradingRules
---@param link Object
---@return TradingPlace?
function district.signposted(rules, link)
  local key = link.key and link.key:match "^district%.(.*)"
  return key and rules.by_key.locations[key]
end

---One pass of building, which remembers what the data file still wants.
---@class TradingSite
---@field rules TradingRules
---@field commands TradingCommand[]
---@field wanted table<Object, boolean>
local Site = {}
Site.__index = Site

---@param key string
---@param type "room"|"thing"|"link"
---@param fields Fields
---@return Object
function Site:ensure(key, type, fields)
  if type ~= "link" then fields.description = text.wrap(fields.description) end
  local object = pkg.ensure(key, type, fields)
  self.wanted[object] = true
  return object
end

---@param source Object
---@param key string
---@param name string
---@param description string
function Site:command(source, key, name, description)
  local fields = { name = name, description = description, location = source, destinations = { script } }
  self:ensure(source.key .. "." .. key, "link", fields)
end

---Gives an object the commands that belong on its kind.
---@param source Object
---@param kind string
function Site:equip(source, kind)
  for _, command in ipairs(self.commands) do
    if command.on[kind] then
      local usage = command.name .. (command.usage and " " .. command.usage or "")
      local names = table.concat({ command.name, unpack(command.aliases or {}) }, ";")
      self:command(source, command.name, names, usage .. ": " .. command.help)
    end
  end
end

---@param key string
---@param kind string
---@param fields Fields
---@return Object
function Site:fixture(key, kind, fields)
  fields.name, fields.home, fields.pinned = names.object_name(fields.name), fields.location, true
  local thing = self:ensure(key, "thing", fields)
  self:equip(thing, kind)
  return thing
end

---@param shop TradingStore
---@param room Object
function Site:store(shop, room)
  local usage = 'Type "' .. shop.keyword .. '" to see what it offers.'
  local description = shop.description == "" and usage or shop.description .. " " .. usage
  local thing =
    self:fixture("store." .. shop.key, shop.service, { name = shop.name, description = description, location = room })
  self:command(thing, "keyword", shop.keyword, shop.keyword .. ": Shows what " .. shop.name .. " offers.")
end

---@param place TradingPlace
function Site:furnish(place)
  local room = assert(district.room(place))
  self:fixture("market." .. place.key, "market", {
    name = "market",
    description = 'Every trader is quoted prices of their own. Type "prices" for yours.',
    location = room,
  })
  for _, shop in ipairs(place.stores) do
    self:store(shop, room)
  end
  for _, key in ipairs(place.neighbours) do
    local neighbour = self.rules.by_key.locations[key]
    self:ensure("street." .. place.key .. "." .. key, "link", {
      name = table.concat(neighbour.aliases, ";"),
      description = "The way to " .. neighbour.name .. ". For a trader, the walk takes a day.",
      location = room,
      destinations = { district.room(neighbour) },
      lock = script,
    })
  end
  self:ensure("out." .. place.key, "link", {
    name = "out",
    description = 'Leaves the district. Your run waits, and "trade" at the gate returns to it.',
    location = room,
    destinations = { script.location },
  })
end

---Recycles what the data file no longer has. People in a lost room go to the first.
function Site:clear_away()
  local first = assert(district.room(self.rules.locations[1]))
  for _, object in ipairs(pkg.objects()) do
    if object.valid and not self.wanted[object] then
      for _, player in ipairs(object.type == "room" and object:contents("player") or {}) do
        player:move(first)
      end
      object:recycle()
    end
  end
end

---Builds the district, or brings it up to date.
---@param rules TradingRules
---@param commands TradingCommand[]
function district.build(rules, commands)
  local site = setmetatable({ rules = rules, commands = commands, wanted = {} }, Site)
  site:fixture("gate", "gate", {
    name = rules.gate_name,
    description = rules.gate_description,
    location = script.location,
    hook = true,
  })
  local parent = site:ensure("district", "room", {
    name = names.object_name(rules.title),
    description = "Every room of the district lies below this one, and so has its links for commands.",
  })
  site:equip(parent, "district")
  for _, place in ipairs(rules.locations) do
    site:ensure(ROOM .. place.key, "room", {
      name = names.object_name(place.name),
      description = place.description ~= "" and place.description or "A corner of " .. rules.title .. ".",
      parent = parent,
      hook = true,
    })
    -- A neighbour's own link is nearer, so this one answers only from further off.
    site:command(parent, place.key, table.concat(place.aliases, ";"), "The way to " .. place.name .. ".")
  end
  for _, place in ipairs(rules.locations) do
    site:furnish(place)
  end
  site:clear_away()
end

return district
