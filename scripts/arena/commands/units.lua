-- Making, arming and dismissing units. A command gets the typed arguments. It returns false to show its usage line, or
-- calls refuse; either undoes whatever it had begun.
local dice = require "rules.dice"
local lookup = require "commands.lookup"
local parse = require "parse"
local records = require "state.records"
local ring = require "state.ring"
local theme = require "state.theme"
local things = require "state.things"
local units = require "rules.units"

local commands = {}

local MOST_UNITS, MOST_ITEMS = 2, 6 -- of each player's

---@param name string
local function check_name(name)
  if me.owner.muted then refuse("You are muted, so you can't name a unit.") end
  if text.len(name) > units.LONGEST_NAME then
    refuse("A unit's name can have at most ", units.LONGEST_NAME, " characters.")
  end
  for _, others in ipairs { theme:rules().bouts.standard, things.list(things.is_unit) } do
    for _, other in ipairs(others) do
      if text.lower(other.name) == text.lower(name) then
        refuse("The name ", other.name, " is taken. Choose another.")
      end
    end
  end
end

---@param args string
function commands.recruit(args)
  local kind, name = parse.split(args)
  if kind == "" or not name or name == "" then return false end
  local unit = units.new(name, lookup.kind(kind, "units", "class"), dice.new())
  if #things.list(things.is_unit, things.is_mine) >= MOST_UNITS then
    refuse("You already have ", MOST_UNITS, ' units, which is the most. Make room with "dismiss NAME".')
  end
  check_name(name)
  things.make_unit(unit, me.owner)
  records.add_unit(me.owner, unit.thing)
  print("You recruit ", name, ", ", units.one(unit.kind), ": ", units.stats(unit), ".")
  print(text.style({ 'Say what it looks like with "describe ', name, '=TEXT".' }, "quiet"))
  things.room():tell_others(me, " recruits ", name, ".")
end

---@param args string
function commands.describe(args)
  local name, about = parse.split(args)
  if name == "" or not about then return false end
  local thing = lookup.unit(name)
  if not things.is_mine(thing) then refuse(thing, " is not yours.") end
  if about ~= "" and me.owner.muted then refuse("You are muted, so you can't describe a unit.") end
  if text.len(about) > units.LONGEST_DESCRIPTION then
    refuse("A unit's description can have at most ", units.LONGEST_DESCRIPTION, " characters.")
  end
  thing:update { description = "" } -- which would be shown instead
  thing:set("about", about ~= "" and about or nil)
  print(about ~= "" and "You describe " or "You clear the description of ", thing, ".")
end

---@param args string
function commands.forge(args)
  local kind = lookup.kind(args, "items", "item")
  if #things.list(things.is_item, things.is_mine) >= MOST_ITEMS then
    refuse("You already have ", MOST_ITEMS, ' items, which is the most. Make room with "dismiss NAME".')
  end
  things.make_item(kind, me, me.owner)
  print("You forge ", units.one(kind), '. Hand it to a unit with "arm UNIT=ITEM".')
end

---@param thing Object
---@return boolean
local function is_in_hand(thing) return thing.location == me end

---@param thing Object
---@return boolean
local function is_unit_or_item(thing) return things.is_unit(thing) or things.is_item(thing) end

---Whether it is an item that one of the player's units holds, whoever forged it.
---@param thing Object
---@return boolean
local function is_held_for_me(thing) return thing:get("holder") ~= nil and things.is_mine(thing.location) end

---@param args string
function commands.dismiss(args)
  local all = things.list(is_unit_or_item)
  local rank = {} -- of two with one name, the nearer to hand goes
  for _, thing in ipairs(all) do
    rank[thing] = things.is_mine(thing) and (is_in_hand(thing) and 1 or 2) or is_held_for_me(thing) and 3 or 4
  end
  table.sort(all, function(a, b) return rank[a] < rank[b] end)
  local thing = lookup.thing(args, all, { 'There is no unit or item called "', args, '". See "roster" and "armory".' })
  if not things.is_mine(thing) and not is_held_for_me(thing) then
    if not me:controls(thing) then refuse(thing, " is not yours to dismiss.") end
    world.audit()
  end
  ring.check_free(thing)
  print("You dismiss ", thing.name, ".")
  things.destroy(thing)
end

---Makes a command of the form UNIT=ITEM, for one of the player's own units.
---@param change fun(unit: ArenaUnit, typed: string): string Returns what to tell the room.
---@return fun(args: string): boolean?
local function unit_command(change)
  return function(args)
    local name, item = parse.split(args)
    if name == "" or not item or item == "" then return false end
    local unit = lookup.living_unit(name)
    if not things.is_mine(unit.thing) then refuse(unit.name, " is not yours.") end
    ring.check_free(unit.thing)
    local news = change(unit, item)
    things.write_unit(unit)
    print(news) -- a link may have brought the command here from another room
    things.room():tell_others(news)
  end
end

commands.arm = unit_command(function(unit, typed)
  local missing = { 'You carry no "', typed, '" from this arena. Make one with "forge".' }
  local thing = lookup.thing(typed, things.list(things.is_item, is_in_hand), missing)
  things.hand_over(thing, unit.thing)
  return units.give(unit, { kind = assert(things.item_kind(thing)), thing = thing })
end)

commands.equip = unit_command(function(unit, typed) return units.equip(unit, lookup.held(unit, typed, false)) end)
commands.unequip = unit_command(function(unit, typed) return units.unequip(unit, lookup.held(unit, typed, true)) end)
commands.use = unit_command(
  function(unit, typed) return units.use(unit, lookup.held(unit, typed, false), things.most_hp(unit)) end
)

return commands
