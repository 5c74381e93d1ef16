-- A row of irpg.db, in the original bot's form or the themeable fork's.
local macros = require "rules.theme.macros"
local formulas = require "rules.formulas"
local textfile = require "rules.theme.textfile"

local savefile = {}

local LONGEST_NAME = 30
local FIRST_PENALTY, FIRST_ITEM = 13, 22
-- The old form lists amulet, charm, helm, boots, gloves, ring, leggings, shield, tunic and weapon.
local OLD_SLOTS = { 1, 2, 4, 9, 6, 0, 8, 7, 5, 3 }
local ALIGNMENTS = { g = "good", n = "neutral", e = "evil" }
local FAR = 1e15
local NUMBERS = {
  { column = 4, field = "level", least = 0, most = formulas.TOP_LEVEL },
  { column = 6, field = "clock", least = -FAR, most = math.huge },
  { column = 10, field = "idled", least = 0, most = FAR },
  { column = 11, field = "x", least = -FAR, most = FAR },
  { column = 12, field = "y", least = -FAR, most = FAR },
  { column = 20, field = "created", least = 0, most = 1e10 },
  { column = 21, field = "last_login", least = 0, most = 1e10 },
}

---@param line string
---@return string[]
local function columns_of(line)
  local columns = {}
  for column in (line .. "\t"):gmatch("([^\t]*)\t") do
    columns[#columns + 1] = column:find("[^!-~]") and textfile.clean(column) or column
  end
  while columns[#columns] == "" do
    columns[#columns] = nil
  end
  return columns
end

---Perl writes a large number with an exponent, and some bots keep fractions of a second.
---@param written string
---@param least number
---@param most number
---@return integer?
local function number(written, least, most)
  local n = (written:find("^%-?[%d.]+$") or written:find("^[%d.]+[eE]%+%d%d?$")) and tonumber(written)
  return n and n >= least and n <= most and math.floor(n) or nil
end

---@param columns string[]
---@param column integer
---@param what string
---@return string
local function misread(columns, column, what)
  return ("column %d, %s, cannot be %s"):format(column, what, textfile.quote(columns[column] or ""))
end

---The column of each slot, and that of the alignment.
---@param columns string[]
---@return table<integer, integer>?
---@return integer
local function layout(columns)
  local column_of = {}
  if columns[FIRST_ITEM] ~= "[" then
    for i, slot in ipairs(OLD_SLOTS) do
      column_of[slot] = FIRST_ITEM + i - 1
    end
    return (#columns == 32 or #columns == 33) and column_of or nil, 32
  end
  for slot = 0, formulas.SLOTS do
    local column = FIRST_ITEM + 1 + slot
    if columns[column] == "]" then return #columns <= column + 2 and column_of or nil, column + 1 end
    column_of[slot] = column
  end
  return nil, 0
end

---@param hero table
---@param columns string[]
---@return string? cause
local function read_numbers(hero, columns)
  for _, n in ipairs(NUMBERS) do
    hero[n.field] = number(columns[n.column], n.least, n.most)
    if not hero[n.field] then return misread(columns, n.column, (n.field:gsub("_", " "))) end
  end
  hero.clock = math.max(0, math.min(hero.clock, formulas.LONGEST_CLOCK))
  for i, penalty in ipairs(formulas.PENALTIES) do
    local total = number(columns[FIRST_PENALTY + i - 1], 0, math.huge)
    if not total then return misread(columns, FIRST_PENALTY + i - 1, "a penalty total") end
    hero.penalties[penalty.kind] = total > 0 and math.min(total, formulas.LONGEST_CLOCK) or nil
  end
  return nil
end

---@class IdleSavedHero
---@field name string
---@field class string
---@field level integer
---@field clock integer
---@field idled integer
---@field x integer
---@field y integer
---@field created integer
---@field last_login integer
---@field alignment string
---@field gender string
---@field penalties table<string, integer>
---@field items IdleItem[]

---Reads a row. Its password, nick, host and admin flag are left behind.
---@param line string
---@return IdleSavedHero?
---@return string? cause
function savefile.parse(line)
  if #line > textfile.LONGEST_LINE then return nil, ("the row is over %d bytes long"):format(textfile.LONGEST_LINE) end
  local columns = columns_of(line)
  local column_of, tail = layout(columns)
  if not column_of then
    local wanted = "32 or 33 columns between tabs, or up to 10 items between [ and ]"
    return nil, ("a row has %s, but this has %d columns"):format(wanted, #columns)
  end
  local hero = { name = columns[1], class = columns[5], penalties = {}, items = {} }
  if not hero.name:find("^%S+$") or text.len(hero.name) > LONGEST_NAME then return nil, misread(columns, 1, "name") end
  if hero.class == "" then return nil, misread(columns, 5, "class") end
  hero.alignment = ALIGNMENTS[(columns[tail] or ""):lower()]
  if not hero.alignment then return nil, misread(columns, tail, "alignment") end
  hero.gender = (columns[tail + 1] or "u"):lower()
  if not macros.is_gender(hero.gender) then return nil, misread(columns, tail + 1, "gender") end
  for slot = 0, formulas.SLOTS - 1 do
    local digits, letter = (columns[column_of[slot] or 0] or "0"):match("^(%d+)(%a?)$")
    local level = digits and number(digits, 0, formulas.TOP_LEVEL)
    if not level then return nil, misread(columns, column_of[slot], "an item") end
    hero.items[slot + 1] = { slot = slot, level = level, letter = letter }
  end
  local cause = read_numbers(hero, columns)
  return not cause and hero or nil, cause
end

return savefile
