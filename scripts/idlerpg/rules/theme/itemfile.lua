-- The lines of items.txt: item, levels and unique.
local macros = require "rules.theme.macros"
local itemnames = require "rules.theme.itemnames"
local parse = require "parse"
local formulas = require "rules.formulas"
local textfile = require "rules.theme.textfile"

local itemfile = {}

---@class IdleSlot
---@field name string
---@field calamity string?
---@field godsend string?
---@field levels string[]?

---@class IdleUnique
---@field hero_level integer
---@field base integer
---@field range integer
---@field slot integer
---@field letter string
---@field description string
---@field remark string

---@class IdleItems
---@field slots IdleSlot[] Slot 0 comes first.
---@field uniques IdleUnique[]

---@class IdleItemLine
---@field kind "item"|"levels"|"unique"
---@field slot integer
---@field place string Its file and line.
---@field value any An IdleSlot that may lack its name, a list of descriptions, or an IdleUnique.

---A value in quotes ends at the quote before the next field, so it may hold quotes itself.
---@param s string What follows the "=".
---@return string? value
---@return string rest
local function field_value(s)
  if s:sub(1, 1) ~= '"' then return s:match("^(%S*)%s*(.*)$") end
  local value, rest = s:match('^"(.-)"%s*(%a+%s*=.*)$')
  value = value or s:match('^"(.*)"$')
  return value and not value:find("%s%a=%s*$") and not value:find('%s%a="') and value or nil, rest or ""
end

---@param written string
---@param allowed string The letters that name fields.
---@return table<string, string>?
---@return string? cause
local function read_fields(written, allowed)
  local fields = {}
  local rest = written:gsub("=%s*“(.-)”", '="%1"')
  while rest ~= "" do
    local key, after = rest:match("^(%a+)%s*=%s*(.*)$")
    if not key then return nil, textfile.quote(rest) .. ' is not a field such as n="two words" or n=word' end
    key = key:lower()
    if #key > 1 or not allowed:find(key) then
      return nil, textfile.quote(key .. "=") .. " is not a field of this line"
    end
    local value
    value, rest = field_value(after)
    if not value then return nil, "the text of " .. key .. "= does not end with a closing quote" end
    if key == "r" and not parse.integer(value) then key = "e" end
    if fields[key] then return nil, key .. "= is given twice" end
    fields[key] = value:find("%S") and parse.trim(value) or nil
  end
  return fields
end

local readers = {}

---@param written string
---@return table?
---@return string? cause
function readers.item(written)
  local fields, cause = read_fields(written, "ncg")
  if not fields then return nil, cause end
  return { name = fields.n, calamity = fields.c, godsend = fields.g }
end

---@param written string
---@return string[]?
---@return string? cause
function readers.levels(written)
  local descriptions = {}
  for description in (written:gsub("[, ]+$", "") .. ","):gmatch(" *([^,]*),") do
    if description == "" then return nil, "a description is empty" end
    descriptions[#descriptions + 1] = parse.trim(description)
  end
  return descriptions
end

---@param written string
---@return IdleUnique?
---@return string? cause
function readers.unique(written)
  local fields, cause = read_fields(written, "ubrtsde")
  if not fields then return nil, cause end
  local n = {}
  for key in ("ubrt"):gmatch(".") do
    local least = key == "r" and 1 or 0
    n[key] = parse.integer(fields[key] or "")
    if not n[key] or n[key] < least or n[key] > formulas.TOP_LEVEL then
      return nil, ("a unique needs %s= with a whole number from %d to %d"):format(key, least, formulas.TOP_LEVEL)
    end
  end
  if not (fields.s or ""):find("^%a$") then return nil, "a unique needs s= with one letter" end
  if not fields.d then return nil, "a unique needs d= with its description" end
  local description, remark = fields.d:match("^(.-)! (.*)$")
  if fields.e or not description then
    description, remark = fields.d, fields.e or ""
  end
  return {
    hero_level = n.u,
    base = n.b,
    range = n.r,
    slot = n.t,
    letter = fields.s,
    description = description,
    remark = remark,
  }
end

---Whether a line is meant for items.txt.
---@param line string
---@return boolean
function itemfile.meant(line) return readers[line:match("^%a*"):lower()] ~= nil end

---Reads a line, leaving its macros unchecked.
---@param line string
---@param place string
---@return IdleItemLine?
---@return string? cause
function itemfile.parse(line, place)
  local kind, digits, rest = line:match("^(%a+) *(%d*) *: *(.*)$")
  kind = kind and kind:lower()
  if not readers[kind] or (digits == "") ~= (kind == "unique") then
    return nil, 'a line starts like "item0:", "levels0:" or "unique:", not ' .. textfile.quote(line)
  end
  local value, cause = readers[kind](rest)
  if not value then return nil, cause end
  return { kind = kind, slot = tonumber(digits) or value.slot, place = place, value = value }
end

---@param entry IdleItemLine
---@return string? cause
local function macro_fault(entry)
  local fault = entry.kind == "levels" and itemnames.fault or macros.fault
  for _, written in pairs(entry.value) do
    local cause = type(written) == "string" and fault(written)
    if cause then return cause end
  end
  return nil
end

---Reads a line and checks its macros.
---@param line string
---@param place string
---@return IdleItemLine?
---@return string? cause
function itemfile.check(line, place)
  local entry, cause = itemfile.parse(line, place)
  cause = cause or (entry and macro_fault(entry))
  return not cause and entry or nil, cause
end

---@param items IdleItems
---@param letter string
---@return IdleUnique?
function itemfile.unique(items, letter)
  for _, unique in ipairs(items.uniques) do
    if unique.letter == letter then return unique end
  end
  return nil
end

---Applies one line. It replaces tables rather than change them, as they may be a loaded theme's.
---@param items IdleItems
---@param entry IdleItemLine
---@return string? cause
function itemfile.apply(items, entry)
  local old, new = items.slots[entry.slot + 1], entry.value
  if entry.kind == "item" then
    if entry.slot >= formulas.SLOTS then return "slots are numbered from 0 to " .. formulas.SLOTS - 1 end
    if entry.slot > #items.slots then return ("item%d comes with no item%d"):format(entry.slot, #items.slots) end
    if not new.name and not old then return 'an item needs a name, as in n="ring"' end
    local kept = new.name and { levels = old and old.name == new.name and old.levels or nil } or old
    items.slots[entry.slot + 1] = {
      name = new.name or kept.name,
      calamity = new.calamity or kept.calamity,
      godsend = new.godsend or kept.godsend,
      levels = kept.levels,
    }
  elseif not old then
    return ("there is no item%d for it"):format(entry.slot)
  elseif entry.kind == "levels" then
    items.slots[entry.slot + 1] = { name = old.name, calamity = old.calamity, godsend = old.godsend, levels = new }
  elseif itemfile.unique(items, new.letter) then
    return "another unique has the letter " .. new.letter
  else
    table.insert(items.uniques, new)
  end
  return nil
end

---Lays out the slots from the lines that name them, in whatever order those came.
---@param items IdleItems
---@param named IdleItemLine[]
---@return string? cause
local function number_slots(items, named)
  local by_slot, slots = {}, {}
  for i, entry in ipairs(named) do
    if by_slot[entry.slot] then return ("%s: item%d is named twice"):format(entry.place, entry.slot) end
    by_slot[entry.slot], slots[i] = entry, entry.slot
  end
  table.sort(slots)
  for _, slot in ipairs(slots) do
    local cause = itemfile.apply(items, by_slot[slot])
    if cause then return by_slot[slot].place .. ": " .. cause end
  end
  return nil
end

---A whole file. Broken slot numbering gives nil and the cause.
---@param file string
---@param lines string[]
---@param warnings string[]
---@return IdleItems?
---@return string? cause
function itemfile.read(file, lines, warnings)
  local items, named, others = { slots = {}, uniques = {} }, {}, {}
  textfile.each(file, lines, warnings, function(line, place)
    local entry, cause = itemfile.check(line, place)
    if entry then table.insert(entry.kind == "item" and entry.value.name and named or others, entry) end
    return cause
  end)
  local broken = #named == 0 and file .. ": there is no item0 line" or number_slots(items, named)
  if broken then return nil, broken end
  for _, entry in ipairs(others) do
    local cause = itemfile.apply(items, entry)
    if cause then warnings[#warnings + 1] = entry.place .. ": " .. cause end
  end
  return items
end

return itemfile
