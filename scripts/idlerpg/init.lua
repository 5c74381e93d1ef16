-- The idle RPG: a hero gains levels while its player keeps silent in the room, or in an area around it.
-- Set up:  @install idlerpg
-- Stores:  see state/realm.lua
--
-- This file turns the world's events into the game's. The game is in rules/, what players type in commands/, what
-- they read in screens/, and what is kept in state/. Each run starts afresh, so modules are required late.

signals.registered = "A player makes a hero."
signals.level_up = "A hero gains a level."
signals.level_down = "A hero loses a level, in penance."
signals.unique_found = "A hero finds a unique item on gaining a level."
signals.fight_won = "A hero wins a fight, alone or in a team."
signals.fight_lost = "A hero loses a fight, alone or in a team."
signals.quest_started = "A hero is chosen for a quest."
signals.quest_done = "A hero's quest succeeds."
signals.quest_failed = "A hero's quest fails."

---One field of the hero of the player whom an event is about, or nil if they have none.
---@param e Event
---@param field string
---@return any
local function hero_field(e, field)
  local id = store:get("players/" .. e.who.id)
  return id and store:get("heroes/" .. id .. "/" .. field)
end

---@param e Event
function facts.hero(e) return hero_field(e, "id") and true end

---@param e Event
function facts.level(e) return hero_field(e, "level") end

---@param e Event
function facts.class(e) return hero_field(e, "class") end

---@param e Event
function facts.alignment(e) return hero_field(e, "alignment") end

---@param e Event
function facts.items(e) return hero_field(e, "sum") end

---@param e Event
function facts.idling(e)
  local presence = hero_field(e, "presence")
  return presence and presence == "online"
end

---@param e Event
function facts.questing(e)
  local id = hero_field(e, "id")
  for _, member in ipairs(store:get("state/quest/party", {})) do
    if member == id then return true end
  end
  return id and false
end

---Opens the realm, changes it, does the work that this leaves, and tells everyone.
---@param change fun(realm: IdleRealm)
local function play(change)
  local realm = require("state.realm").open()
  if realm.state.area then require("state.area").check(realm) end
  change(realm)
  require("rules.time").settle(realm)
  if realm.outbox[1] then require("screens.messages").deliver(realm) end
  if realm.heroes:touched() then require("screens.status").send(realm) end
  realm:save()
  for _, moment in ipairs(realm.signals) do
    signal(moment.name, moment.player)
  end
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
  play(function(realm)
    if realm.state.area then require("rules.presence").check_some_places(realm) end
    realm.state.backlog = realm.state.backlog + realm.settings.self_clock
  end)
end

function on.work()
  play(function() end)
end

function on.moment() end -- see rules/talk.lua

function on.import() play(require("commands.import").resume) end

function on.rehashed() play(require("commands.themes").reloaded) end

---@param e Event
function on.use(e)
  play(function(realm) require("commands.dispatch").run(realm, e) end)
end

---@param e Event
function on.paste(e)
  local ending = require("commands.paste").read(e.text)
  if ending then play(ending) end
end

---@param e Event
function on.paste_dropped(e) play(require("commands.paste").ending(e.cause)) end

---@return Text
function on.look() return require("screens.guide").explain(require("state.realm").open()) end

---@param e Event
function on.speech(e)
  if hero_field(e, "presence") ~= "online" then return end
  play_hero(e, function(realm, hero)
    if not require("rules.talk").counts(hero, e) then return end
    require("rules.penalties").charge(realm, hero, "talk", text.len(e.text))
  end)
end

---@param e Event
function on.leave(e)
  if not hero_field(e, "id") or require("state.area").holds(e.to or e.who) then return end
  play_hero(e, function(realm, hero, presence)
    local own_doing = e.by == e.who and e.cause ~= "signal" and require("state.area").holds(e.from)
    presence.leave(realm, hero, own_doing)
  end)
end

---@param e Event
function on.arrive(e)
  local id, presence = hero_field(e, "id"), hero_field(e, "presence")
  if presence == "online" then
    -- Walking is common, so it does not open the realm.
    store:set("heroes/" .. id .. "/room", require("rules.presence").settle_in(e.who))
    require("rules.talk").excuse()
  elseif id and not hero_field(e, "has_panel") then
    play_hero(e, function() end)
  end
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
