-- The theme in force in a realm: a folder's files, with the realm's own lines on top.
local dice = require "rules.dice"
local eventfile = require "rules.theme.eventfile"
local folder = require "rules.theme.folder"
local itemfile = require "rules.theme.itemfile"
local macros = require "rules.theme.macros"
local itemnames = require "rules.theme.itemnames"

---@class IdleTheme: IdleItems
---@field files IdleFolder
---@field own table<string, IdleLine[]> The realm's own events.
---@field misfits table<integer, string> Why each of the realm's lines that is skipped does not fit, by number.
local Theme = {}
Theme.__index = Theme

---@param files IdleFolder
---@param own_lines string[]
---@param last_good_items? string[] The items.txt to use if the folder is broken.
---@return IdleTheme
function Theme.new(files, own_lines, last_good_items)
  local items = last_good_items and itemfile.read("items.txt", last_good_items, {})
    or files.items
    or assert(folder.load(folder.DEFAULT).items)
  local self = setmetatable({ files = files, own = {}, misfits = {} }, Theme)
  self.slots, self.uniques = { unpack(items.slots) }, { unpack(items.uniques) }
  for number, line in ipairs(own_lines) do
    if itemfile.meant(line) then
      local entry, cause = itemfile.parse(line, "line " .. number)
      self.misfits[number] = entry and itemfile.apply(self, entry) or cause
    else
      local entry, cause = eventfile.parse(line)
      if entry then eventfile.add(self.own, entry) end
      self.misfits[number] = cause
    end
  end
  return self
end

---The lines with any of some tags.
---@param tags string[]
---@param sets? table<string, IdleLine[]>[] The default is the theme's and the realm's.
---@return IdleLine[]
function Theme:lines(tags, sets)
  local found, count = {}, 0
  for _, events in ipairs(sets or { self.files.events, self.own }) do
    for _, tag in ipairs(tags) do
      for _, line in ipairs(events[tag] or {}) do
        count = count + 1
        found[count] = line
      end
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
  if #lines == 0 then lines = self:lines(tags, { folder.stand_ins() }) end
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
