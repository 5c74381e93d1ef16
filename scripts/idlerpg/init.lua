-- The idle RPG: a hero gains levels while its player sits silent in the room.
-- Set up:  @install idlerpg
-- Stores:  see state/realm.lua
--
-- This file turns the world's events into the game's. The game is in rules/, what players type in commands/, what
-- they read in screens/, and what is kept in state/. Each run starts afresh, so modules are required late.

---Opens the realm, changes it, and does the work that this leaves.
---@param change fun(realm: IdleRealm)
local function play(change)
  local realm = require("state.realm").open()
  change(realm)
  require("rules.time").settle(realm)
end

---Like play, for the hero of the player whom an event is about. Anyone else's events cost one read.
---@param e Event
---@param change fun(realm: IdleRealm, hero: IdleHero, presence: table)
local function play_hero(e, change)
  local id = store:get("players/" .. e.who.id)
  if id then play(function(realm) change(realm, realm.heroes:edit(id), require "rules.presence") end) end
end

---@param e Event
function on.install(e)
  require("state.install").build()
  play(function(realm)
    require("state.install").conform(realm)
    require("commands.themes").reloaded(realm)
  end)
  if not e.from then print('The Idol of Idleness settles in. Type "look idol" to learn the game.') end
end

function on.uninstall() require("state.install").dismantle(require("state.realm").open()) end

function on.start() play(require("state.install").restart) end

function on.tick()
  play(function(realm) realm.state.backlog = realm.state.backlog + realm.settings.self_clock end)
end

function on.work()
  play(function() end)
end

function on.import() play(require("commands.import").resume) end

function on.rehashed() play(require("commands.themes").reloaded) end

---@param e Event
function on.use(e)
  play(function(realm) require("commands.dispatch").run(realm, e) end)
end

---@return Text
function on.look() return require("screens.guide").explain(require("state.realm").open()) end

---@param e Event
function on.speech(e)
  play_hero(e, function(realm, hero)
    if hero.presence ~= "online" or e.text == "" then return end
    require("rules.penalties").charge(realm, hero, "talk", text.len(e.text))
  end)
end

---@param e Event
function on.leave(e)
  play_hero(e, function(realm, hero, presence)
    if hero.presence == "offline" or e.to == realm.room() then return end
    local own_doing = e.by == e.who and hero.presence == "online"
    presence.logout(realm, hero, own_doing and "part" or nil)
    local news = own_doing and "Your hero is offline." or "You were moved, so your hero is offline at no cost."
    require("rules.news").notify(realm, hero, news, 'Type "login" at the idol to go on.')
  end)
end

---@param e Event
function on.connect(e)
  play_hero(e, function(realm, hero, presence) presence.reconnect(realm, hero, e.who) end)
end

---@param e Event
function on.disconnect(e)
  play_hero(e, function(realm, hero, presence)
    if e.count > 0 or hero.presence ~= "online" then return end
    if e.cause == "quit" then
      presence.quit(realm, hero)
    elseif e.cause == "drop" then
      presence.suspend(realm, hero, false)
    else
      presence.logout(realm, hero)
    end
  end)
end

---@param e Event
function on.rename(e)
  play_hero(e, function(realm, hero)
    if not e.who.valid or hero.name == e.who.name then return end
    realm.heroes:rename(hero, e.who.name)
    if hero.presence == "online" and e.by == e.who then require("rules.penalties").charge(realm, hero, "rename") end
  end)
end

---@param e Event
function on.recycle(e)
  play_hero(e, function(realm, hero, presence) presence.delete(realm, hero) end)
end
