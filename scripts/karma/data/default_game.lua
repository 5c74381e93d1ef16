-- Reads default_game.json: the figures and the perps that a new empire starts with.
local empires = require "rules.empires"
local fields = require "data.fields"
local schema = require "schema"

local default_game = {}

local FILE = "default_game.json: "
-- For a file with no game_values, which is how Data Dealer's manual shows it.
local USUAL_CASH, USUAL_KARMA = 300, 50

local perp = fields.reference(
  "DatabasePerp",
  "CityPerp",
  "AgentPerp",
  "ContactPerp",
  "ProxyPerp",
  "ProjectPerp",
  "PusherPerp",
  "ClientPerp"
)

---The perps owned from the start, each after its parent. The database is always first.
---@param imperium any
---@param rules KarmaRules
---@param load KarmaLoad
---@return {gestalt: string, parent: integer?}[]
local function read_perps(imperium, rules, load)
  local perps = { { gestalt = rules.database.gestalt } }
  local function add_children(node, place, parent)
    fields.list(function(child, at)
      local written = fields.full_type(schema.object(child, at).full_type, at .. ".full_type", load)
      if not written then schema.reject(at .. ".full_type", '"game_type:gestalt"', nil) end
      local gestalt = perp(written, at, load)
      if not gestalt then return end
      if load.types[gestalt] == "DatabasePerp" then return add_children(child, at, 1) end
      table.insert(perps, { gestalt = gestalt, parent = parent })
      add_children(child, at, #perps)
    end)(schema.object(node, place).children, place .. ".children", load)
  end
  add_children(imperium, FILE .. "Imperium", 1)
  return perps
end

---@param written any
---@param rules KarmaRules
---@param load KarmaLoad
---@return table<string, integer>
local function read_values(written, rules, load)
  local first = rules.levels[1]
  if next(schema.object(written, FILE .. "game_values")) == nil then
    written =
      { cash_value = USUAL_CASH, karma_value = USUAL_KARMA, xp_value = first.xp_min, ap_snapshot = first.ap_max }
  end
  local values = fields.game_values(written, FILE .. "game_values", load)
  local level = empires.level_at(rules, values.xp_value).number
  if (values.xp_level or level) ~= level then
    schema.skip(load, FILE .. "game_values.xp_level", "the level follows from xp_value, and is " .. level)
  end
  return values
end

---@param file any The parsed file.
---@param rules KarmaRules With its entries and levels.
---@param load KarmaLoad
---@return table
function default_game.read(file, rules, load)
  local start = fields.default_game(file, "default_game.json", load)
  local perps, values = read_perps(start.Imperium, rules, load), read_values(start.game_values, rules, load)
  local room = 0
  for _, owned in ipairs(perps) do
    room = room + (rules.entries[owned.gestalt].profiles_max or 0)
  end
  values.profiles_max = math.max(values.profiles_max, room)
  return { perps = perps, values = values }
end

return default_game
