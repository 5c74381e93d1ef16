-- Checks a theme, and puts in place of each id the thing that it names. So a kind of unit carries its attacks with it,
-- and a battle that has a copy of its fighters needs no theme.
--
-- The limits keep every battle within battles.LONGEST turns, since an attack always hurts and potions run out.
local schema = require "schema"
local units = require "rules.units"

---@class ArenaTheme
---@field slots string[]
---@field units table<string, ArenaUnitKind>
---@field items table<string, ArenaItemKind>
---@field bouts table<string, ArenaEntrant[]> The two who meet in each.

local checker = {}

local MOST_ROWS, MOST_SLOTS, MOST_LISTED = 30, 8, 5
local HIGHEST_STAT, MOST_HEALING, LONGEST_ID = 1000, 200, 20
local RESERVED_NAMES = { me = true, here = true, home = true, ["nil"] = true }

local read_words = schema.text { longest = units.LONGEST_NAME }
local read_description = schema.text { longest = units.LONGEST_DESCRIPTION, optional = true }

---Reads the name of something that will be a thing in the world.
---@type SchemaReader
local function read_name(value, place, load)
  local name = read_words(value, place, load)
  if name:find("[=&|;]") or name:find("^[#*$!]") or RESERVED_NAMES[name:lower()] then
    schema.reject(place, "a name that a thing can have: no = & | or ;, no # * $ or ! first, and not me or here", name)
  end
  return name
end

---Makes a reader of a section's rows, by the ids that players type. Later sections may refer to them.
---@param section string
---@param read SchemaReader
---@return SchemaReader
local function rows(section, read)
  local read_map = schema.map(read, { most = MOST_ROWS })
  return function(value, place, load)
    local found = read_map(value, place, load)
    for id, row in pairs(found) do
      if not id:find("^%l[%l%d_-]*$") or #id > LONGEST_ID then
        schema.reject("an id in " .. place, "a word in lower case, of up to " .. LONGEST_ID .. " letters", id)
      end
      row.id = id
    end
    load.ids[section] = found
    return found
  end
end

---Makes a reader of an id, which gives the row that has it.
---@param section string
---@return SchemaReader
local function row_of(section)
  local read_id = schema.reference(section)
  return function(value, place, load) return load.ids[section][read_id(value, place, load)] end
end

---@type SchemaReader
local function read_slots(value, place, load)
  load.slots = schema.list(read_words, { least = 1, most = MOST_SLOTS })(value, place, load)
  return load.slots
end

---@type SchemaReader
local function read_slot(value, place, load) return schema.choice(load.slots)(value, place, load) end

---Adds a range for each stat to a record's fields. One that a kind of unit leaves out is the theme's own.
---@param shape table<string, SchemaReader>
---@return table<string, SchemaReader>
local function with_stats(shape)
  for _, stat in ipairs(units.STATS) do
    local read = schema.range { least = stat == "hp" and 1 or 0, most = HIGHEST_STAT }
    shape[stat] = function(value, place, load)
      return value == nil and load.stats and load.stats[stat] or read(value, place, load)
    end
  end
  return shape
end

---@type SchemaReader
local function read_stats(value, place, load)
  load.stats = schema.record(with_stats {})(value, place, load)
  return load.stats
end

---Makes a reader of a kind of unit or item, with the fields that both have.
---@param shape table<string, SchemaReader>
---@return SchemaReader
local function kind(shape)
  shape.name, shape.description = read_name, read_description
  shape.article = schema.text { longest = LONGEST_ID, optional = true }
  shape.aliases = schema.list(read_words, { most = MOST_LISTED })
  local read = schema.record(shape)
  return function(value, place, load)
    local row = read(value, place, load)
    row.article = row.article or (row.name:find("^[AEIOUaeiou]") and "an" or "a")
    return row
  end
end

local read_items = schema.list(row_of("items"))
local read_kit_lists = schema.record { equip = read_items, use = read_items, hold = read_items }

---Reads what a fighter is handed, and tries it on.
---@type SchemaReader
local function read_kit(value, place, load)
  local kit, wearer = read_kit_lists(value, place, load), { items = {} }
  if #kit.equip + #kit.use + #kit.hold > units.MOST_HELD then
    schema.fail(place, "has more than " .. units.MOST_HELD .. " items")
  end
  for i, item in ipairs(kit.equip) do
    wearer.items[i] = { slot = units.free_slot(wearer, item) }
    if not wearer.items[i].slot then schema.fail(place, 'equips "' .. item.id .. '", which fits no empty slot') end
  end
  for _, item in ipairs(kit.use) do
    if not item.heals then schema.fail(place, 'uses "' .. item.id .. '", which heals nothing') end
  end
  return kit
end

local read_fighter = schema.record { name = read_name, kind = row_of("units") }

-- A section refers only to those above it.
local read_theme = schema.record {
  stats = read_stats,
  slots = read_slots,
  attacks = rows(
    "attacks",
    schema.record {
      name = read_words,
      verb = schema.text { longest = units.LONGEST_NAME, default = "hits" },
      bonus = schema.number { least = -HIGHEST_STAT, most = HIGHEST_STAT, default = 0 },
    }
  ),
  units = rows(
    "units",
    kind(with_stats { attacks = schema.list(row_of("attacks"), { least = 1, most = MOST_LISTED }) })
  ),
  items = rows(
    "items",
    kind {
      fits = schema.list(read_slot, { most = MOST_SLOTS }),
      attacks = schema.list(row_of("attacks"), { most = MOST_LISTED }),
      def = schema.number { least = -HIGHEST_STAT, most = HIGHEST_STAT, default = 0 },
      heals = schema.optional(schema.number { least = 1, most = MOST_HEALING }),
    }
  ),
  fighters = schema.record { first = read_fighter, second = read_fighter },
  bouts = rows("bouts", schema.record { first = read_kit, second = read_kit }),
}

---Gives the theme as the game uses it, or raises an error that names the mistake.
---@param data table Shaped like data/theme.lua.
---@return ArenaTheme
function checker.read(data)
  local read = read_theme(data, "theme:", { warnings = {}, ids = {} })
  local first, second = read.fighters.first, read.fighters.second
  if text.lower(first.name) == text.lower(second.name) then schema.fail("theme: fighters", "must differ in name") end
  if not read.bouts.standard then schema.fail("theme: bouts", 'needs "standard", which a plain "bout" starts') end
  for id, item in pairs(read.items) do
    if #item.fits == 0 and (#item.attacks > 0 or item.def ~= 0) then
      schema.fail("theme: items." .. id, 'has attacks or def, which count only while equipped, so it needs "fits"')
    end
  end
  local bouts = {}
  for id, kits in pairs(read.bouts) do
    bouts[id] = {
      { name = first.name, kind = first.kind, kit = kits.first },
      { name = second.name, kind = second.kind, kit = kits.second },
    }
  end
  return { slots = read.slots, units = read.units, items = read.items, bouts = bouts }
end

return checker
