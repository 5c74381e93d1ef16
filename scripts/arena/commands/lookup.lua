-- Finding the kind, unit or item that a player names. Each function gives it, or refuses and says why.
local match = require "match"
local theme = require "state.theme"
local things = require "state.things"

local lookup = {}

---@param kind ArenaKind
---@return string ...
local function kind_names(kind) return kind.id, kind.name, unpack(kind.aliases) end

---One of the theme's units or items.
---@param typed string
---@param section ArenaSection
---@param what string
---@return any
function lookup.kind(typed, section, what)
  local rows = {}
  for _, kind in pairs(theme:rules()[section]) do
    rows[#rows + 1] = kind
  end
  return match.one(typed, rows, { what = what, names = kind_names })
end

---@param thing Object
---@return string ...
local function other_names(thing)
  local kind = things.item_kind(thing)
  if not kind then return thing.name end
  return kind_names(kind)
end

---One of some things, by its name or else by what its kind is called. Of several with the same name it takes the first.
---@param typed string
---@param candidates Object[]
---@param missing Text The refusal if there is none.
---@return Object
function lookup.thing(typed, candidates, missing)
  local options = #match.all(typed, candidates) == 0 and { names = other_names } or nil
  local distinct, seen = {}, {}
  for _, thing in ipairs(match.all(typed, candidates, options)) do
    if not seen[thing.name] then distinct[#distinct + 1] = thing end
    seen[thing.name] = true
  end
  if #distinct == 0 then refuse(missing) end
  return match.one(typed, distinct, options)
end

---@param typed string
---@return Object
function lookup.unit(typed) return match.one(typed, things.list(things.is_unit), { what = "unit" }) end

---@param typed string
---@return ArenaUnit
function lookup.living_unit(typed)
  local unit = things.read_unit(lookup.unit(typed))
  if unit.hp == 0 then refuse(unit.name, " is dead.") end
  if not things.is_present(unit.thing) then refuse(unit.name, " is not in the arena.") end
  return unit
end

---One of a unit's items. Of two with one name, it takes one that is or is not equipped, as asked.
---@param unit ArenaUnit
---@param typed string
---@param equipped boolean
---@return ArenaItem
function lookup.held(unit, typed, equipped)
  local candidates, item_of = {}, {}
  for _, item in ipairs(unit.items) do
    item_of[item.thing] = item
    if (item.slot ~= nil) == equipped then candidates[#candidates + 1] = item.thing end
  end
  for _, item in ipairs(unit.items) do
    candidates[#candidates + 1] = item.thing
  end
  local missing = { unit.name, ' holds no "', typed, '". Hand one over with "arm UNIT=ITEM".' }
  return item_of[lookup.thing(typed, candidates, missing)]
end

---How to recruit under this theme, for a hint.
---@return string
function lookup.recruiting() return '"recruit ' .. theme:rules().bouts.standard[1].kind.id .. '=NAME"' end

return lookup
