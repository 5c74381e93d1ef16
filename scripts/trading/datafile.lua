-- The loaded data file. Its plain part is checked once per load and shared. Functions cannot be shared between runs
-- of a script, so those are fetched from the file when they are needed.
local datafile = {}

---@return TradingRules
function datafile.load()
  return pkg.cache("rules", function() return require("checker").build(require "data", pkg.read("data.lua") or "") end)
end

---One of the functions of an NPC or event, if it has it.
---@param entry TradingNpc|TradingEvent
---@param name "condition"|"action"|"rewards"
---@return function?
function datafile.callback(entry, name) return require("data")[entry.list][entry.index][name] end

---The form of an id that runs and objects are keyed by. Property names ignore case and cannot hold every character,
---whereas ids may differ in anything.
---@param id string|number
---@return string
function datafile.key(id)
  return "id-" .. tostring(id):gsub("[^a-z0-9_]", function(byte) return ("-%02x"):format(byte:byte()) end)
end

return datafile
