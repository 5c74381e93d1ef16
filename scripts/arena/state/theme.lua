-- This install's theme: data/theme.lua, with the changes that "arena theme" has made.
-- Stores:  theme, which the library keeps
local theme = require "theme"

local BY_ID = { map = true }

---A section of units or items, with the fields that both have and then its own.
---@param own table<string, string>
---@return ThemeField
local function kinds(own)
  local all = { name = "text", article = "text", aliases = "list", description = "text" } ---@type table<string, any>
  all.attacks = theme.references "attacks"
  for name, field in pairs(own) do
    all[name] = field
  end
  return theme.entries(all, BY_ID)
end

---What "arena theme" may change.
---@return table
local function fields()
  local items = theme.references "items"
  local fighter = { name = "text", kind = theme.reference "units" }
  local kit = { equip = items, use = items, hold = items }
  return {
    stats = { str = "range", def = "range", dex = "range", hp = "range" },
    slots = "list",
    attacks = theme.entries({ name = "text", verb = "text", bonus = "number" }, BY_ID),
    units = kinds { str = "range", def = "range", dex = "range", hp = "range" },
    items = kinds { fits = "list", def = "number", heals = "number" },
    fighters = { first = fighter, second = fighter },
    bouts = theme.entries({ first = kit, second = kit }, BY_ID),
  }
end

return theme.new {
  command = "arena theme",
  fields = fields,
  data = function() return require("data.files").theme() end,
  check = function(data) return require("rules.checker").read(data) end,
  changed = function()
    require("state.things").follow_theme()
    require("state.challenges").tidy()
  end,
}
