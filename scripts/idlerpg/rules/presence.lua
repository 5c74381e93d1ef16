-- Heroes coming and going: online, away (a dropped connection or a restart) and offline.
local Realm = require "state.realm"
local Roster = require "state.roster"
local format = require "format"
local news = require "rules.news"
local penalties = require "rules.penalties"

local presence = {}

---@param hero IdleHero
---@param allowed boolean
local function allow_idle(hero, allowed)
  local player = hero.player and world.get(hero.player)
  -- It fails in a room that the idol's owner has since given away, which must not stop the game.
  if player then pcall(player.allow_idle, player, allowed) end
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
  hero.presence, hero.resumes, hero.excused = "offline", nil, nil
end

---@param realm IdleRealm
---@param hero IdleHero
local function start_clock(realm, hero)
  withdraw(realm, hero)
  realm.roster:add(hero.id, realm.state.time + hero.clock, realm:place(hero))
  hero.presence, hero.since = "online", realm.state.time
  allow_idle(hero, true)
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
  news.announce(realm, story, ("Next level in %s."):format(format.clock(realm:clock(hero))))
end

---Puts a hero offline.
---@param realm IdleRealm
---@param hero IdleHero
---@param penalty? string Its kind; nil for none.
function presence.logout(realm, hero, penalty)
  if penalty then penalties.charge(realm, hero, penalty) end
  if realm.state.quest then require("rules.quests").abandon(realm, hero) end
  withdraw(realm, hero)
  allow_idle(hero, false)
end

---Puts a hero offline until its player next connects in the room.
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
  if player.location ~= Realm.room() then return end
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
