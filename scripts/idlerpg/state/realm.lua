-- A realm as one run sees it: open it, play on it, save it. Each part is read only when it is needed.
--
-- Stores:  state            times and counts (IdleState)     settings, theme, lines   what admins chose
--          heroes/ID        a hero (IdleHero)                names/NAME, players/N    a hero's id
--          roster, ground   packed columns                   away, chores             queues, as JSON
--          admins/ID        true                             news/N                   the last 200 events
--          items            the last good items.txt          import                   an import under way
--          edition          counts changes of theme          drafts                   see commands/paste.lua
local Heroes = require "state.heroes"
local Roster = require "state.roster"
local folder = require "rules.theme.folder"
local formulas = require "rules.formulas"
local settings = require "rules.theme.settings"

---@class IdleState
---@field time integer Realm time: seconds played since the realm opened.
---@field walked integer The realm time up to which heroes have moved. It trails `time` during a step.
---@field span integer The length of the latest step.
---@field backlog integer Seconds still to play.
---@field stride integer? The length of a step during "advance".
---@field advancer integer? The player to tell when "advance" ends.
---@field tick integer? The period of the running timer.
---@field paused string? The reason, which may be "".
---@field wear number See IdleGround.
---@field next_gone number? No lying item vanishes before this wear.
---@field slots integer How many slots the heroes' sums count.
---@field heroes integer
---@field last_hero integer
---@field strongest integer? The hero with the highest sum, if known.
---@field last table<string, integer> The realm time of each periodic duty's last turn.
---@field quest IdleQuest?
---@field quest_due integer
---@field news integer How many events have been told.
---@field area integer? The number of the room under which heroes idle; see state/area.lua.
---@field lead number? How far now() was ahead of `time` when the panels were last right. Nil if they are not.

---Something to tell: a story for the room, or else a notice.
---@class IdleMessage
---@field text string
---@field about IdleHero[]? A story's heroes.
---@field to Object? A notice's player.
---@field style string? A notice's.

---@class IdleRealm
---@field state IdleState
---@field settings IdleSettings
---@field files IdleFolder
---@field heroes IdleHeroes
---@field roster IdleRoster
---@field outbox IdleMessage[] What is still to be told.
---@field signals { name: string, player: Object }[] What is still to be signalled.
---@field private parts table<string, any>
local Realm = {}
Realm.__index = Realm

local QUEUES = { "away", "chores" }

---@return IdleRealm
function Realm.open()
  local self = setmetatable({ state = store:get("state"), roster = Roster.load(), parts = {} }, Realm)
  self.heroes, self.outbox, self.signals = Heroes.new(self), {}, {}
  self:reread()
  return self
end

---The idol's room.
---@return Object
function Realm.room()
  local idol = pkg.find("idol")
  return idol and idol.location or script.location
end

---What the idol is called now.
---@return string
function Realm.idol_name() return (pkg.find("idol") or script).name end

---What a hero must not leave.
---@return "room"|"area"
function Realm:extent() return self.state.area and "area" or "room" end

---Whether a player may use the admin commands.
---@param player Object
---@return boolean
function Realm.is_admin(player)
  return player:controls(script) or store:get("admins/" .. (Heroes.id_of(player) or 0), false)
end

---Takes up a change of theme, lines or settings.
function Realm:reread()
  self.files = folder.load(store:get("theme", folder.DEFAULT))
  self.settings = settings.merge(store:get("settings", {}), self.files.settings)
  self.parts.theme = nil
end

---@return IdleTheme
function Realm:theme()
  if self.parts.theme then return self.parts.theme end
  local Theme, files = require "rules.theme.theme", self.files
  local data = pkg.cache(
    "own theme",
    function(own) return Theme.build(files, own.lines, own.items) end,
    store:get("edition", 0),
    function() return { lines = store:get("lines", {}), items = files.broken and store:get("items") or nil } end
  )
  self.parts.theme = Theme.new(data)
  return self.parts.theme
end

---The lying items, or nil if they are turned off.
---@return IdleGround?
function Realm:ground()
  if not self.settings.itemdbfile then return nil end
  self.parts.ground = self.parts.ground or require("state.ground").load(self)
  return self.parts.ground
end

---A stored list to change at will. "away" holds { hero id, realm time }, oldest first; "chores" holds IdleChore.
---@param name "away"|"chores"
---@return table[]
function Realm:queue(name)
  self.parts[name] = self.parts[name] or json.decode(store:get(name, "[]"))
  return self.parts[name]
end

---@class IdleChore
---@field kind string A name in rules/deferred.lua.
---@field ids (integer|string)[] The heroes still to do.

---Puts off work on many heroes, to be done one by one in slices.
---@param kind string
---@param ids (integer|string)[]
function Realm:defer(kind, ids)
  if #ids > 0 then table.insert(self:queue("chores"), { kind = kind, ids = { unpack(ids) } }) end
end

---Like defer, in place of any work of that kind that is still to do.
---@param kind string
---@param ids (integer|string)[]
function Realm:redo(kind, ids)
  local chores = self:queue("chores")
  for i = #chores, 1, -1 do
    if chores[i].kind == kind then table.remove(chores, i) end
  end
  self:defer(kind, ids)
end

---Notes that something has happened to some heroes, for the links that wait on it.
---@param name string One of the signals in init.lua.
---@param ... IdleHero
function Realm:signal(name, ...)
  for _, hero in ipairs({ ... }) do
    local player = hero.player and world.get(hero.player)
    if player then table.insert(self.signals, { name = name, player = player }) end
  end
end

---The seconds left to a hero's next level.
---@param hero IdleHero
---@return integer
function Realm:clock(hero)
  if hero.presence ~= "online" then return hero.clock end
  return math.max(0, self.roster.due[self.roster:index(hero.id)] - self.state.time)
end

---Adds to a hero's clock, or takes from it.
---@param hero IdleHero
---@param seconds integer
function Realm:shift(hero, seconds)
  if hero.presence ~= "online" then
    hero.clock = math.min(hero.clock + seconds, formulas.LONGEST_CLOCK)
    return
  end
  self.roster:postpone(hero.id, seconds, self.state.time + formulas.LONGEST_CLOCK)
end

---@param hero IdleHero
---@return integer x
---@return integer y
function Realm:place(hero)
  if hero.presence ~= "online" then return hero.x % self.settings.mapx, hero.y % self.settings.mapy end
  local i = self.roster:index(hero.id)
  return self.roster.x[i], self.roster.y[i]
end

---The online heroes with a field that passes a test.
---@param field string
---@param passes fun(value: any, id: integer): boolean
---@return integer[] ids
function Realm:online_where(field, passes)
  local found, heroes = {}, self.heroes
  for _, id in ipairs(self.roster.ids) do
    if passes(heroes:field(id, field), id) then found[#found + 1] = id end
  end
  return found
end

---Runs the timer only while there is somebody to play for.
---@private
function Realm:keep_time()
  local state = self.state
  local busy = not state.paused and (#self.roster.ids > 0 or #self:queue("away") > 0)
  local tick = busy and self.settings.self_clock or nil
  if tick == state.tick and (not tick or timer.left("tick")) then return end
  if not state.tick then state.lead = now() - state.time end
  state.tick = tick
  if tick then
    timer.every(tick, "tick", { key = "tick" })
  else
    timer.cancel("tick")
  end
end

function Realm:save()
  self:keep_time()
  self.heroes:save()
  self.roster:save()
  if self.parts.ground then self.parts.ground:save() end
  for _, name in ipairs(QUEUES) do
    if self.parts[name] then store:set(name, self.parts[name][1] and json.encode(self.parts[name]) or nil) end
  end
  store:set("state", self.state)
end

return Realm
