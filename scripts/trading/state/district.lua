-- What the install builds: the gate, a room for each location with its market and stores, and a parent room that
-- holds the commands of the whole district.
--
-- Stores:  built/<key>, what the rules last gave a room or thing, and the aliases that they gave a street
local current_rules = require "state.current_rules"
local names = require "rules.names"

local district = {}

local ROOM, STORE = "room.", "store."

---@param from TradingPlace
---@param to TradingPlace
---@return string
local function exit_key(from, to) return "street." .. from.key .. "." .. to.key end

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

---The store whose keyword a link is.
---@param rules TradingRules
---@param link Object
---@return TradingStore?
function district.store_of(rules, link)
  local key = link.key and link.key:match "^store%.(.*)%.keyword$"
  for _, shop in ipairs(key and rules.stores or {}) do
    if shop.key == key then return shop end
  end
  return nil
end

---@param from TradingPlace
---@param to TradingPlace
---@return Object?
function district.exit(from, to) return pkg.find(exit_key(from, to)) end

---Finds the street or store that an object stands for, if someone has given the object another name.
---@param rules TradingRules
---@param object Object
---@return string? section As a theme calls it.
---@return integer? index
---@return string? name What the rules call the object.
function district.renamed(rules, object)
  local is_room = object.type == "room"
  for index, entry in ipairs(object.key and (is_room and rules.locations or rules.stores) or {}) do
    if object.key == (is_room and ROOM or STORE) .. entry.key then
      local name = names.object_name(entry.name)
      return object.name ~= name and (is_room and "streets" or "stores") or nil, index, name
    end
  end
  return nil
end

---Tells the others in a trader's room.
---@param player Object
---@param ... Text
function district.tell_others(player, ...)
  local room = player.location
  if not district.place(current_rules.load(), room) then return end
  if player == me then return room:tell_others(player, ...) end
  for _, witness in ipairs(room:contents("player")) do
    if witness ~= player then witness:tell(player, ...) end
  end
end

---One pass of building, which remembers what the rules still want.
---@class TradingSite
---@field rules TradingRules
---@field commands TradingCommand[]
---@field wanted table<Object, boolean>
---@field overrule boolean Whether a changed description replaces one that a builder has given the object.
---@field before table<string, table> What the last pass gave, by key.
---@field built table<string, table> What this one has.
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
  if type == "link" then return object end
  local before = self.before[key]
  self.built[key] = { name = fields.name, description = fields.description }
  for field, value in pairs(before and self.built[key] or {}) do
    local overruled = before[field] ~= value and (self.overrule or field == "name")
    if overruled and object[field] ~= value then object:update { [field] = value } end
  end
  return object
end

---Makes a link that is named for a street or store. When that name changes, the link's follows, and keeps the aliases
---that a builder has added.
---@param key string
---@param owner string The key of the street or store.
---@param fields Fields
function Site:named_link(key, owner, fields)
  local name, before, link = assert(fields.name), self.before[owner], pkg.find(key)
  self.built[owner] = { name = name }
  if link and before then fields.name = names.replace_aliases(link.name, before.name, name) end
  link = self:ensure(key, "link", fields)
  if before and before.name ~= name and link.name ~= fields.name then link:update { name = fields.name } end
end

---Gives an object the commands that belong on its kind.
---@param source Object
---@param kind string
function Site:equip(source, kind)
  for _, command in ipairs(self.commands) do
    if command.on[kind] then
      local usage = command.name .. (command.usage and " " .. command.usage or "")
      self:ensure(source.key .. "." .. command.name, "link", {
        name = table.concat({ command.name, unpack(command.aliases or {}) }, ";"),
        description = usage .. ": " .. command.help,
        location = source,
        destinations = { script },
      })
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
    self:fixture(STORE .. shop.key, shop.service, { name = shop.name, description = description, location = room })
  self:named_link(thing.key .. ".keyword", "keyword." .. shop.key, {
    name = shop.keyword,
    description = shop.keyword .. ": Shows what " .. shop.name .. " offers.",
    location = thing,
    destinations = { script },
  })
end

---@param place TradingPlace
function Site:furnish(place)
  local room = assert(district.room(place))
  self:fixture("market." .. place.key, "market", {
    name = "market",
    description = 'Prices change with every day of a run. Type "prices" for yours.',
    location = room,
  })
  for _, shop in ipairs(place.stores) do
    self:store(shop, room)
  end
  for _, key in ipairs(place.neighbours) do
    local neighbour = self.rules.by_key.locations[key]
    self:named_link(exit_key(place, neighbour), "exit." .. key, {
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

---Recycles what the rules no longer have. People in a lost room go to the first.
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
---@param overrule? boolean
function district.build(rules, commands, overrule)
  local site = setmetatable({ rules = rules, commands = commands, overrule = overrule or false }, Site)
  site.wanted, site.before, site.built = {}, store:get("built", {}), {}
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
    site:named_link("district." .. place.key, "signpost." .. place.key, {
      name = table.concat(place.aliases, ";") .. (place.spare_alias and ";" .. place.spare_alias or ""),
      description = "The way to " .. place.name .. ".",
      location = parent,
      destinations = { script },
    })
  end
  for _, place in ipairs(rules.locations) do
    site:furnish(place)
  end
  site:clear_away()
  store:set("built", site.built)
end

return district
