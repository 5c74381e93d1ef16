-- A realm's heroes: their records, and finding them by name or player.
local formulas = require "rules.formulas"

---@class IdleHero: IdleSubject
---@field id integer
---@field player integer? Its player's number. An imported hero has none until it is assigned.
---@field class string
---@field alignment string
---@field presence "online"|"away"|"offline"
---@field clock integer While it is not online; see IdleRealm:clock.
---@field x integer While it is not online; see IdleRealm:place.
---@field y integer
---@field items string[] By slot, from 0: a level and perhaps a unique's letter.
---@field sum integer The levels of the items in the theme's slots.
---@field penalties table<string, integer>
---@field idled integer Seconds online before `since`.
---@field since integer The realm time at which it last came online.
---@field logged_in integer The realm time of its login, which a spell away leaves alone.
---@field created number
---@field last_login number
---@field last_seen number
---@field resumes boolean? It logs in by itself when its player next connects in the room.
---@field unheard string? The notices that came while its player was not connected.
---@field excused boolean? It is away through a restart, so staying away is free.
---@field room integer? While it is online: the number of the room or vehicle where its player was last seen.
---@field has_panel boolean? Its player was last sent a status panel, and not its removal.

---@class IdleHeroes
---@field deleted IdleHero[] In this run.
---@field private realm IdleRealm
---@field private open table<string, IdleHero>
---@field private order IdleHero[]
local Heroes = {}
Heroes.__index = Heroes

Heroes.MOST = 5000

---@param name string
---@return string
local function name_path(name)
  return "names/" .. text.lower(name):gsub("[^%w_]", function(c) return ("%%%02x"):format(c:byte()) end)
end

---@param realm IdleRealm
---@return IdleHeroes
function Heroes.new(realm) return setmetatable({ realm = realm, open = {}, order = {}, deleted = {} }, Heroes) end

---The id of a player's hero.
---@param player Object
---@return integer?
function Heroes.id_of(player) return store:get("players/" .. player.id) end

---@param name string
---@return integer?
function Heroes.id_named(name) return name ~= "" and #name < 200 and store:get(name_path(name)) or nil end

---Every hero's id, as a string.
---@return string[]
function Heroes.ids() return store:keys("heroes") end

---A hero, to read only.
---@param id integer|string
---@return IdleHero
function Heroes:view(id)
  local path = "heroes/" .. id
  return self.open[path] or store:get(path)
end

---A hero that may be changed, and is saved with the realm. It is nil if the hero has been deleted.
---@param id integer|string
---@return IdleHero
function Heroes:edit(id)
  local path = "heroes/" .. id
  local hero = self.open[path]
  if hero then return hero end
  hero = store:get(path)
  self.open[path] = hero
  self.order[#self.order + 1] = hero
  return hero
end

---One field of a hero, which is far cheaper than all of it.
---@param id integer|string
---@param field string
---@return any
function Heroes:field(id, field)
  local hero = self.order[1] and self.open["heroes/" .. id]
  if hero then return hero[field] end
  return store:get("heroes/" .. id .. "/" .. field)
end

---Makes an offline hero at a random place.
---@param name string
---@param class string
---@return IdleHero
function Heroes:create(name, class)
  local state, settings, time = self.realm.state, self.realm.settings, math.floor(now())
  state.last_hero, state.heroes = state.last_hero + 1, state.heroes + 1
  -- stylua: ignore
  local hero = {
    id = state.last_hero, name = name, class = class, gender = "u", alignment = "neutral", presence = "offline",
    level = 0, clock = settings.rpbase, x = math.random(0, settings.mapx - 1), y = math.random(0, settings.mapy - 1),
    items = {}, sum = 0, penalties = {}, idled = 0, since = 0, logged_in = 0,
    created = time, last_login = time, last_seen = time,
  }
  for slot = 1, formulas.SLOTS do
    hero.items[slot] = "0"
  end
  store:set("heroes/" .. hero.id, hero)
  store:set(name_path(name), hero.id)
  return self:edit(hero.id)
end

---Renames a hero. An imported one that has the name steps aside, as NAME_old.
---@param hero IdleHero
---@param name string
function Heroes:rename(hero, name)
  local holder = Heroes.id_named(name)
  if holder and holder ~= hero.id then
    local spare = name .. "_old"
    while Heroes.id_named(spare) do
      spare = spare .. "_"
    end
    self:rename(self:edit(holder), spare)
  end
  store:set(name_path(hero.name), nil)
  store:set(name_path(name), hero.id)
  hero.name = name
end

---@param hero IdleHero
---@param player Object
function Heroes:give(hero, player)
  hero.player = player.id
  store:set("players/" .. player.id, hero.id)
  self:rename(hero, player.name)
  watch(player, require("state.area").top())
end

---@param hero IdleHero An offline one.
function Heroes:delete(hero)
  local state, player = self.realm.state, hero.player and world.get(hero.player)
  if player then unwatch(player) end
  if hero.player then store:set("players/" .. hero.player, nil) end
  for _, path in ipairs({ "heroes/" .. hero.id, "admins/" .. hero.id, name_path(hero.name) }) do
    store:set(path, nil)
  end
  self.open["heroes/" .. hero.id] = nil
  table.insert(self.deleted, hero)
  state.heroes = state.heroes - 1
  if state.strongest == hero.id then state.strongest = nil end
end

---@param hero IdleHero
---@param slot integer
---@return IdleItem
function Heroes.item(hero, slot)
  local level, letter = hero.items[slot + 1]:match("^(%d+)(.*)$")
  return { slot = slot, level = tonumber(level), letter = letter }
end

---The level of a hero's item, without reading the rest of the hero.
---@param id integer
---@param slot integer
---@return integer
function Heroes:item_level(id, slot)
  local hero = self.open["heroes/" .. id]
  local item = hero and hero.items[slot + 1] or store:get("heroes/" .. id .. "/items/" .. slot + 1)
  return item:match("^%d+") + 0
end

---Puts an item in its slot, and returns the one that was there.
---@param hero IdleHero
---@param item IdleItem
---@return IdleItem
function Heroes:equip(hero, item)
  local old = Heroes.item(hero, item.slot)
  hero.items[item.slot + 1] = item.level .. item.letter
  self:add_up(hero)
  return old
end

---Brings a hero's item sum up to date, and with it the note of who is strongest.
---@param hero IdleHero
function Heroes:add_up(hero)
  local state, before = self.realm.state, hero.sum
  hero.sum = 0
  for slot = 1, state.slots do
    hero.sum = hero.sum + hero.items[slot]:match("^%d+")
  end
  if state.strongest == hero.id then
    if hero.sum < before then state.strongest = nil end
  elseif state.strongest and hero.sum > self:field(state.strongest, "sum") then
    state.strongest = hero.id
  end
end

---The highest item sum of any hero, online or not.
---@return integer
function Heroes:best_sum()
  local state, best = self.realm.state, -1
  if state.strongest then return self:field(state.strongest, "sum") end
  for _, id in ipairs(Heroes.ids()) do
    local sum = self:field(id, "sum")
    if sum > best then
      best, state.strongest = sum, tonumber(id)
    end
  end
  return math.max(best, 0)
end

---Whether any hero has been opened for change, or deleted.
---@return boolean
function Heroes:touched() return #self.order + #self.deleted > 0 end

---The heroes that were opened for change, and still exist.
---@return IdleHero[]
function Heroes:changed()
  local changed = {}
  for _, hero in ipairs(self.order) do
    if self.open["heroes/" .. hero.id] then changed[#changed + 1] = hero end
  end
  return changed
end

function Heroes:save()
  for _, hero in ipairs(self:changed()) do
    store:set("heroes/" .. hero.id, hero)
  end
end

return Heroes
