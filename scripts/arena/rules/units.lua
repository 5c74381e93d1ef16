-- What a unit is and can do. Units and items here are plain tables and nothing touches the world, so the same code
-- serves a live battle, a replay and a test. state/things.lua turns them into objects and back.
local dice = require "rules.dice"

---@class ArenaAttack
---@field id string
---@field name string
---@field verb string For a battle's report.
---@field bonus integer Its power is the attacker's Str plus this.

---A row of the theme's units or items.
---@class ArenaKind
---@field id string
---@field name string
---@field article string "a" or "an".
---@field aliases string[] What else players may call it.
---@field description? string
---@field attacks ArenaAttack[] An item gives them while it is equipped.

---@class ArenaUnitKind: ArenaKind
---@field [string] {low: integer, high: integer} The range of each stat.

---@class ArenaItemKind: ArenaKind
---@field fits string[] The slots that it fits.
---@field def integer Added while it is equipped.
---@field heals? integer Added to Hp when it is used, which destroys it.

---@class ArenaItem
---@field kind ArenaItemKind
---@field slot? string Where it is equipped.
---@field thing? Object What stands for it in the world.

---@class ArenaUnit
---@field name string
---@field kind ArenaUnitKind
---@field str integer
---@field def integer Without its equipment.
---@field dex integer
---@field hp integer
---@field tie integer Settles equal Dex: the higher goes first.
---@field items ArenaItem[] In the order given.
---@field thing? Object What stands for it in the world.

local units = {}

units.STATS = { "str", "def", "dex", "hp" } -- rolled in this order, on which every seed depends
units.MOST_HELD = 6
units.LONGEST_NAME, units.LONGEST_DESCRIPTION = 30, 500

local HIGHEST_TIE = 1000000

---@param unit ArenaUnit
---@param rolls ArenaDice
function units.roll_tie(unit, rolls) unit.tie = dice.roll(rolls, 1, HIGHEST_TIE) end

---@param name string
---@param kind ArenaUnitKind
---@param rolls ArenaDice
---@param given? table<string, integer> Stats that are not to be rolled.
---@return ArenaUnit
function units.new(name, kind, rolls, given)
  assert(name and name ~= "", "a unit must have a name")
  local unit = { name = name, kind = kind, items = {} } ---@type table<string, any>
  for _, stat in ipairs(units.STATS) do
    unit[stat] = given and given[stat] or dice.roll(rolls, kind[stat].low, kind[stat].high)
  end
  units.roll_tie(unit, rolls)
  return unit
end

---The order of the roster, and so who starts a battle.
---@param a ArenaUnit
---@param b ArenaUnit
---@return boolean
function units.goes_before(a, b)
  if a.dex ~= b.dex then return a.dex > b.dex end
  return a.tie > b.tie
end

---One of a kind, for a sentence: "a Basic Sword".
---@param kind ArenaKind
---@return string
function units.one(kind) return kind.article .. " " .. kind.name end

---@param unit ArenaUnit
---@return integer
function units.defense(unit)
  local def = unit.def
  for _, item in ipairs(unit.items) do
    if item.slot then def = def + item.kind.def end
  end
  return def
end

---Its own attacks, then those of what it has equipped, each once.
---@param unit ArenaUnit
---@return ArenaAttack[]
function units.attacks(unit)
  local attacks, known = {}, {}
  ---@param kind ArenaKind
  local function learn(kind)
    for _, attack in ipairs(kind.attacks) do
      if not known[attack.id] then attacks[#attacks + 1] = attack end
      known[attack.id] = true
    end
  end
  learn(unit.kind)
  for _, item in ipairs(unit.items) do
    if item.slot then learn(item.kind) end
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

---The first empty slot that a kind of item fits.
---@param unit ArenaUnit
---@param kind ArenaItemKind
---@return string?
function units.free_slot(unit, kind)
  for _, slot in ipairs(kind.fits) do
    if not units.in_slot(unit, slot) then return slot end
  end
  return nil
end

---The first item that it was given and can use.
---@param unit ArenaUnit
---@return ArenaItem?
function units.usable(unit)
  for _, item in ipairs(unit.items) do
    if item.kind.heals then return item end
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
  if #unit.items >= units.MOST_HELD then
    refuse(unit.name, " holds ", units.MOST_HELD, ' items, which is the most. Make room with "dismiss ITEM".')
  end
  unit.items[#unit.items + 1] = item
  return ("%s is given %s."):format(unit.name, units.one(item.kind))
end

---@param unit ArenaUnit
---@param item ArenaItem One that it holds.
---@return string
function units.equip(unit, item)
  local kind = item.kind
  if item.slot then refuse(unit.name, " already has that ", kind.name, " equipped (", item.slot, ").") end
  if #kind.fits == 0 then refuse("That ", kind.name, " can't be equipped: it fits no slot.") end
  item.slot = units.free_slot(unit, kind)
  if not item.slot then
    local slots = table.concat(kind.fits, " or ")
    refuse(unit.name, " has no empty slot for ", units.one(kind), ". Unequip the ", slots, " first.")
  end
  return ("%s equips %s (%s)."):format(unit.name, units.one(kind), item.slot)
end

---@param unit ArenaUnit
---@param item ArenaItem One that it holds.
---@return string
function units.unequip(unit, item)
  if not item.slot then refuse(unit.name, " holds that ", item.kind.name, ", but it is not equipped.") end
  item.slot = nil
  return ("%s unequips %s."):format(unit.name, units.one(item.kind))
end

---@param unit ArenaUnit
---@param item ArenaItem One that it holds.
---@param most_hp? integer In a battle there is no ceiling.
---@return string
function units.use(unit, item, most_hp)
  local heals, ceiling = item.kind.heals, most_hp or math.huge
  if not heals then refuse("That ", item.kind.name, " can't be used. Try equipping it.") end
  if unit.hp >= ceiling then
    refuse(
      unit.name,
      " has ",
      unit.hp,
      " Hp, and can gain no more outside a battle. It keeps the ",
      item.kind.name,
      "."
    )
  end
  unit.hp = math.min(unit.hp + heals, ceiling)
  for i, held in ipairs(unit.items) do
    if held == item then table.remove(unit.items, i) end
  end
  return ("%s uses %s (%d Hp now)."):format(unit.name, units.one(item.kind), unit.hp)
end

return units
