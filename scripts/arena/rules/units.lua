-- What a unit is and can do. Units and items here are plain tables and nothing touches the world, so the same code
-- serves a live battle, a replay and a test. things.lua turns them into objects and back.
local dice = require "rules.dice"
local rules = require "data.theme"

---@class ArenaItem
---@field kind string A key of rules.items.
---@field slot? string Where it is equipped.
---@field thing? Object What stands for it in the world.

---@class ArenaUnit
---@field name string
---@field class string A key of rules.classes.
---@field str integer
---@field def integer Without its equipment.
---@field dex integer
---@field hp integer
---@field tie integer Settles equal Dex: the higher goes first.
---@field items ArenaItem[] In the order given.
---@field thing? Object What stands for it in the world.

local units = {}

local HIGHEST_TIE = 1000000

---@param unit ArenaUnit
---@param rolls ArenaDice
function units.roll_tie(unit, rolls) unit.tie = dice.roll(rolls, 1, HIGHEST_TIE) end

---@param name string
---@param class string
---@param rolls ArenaDice
---@param given? table<string, integer> Stats that are not to be rolled.
---@return ArenaUnit
function units.new(name, class, rolls, given)
  assert(name and name ~= "", "a unit must have a name")
  local unit = { name = name, class = class, items = {} } ---@type table<string, any>
  for _, stat in ipairs(rules.stats) do
    unit[stat.key] = given and given[stat.key] or dice.roll(rolls, stat.low, stat.high)
  end
  units.roll_tie(unit, rolls)
  return unit
end

---The order of the people list, and so who starts a battle.
---@param a ArenaUnit
---@param b ArenaUnit
---@return boolean
function units.goes_before(a, b)
  if a.dex ~= b.dex then return a.dex > b.dex end
  return a.tie > b.tie
end

---@param item ArenaItem
---@return string
function units.item_name(item) return rules.items[item.kind].name end

---@param unit ArenaUnit
---@return integer
function units.defense(unit)
  local def = unit.def
  for _, item in ipairs(unit.items) do
    if item.slot then def = def + (rules.items[item.kind].def or 0) end
  end
  return def
end

---Its own attacks, then those of what it has equipped, each once.
---@param unit ArenaUnit
---@return ArenaAttack[]
function units.attacks(unit)
  local attacks, known = {}, {}
  ---@param keys string[]?
  local function learn(keys)
    for _, key in ipairs(keys or {}) do
      if not known[key] then attacks[#attacks + 1] = rules.attacks[key] end
      known[key] = true
    end
  end
  learn(rules.classes[unit.class].attacks)
  for _, item in ipairs(unit.items) do
    if item.slot then learn(rules.items[item.kind].attacks) end
  end
  return attacks
end

---@param unit ArenaUnit
---@param slot string
---@return ArenaItem?
function units.in_slot(unit, slot)
  for _, item in ipairs(unit.items) do
    if item.slot == slot then return item end
  end
  return nil
end

---The first item that it was given and can use.
---@param unit ArenaUnit
---@return ArenaItem?
function units.usable(unit)
  for _, item in ipairs(unit.items) do
    if rules.items[item.kind].heals then return item end
  end
  return nil
end

---@param unit ArenaUnit
---@return string
function units.stats(unit)
  return ("Str %d, Def %d, Dex %d, Hp %d"):format(unit.str, units.defense(unit), unit.dex, unit.hp)
end

-- The functions below change a unit and return a sentence that says so, or else refuse.

---@param unit ArenaUnit
---@param item ArenaItem
---@return string
function units.give(unit, item)
  unit.items[#unit.items + 1] = item
  return ("%s is given a %s."):format(unit.name, units.item_name(item))
end

---@param unit ArenaUnit
---@param item ArenaItem One that it holds.
---@return string
function units.equip(unit, item)
  local name, fits = units.item_name(item), rules.items[item.kind].fits or {}
  if item.slot then refuse(unit.name, " already has that ", name, " equipped (", item.slot, ").") end
  if #fits == 0 then refuse("A ", name, " can't be equipped: it fits no slot.") end
  for _, slot in ipairs(fits) do
    if not units.in_slot(unit, slot) then
      item.slot = slot
      return ("%s equips a %s (%s)."):format(unit.name, name, slot)
    end
  end
  refuse(unit.name, " has no empty slot for a ", name, ". Unequip the ", table.concat(fits, " or "), " first.")
  return ""
end

---@param unit ArenaUnit
---@param item ArenaItem One that it holds.
---@return string
function units.unequip(unit, item)
  if not item.slot then refuse(unit.name, " holds that ", units.item_name(item), ", but it is not equipped.") end
  item.slot = nil
  return ("%s unequips a %s."):format(unit.name, units.item_name(item))
end

---@param unit ArenaUnit
---@param item ArenaItem One that it holds.
---@return string
function units.use(unit, item)
  local heals = rules.items[item.kind].heals
  if not heals then refuse("A ", units.item_name(item), " can't be used. Try equipping it.") end
  unit.hp = unit.hp + heals
  for i, held in ipairs(unit.items) do
    if held == item then table.remove(unit.items, i) end
  end
  return ("%s uses a %s (%d Hp now)."):format(unit.name, units.item_name(item), unit.hp)
end

return units
