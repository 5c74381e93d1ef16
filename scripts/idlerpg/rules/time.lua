-- Playing realm time. It passes in steps: a tick, or something longer during "advance". A step is many small units of
-- work, and the state says which comes next, so that play can stop after any of them and go on in a later slice.
local dice = require "rules.dice"
local formulas = require "rules.formulas"

local time = {}

local MINUTE, HOUR, DAY = 60, 3600, 86400
local LONGEST_STRIDE = 20 * MINUTE
local STRIDES = 12 -- a short advance takes this many
local COLLISIONS_IN_A_STRIDE = 4

-- should_yield knows nothing of the saving still to come, and one unit in a crowd is large. So each unit also has a
-- weight, and a slice ends at the weight of moving 400 heroes once.
local SLICE = 2000
local HERO_WEIGHT, MOVE_WEIGHT = 150, 5

-- `days` is the mean wait for each online hero, and `ticks` the mean wait in all under noscale.
local EVENTS = {
  { name = "hand_of_god", days = 20, ticks = 4000 },
  { name = "team", days = 24, ticks = 4000 },
  { name = "calamity", days = 8, ticks = 4000 },
  { name = "godsend", days = 4, ticks = 2000 },
  { name = "goodness", days = 12, alignment = "good" },
  { name = "evilness", days = 8, alignment = "evil" },
}

-- Each comes round after its `period`: seconds, or the name of a setting.
local DUTIES = {
  { name = "top", period = "top_period", run = function(realm) require("rules.ranking").announce(realm) end },
  { name = "challenge", period = "chal_period", run = function(realm) require("rules.fights").veterans(realm) end },
  {
    name = "penance",
    period = 12 * HOUR,
    run = function(realm) realm:defer("penance", require("rules.levels").penitents(realm)) end,
  },
}

---@param realm IdleRealm
---@param duty table
---@return number
local function next_turn(realm, duty)
  local period = realm.settings[duty.period] or duty.period
  return period > 0 and (realm.state.last[duty.name] or 0) + period or math.huge
end

---@param realm IdleRealm
---@return number
local function next_expiry(realm)
  local longest_away = realm:queue("away")[1]
  return longest_away and longest_away[2] + realm.settings.splitwait or math.huge
end

---Starts a step, which stops short at the next thing that has an appointed time.
---@param realm IdleRealm
local function begin_step(realm)
  local state, settings = realm.state, realm.settings
  local span = math.min(state.backlog, state.stride or settings.self_clock)
  if span > settings.self_clock then
    local online = #realm.roster.ids
    local collisions = require("rules.walk").meeting_rate(realm, online) / math.max(online, 1)
    span = math.min(span, math.max(settings.self_clock, math.floor(COLLISIONS_IN_A_STRIDE / collisions)))
    local appointments = { next_expiry(realm), state.quest and state.quest.ends or state.quest_due }
    -- A crowd gains levels too often to stop for each, so the more heroes there are, the later one may come.
    appointments[3] = math.max(select(2, realm.roster:soonest()), state.time + 10 * (online - 1))
    for _, duty in ipairs(DUTIES) do
      appointments[#appointments + 1] = next_turn(realm, duty)
    end
    for _, at in ipairs(appointments) do
      if at > state.time then span = math.min(span, at - state.time) end
    end
  end
  state.span, state.time, state.backlog = span, state.time + span, state.backlog - span
  if settings.rpitembase > 0 and settings.itemdbfile then state.wear = state.wear + span / settings.rpitembase end
end

---An event for one alignment is tried at the rate for all heroes, and kept if a random hero has that alignment.
---That gives the right rate without counting anybody.
---@param realm IdleRealm
local function tempt_fate(realm)
  local settings, online = realm.settings, realm.roster.ids
  for _, event in ipairs(EVENTS) do
    local flat = settings.noscale and event.ticks
    local chance = flat and 1 / (flat * settings.self_clock) or #online / (event.days * DAY)
    for _ = 1, dice.successes(realm.state.span, chance) do
      if not event.alignment or realm.heroes:field(dice.pick(online), "alignment") == event.alignment then
        require("rules.events")[event.name](realm)
      end
    end
  end
end

---@param realm IdleRealm
local function end_step(realm)
  local state, anybody = realm.state, #realm.roster.ids > 0
  if anybody then tempt_fate(realm) end
  for _, duty in ipairs(DUTIES) do
    if next_turn(realm, duty) <= state.time then
      state.last[duty.name] = state.time
      if anybody then duty.run(realm) end
    end
  end
  -- Looking for a party reads every hero, so once a quest is overdue it is tried only once a minute.
  local tried = state.last.quest or 0
  if
    not state.quest
    and state.quest_due <= state.time
    and (tried < state.quest_due or tried + MINUTE <= state.time)
  then
    state.last.quest = state.time
    require("rules.quests").start(realm)
  end
end

---Moves the heroes on: by a second, or by all that is left of a long step.
---@param realm IdleRealm
local function move(realm)
  local state, walk = realm.state, require "rules.walk"
  local seconds = state.span > realm.settings.self_clock and state.time - state.walked or 1
  if seconds == 1 then
    walk.second(realm)
  else
    walk.leap(realm, seconds)
  end
  state.walked = state.walked + seconds
  if state.quest then require("rules.quests").pursue(realm, seconds) end
  if state.walked == state.time then end_step(realm) end
end

---@param realm IdleRealm
---@param chores IdleChore[]
local function do_chore(realm, chores)
  local chore = chores[1]
  local hero = realm.heroes:edit(table.remove(chore.ids))
  if #chore.ids == 0 then table.remove(chores, 1) end
  if hero then require("rules.deferred")[chore.kind](realm, hero) end
end

---Does the next unit of a step that has begun, and returns its weight.
---@param realm IdleRealm
---@return number
local function continue_step(realm)
  local state, online = realm.state, #realm.roster.ids
  local id, due = realm.roster:soonest()
  if due <= state.time then
    require("rules.levels").gain(realm, realm.heroes:edit(id))
    return HERO_WEIGHT + online
  elseif next_expiry(realm) <= state.time then
    require("rules.presence").quit(realm, realm.heroes:edit(realm:queue("away")[1][1]))
    return HERO_WEIGHT
  elseif state.next_gone and state.next_gone <= state.wear + formulas.WEAR_SLACK and realm:ground() then
    return assert(realm:ground()):sweep()
  end
  move(realm)
  return 1 + MOVE_WEIGHT * online
end

---Does the next unit of work, and returns its weight.
---@param realm IdleRealm
---@return number
local function work(realm)
  local state, chores = realm.state, realm:queue("chores")
  if chores[1] then
    do_chore(realm, chores)
    return HERO_WEIGHT
  end
  if state.walked < state.time then return continue_step(realm) end
  begin_step(realm)
  return 1
end

---@param realm IdleRealm
---@return boolean
local function is_busy(realm)
  return realm.state.backlog > 0 or realm.state.walked < realm.state.time or #realm:queue("chores") > 0
end

---Panels count down by the wall clock, so all are sent again when realm time has slipped against that: after an
---advance, a pause, or ticks that were missed.
---@param realm IdleRealm
---@return boolean queued
local function resend_panels(realm)
  local state = realm.state
  local lead = now() - state.time
  if state.lead and (not state.tick or math.abs(lead - state.lead) <= state.tick + 1) then return false end
  state.lead = lead
  realm:defer("resend", realm.roster.ids)
  return #realm.roster.ids > 0
end

---Works until there is nothing left or the slice is used up.
---@param realm IdleRealm
function time.settle(realm)
  local weight = 0
  while is_busy(realm) or resend_panels(realm) do
    if weight >= SLICE or (weight > 0 and should_yield()) then
      timer.after(0, "work", { key = "work" })
      return
    end
    weight = weight + work(realm)
  end
  local state = realm.state
  local advancer = state.advancer and world.get(state.advancer)
  if advancer then
    table.insert(realm.outbox, { text = "The realm has finished advancing.", to = advancer, style = "notice" })
  end
  state.stride, state.advancer = nil, nil
end

---Queues realm time to be played as fast as the server can.
---@param realm IdleRealm
---@param seconds integer
---@param player Object Who is told when it is done.
function time.advance(realm, seconds, player)
  local state = realm.state
  state.backlog, state.advancer, state.lead = state.backlog + seconds, player.id, nil
  state.stride = math.max(realm.settings.self_clock, math.min(math.floor(state.backlog / STRIDES), LONGEST_STRIDE))
end

---Forgets the time that was still to be played.
---@param realm IdleRealm
function time.halt(realm)
  local state = realm.state
  state.backlog, state.stride, state.advancer, state.lead = 0, nil, nil, nil
end

return time
