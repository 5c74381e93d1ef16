-- Brings the store of version 1 up to date. Its battles named their kinds by id, where now each carries a copy.
local records = require "state.records"
local theme = require "state.theme"
local things = require "state.things"

local upgrade = {}

---Version 1 said "a" before every name, and its replays must go on saying so.
---@param kind ArenaKind
---@return ArenaKind
local function as_it_was(kind)
  local copy = {}
  for field, value in pairs(kind) do
    copy[field] = value
  end
  copy.article = "a"
  return copy
end

---@param list table[]
local function add_kinds(list)
  for _, unit in ipairs(list) do
    unit.kind, unit.class = as_it_was(theme:rules().units[unit.class]), nil
    for _, item in ipairs(unit.items) do
      item.kind = as_it_was(theme:rules().items[item.kind])
    end
  end
end

---@param card table
local function upgrade_card(card)
  if card.units then return add_kinds(card.units) end
  card.entrants = {}
  for i, entrant in ipairs(theme:rules().bouts[card.bout]) do
    local kit = { equip = {}, use = {}, hold = {} }
    for action, list in pairs(kit) do
      for place, kind in ipairs(entrant.kit[action]) do
        list[place] = as_it_was(kind)
      end
    end
    card.entrants[i] = { name = entrant.name, kind = entrant.kind, kit = kit }
  end
end

function upgrade.from_version_1()
  for _, number in ipairs(store:keys("results")) do
    local result = store:get("results/" .. number)
    -- One that names a kind which the files no longer have could not be replayed before either.
    store:set("results/" .. number, pcall(upgrade_card, result) and result or nil)
  end
  local card, battle = store:get("card"), store:get("battle")
  local sound = battle and pcall(upgrade_card, card) and pcall(add_kinds, battle.fighters)
  store:set("card", sound and card or nil)
  store:set("battle", sound and battle or nil)
  for _, thing in ipairs(things.list(things.is_unit)) do
    local keeper = things.keeper(thing)
    if keeper then records.add_unit(keeper, thing) end
  end
end

return upgrade
