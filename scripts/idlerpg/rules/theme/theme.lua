-- The theme in force in a realm: a folder's files, with the realm's own lines on top.
local dice = require "rules.dice"
local eventfile = require "rules.theme.eventfile"
local folder = require "rules.theme.folder"
local itemfile = require "rules.theme.itemfile"
local macros = require "rules.theme.macros"
local itemnames = require "rules.theme.itemnames"

---@class IdleThemeData: IdleItems
---@field events table<string, IdleLine[]>
---@field base IdleItems The items without the realm's own lines.
---@field lacks_items boolean Whether its one slot is a stand-in.
---@field misfits { number: integer, cause: string }[] The realm's lines that are skipped, in order.

---@class IdleTheme: IdleThemeData
local Theme = {}
Theme.__index = Theme

local STAND_IN_SLOT = { name = "item" }

---@param events table<string, IdleLine[]> It gains the lines of `more`.
---@param more table<string, IdleLine[]>
local function add_events(events, more)
  for _, lines in pairs(more) do
    for _, line in ipairs(lines) do
      eventfile.add(events, line)
    end
  end
end

---Lays a realm's item lines over its theme's. Slots are named first, so the lines may come in any order.
---@param theme IdleThemeData
---@param entries table<integer, IdleItemLine> By the line's number.
---@param causes table<integer, string> Gains why each that is skipped does not fit.
local function add_items(theme, entries, causes)
  local numbers, turn = {}, {}
  for number, entry in pairs(entries) do
    numbers[#numbers + 1] = number
    turn[number] = entry.kind == "item" and entry.value.name and entry.slot or math.huge
  end
  table.sort(numbers, function(a, b) return turn[a] < turn[b] or (turn[a] == turn[b] and a < b) end)
  for _, number in ipairs(numbers) do
    causes[number] = itemfile.apply(theme, entries[number])
  end
end

---A theme as plain data, which can be cached.
---@param files IdleFolder
---@param own_lines string[] They were checked when they were added.
---@param last_good_items? string[] The items.txt to use if the folder is broken.
---@return IdleThemeData
function Theme.build(files, own_lines, last_good_items)
  local base = last_good_items and itemfile.read("items.txt", last_good_items, {})
    or files.items
    or (files.name == folder.BLANK and { slots = {}, uniques = {} })
    or assert(folder.load(folder.DEFAULT).items)
  local theme =
    { base = base, events = {}, misfits = {}, slots = { unpack(base.slots) }, uniques = { unpack(base.uniques) } }
  add_events(theme.events, files.events)
  local item_lines, causes = {}, {}
  for number, line in ipairs(own_lines) do
    if itemfile.meant(line) then
      item_lines[number], causes[number] = itemfile.parse(line, "line " .. number)
    else
      local entry, cause = eventfile.parse(line)
      if entry then eventfile.add(theme.events, entry) end
      causes[number] = cause
    end
  end
  add_items(theme, item_lines, causes)
  for number = 1, #own_lines do
    if causes[number] then table.insert(theme.misfits, { number = number, cause = causes[number] }) end
  end
  theme.lacks_items = #theme.slots == 0
  if theme.lacks_items then theme.slots[1] = STAND_IN_SLOT end
  return theme
end

---@param data IdleThemeData
---@return IdleTheme
function Theme.new(data)
  local self = {}
  for field, value in pairs(data) do
    self[field] = value
  end
  return setmetatable(self, Theme)
end

---Why one of the realm's own lines is skipped, if it is.
---@param number integer
---@return string? cause
function Theme:misfit(number)
  for _, misfit in ipairs(self.misfits) do
    if misfit.number == number then return misfit.cause end
  end
  return nil
end

---The lines with any of some tags, to read only.
---@param tags string[]
---@param events? table<string, IdleLine[]> The default is the theme's.
---@return IdleLine[]
function Theme:lines(tags, events)
  local by_tag, found = events or self.events, {}
  if #tags == 1 then return by_tag[tags[1]] or found end
  for _, tag in ipairs(tags) do
    for _, line in ipairs(by_tag[tag] or {}) do
      found[#found + 1] = line
    end
  end
  return found
end

---A random line with one of some tags, which suits a gender if any does.
---@param tags string[]
---@param gender? string
---@return IdleLine
function Theme:draw(tags, gender)
  local lines = self:lines(tags)
  if #lines == 0 then lines = self:lines(tags, folder.stand_ins()) end
  if gender ~= "m" and gender ~= "f" and gender ~= "n" then return dice.pick(lines) end
  local suitable = {}
  for _, line in ipairs(lines) do
    if not line.genders or line.genders:find(assert(gender)) then suitable[#suitable + 1] = line end
  end
  return dice.pick(#suitable > 0 and suitable or lines)
end

---A random C, G, W, L or E line about a hero.
---@param tag string
---@param subject IdleSubject
---@param values? table<string, string|integer>
---@return string
function Theme:narrate(tag, subject, values)
  return macros.narrate(self:draw({ tag }, subject.gender).text, subject, values)
end

---A random line of any other kind.
---@param tag string
---@param subjects IdleSubject[]
---@param values? table<string, string|integer>
---@return string
function Theme:say(tag, subjects, values) return macros.expand(self:draw({ tag }).text, subjects, values) end

---A line for a hero's alignment, such as UG, or else one for anybody.
---@param family "U"|"P"
---@param general string
---@param hero IdleHero
---@return string
function Theme:say_aligned(family, general, hero)
  local tag = family .. hero.alignment:sub(1, 1):upper()
  return self:say(#self:lines({ tag }) > 0 and tag or general, { hero })
end

---The unique that an item is, if this theme has its letter for its slot.
---@param slot integer
---@param letter string
---@return IdleUnique?
function Theme:unique(slot, letter)
  local unique = letter ~= "" and itemfile.unique(self, letter) or nil
  return unique and unique.slot == slot and unique or nil
end

---An item in the theme's words, with its article.
---@param item IdleItem
---@param owner? IdleSubject
---@return string
function Theme:describe(item, owner)
  local slot, unique = self.slots[item.slot + 1], self:unique(item.slot, item.letter)
  return unique and itemnames.unique(unique, slot, item.level, owner) or itemnames.ordinary(slot, item.level)
end

---An item in the theme's words, and its level if those leave it out.
---@param item IdleItem
---@param owner? IdleSubject
---@return string
function Theme:label(item, owner)
  local words, level = self:describe(item, owner), "level " .. item.level
  return words:find(level .. " ", 1, true) and words or words .. " (" .. level .. ")"
end

return Theme
