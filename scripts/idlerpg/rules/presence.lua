-- Heroes coming and going: online, away (a dropped connection or a restart) and offline.
local Roster = require "state.roster"
local area = require "state.area"
local format = require "format"
local news = require "rules.news"
local penalties = require "rules.penalties"

local presence = {}

local CHECKED_IN_A_TICK = 25

---@param hero IdleHero
---@return Object?
local function player_of(hero) return hero.player and world.get(hero.player) end

---Spares an idling player the idle timeout where they now stand.
---@param player Object?
---@return integer? place The number of that room or vehicle.
function presence.settle_in(player)
  if not player then return nil end
  -- It fails in a room that the idol's owner has since given away, which must not stop the game.
  pcall(player.allow_idle, player, true)
  return player.location and player.location.id
end

---Stops a hero's clock, or ends its wait, and leaves it offline.
---@param realm IdleRealm
---@param hero IdleHero
local function withdraw(realm, hero)
  if hero.presence == "online" then
    hero.clock = realm:clock(hero)
    hero.x, hero.y = realm:place(hero)
    hero.idled = hero.idled + realm.state.time - hero.since
    hero.last_seen = math.floor(now())
    realm.roster:remove(hero.id)
  elseif hero.presence == "away" then
    local away = realm:queue("away")
    for i, entry in ipairs(away) do
      if entry[1] == hero.id then
        table.remove(away, i)
        break
      end
    end
  end
  hero.presence, hero.resumes, hero.excused, hero.room = "offline", nil, nil, nil
end

---@param realm IdleRealm
---@param hero IdleHero
local function start_clock(realm, hero)
  withdraw(realm, hero)
  realm.roster:add(hero.id, realm.state.time + hero.clock, realm:place(hero))
  hero.presence, hero.since = "online", realm.state.time
  hero.room = presence.settle_in(player_of(hero))
end

---@param realm IdleRealm
---@return boolean
function presence.is_full(realm) return #realm.roster.ids + #realm:queue("away") >= Roster.MOST end

---@param realm IdleRealm
---@param hero IdleHero
---@param story? string What the room hears, before the clock.
function presence.login(realm, hero, story)
  start_clock(realm, hero)
  hero.logged_in, hero.last_login = realm.state.time, math.floor(now())
  story = story or ("%s, the level %d %s, is now online."):format(hero.name, hero.level, hero.class)
  news.announce(realm, { hero }, story, ("Next level in %s."):format(format.clock(realm:clock(hero))))
end

---Puts a hero offline.
---@param realm IdleRealm
---@param hero IdleHero
---@param penalty? string Its kind; nil for none.
function presence.logout(realm, hero, penalty)
  if penalty then penalties.charge(realm, hero, penalty) end
  if realm.state.quest then require("rules.quests").abandon(realm, hero) end
  withdraw(realm, hero)
  local player = player_of(hero)
  if player then player:allow_idle(false) end
end

---Puts a hero offline, as its player is no longer where heroes idle.
---@param realm IdleRealm
---@param hero IdleHero
---@param own_doing boolean Whether they walked out.
function presence.leave(realm, hero, own_doing)
  if hero.presence == "offline" then return end
  local charged = own_doing and hero.presence == "online"
  presence.logout(realm, hero, charged and "part" or nil)
  local notice = charged and "Your hero is offline." or "You were moved, so your hero is offline at no cost."
  news.notify(realm, hero, notice, ('Type "login" %s to go on.'):format(area.described()))
end

---Puts a hero offline at no cost if the area has shrunk away from its player, or their vehicle has driven out of it.
---@param realm IdleRealm
---@param hero IdleHero
function presence.check_place(realm, hero)
  local player = player_of(hero)
  if hero.presence == "offline" or not player or area.holds(player) then return end
  presence.logout(realm, hero)
  local notice = ("Heroes idle %s, so yours is offline at no cost."):format(area.described())
  news.notify(realm, hero, notice, 'Type "login" there to go on.')
end

---No event tells of a room or vehicle that leaves the area with a hero inside, so each tick looks at a few in turn.
---@param realm IdleRealm
function presence.check_some_places(realm)
  local ids, top, strays = realm.roster.ids, assert(area.top()), {}
  local first = math.floor(realm.state.time / realm.settings.self_clock) * CHECKED_IN_A_TICK
  for turn = first, first + math.min(#ids, CHECKED_IN_A_TICK) - 1 do
    local id = ids[turn % #ids + 1]
    local player = world.get(realm.heroes:field(id, "player") or -1)
    if player and not player:within(top) then strays[#strays + 1] = id end
  end
  realm:defer("check_place", strays)
end

---Puts a hero offline until its player next connects where heroes idle.
---@param realm IdleRealm
---@param hero IdleHero
function presence.quit(realm, hero)
  presence.logout(realm, hero, not hero.excused and "quit" or nil)
  hero.resumes = true
end

---Holds a hero's clock and quest for a while, in case its player comes back.
---@param realm IdleRealm
---@param hero IdleHero An online one.
---@param excused boolean Whether it is the server's fault.
function presence.suspend(realm, hero, excused)
  withdraw(realm, hero)
  hero.presence, hero.excused = "away", excused or nil
  table.insert(realm:queue("away"), { hero.id, realm.state.time })
end

---Takes up where a hero left off, now that its player has connected.
---@param realm IdleRealm
---@param hero IdleHero
---@param player Object
function presence.reconnect(realm, hero, player)
  if hero.unheard then news.notify(realm, hero, "While you were gone:", hero.unheard) end
  hero.unheard = nil
  if not area.holds(player) then return presence.check_place(realm, hero) end
  if hero.presence == "away" then
    start_clock(realm, hero)
    news.notify(realm, hero, "Your hero is idling again, at no cost.", news.clock(realm, hero))
  elseif hero.resumes and not presence.is_full(realm) then
    presence.login(realm, hero)
  end
end

---@param realm IdleRealm
---@param hero IdleHero
function presence.delete(realm, hero)
  presence.logout(realm, hero)
  realm.heroes:delete(hero)
end

return presence
