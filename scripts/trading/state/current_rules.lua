-- This install's rules: the data file, under the theme that its owner has typed.
local theme = require "theme"

local current_rules = {}

current_rules.theme = theme.new {
  command = "trade theme",
  data = function() return require("rules.theming").data() end,
  fields = function() return require("rules.theming").fields() end,
  check = function(data) return require("rules.theming").check(data) end,
  changed = function(rules) require("commands.setup").follow_theme(rules) end,
}

---@return TradingRules
function current_rules.load() return current_rules.theme:rules() end

---Gives an entry another name, as a change to the theme. It refuses if the theme does.
---@param section string
---@param index integer
---@param name string
function current_rules.rename(section, index, name)
  local changes, saved = require "theme.changes", require "theme.saved"
  local problem = saved.outcome(current_rules.theme).problem
  if problem then refuse("The theme must be mended first. ", problem) end
  local tree = changes.replay(current_rules.theme.options, saved.lines())
  changes.apply(tree, "set " .. tree:find(section):present()[index]:path() .. "/name=" .. name)
  saved.keep(current_rules.theme, tree:lines())
end

---Counts the changes of the rules, by file or by theme.
---@return integer
function current_rules.edition() return store:get("edition", 0) end

---Marks every run as out of date. Each is adapted when it is next opened, so a change costs nothing per run.
function current_rules.new_edition()
  store:add("edition", 1)
  store:set("reported", nil)
end

return current_rules
