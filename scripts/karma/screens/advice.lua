-- The next thing worth doing, which ends every screen. Following it and nothing else completes the missions.
local database = require "rules.database"
local empires = require "rules.empires"
local format = require "format"
local goals = require "rules.goals"
local resources = require "rules.resources"
local workers = require "rules.workers"

local advice = {}

local COSTLY_KARMA = -30
local IMAGE_BUDGET = 1 / 3 -- of the cash in hand

---@class KarmaStep
---@field command? string What to type now.
---@field hindrance? string Why a goal cannot be advanced yet.
---@field saving? boolean The hindrance is a lack of cash.

---@param play KarmaPlay
---@param worker KarmaWorker
---@return string
local function handle(play, worker) return worker.perp and empires.handle(play, worker.perp) or worker.entry.handle end

---What moves a worker on, if anything does now.
---@param play KarmaPlay
---@param worker KarmaWorker
---@return KarmaStep
function advice.work(play, worker)
  local phase = workers.phase(play, worker)
  if phase == "ready" and not workers.collect_obstacle(play, worker) then
    return { command = "collect " .. handle(play, worker) }
  end
  if phase ~= "idle" then return {} end
  if not workers.charge_obstacle(play, worker) then return { command = "charge " .. handle(play, worker) } end
  return { saving = workers.charge_cost(play, worker) > play.game.cash }
end

---@param play KarmaPlay
---@return string? command To charge the idle client with the highest base pay.
local function best_deal(play)
  local best, pay = nil, -1
  for _, perp in ipairs(play.game.perps) do
    local entry = perp.kind == "client" and not perp.charge and empires.entry(play, perp)
    if entry and entry.income_base > pay then
      best, pay = perp, entry.income_base
    end
  end
  return best and advice.work(play, assert(workers.at(play, best))).command
end

---@param play KarmaPlay
---@return string? command To charge the first idle source that can be paid for.
local function more_data(play)
  for _, perp in ipairs(play.game.perps) do
    local worker = perp.kind ~= "client" and not perp.charge and workers.at(play, perp)
    local command = worker and advice.work(play, worker).command
    if command then return command end
  end
  return nil
end

---The daily round, for when no goal can be advanced: take what is ready, sell, and buy more data unless saving up.
---@param play KarmaPlay
---@param saving boolean?
---@return string? command
local function routine(play, saving)
  for _, worker in ipairs(workers.busy(play)) do
    local command = advice.work(play, worker).command
    if command then return command end
  end
  if not database.obstacle(play) then return "integrate" end
  return best_deal(play) or not saving and resources.ap(play) > 0 and more_data(play) or nil
end

---The strongest image boost that is easily afforded, once bad karma costs real money.
---@param play KarmaPlay
---@return KarmaEntry?
local function remedy(play)
  local best
  for _, boost in ipairs(play.game.karma <= COSTLY_KARMA and play.rules.kinds.boost or {}) do
    local is_cheap = boost.price <= play.game.cash * IMAGE_BUDGET and boost.required_level <= play.level.number
    if is_cheap and (not best or boost.karma_points > best.karma_points) then best = boost end
  end
  return best
end

---@param play KarmaPlay
---@return Text
local function wait(play)
  if resources.ap(play) == 0 then
    return { "wait ", format.duration(resources.ap_wait(play)), " for an action point." }
  end
  local soonest = workers.soonest(play)
  if soonest then return { "wait ", workers.time_left(play, soonest), " for ", soonest.entry.title, "." } end
  return { "see the ", text.command("shop"), ". If you are broke for good, there is ", text.command("restart"), "." }
end

---@param play KarmaPlay
---@return Text
function advice.next(play)
  local command, hindrance, saving
  for _, mission in ipairs(goals.active_missions(play)) do
    for _, goal in ipairs(mission.goals) do
      if not command and not goals.progress(play, mission, goal) then
        local step = require("screens.goal_advice").towards(play, goal)
        command, hindrance, saving = step.command, hindrance or step.hindrance, saving or step.saving
      end
    end
  end
  local heading = text.style("Next: ", "heading")
  if command then return { heading, text.command(command) } end
  local boost = remedy(play)
  if boost then
    local why = "Your bad " .. play.words.karma .. " is cutting your income.\n"
    return { why, heading, text.command("buy " .. boost.handle) }
  end
  command = routine(play, saving)
  local note = hindrance and { text.style(hindrance, "quiet"), "\n" } or ""
  return { note, heading, command and text.command(command) or wait(play) }
end

return advice
