-- The items that lie on the map, oldest first. Every second looks at all their cells but at few of the items, so the
-- cells are a list and the rest is one string of fixed-width entries, which costs nothing to load.
-- Decay is one running total, the realm's `wear`, so that no item needs a write as it ages.
local formulas = require "rules.formulas"
local settings = require "rules.theme.settings"

local ROW = settings.WIDEST_MAP
local ENTRY, ENTRY_BYTES = "%d%1s%22.15e", 24 -- slot, letter, and the wear at which it vanishes

---@class IdleGround
---@field private realm IdleRealm
---@field cells integer[]
---@field private entries string
---@field private changed boolean
local Ground = {}
Ground.__index = Ground

local MOST = 2000

---A place as one number. It is negative, so that a table keyed by it is never taken for a long list.
---@param x integer
---@param y integer
---@return integer
function Ground.cell(x, y) return -1 - x - y * ROW end

---@param realm IdleRealm
---@return IdleGround
function Ground.load(realm)
  local cells, entries = json.decode(store:get("ground/cells", "[]")), store:get("ground/entries", "")
  return setmetatable({ realm = realm, cells = cells, entries = entries, changed = false }, Ground)
end

function Ground:save()
  if not self.changed then return end
  store:set("ground/cells", json.encode(self.cells))
  store:set("ground/entries", self.entries)
end

---Takes an item away. Those after it move up by one.
---@param i integer
function Ground:remove(i)
  table.remove(self.cells, i)
  self.entries = self.entries:sub(1, (i - 1) * ENTRY_BYTES) .. self.entries:sub(i * ENTRY_BYTES + 1)
  self.changed = true
end

---Forgets the items that have decayed to nothing, and notes when the next will have.
---@return integer examined
function Ground:sweep()
  local state, entries, soonest = self.realm.state, self.entries, math.huge
  local wear, examined = state.wear, #self.cells
  for i = examined, 1, -1 do
    local gone = entries:sub((i - 1) * ENTRY_BYTES + 3, i * ENTRY_BYTES) + 0
    if gone <= wear + formulas.WEAR_SLACK then
      self:remove(i)
    elseif gone < soonest then
      soonest = gone
    end
  end
  state.next_gone = self.cells[1] and soonest
  return examined
end

---@param item IdleItem
---@param x integer
---@param y integer
function Ground:drop(item, x, y)
  if item.level == 0 then return end
  if #self.cells >= MOST then self:remove(1) end
  local state = self.realm.state
  local gone = state.wear + formulas.lifespan(item.level)
  table.insert(self.cells, Ground.cell(x, y))
  self.entries, self.changed = self.entries .. ENTRY:format(item.slot, item.letter, gone), true
  state.next_gone = math.min(state.next_gone or gone, gone)
end

---The items that lie on any of some cells, oldest first.
---@param wanted table<integer, any> Keyed by Ground.cell.
---@return integer[] indexes
function Ground:within(wanted)
  local cells, found = self.cells, {}
  for i = 1, #cells do
    if wanted[cells[i]] then found[#found + 1] = i end
  end
  return found
end

---@param i integer
---@return integer
function Ground:cell_of(i) return self.cells[i] end

---An item as it is now.
---@param i integer
---@return IdleItem
function Ground:item(i)
  local slot, letter, gone = self.entries:sub((i - 1) * ENTRY_BYTES + 1, i * ENTRY_BYTES):match("^(%d)(%a?) +(.*)$")
  local item = { slot = tonumber(slot), letter = letter, level = formulas.level_left(gone - self.realm.state.wear) }
  local unique = letter ~= "" and self.realm:theme():unique(item.slot, letter)
  if unique and item.level < unique.base then item.letter = "" end
  return item
end

---Calls a function with the place of each item.
---@param visit fun(x: integer, y: integer, extra: any)
---@param extra any
function Ground:each(visit, extra)
  local cells = self.cells
  for i = 1, #cells do
    local place = -1 - cells[i]
    local x = place % ROW
    visit(x, (place - x) / ROW, extra)
  end
end

---Brings every item inside a map that may have shrunk.
---@param width integer
---@param height integer
function Ground:wrap(width, height)
  local cells = self.cells
  for i = 1, #cells do
    local place = -1 - cells[i]
    local x = place % ROW
    if x >= width or place >= height * ROW then
      cells[i], self.changed = Ground.cell(x % width, (place - x) / ROW % height), true
    end
  end
end

return Ground
