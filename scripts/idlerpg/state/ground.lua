-- The items that lie on the map, oldest first, as columns packed into stored values.
-- Decay is kept as one running total, the realm's `wear`, so that no item needs a write as it ages.
local rules = require "rules"
local settings = require "theme.settings"

local ROW = settings.WIDEST_MAP

---@class IdleGround
---@field private realm IdleRealm
---@field private cells integer[]
---@field private kinds string[] A slot, and perhaps a unique's letter.
---@field private gone number[] The wear at which each vanishes.
---@field private changed boolean
local Ground = {}
Ground.__index = Ground

Ground.MOST = 2000

---A place as one number. It is negative, so that a table keyed by it is never taken for a long list.
---@param x integer
---@param y integer
---@return integer
function Ground.cell(x, y) return -1 - x - y * ROW end

---@param realm IdleRealm
---@return IdleGround
function Ground.load(realm)
  local self = { realm = realm, changed = false }
  for _, column in ipairs({ "cells", "kinds", "gone" }) do
    self[column] = json.decode(store:get("ground/" .. column, "[]"))
  end
  return setmetatable(self, Ground)
end

function Ground:save()
  if not self.changed then return end
  for _, column in ipairs({ "cells", "kinds", "gone" }) do
    store:set("ground/" .. column, json.encode(self[column]))
  end
end

---Takes an item away. Those after it move up by one.
---@param i integer
function Ground:remove(i)
  for _, column in ipairs({ self.cells, self.kinds, self.gone }) do
    table.remove(column, i)
  end
  self.changed = true
end

---Forgets the items that have decayed to nothing.
function Ground:sweep()
  local gone, wear = self.gone, self.realm.state.wear
  for i = #gone, 1, -1 do
    if gone[i] <= wear then self:remove(i) end
  end
end

---@param item IdleItem
---@param x integer
---@param y integer
function Ground:drop(item, x, y)
  if item.level == 0 then return end
  if #self.cells >= Ground.MOST then self:sweep() end
  if #self.cells >= Ground.MOST then self:remove(1) end
  local i = #self.cells + 1
  self.cells[i], self.kinds[i] = Ground.cell(x, y), item.slot .. item.letter
  self.gone[i] = self.realm.state.wear + rules.lifespan(item.level)
  self.changed = true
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

---An item as it is now. It has level 0 once it has vanished.
---@param i integer
---@return IdleItem
function Ground:item(i)
  local kind = self.kinds[i]
  local item = { slot = kind:byte() - ("0"):byte(), letter = kind:sub(2) }
  item.level = rules.level_left(self.gone[i] - self.realm.state.wear)
  local unique = item.letter ~= "" and self.realm:theme():unique(item.slot, item.letter)
  if unique and item.level < unique.base then item.letter = "" end
  return item
end

---Calls a function with the place of each item.
---@param visit fun(x: integer, y: integer, extra: any)
---@param extra any
function Ground:each(visit, extra)
  local cells, gone, wear = self.cells, self.gone, self.realm.state.wear
  for i = 1, #cells do
    local place = -1 - cells[i]
    local x = place % ROW
    if gone[i] > wear then visit(x, (place - x) / ROW, extra) end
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
