-- Heroes wandering over the map, into each other and onto lying items.
local Realm = require "state.realm"
local dice = require "rules.dice"
local settings = require "rules.theme.settings"

local walk = {}

local ROW = settings.WIDEST_MAP
local BOW_ODDS = 100
local DX = { -1, 0, 1, -1, 0, 1, -1, 0, 1 }
local DY = { -1, -1, -1, 0, 0, 0, 1, 1, 1 }

---The heroes who are on a journey, and so do not wander, by their negated ids.
---@param realm IdleRealm
---@return table<integer, boolean>?
local function travellers(realm)
  local quest = realm.state.quest
  if not quest or not quest.points then return nil end
  local set = {}
  for _, id in ipairs(quest.party) do
    set[-id] = true
  end
  return set
end

---@param realm IdleRealm
---@param id integer
---@return boolean
local function is_admin(realm, id)
  local player = world.get(realm.heroes:field(id, "player"))
  return player ~= nil and Realm.is_admin(player)
end

---@param realm IdleRealm
---@param newcomer integer
---@param resident integer
local function bow(realm, newcomer, resident)
  if is_admin(realm, newcomer) or not is_admin(realm, resident) then return end
  local pair = { realm.heroes:view(newcomer), realm.heroes:view(resident) }
  local story = ("%s meets %s and bows low, at some risk of exercise."):format(pair[1].name, pair[2].name)
  require("rules.news").announce(realm, pair, story)
end

---Two heroes have landed on one cell. Either may have come second, as heroes move in random order.
---@param realm IdleRealm
---@param one integer
---@param other integer
---@param peaceful boolean Whether the cell has had its fight for this second.
---@return boolean fought
local function meet(realm, one, other, peaceful)
  local fights = not peaceful and dice.one_in(#realm.roster.ids)
  if not fights and not dice.one_in(BOW_ODDS) then return false end
  local newcomer, resident = unpack(dice.sample({ one, other }, 2))
  if fights then
    require("rules.fights").collide(realm, newcomer, resident)
  else
    bow(realm, newcomer, resident)
  end
  return fights
end

---Moves every wanderer by one second's step. This is the game's inner loop, so it calls as little as it can.
---@param realm IdleRealm
function walk.second(realm)
  local ids, xs, ys = realm.roster.ids, realm.roster.x, realm.roster.y
  local width, height, random = realm.settings.mapx, realm.settings.mapy, math.random
  local still, landed, fought = travellers(realm), {}, {}
  for i = 1, #ids do
    if not (still and still[-ids[i]]) then
      local step = random(9)
      local x, y = xs[i] + DX[step], ys[i] + DY[step]
      if x < 0 or x >= width or y < 0 or y >= height then
        x, y = x % width, y % height
      end
      xs[i] = x
      ys[i] = y
      local cell = -1 - x - y * ROW -- as IdleGround.cell
      if not landed[cell] then
        landed[cell] = ids[i]
      elseif meet(realm, ids[i], landed[cell], fought[cell]) then
        fought[cell] = true
      end
    end
  end
  if realm.settings.itemdbfile then require("rules.pickup").all(realm, landed) end
end

---The mean number of heroes who land on an occupied cell in a second.
---@param realm IdleRealm
---@param wanderers integer
---@return number
function walk.meeting_rate(realm, wanderers)
  if wanderers < 2 then return 0 end
  local cells = realm.settings.mapx * realm.settings.mapy
  return math.max(0, wanderers - cells * (1 - (1 - 1 / cells) ^ wanderers))
end

---Moves every wanderer by many seconds at once, for "advance". Meetings come at their mean rate, between random
---heroes, and items are picked up only where each hero ends.
---@param realm IdleRealm
---@param seconds integer
function walk.leap(realm, seconds)
  local roster, still, wanderers, landed = realm.roster, travellers(realm), {}, {}
  for i, id in ipairs(roster.ids) do
    if not (still and still[-id]) then
      local dx, dy = dice.drift(seconds)
      local x, y = (roster.x[i] + dx) % realm.settings.mapx, (roster.y[i] + dy) % realm.settings.mapy
      roster.x[i], roster.y[i] = x, y
      landed[-1 - x - y * ROW] = id
      wanderers[#wanderers + 1] = id
    end
  end
  local rate = walk.meeting_rate(realm, #wanderers)
  if rate > 0 then
    for _ = 1, dice.successes(seconds, rate / #roster.ids) do
      require("rules.fights").collide(realm, unpack(dice.sample(wanderers, 2)))
    end
    for _ = 1, dice.successes(seconds, rate / BOW_ODDS) do
      bow(realm, unpack(dice.sample(wanderers, 2)))
    end
  end
  if realm.settings.itemdbfile then require("rules.pickup").all(realm, landed) end
end

return walk
