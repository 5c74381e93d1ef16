-- What players read of a unit or an item. All of it is plain strings, so nothing that a keeper or a themer wrote is
-- taken for markup.
local theme = require "state.theme"
local units = require "rules.units"

local sheets = {}

---@generic T
---@param list T[]
---@param word fun(entry: T): string
---@return string
local function join(list, word)
  local words = {}
  for i, entry in ipairs(list) do
    words[i] = word(entry)
  end
  return table.concat(words, ", ")
end

---A kind's attacks: "Punch (Str +0), Kick (Str +2)".
---@param kind ArenaKind
---@return string
function sheets.attacks(kind)
  return join(kind.attacks, function(attack) return ("%s (Str %+d)"):format(attack.name, attack.bonus) end)
end

---What a kind of item does: "Def +5".
---@param kind ArenaItemKind
---@return string
function sheets.effects(kind)
  local effects = {}
  if #kind.attacks > 0 then effects[#effects + 1] = sheets.attacks(kind) end
  if kind.def ~= 0 then effects[#effects + 1] = ("Def %+d"):format(kind.def) end
  if kind.heals then effects[#effects + 1] = "heals " .. kind.heals end
  return #effects > 0 and table.concat(effects, ", ") or "no effect"
end

---All that decides a battle between two units, but for the seed.
---@param pair ArenaUnit[]
---@return string
function sheets.terms(pair)
  local lines = {}
  for _, unit in ipairs(pair) do
    lines[#lines + 1] = ("  %s: %s. %s."):format(unit.name, units.stats(unit), sheets.attacks(unit.kind))
    for _, item in ipairs(unit.items) do
      lines[#lines + 1] = ("    %s (%s): %s."):format(item.kind.name, item.slot or "held", sheets.effects(item.kind))
    end
  end
  return table.concat(lines, "\n")
end

---@param slot string
---@param item ArenaItem?
---@return string
local function slot_line(slot, item)
  return slot:gsub("^%l", string.upper) .. ": " .. (item and item.kind.name or "empty")
end

---What look shows of a unit.
---@param unit ArenaUnit
---@return string
function sheets.unit(unit)
  local lines, listed = {}, {}
  if unit.thing.description == "" then
    local usual = units.one(unit.kind):gsub("^%l", string.upper) .. " of the arena."
    lines[1] = tostring(unit.thing:get("about") or unit.kind.description or usual)
  end
  lines[#lines + 1] = units.stats(unit) .. (unit.hp == 0 and " (dead)" or "")
  for _, slot in ipairs(theme:rules().slots) do
    lines[#lines + 1] = slot_line(slot, units.in_slot(unit, slot))
    listed[slot] = true
  end
  for _, item in ipairs(unit.items) do -- in slots that the theme has lost since
    if item.slot and not listed[item.slot] then lines[#lines + 1] = slot_line(item.slot, item) end
  end
  lines[#lines + 1] = "Attacks: " .. join(units.attacks(unit), function(attack) return attack.name end)
  return table.concat(lines, "\n")
end

---What look shows of an item.
---@param item ArenaItem
---@return string?
function sheets.item(item)
  if item.thing.description ~= "" then return nil end
  return item.kind.description or "It was forged for the arena."
end

return sheets
