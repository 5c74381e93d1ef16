-- The data file, as it is written. Its functions cannot be cached with the checked rules, so they come from here.
local names = require "rules.names"

local game_file = {}

local MODULE = pkg.read "data.lua" and "data" or "data/game" -- an overlay at the older path wins

game_file.NAME = "trading/" .. MODULE .. ".lua"

---Gives an id to each entry of a list that lacks one of its own, so that a theme can name it.
---@param entries any
---@param suggest fun(entry: table): any
local function give_ids(entries, suggest)
  local taken = {}
  for index, entry in ipairs(type(entries) == "table" and entries or {}) do
    if type(entry) ~= "table" then return end
    local id = entry.id or suggest(entry) or index
    while taken[tostring(id)] do
      id = tostring(id) .. "_" .. index
    end
    entry.id, taken[tostring(id)] = id, true
  end
end

---@param shop table
---@return string?
local function store_word(shop) return names.handles(tostring(shop.keyword or shop.name or ""))[1] end

---What the file returns, unchecked.
---@return table
function game_file.data()
  local data = require(MODULE)
  if type(data) ~= "table" then error(game_file.NAME .. " must return a table.", 0) end
  give_ids(data.stores, store_word)
  give_ids(data.events, function() return nil end)
  return data
end

---Whether an event of the file may be a bookie.
---@param rules TradingRules
---@return boolean
function game_file.has_own_bookie(rules)
  return #rules.events > 0 and (pkg.read(MODULE .. ".lua") or ""):find("days_in_debt", 1, true) ~= nil
end

---The file's foes and events by id, once this run of the script has needed one.
---@type table<string, table<string, table>>?
local entries

---@param rules TradingRules
---@return table<string, table<string, table>>
local function index_entries(rules)
  local data, found = require(MODULE), { npcs = {}, events = {} }
  give_ids(data.events, function() return nil end)
  for list, by_id in pairs(found) do
    for _, entry in ipairs(data[list] or {}) do
      by_id[tostring(entry.id)] = entry
    end
  end
  -- The functions read such things as game.bookie_tolerance and game.products, and must get the theme's.
  for field, value in pairs(rules.themed or {}) do
    data[field] = value
  end
  return found
end

---One of the functions of an NPC or event, if it has it.
---@param rules TradingRules
---@param entry TradingNpc|TradingEvent
---@param name "condition"|"action"|"rewards"
---@return function?
function game_file.callback(rules, entry, name)
  if not entry[name] then return nil end
  entries = entries or index_entries(rules)
  return entries[entry.list][entry.id][name]
end

return game_file
