-- The data file. Its plain part is checked once per load and shared. Functions cannot be shared between runs of a
-- script, so those are fetched from the file when they are needed.
local game_file = {}

local MODULE = pkg.read "data.lua" and "data" or "data/game" -- an overlay at the older path wins

---@return TradingRules
function game_file.load()
  return pkg.cache(
    "rules",
    function() return require("rules/checker").build(require(MODULE), pkg.read(MODULE .. ".lua") or "") end
  )
end

---One of the functions of an NPC or event, if it has it.
---@param entry TradingNpc|TradingEvent
---@param name "condition"|"action"|"rewards"
---@return function?
function game_file.callback(entry, name) return require(MODULE)[entry.list][entry.index][name] end

---The form of an id that runs and objects are keyed by. Property names ignore case and cannot hold every character,
---whereas ids may differ in anything.
---@param id string|number
---@return string
function game_file.key(id)
  return "id-" .. tostring(id):gsub("[^a-z0-9_]", function(byte) return ("-%02x"):format(byte:byte()) end)
end

return game_file
