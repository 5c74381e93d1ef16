-- The commands that only show a table.
local lookup = require "commands.lookup"
local ring = require "state.ring"
local sheets = require "screens.sheets"
local theme = require "state.theme"
local things = require "state.things"
local units = require "rules.units"

local commands = {}

---@param thing Object
---@return Text
local function keeper_of(thing) return things.keeper(thing) or "the herald" end

function commands.roster()
  local people, rows = {}, {}
  for i, thing in ipairs(things.list(things.is_unit)) do
    people[i] = things.read_unit(thing)
  end
  if #people == 0 then return print('There are no units. Try "bout" or ', lookup.recruiting(), ".") end
  table.sort(people, units.goes_before)
  for i, unit in ipairs(people) do
    local hp = unit.hp == 0 and "dead" or unit.hp
    rows[i] = { unit.name, unit.kind.name, unit.str, units.defense(unit), unit.dex, hp, keeper_of(unit.thing) }
  end
  print(text.table(rows, { "Unit", "Class", "Str", "Def", "Dex", "Hp", "Keeper" }))
end

function commands.armory()
  local rows = {}
  for i, thing in ipairs(things.list(things.is_item)) do
    rows[i] = { thing.name, thing.location or "", thing:get("slot", ""), keeper_of(thing) }
  end
  if #rows == 0 then return print('There are no items. Try "forge ', next(theme:rules().items) or "ITEM", '".') end
  print(text.table(rows, { "Item", "Holder", "Slot", "Keeper" }))
end

function commands.results()
  local rows = {}
  for i, result in ipairs(ring.results()) do
    local number = text.command(tostring(result.number), "replay " .. result.number)
    rows[i] = { number, result.title, result.seed, result.winner or "(called off)" }
  end
  if #rows == 0 then return print('No battle has ended yet. Start one with "bout".') end
  print(text.table(rows, { "Number", "Battle", "Seed", "Winner" }))
end

function commands.kinds()
  local unit_rows, item_rows = {}, {}
  for id, kind in pairs(theme:rules().units) do
    local row = { id, kind.name }
    for _, stat in ipairs(units.STATS) do
      row[#row + 1] = kind[stat].low .. "-" .. kind[stat].high
    end
    row[#row + 1] = sheets.attacks(kind)
    unit_rows[#unit_rows + 1] = row
  end
  for id, kind in pairs(theme:rules().items) do
    item_rows[#item_rows + 1] = { id, kind.name, table.concat(kind.fits, " or "), sheets.effects(kind) }
  end
  print(text.table(unit_rows, { "Recruit", "Class", "Str", "Def", "Dex", "Hp", "Attacks" }))
  if #item_rows > 0 then print(text.table(item_rows, { "Forge", "Item", "Fits", "Effect" })) end
end

return commands
