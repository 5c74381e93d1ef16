-- Quests: vigils, which are waited out, and journeys across the map.
local dice = require "rules.dice"
local format = require "format"
local news = require "rules.news"
local formulas = require "rules.formulas"

local quests = {}

local HOUR = 3600
local PARTY = 4
local STEP_CHANCE = 1 / 100
local REST, DISGRACE = 6 * HOUR, 12 * HOUR

---@class IdleQuest
---@field party integer[] The heroes' ids.
---@field text string
---@field ends integer? A vigil: the realm time at which it is over.
---@field points integer[]? A journey: x1, y1, x2 and y2.
---@field stage integer? A journey: which point is the goal.

---@param realm IdleRealm
---@return IdleHero[]
local function party_of(realm)
  local party = {}
  for i, id in ipairs(realm.state.quest.party) do
    party[i] = realm.heroes:edit(id)
  end
  return party
end

---@param realm IdleRealm
---@param hero IdleHero
---@return boolean
local function is_quester(realm, hero)
  for _, id in ipairs(realm.state.quest.party) do
    if id == hero.id then return true end
  end
  return false
end

---Expands a text about the party, in which %player% is all four unless there is an offender.
---@param realm IdleRealm
---@param template string
---@param offender? IdleHero
---@return string
local function expand(realm, template, offender)
  local party = party_of(realm)
  local all = { name = news.names(party), gender = "u", level = party[1].level }
  local values = { players = all.name, quest = realm.state.quest.text }
  return require("rules.theme.macros").expand(template, { offender or all }, values)
end

---@param realm IdleRealm
---@param tag string
---@param offender? IdleHero
---@return string
local function story(realm, tag, offender)
  return news.sentence(expand(realm, realm:theme():draw({ tag }).text, offender))
end

---@param realm IdleRealm
---@param wait integer
local function finish(realm, wait)
  realm.state.quest, realm.state.quest_due = nil, realm.state.time + wait
end

---One of a journey's two points, inside the map.
---@param realm IdleRealm
---@param stage integer
---@return integer x
---@return integer y
function quests.point(realm, stage)
  local points = assert(realm.state.quest.points)
  return points[2 * stage - 1] % realm.settings.mapx, points[2 * stage] % realm.settings.mapy
end

---What the party has still to do.
---@param realm IdleRealm
---@return string
function quests.task(realm)
  local quest = assert(realm.state.quest)
  if quest.ends then return ("The vigil ends in %s."):format(format.clock(quest.ends - realm.state.time)) end
  local x1, y1 = quests.point(realm, 1)
  local task = quest.stage == 1 and "They must first reach [%d,%d], then [%d,%d]."
    or "They have reached [%d,%d], and must now reach [%d,%d]."
  return task:format(x1, y1, quests.point(realm, 2))
end

---@param realm IdleRealm
---@param line IdleLine
local function word(realm, line) realm.state.quest.text = expand(realm, line.text):gsub("([^.])%.$", "%1") end

---Puts the running quest in the words of a new theme. Its party, time and points stay.
---@param realm IdleRealm
function quests.reword(realm) word(realm, realm:theme():draw({ realm.state.quest.points and "Q2" or "Q1" })) end

---@param realm IdleRealm
---@return string? hindrance
function quests.start(realm)
  local state, settings = realm.state, realm.settings
  if state.quest then return "one is already running" end
  local fit = realm:online_where(
    "level",
    function(level, id)
      return level >= settings.quest_min_level
        and state.time - realm.heroes:field(id, "logged_in") >= settings.quest_min_login
    end
  )
  if #fit < PARTY then
    local needs = "it takes four online heroes of level %d or more, logged in for %s, and the realm has %d"
    return needs:format(settings.quest_min_level, format.duration(settings.quest_min_login), #fit)
  end
  local line = realm:theme():draw({ "Q1", "Q2" })
  local quest = { party = dice.sample(fit, PARTY), text = "" }
  state.quest = quest
  word(realm, line)
  if line.points then
    quest.points, quest.stage = { unpack(line.points) }, 1
  else
    quest.ends = state.time + math.random(12 * HOUR, 24 * HOUR)
  end
  realm:signal("quest_started", unpack(party_of(realm)))
  news.announce(realm, party_of(realm), story(realm, "QI"), quests.task(realm))
  return nil
end

---@param realm IdleRealm
local function succeed(realm)
  local changes = {}
  for i, hero in ipairs(party_of(realm)) do
    local clock = realm:clock(hero)
    changes[i] = news.shift(realm, hero, clock - formulas.share(clock, 75), true)
  end
  realm:signal("quest_done", unpack(party_of(realm)))
  news.announce_each(realm, party_of(realm), story(realm, "QS"), changes)
  finish(realm, REST)
end

---Fails the quest if this hero, who has just been penalised, is on it.
---@param realm IdleRealm
---@param offender IdleHero
function quests.fail(realm, offender)
  if not is_quester(realm, offender) then return end
  local verdict = "The quest has failed, and every online hero pays a penalty."
  realm:signal("quest_failed", unpack(party_of(realm)))
  news.announce(realm, party_of(realm), story(realm, "QF", offender), verdict)
  finish(realm, DISGRACE)
  realm:defer("wrath", realm.roster.ids)
  if offender.presence ~= "online" then realm:defer("wrath", { offender.id }) end
end

---Ends the quest at no cost if this hero, who is going offline, is on it.
---@param realm IdleRealm
---@param hero IdleHero
function quests.abandon(realm, hero)
  if not is_quester(realm, hero) then return end
  news.announce(realm, party_of(realm), ("Without %s the quest is called off, at no cost to anyone."):format(hero.name))
  finish(realm, REST)
end

---@param from integer
---@param to integer
---@param steps integer
---@return integer
local function towards(from, to, steps) return from + math.max(-steps, math.min(steps, to - from)) end

---Moves the online questers, and says whether all four stand on the goal.
---@param realm IdleRealm
---@param seconds integer
---@return boolean
local function travel(realm, seconds)
  local quest, roster, arrived = assert(realm.state.quest), realm.roster, 0
  local x, y = quests.point(realm, quest.stage)
  for _, id in ipairs(quest.party) do
    if realm.heroes:field(id, "presence") == "online" then
      local i, steps = roster:index(id), dice.successes(seconds, STEP_CHANCE)
      roster.x[i], roster.y[i] = towards(roster.x[i], x, steps), towards(roster.y[i], y, steps)
      if roster.x[i] == x and roster.y[i] == y then arrived = arrived + 1 end
    end
  end
  return arrived == PARTY
end

---Plays the quest that is running for some seconds, which end at the realm's time.
---@param realm IdleRealm
---@param seconds integer
function quests.pursue(realm, seconds)
  local quest = assert(realm.state.quest)
  if quest.ends then
    if quest.ends > realm.state.time then return end
    for _, id in ipairs(quest.party) do
      if realm.heroes:field(id, "presence") ~= "online" then return end
    end
    succeed(realm)
  elseif travel(realm, seconds) then
    if quest.stage == 2 then return succeed(realm) end
    quest.stage = 2
    local party = party_of(realm)
    news.announce(realm, party, news.names(party) .. " are halfway through their quest.", quests.task(realm))
  end
end

return quests
