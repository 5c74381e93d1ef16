-- Starting missions, speaking their tutorials and paying their rewards.
local database = require "rules.database"
local empires = require "rules.empires"
local goals = require "rules.goals"
local purchases = require "rules.purchases"
local resources = require "rules.resources"

local missions = {}

---@param play KarmaPlay
---@param entry KarmaEntry
---@param parent? string
local function buy_for_player(play, entry, parent)
  ---@type string?
  local reason = "nobody in your empire offers it yet"
  for _, offer in ipairs(purchases.of(play, entry)) do
    if not parent or not offer.parent or offer.parent.gestalt == parent then
      if purchases.is_taken(play, offer) then return end
      reason = purchases.obstacle(play, offer)
      if not reason then return purchases.buy(play, offer) end
    end
  end
  empires.report(play, { kind = "postponed", command = "buy " .. entry.handle, reason = reason })
end

---@param play KarmaPlay
---@param source string
local function integrate_for_player(play, source)
  for place, set in ipairs(play.game.queue) do
    if set.source == source then
      local reason = database.obstacle(play)
      if reason then return empires.report(play, { kind = "postponed", command = "integrate", reason = reason }) end
      return database.integrate(play, place)
    end
  end
end

---@param play KarmaPlay
---@param mission KarmaEntry
local function start(play, mission)
  play.game.missions[mission.gestalt] = { done = false }
  for _, step in ipairs(mission.tutorial) do
    if step.description then empires.report(play, { kind = "adviser", words = step.description }) end
    if step.buyPerp then buy_for_player(play, play.rules.entries[step.buyPerp], step.buyParent) end
    if step.integrateProfileSet then integrate_for_player(play, step.integrateProfileSet) end
  end
  empires.report(play, { kind = "mission", mission = mission })
end

---@type table<string, fun(play: KarmaPlay, amount: integer, mission: KarmaEntry): any>
local rewards = { xp_value = resources.add_xp, karma_value = resources.add_karma, ap_value = resources.add_ap }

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
  empires.report(play, { kind = "accomplished", mission = mission })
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
