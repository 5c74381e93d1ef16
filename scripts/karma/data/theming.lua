-- What "karma theme" may change: every name and text, and no figure.
---@module "lib.theme"
local theme = require "theme"

---@param each table<string, ThemeField>
---@param has? fun(entry: table, field: string): boolean
---@return ThemeField
local function entries(each, has)
  local options = { map = true, fixed = true, name = "title", has = has }
  return theme.entries(each, options)
end

---@param sample table
---@return table<string, ThemeField>
local function all_text(sample)
  local fields = {}
  for name, value in pairs(sample) do
    fields[name] = type(value) == "table" and all_text(value) or "text"
  end
  return fields
end

---@return table<string, ThemeField>
local function fields()
  local all = all_text(pkg.json "data/game.json")
  local bought = { title = "text", subtitle = "text", description = "text", story = "text" }
  local perp, token = all_text(bought), all_text(bought)
  perp.requirements_text = "text"
  token.requirements_text, token.findings_text, token.knowledge_text = "text", "text", "text"
  all.perps = entries(perp, function(entry, field)
    if field == "story" then return entry.kind ~= "database" end
    return field ~= "requirements_text" or entry.kind == "client"
  end)
  all.tokens, all.powerups, all.boosts = entries(token), entries(bought), entries(bought)
  all.scandals = entries { title = "text", description = "text" }
  all.missions =
    entries { title = "text", description = "text", tutorial = theme.entries("text", { id = false, fixed = true }) }
  return all
end

return theme.new {
  command = "karma theme",
  fields = fields,
  data = function() return require("data.entry_texts").of_files() end,
  check = function(data) return require("data.entry_texts").apply(data) end,
  changed = function()
    require("state.tower").build(require("commands.list").LIST)
    require("state.upkeep").everywhere()
  end,
}
