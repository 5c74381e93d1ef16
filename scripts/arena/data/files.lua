-- The theme as the package's files have it, before it is checked.
local files = {}

---Brings rules.lua, the file that --scripts overlays first had to replace, to the shape of data/theme.lua.
---@param old table
---@return table
local function convert(old)
  if type(old) ~= "table" then error("rules.lua must return a table of rules", 0) end
  local data = { stats = {}, slots = old.slots, attacks = old.attacks, units = old.classes, items = old.items }
  for _, stat in ipairs(old.stats) do
    data.stats[stat.key] = { stat.low, stat.high }
  end
  data.fighters = {
    first = { name = old.knights[1], kind = "knight" },
    second = { name = old.knights[2], kind = "knight" },
  }
  data.bouts = {}
  for id, kits in pairs(old.bouts) do
    data.bouts[id] = { first = kits[1], second = kits[2] }
  end
  return data
end

---@return table
function files.theme() return pkg.read("rules.lua") and convert(require "rules") or require "data.theme" end

return files
