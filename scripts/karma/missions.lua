-- Starting missions, speaking their tutorials and paying their rewards.
local database = require "database"
local goals = require "goals"
local means = require "means"
local offers = require "offers"
local plays = require "plays"

local missions = {}

---@param play KarmaPlay
---@param entry KarmaEntry
---@param parent? string
local function buy_for_player(play, entry, parent)
  ---@type string?
  local reason = "nobody in your empire offers it yet"
  for _, offer in ipairs(offers.of(play, entry)) do
    if not parent or not offer.parent or offer.parent.gestalt == parent then
      if offers.is_taken(play, offer) then return end
      reason = offers.obstacle(play, offer)
      if not reason then return offers.buy(play, offer) end
    end
  end
  plays.report(play, { kind = "postponed", command = "buy " .. entry.handle, reason = reason })
end

---@param play KarmaPlay
---@param source string
local function integrate_for_player(play, source)
  for place, set in ipairs(play.game.queue) do
    if set.source == source then
      local reason = database.obstacle(play)
      if reason then return plays.report(play, { kind = "postponed", command = "integrate", reason = reason }) end
      return database.integrate(play, place)
    end
  end
end

---@param play KarmaPlay
---@param mission KarmaEntry
local function start(play, mission)
  play.game.missions[mission.gestalt] = { done = false }
  for _, step in ipairs(mission.tutorial) do
    if step.description then plays.report(play, { kind = "adviser", words = step.description }) end
    if step.buyPerp then buy_for_player(play, play.rules.entries[step.buyPerp], step.buyParent) end
    if step.integrateProfileSet then integrate_for_player(play, step.integrateProfileSet) end
  end
  plays.report(play, { kind = "mission", mission = mission })
end

---@type table<string, fun(play: KarmaPlay, amount: integer, mission: KarmaEntry): any>
local rewards = { xp_value = means.add_xp, karma_value = means.add_karma, ap_value = means.add_ap }

function rewards.cash_value(play, amount) play.game.cash = math.max(0, play.game.cash + amount) end

function rewards.collect_amount(play, amount, mission)
  local amounts = {}
  for _, token in ipairs(mission.provided_tokens) do
    amounts[token] = 100
  end
  if next(amounts) then database.enqueue(play, database.new_set(mission, amount, amounts)) end
end

---@param play KarmaPlay
---@param mission KarmaEntry
local function complete(play, mission)
  play.game.missions[mission.gestalt] = { done = true }
  plays.report(play, { kind = "accomplished", mission = mission })
  for _, reward in ipairs(mission.rewards) do
    rewards[reward.target](play, reward.amount, mission)
  end
end

---Completes and starts missions until none is due. Call it after every action.
---@param play KarmaPlay
function missions.settle(play)
  local started = play.game.missions
  repeat
    local changed = false
    for _, mission in ipairs(play.rules.kinds.mission) do
      local required = mission.required_mission
      if not started[mission.gestalt] and (not required or started[required] and started[required].done) then
        start(play, mission)
        changed = true
      end
      local progress = started[mission.gestalt]
      if progress and not progress.done and goals.review(play, mission) then
        complete(play, mission)
        changed = true
      end
    end
  until not changed
end

return missions
