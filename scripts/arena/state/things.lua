-- Units and items as things in the world. A unit stands in the room, its items are its contents, and their numbers
-- are properties, which only this install and the herald's owner can write:
--   a unit:  class, str, def, dex, hp, tie
--   an item: kind, slot, holder (the unit's number), place (in that unit's inventory)
--   either:  keeper (the number of the player who made it; a bout's have none)
local rules = require "data.theme"
local units = require "rules.units"

local things = {}

local NUMBERS = { "str", "def", "dex", "hp", "tie" }
local HIGHEST_NUMBER = 1e9

---Reads a number that a builder may have changed with @set, to text or to nonsense.
---@param thing Object
---@param path string
---@return integer
local function number(thing, path)
  local n = tonumber(thing:get(path, 0)) or 0
  return math.floor(math.max(0, math.min(n, HIGHEST_NUMBER)))
end

---The room where the arena is installed.
---@return Object
function things.room() return script.location end

---@param thing Object
---@return boolean
function things.is_unit(thing) return rules.classes[thing:get("class")] ~= nil end

---@param thing Object
---@return boolean
function things.is_item(thing) return rules.items[thing:get("kind")] ~= nil end

---@param thing Object
---@return boolean
function things.is_mine(thing) return thing:get("keeper") == me.id end

local made ---@type Object[]? All that this install has made. Like every variable, it lasts for one run.

---This install's things that pass every test, oldest first.
---@param ... fun(thing: Object): boolean
---@return Object[]
function things.list(...)
  local tests, found = { ... }, {}
  made = made or pkg.objects()
  for _, thing in ipairs(made) do
    local passes = thing.valid
    for _, test in ipairs(tests) do
      passes = passes and test(thing)
    end
    if passes then found[#found + 1] = thing end
  end
  return found
end

---@param thing Object
---@return ArenaItem
function things.read_item(thing) return { kind = thing:get("kind"), slot = thing:get("slot"), thing = thing } end

---@param thing Object
---@return ArenaUnit
function things.read_unit(thing)
  local unit = { name = thing.name, class = thing:get("class"), items = {}, thing = thing }
  for _, key in ipairs(NUMBERS) do
    unit[key] = number(thing, key)
  end
  for _, inside in ipairs(thing:contents("thing")) do
    local held = inside.owner == thing.owner and things.is_item(inside) and inside:get("holder") == thing.id
    if held then unit.items[#unit.items + 1] = things.read_item(inside) end
  end
  table.sort(unit.items, function(a, b) return number(a.thing, "place") < number(b.thing, "place") end)
  return unit
end

---Makes a thing. A bad name or a full quota is no fault of the script's, so it becomes a refusal.
---@param keeper Object?
---@param fields Fields
---@return Object
local function create(keeper, fields)
  fields.home = things.room()
  made = nil
  local ok, thing = attempt(world.create, "thing", fields)
  if not ok then refuse("The herald can't make that. ", thing) end
  thing:set("keeper", keeper and keeper.id)
  return thing
end

---@param kind string
---@param location Object
---@param keeper Object?
---@return Object
function things.make_item(kind, location, keeper)
  return create(keeper, {
    name = rules.items[kind].name,
    description = "It was forged for the arena.",
    location = location,
    properties = { kind = kind },
  })
end

---Makes a unit's thing, and those of its items.
---@param unit ArenaUnit
---@param keeper Object?
function things.make_unit(unit, keeper)
  unit.thing = create(keeper, {
    name = unit.name,
    description = "A " .. rules.classes[unit.class].name .. " of the arena.",
    location = things.room(),
    pinned = true,
    lock = "#0&!#0", -- nobody passes, so not even a wizard picks it up by mistake
    fail = "The herald waves you back: nobody carries off a unit.",
    hook = true, -- for on.look
    properties = { class = unit.class },
  })
  for _, item in ipairs(unit.items) do
    item.thing = things.make_item(item.kind, unit.thing, keeper)
    things.hand_over(item.thing, unit.thing)
  end
  things.write_unit(unit)
end

---@param item Object
---@param unit Object
function things.hand_over(item, unit)
  if item.location ~= unit then item:move(unit) end
  item:update { pinned = true }
  item:set("holder", unit.id)
end

---Brings a unit's things up to date with it. An item that it no longer has is destroyed.
---@param unit ArenaUnit
function things.write_unit(unit)
  for _, key in ipairs(NUMBERS) do
    unit.thing:set(key, unit[key])
  end
  local kept = {}
  for place, item in ipairs(unit.items) do
    kept[item.thing] = true
    if item.thing.valid then
      item.thing:set("place", place)
      item.thing:set("slot", item.slot)
    end
  end
  for _, item in ipairs(things.read_unit(unit.thing).items) do
    if not kept[item.thing] then item.thing:recycle() end
  end
end

---Destroys an item, or a unit and its items.
---@param thing Object
function things.destroy(thing)
  if not thing.valid then return end
  if things.is_unit(thing) then
    for _, item in ipairs(things.read_unit(thing).items) do
      item.thing:recycle()
    end
  end
  thing:recycle()
end

---Destroys the units or items that pass every test.
---@param ... fun(thing: Object): boolean
function things.destroy_all(...)
  for _, thing in ipairs(things.list(...)) do
    things.destroy(thing)
  end
end

---Whether its unit or its keeper has been recycled, behind the arena's back.
---@param thing Object
---@return boolean
function things.is_orphan(thing)
  local holder, keeper = thing:get("holder"), thing:get("keeper")
  return (holder ~= nil and not world.get(holder)) or (keeper ~= nil and not world.get(keeper))
end

---What look adds to a unit's description.
---@param unit ArenaUnit
---@return string
function things.describe(unit)
  local lines = { units.stats(unit) .. (unit.hp == 0 and " (dead)" or "") }
  for _, slot in ipairs(rules.slots) do
    local item = units.in_slot(unit, slot)
    lines[#lines + 1] = slot:gsub("^%l", string.upper) .. ": " .. (item and units.item_name(item) or "empty")
  end
  local attacks = {}
  for i, attack in ipairs(units.attacks(unit)) do
    attacks[i] = attack.name
  end
  lines[#lines + 1] = "Attacks: " .. table.concat(attacks, ", ")
  return table.concat(lines, "\n")
end

return things
