-- The online heroes, as columns packed into a few stored values. While a hero is online its place and the realm time
-- at which it levels live here, so a quiet tick reads no hero and writes only the places.

---@class IdleRoster
---@field ids integer[]
---@field due integer[] The realm time of each hero's next level.
---@field x integer[]
---@field y integer[]
---@field private indexes table<integer, integer>?
---@field private changed boolean? Whether ids or due have.
local Roster = {}
Roster.__index = Roster

Roster.MOST = 2000

---@return IdleRoster
function Roster.load()
  local members = json.decode(store:get("roster/members", "[[],[]]"))
  local places = json.decode(store:get("roster/places", "[[],[]]"))
  return setmetatable({ ids = members[1], due = members[2], x = places[1], y = places[2] }, Roster)
end

function Roster:save()
  if self.changed then store:set("roster/members", json.encode({ self.ids, self.due })) end
  store:set("roster/places", json.encode({ self.x, self.y }))
end

---Where a hero is in the columns.
---@param id integer
---@return integer
function Roster:index(id)
  local ids = self.ids
  self.indexes = self.indexes or {}
  local known = self.indexes[-id] -- negative, so that the table stays small
  if known and ids[known] == id then return known end
  for i = #ids, 1, -1 do -- from the end, which is where a restart removes them all from
    if ids[i] == id then
      self.indexes[-id] = i
      return i
    end
  end
  error("hero " .. id .. " is not online")
end

---@param id integer
---@param due integer
---@param x integer
---@param y integer
function Roster:add(id, due, x, y)
  local i = #self.ids + 1
  self.ids[i], self.due[i], self.x[i], self.y[i] = id, due, x, y
  self.changed = true
end

---@param id integer
---@param seconds integer
---@param latest integer
function Roster:postpone(id, seconds, latest)
  local i = self:index(id)
  self.due[i], self.changed = math.min(self.due[i] + seconds, latest), true
end

---@param id integer
function Roster:remove(id)
  local i = self:index(id)
  for _, column in ipairs({ self.ids, self.due, self.x, self.y }) do
    table.remove(column, i)
  end
  self.changed = true
end

---The hero who gains a level next, and when: math.huge if nobody is online.
---@return integer id
---@return number due
function Roster:soonest()
  local due, soonest, found = self.due, math.huge, 0
  for i = 1, #due do
    if due[i] < soonest then
      soonest, found = due[i], i
    end
  end
  return self.ids[found], soonest
end

return Roster
