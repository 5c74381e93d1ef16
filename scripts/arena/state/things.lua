-- Units and items as things in the world. A unit stands in the room, its items are its contents, and their numbers
-- are properties, which only this install and the herald's owner can write:
--   a unit:  class (its kind's id), str, def, dex, hp, tie, full_hp (as rolled), about (its keeper's words)
--   an item: kind, slot, holder (the unit's number), place (in that unit's inventory)
--   either:  keeper (the number of the player who made it; a bout's have none)
local kinds = require "state.kinds"

local things = {}

local NUMBERS = { "str", "def", "dex", "hp", "tie" }
local HIGHEST_NUMBER = 1e9

---Reads a number that a builder may have changed with @set, to text or to nonsense.
---@param thing Object
---@param path string
---@param default? integer
---@return integer
local function number(thing, path, default)
  local n = tonumber(thing:get(path, default or 0)) or 0
  return math.floor(math.max(0, math.min(n, HIGHEST_NUMBER)))
end

---The room where the arena is installed.
---@return Object
function things.room() return script.location end

---@param thing Object
---@return ArenaUnitKind?
function things.unit_kind(thing) return kinds.find("units", thing:get("class")) end

---@param thing Object
---@return ArenaItemKind?
function things.item_kind(thing) return kinds.find("items", thing:get("kind")) end

---@param thing Object
---@return boolean
function things.is_unit(thing) return things.unit_kind(thing) ~= nil end

---@param thing Object
---@return boolean
function things.is_item(thing) return things.item_kind(thing) ~= nil end

---@param unit Object
---@return boolean
function things.is_dead(unit) return number(unit, "hp") == 0 end

---Whether it still stands in the arena.
---@param unit Object
---@return boolean
function things.is_present(unit) return unit.valid and unit.location == things.room() end

---The player whose it is. A puppet counts as its owner, or each would bring more units.
---@param thing Object
---@return Object?
function things.keeper(thing)
  local maker = thing:get("keeper") and world.get(number(thing, "keeper"))
  return maker and maker.owner
end

---@param thing Object
---@return boolean
function things.is_mine(thing) return things.keeper(thing) == me.owner end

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
function things.read_item(thing)
  local slot = thing:get("slot")
  return { kind = assert(things.item_kind(thing)), slot = slot and tostring(slot), thing = thing }
end

---@param thing Object
---@return ArenaUnit
function things.read_unit(thing)
  local unit = {} ---@type table<string, any>
  for _, key in ipairs(NUMBERS) do
    unit[key] = number(thing, key)
  end
  unit.name, unit.kind, unit.items, unit.thing = thing.name, things.unit_kind(thing), {}, thing
  for _, inside in ipairs(thing:contents("thing")) do
    local held = inside.owner == thing.owner and things.is_item(inside) and inside:get("holder") == thing.id
    if held then unit.items[#unit.items + 1] = things.read_item(inside) end
  end
  table.sort(unit.items, function(a, b) return number(a.thing, "place") < number(b.thing, "place") end)
  return unit
end

---The most Hp that a unit keeps outside a battle: what it rolled, and one potion. Potions are free, so Hp needs a top.
---@param unit ArenaUnit
---@return integer
function things.most_hp(unit) return number(unit.thing, "full_hp", unit.kind.hp.high) + kinds.most_healing() end

---Makes a thing. A bad name or a full quota is no fault of the script's, so it becomes a refusal.
---It gets no description, which would be read as markup: on.look gives that, as plain text.
---@param keeper Object?
---@param fields Fields
---@return Object
local function create(keeper, fields)
  fields.home, fields.hook = things.room(), true
  made = nil
  local ok, thing = attempt(world.create, "thing", fields)
  if not ok then refuse("The herald can't make that. ", thing) end
  thing:set("keeper", keeper and keeper.id)
  return thing
end

---@param kind ArenaItemKind
---@param location Object
---@param keeper Object?
---@return Object
function things.make_item(kind, location, keeper)
  kinds.remember("items", kind)
  return create(keeper, { name = kind.name, location = location, properties = { kind = kind.id } })
end

---Makes a unit's thing, and those of its items.
---@param unit ArenaUnit
---@param keeper Object?
function things.make_unit(unit, keeper)
  kinds.remember("units", unit.kind)
  unit.thing = create(keeper, {
    name = unit.name,
    location = things.room(),
    pinned = true,
    lock = "#0&!#0", -- nobody passes, so not even a wizard picks it up by mistake
    fail = "The herald waves you back: nobody carries off a unit.",
    properties = { class = unit.kind.id, full_hp = unit.hp },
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
  if not unit.thing.valid then return end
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

---After a change of theme, gives each item its kind's new name, and remembers just the kinds that are in use.
function things.follow_theme()
  local in_use = { units = {}, items = {} }
  for _, thing in ipairs(things.list()) do
    local unit, item = things.unit_kind(thing), things.item_kind(thing)
    if unit then in_use.units[unit.id] = unit end
    if item then
      in_use.items[item.id] = item
      local was = kinds.remembered("items", item.id)
      if was and was.name == thing.name and was.name ~= item.name then thing:update { name = item.name } end
    end
  end
  kinds.remember_only(in_use)
end

return things
