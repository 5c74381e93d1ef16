-- A property that lists players as Fuzzball's programs do: "#12 #34", in which a bare number or a name counts too.
local limits = require "data.limits"
local players = require "rules.players"
local properties = require "rules.properties"

local name_lists = {}

local LONGEST_ENTRY = 17

---@param holder Object
---@param path string
---@return Object[]
function name_lists.read(holder, path)
  local listed = {}
  for word in properties.line(holder, path, limits.LISTED_NAMES * LONGEST_ENTRY):gmatch("%S+") do
    local number = word:match("^#?(%d+)$")
    local player = number and world.get(number) or world.player(word)
    if player and player.type == "player" then listed[#listed + 1] = player end
    if #listed == limits.LISTED_NAMES then break end
  end
  return listed
end

---@param holder Object
---@param path string
---@param player Object
---@return boolean
function name_lists.has(holder, path, player)
  for _, listed in ipairs(name_lists.read(holder, path)) do
    if listed == player then return true end
  end
  return false
end

---Adds or removes the players whom `me` has named. One with a "!" before the name is removed.
---@param holder Object
---@param path string
---@param names string
---@param adds boolean
function name_lists.change(holder, path, names, adds)
  local listed, kept, entries = name_lists.read(holder, path), {}, {}
  for _, word in ipairs(players.words(names)) do
    local negation, name = word:match("^(!?)(.+)$")
    local player = players.named(name)
    listed[#listed + 1], kept[player] = player, adds and negation == ""
  end
  for _, player in ipairs(listed) do
    if kept[player] ~= false then entries[#entries + 1] = "#" .. player.id end
    kept[player] = false
  end
  if #entries > limits.LISTED_NAMES then refuse("That list can hold at most ", limits.LISTED_NAMES, " players.") end
  holder:set(path, #entries > 0 and table.concat(entries, " ") or nil)
end

---@param holder Object
---@param path string
---@return string
function name_lists.shown(holder, path)
  local names = {}
  for i, player in ipairs(name_lists.read(holder, path)) do
    names[i] = player.name
  end
  return #names > 0 and require("format").list(names) or "nobody"
end

return name_lists
