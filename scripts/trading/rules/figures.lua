-- A run's figures by name, and conditions on them that are written as plain text: "day > 5 and level >= 10".
local format = require "format"
local parse = require "parse"
local runs = require "rules.runs"

local figures = {}

local MOST_COMPARISONS = 10

---@param name string
---@return fun(play: TradingPlay): integer
local function stored(name)
  return function(play) return play.run[name] end
end

---@param name string
---@return fun(play: TradingPlay): integer
local function stat(name)
  return function(play) return runs.stat(play, name) end
end

---@type table<string, fun(play: TradingPlay): integer>
figures.BY_NAME = {
  cash = stored "cash",
  bank = stored "bank",
  debt = stored "debt",
  day = stored "day",
  days_in_debt = stored "days_in_debt",
  life = stored "life",
  max_life = stat "life",
  strength = stat "strength",
  defense = stat "defense",
  space = stat "space",
  held = function(play) return (runs.held(play.run)) end,
  score = function(play) return runs.score(play.run) end,
  level = function(play) return runs.level(runs.score(play.run)) end,
  -- Wars's names
  days = stored "day",
  days_without_incident = stored "quiet_days",
  space_available = runs.free_space,
}

---@type table<string, fun(a: number, b: number): boolean>
local OPERATORS = {
  [">="] = function(a, b) return a >= b end,
  [">"] = function(a, b) return a > b end,
  ["<="] = function(a, b) return a <= b end,
  ["<"] = function(a, b) return a < b end,
  ["="] = function(a, b) return a == b end,
  ["=="] = function(a, b) return a == b end,
}

---@return string
local function known_names()
  local known = {}
  for name in pairs(figures.BY_NAME) do
    known[#known + 1] = name
  end
  return format.list(known, "or")
end

---Reads comparisons that are joined by "and", or the word "always".
---@param written string
---@return TradingComparison[]?
---@return string? problem
function figures.read_condition(written)
  local comparisons = {}
  local rest = written:lower() ~= "always" and written or nil
  while rest do
    local part
    part, rest = parse.split(rest, " and ")
    local figure, operator, digits = part:lower():match "^([%a_]+)%s*([<>=]+)%s*(.+)$"
    local value = digits and parse.integer(digits)
    if not (value and OPERATORS[operator]) then
      return nil, 'has "' .. part .. '", which is no comparison; write, say, level >= 10 and day < 20, or always'
    end
    if not figures.BY_NAME[figure] then
      return nil, 'has the unknown figure "' .. figure .. '"; use ' .. known_names()
    end
    if #comparisons == MOST_COMPARISONS then return nil, "has over " .. MOST_COMPARISONS .. " comparisons" end
    comparisons[#comparisons + 1] = { figure = figure, operator = operator, value = value }
  end
  return comparisons
end

---@param comparisons TradingComparison[]
---@param read fun(figure: string): integer
---@return boolean
function figures.satisfy(comparisons, read)
  for _, comparison in ipairs(comparisons) do
    if not OPERATORS[comparison.operator](read(comparison.figure), comparison.value) then return false end
  end
  return true
end

return figures
