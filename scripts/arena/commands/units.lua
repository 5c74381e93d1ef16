-- What each of the herald's links does. An action gets the typed arguments. It returns false to show its usage line,
-- or calls refuse; either undoes whatever it had begun.
local dice = require "rules.dice"
local format = require "format"
local match = require "match"
local parse = require "parse"
local ring = require "state.ring"
local rules = require "data.theme"
local things = require "state.things"
local units = require "rules.units"

local actions = {}

local MOST_UNITS, MOST_ITEMS = 2, 6 -- of each player's
local LONGEST_NAME = 30
local LONGEST_REPLAY = 5000 -- turns; Hp has no ceiling, but a run's output has

---@param typed string
---@return integer
local function parse_seed(typed)
  if typed == "" then return math.random(dice.HIGHEST_SEED) end
  local seed = parse.integer(typed) or 0
  if seed < 1 or seed > dice.HIGHEST_SEED then
    refuse('"', typed, '" is not a seed. Give a whole number from 1 to ', dice.HIGHEST_SEED, ", or none.")
  end
  return seed
end

---The key of the row that a player names, by its key or its name.
---@param typed string
---@param rows table<string, {name: string}>
---@param what string
---@return string
local function find_row(typed, rows, what)
  local keys = {}
  for key in pairs(rows) do
    keys[#keys + 1] = key
  end
  return match.one(typed, keys, { what = what, names = function(key) return key, rows[key].name end })
end

---Like match.one, but of several things with the same name it takes the first.
---@param typed string
---@param candidates Object[]
---@param missing Text The refusal if there is none.
---@return Object
local function find_thing(typed, candidates, missing)
  local distinct, seen = {}, {}
  for _, thing in ipairs(match.all(typed, candidates)) do
    if not seen[thing.name] then distinct[#distinct + 1] = thing end
    seen[thing.name] = true
  end
  if #distinct == 0 then refuse(missing) end
  return match.one(typed, distinct)
end

---@param typed string
---@return ArenaUnit
local function find_living_unit(typed)
  local unit = things.read_unit(match.one(typed, things.list(things.is_unit), { what = "unit" }))
  if unit.hp == 0 then refuse(unit.name, " is dead.") end
  if unit.thing.location ~= things.room() then refuse(unit.name, " is not in the arena.") end
  return unit
end

---@param args string
function actions.bout(args)
  local word, rest = parse.first(args)
  if rules.bouts[word:lower()] then return ring.start(parse_seed(rest), word:lower()) end
  if word:find("^%a") then return false end
  ring.start(parse_seed(args), "standard")
end

---@param args string
function actions.fight(args)
  local first, second = parse.split(args)
  if first == "" or not second or second == "" then return false end
  -- A last word that has digits is the seed, unless it is the end of a name such as "Agent 47".
  local name, seed = parse.last(second)
  if name == "" or not seed:find("%d") or #match.all(second, things.list(things.is_unit)) > 0 then
    name, seed = second, ""
  end
  local a, b = find_living_unit(first), find_living_unit(name)
  if a.thing == b.thing then refuse(a.name, " can't fight itself. Name two different units.") end
  if not things.is_mine(a.thing) and not things.is_mine(b.thing) then
    refuse('One of the two must be yours. Make a unit with "recruit knight=NAME".')
  end
  ring.start(parse_seed(seed), nil, { a, b })
end

---@param name string
local function check_name(name)
  if text.len(name) > LONGEST_NAME then refuse("A unit's name can have at most ", LONGEST_NAME, " characters.") end
  local taken = { unpack(rules.knights) }
  for _, thing in ipairs(things.list(things.is_unit)) do
    taken[#taken + 1] = thing.name
  end
  for _, other in ipairs(taken) do
    if text.lower(other) == text.lower(name) then refuse("The name ", other, " is taken. Choose another.") end
  end
end

---@param args string
function actions.recruit(args)
  local class, name = parse.split(args)
  if class == "" or not name or name == "" then return false end
  local unit = units.new(name, find_row(class, rules.classes, "class"), dice.new())
  if #things.list(things.is_unit, things.is_mine) >= MOST_UNITS then
    refuse("You already have ", MOST_UNITS, ' units, which is the most. Make room with "dismiss NAME".')
  end
  check_name(name)
  things.make_unit(unit, me)
  print("You recruit ", name, ", a ", rules.classes[unit.class].name, ": ", units.stats(unit), ".")
  here:tell_others(me, " recruits ", name, ".")
end

---@param args string
function actions.forge(args)
  local kind = find_row(args, rules.items, "item")
  if #things.list(things.is_item, things.is_mine) >= MOST_ITEMS then
    refuse("You already have ", MOST_ITEMS, ' items, which is the most. Make room with "dismiss NAME".')
  end
  print("You forge a ", things.make_item(kind, me, me), '. Hand it to a unit with "arm UNIT=ITEM".')
end

---@param thing Object
---@return boolean
local function is_in_hand(thing) return thing.location == me end

---@param thing Object
---@return boolean
local function is_unit_or_item(thing) return things.is_unit(thing) or things.is_item(thing) end

---@param args string
function actions.dismiss(args)
  local all = things.list(is_unit_or_item)
  local rank = {} -- of two with one name, the nearer to hand goes
  for _, thing in ipairs(all) do
    rank[thing] = things.is_mine(thing) and (is_in_hand(thing) and 1 or 2) or 3
  end
  table.sort(all, function(a, b) return rank[a] < rank[b] end)
  local thing = find_thing(args, all, { 'There is no unit or item called "', args, '". See "roster" and "armory".' })
  if not things.is_mine(thing) and not me:controls(thing) then refuse(thing, " is not yours to dismiss.") end
  if not things.is_mine(thing) then world.audit() end
  ring.check_free(thing)
  print("You dismiss ", thing.name, ".")
  things.destroy(thing)
end

---Makes an action of the form UNIT=ITEM, for one of the player's own units.
---@param change fun(unit: ArenaUnit, typed: string): string Returns what to tell the room.
---@return fun(args: string): boolean?
local function unit_action(change)
  return function(args)
    local name, item = parse.split(args)
    if name == "" or not item or item == "" then return false end
    local unit = find_living_unit(name)
    if not things.is_mine(unit.thing) then refuse(unit.name, " is not yours.") end
    ring.check_free(unit.thing)
    here:tell(change(unit, item))
    things.write_unit(unit)
  end
end

---One of a unit's items. Of two with one name, it takes one that is or is not equipped, as asked.
---@param unit ArenaUnit
---@param typed string
---@param equipped boolean
---@return ArenaItem
local function find_held(unit, typed, equipped)
  local candidates, item_of = {}, {}
  for _, item in ipairs(unit.items) do
    item_of[item.thing] = item
    if (item.slot ~= nil) == equipped then candidates[#candidates + 1] = item.thing end
  end
  for _, item in ipairs(unit.items) do
    candidates[#candidates + 1] = item.thing
  end
  local missing = { unit.name, ' holds no "', typed, '". Hand one over with "arm UNIT=ITEM".' }
  return item_of[find_thing(typed, candidates, missing)]
end

actions.arm = unit_action(function(unit, typed)
  local missing = { 'You carry no "', typed, '" from this arena. Make one with "forge".' }
  local thing = find_thing(typed, things.list(things.is_item, is_in_hand), missing)
  things.hand_over(thing, unit.thing)
  return units.give(unit, { kind = thing:get("kind"), thing = thing })
end)

actions.equip = unit_action(function(unit, typed) return units.equip(unit, find_held(unit, typed, false)) end)
actions.unequip = unit_action(function(unit, typed) return units.unequip(unit, find_held(unit, typed, true)) end)
actions.use = unit_action(function(unit, typed) return units.use(unit, find_held(unit, typed, false)) end)

---@param thing Object
---@return Text
local function keeper_of(thing) return world.get(thing:get("keeper", -1)) or "the herald" end

function actions.roster()
  local people, rows = {}, {}
  for i, thing in ipairs(things.list(things.is_unit)) do
    people[i] = things.read_unit(thing)
  end
  if #people == 0 then return print('There are no units. Try "bout" or "recruit knight=NAME".') end
  table.sort(people, units.goes_before)
  for i, unit in ipairs(people) do
    local class, hp = rules.classes[unit.class].name, unit.hp == 0 and "dead" or unit.hp
    rows[i] = { unit.name, class, unit.str, units.defense(unit), unit.dex, hp, keeper_of(unit.thing) }
  end
  print(text.table(rows, { "Unit", "Class", "Str", "Def", "Dex", "Hp", "Keeper" }))
end

function actions.armory()
  local rows = {}
  for i, thing in ipairs(things.list(things.is_item)) do
    rows[i] = { thing.name, thing.location or "", thing:get("slot", ""), keeper_of(thing) }
  end
  if #rows == 0 then return print('There are no items. Try "forge sword".') end
  print(text.table(rows, { "Item", "Holder", "Slot", "Keeper" }))
end

function actions.results()
  local rows = {}
  for i, result in ipairs(ring.results()) do
    local number = text.command(tostring(result.number), "replay " .. result.number)
    rows[i] = { number, result.title, result.seed, result.winner or "(called off)" }
  end
  if #rows == 0 then return print('No battle has ended yet. Start one with "bout".') end
  print(text.table(rows, { "Number", "Battle", "Seed", "Winner" }))
end

---@param args string
function actions.replay(args)
  local number = parse.integer(args)
  if not number then return false end
  local result = store:get("results/" .. number)
  if not result then
    refuse("Battle ", number, ' is not on record. "results" lists the last ', ring.RESULTS_KEPT, ".")
  end
  if result.turns > LONGEST_REPLAY then
    refuse("That battle took ", format.count(result.turns, "turn"), ", too many to replay.")
  end
  print(table.concat(ring.replay(result), "\n"))
end

return actions
