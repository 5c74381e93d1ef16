-- The next thing worth doing, which ends every screen. Following it and nothing else completes the missions.
local database = require "database"
local format = require "format"
local goals = require "goals"
local means = require "means"
local naming = require "naming"
local offers = require "offers"
local plays = require "plays"
local powerups = require "powerups"
local workers = require "workers"

local advice = {}

-- How far back a purchase's needs are followed: a client, its provider, the provider's proxy, that proxy's city.
local DEEPEST = 5
local COSTLY_KARMA = -30
local IMAGE_BUDGET = 1 / 3 -- of the cash in hand

---@class KarmaStep
---@field command? string What to type now.
---@field hindrance? string Why a goal cannot be advanced yet.
---@field saving? boolean The hindrance is a lack of cash.

---@param play KarmaPlay
---@param worker KarmaWorker
---@return string
local function handle(play, worker) return worker.perp and naming.handle(play, worker.perp) or worker.entry.handle end

---@param play KarmaPlay
---@param worker KarmaWorker
---@return KarmaStep
local function work(play, worker)
  local phase = workers.phase(play, worker)
  if phase == "ready" and not workers.collect_obstacle(play, worker) then
    return { command = "collect " .. handle(play, worker) }
  end
  if phase ~= "idle" then return {} end
  if not workers.charge_obstacle(play, worker) then return { command = "charge " .. handle(play, worker) } end
  return { saving = workers.charge_cost(play, worker) > play.game.cash }
end

---@param entry KarmaEntry
---@param price integer
---@return KarmaStep
local function save_for(entry, price)
  return { hindrance = "You are saving " .. means.money(price) .. " for " .. entry.title .. ".", saving = true }
end

---@param entry KarmaEntry
---@param reason string
---@return KarmaStep
local function hindered(entry, reason) return { hindrance = entry.title .. " must wait: " .. reason .. "." } end

---What must be owned before an entry can be, if anything.
---@param play KarmaPlay
---@param entry KarmaEntry
---@return string?
local function prerequisite(play, entry)
  if entry.kind == "pusher" then entry = play.rules.entries[entry.provided_perps[1]] or entry end
  if entry.kind == "client" and entry.required_level <= play.level.number then return entry.required_providers[1] end
  local lacks_room = entry.kind == "project" and entry.required_level <= play.level.number
  for _, seller in ipairs(lacks_room and entry.sellers or {}) do
    if #(play.owned[seller] or {}) < play.rules.entries[seller].max_instances then return seller end
  end
  for _, part in ipairs(entry.contained_tokens or {}) do
    if part.is_required and (play.game.tokens[part.gestalt] or 0) == 0 then return part.gestalt end
  end
  return nil
end

local gather

---@param play KarmaPlay
---@param gestalt string
---@param depth integer
---@return KarmaStep
local function acquire(play, gestalt, depth)
  local entry = play.rules.entries[gestalt]
  if depth > DEEPEST then return {} end
  if entry.kind == "token" and (not entry.is_buyable or plays.has(play, gestalt)) then
    return gather(play, entry, depth)
  end
  local places, lock = offers.of(play, entry), nil
  if #places == 0 then return entry.sellers[1] and acquire(play, entry.sellers[1], depth + 1) or {} end
  for _, offer in ipairs(places) do
    lock = offers.lock(play, offer)
    if not lock and entry.price > play.game.cash then return save_for(entry, entry.price) end
    local parent = #places > 1 and " for " .. naming.handle(play, assert(offer.parent)) or ""
    if not lock then return { command = "buy " .. entry.handle .. parent } end
  end
  local needed = prerequisite(play, entry)
  return needed and acquire(play, needed, depth + 1) or hindered(entry, assert(lock))
end

---@param play KarmaPlay
---@param gestalt string
---@return KarmaStep
local function employ(play, gestalt)
  local worker = workers.of(play, gestalt)[1]
  return worker and work(play, worker) or acquire(play, gestalt, 1)
end

---@param play KarmaPlay
---@param project_gestalt string
---@param gestalt string
---@return KarmaStep
local function fit(play, project_gestalt, gestalt)
  local project = play.owned[project_gestalt] and play.owned[project_gestalt][1]
  if not project then return acquire(play, project_gestalt, 1) end
  local offer = project.kind == "project" and powerups.offer(play, project, gestalt)
  if not offer then return {} end
  local entry, name = play.rules.entries[gestalt], naming.handle(play, project)
  local reason, needs_slot = powerups.obstacle(play, project, offer)
  if not reason then return { command = "install " .. entry.handle .. " in " .. name } end
  if offer.price > play.game.cash and offer.required_level <= play.level.number then
    return save_for(entry, offer.price)
  end
  if needs_slot and not powerups.slot_obstacle(play, project, offer.kind, 1) then
    return { command = "slots " .. name .. " " .. offer.kind .. " 1" }
  end
  return hindered(entry, reason)
end

---@param entry KarmaEntry
---@param token KarmaEntry
---@return boolean
local function yields(entry, token)
  for _, share in ipairs(entry.tokens) do
    if share.gestalt == token.gestalt then return share.amount > 0 end
  end
  return false
end

---A step towards knowing a token of more people.
---@param play KarmaPlay
---@param token KarmaEntry
---@param depth integer
---@return KarmaStep
function gather(play, token, depth)
  if not database.obstacle(play) then return { command = "integrate" } end
  local waiting, for_sale = nil, nil
  for _, kind in ipairs { "contact", "project" } do
    for _, source in ipairs(play.rules.kinds[kind]) do
      local worker = workers.of(play, source.gestalt)[1]
      if worker and powerups.tokens(play, assert(worker.perp))[token.gestalt] then
        waiting = work(play, worker)
        if waiting.command then return waiting end
      elseif not for_sale and yields(source, token) then
        for_sale = source
      end
    end
  end
  return waiting or for_sale and acquire(play, for_sale.gestalt, depth + 1) or {}
end

---@param play KarmaPlay
---@param goal KarmaGoal
---@return KarmaStep
local function towards(play, goal)
  if goal.workflow == "buy_powerup" then return goal.project and fit(play, goal.project, goal.target) or {} end
  if goal.workflow == "buy_perp" or goal.workflow == "integrate_profiles" then return acquire(play, goal.target, 1) end
  return employ(play, goal.target)
end

---@param play KarmaPlay
---@return string? command To charge the idle client with the highest base pay.
local function best_deal(play)
  local best, pay = nil, -1
  for _, perp in ipairs(play.game.perps) do
    local entry = perp.kind == "client" and not perp.charge and plays.entry(play, perp)
    if entry and entry.income_base > pay then
      best, pay = perp, entry.income_base
    end
  end
  return best and work(play, assert(workers.at(play, best))).command
end

---@param play KarmaPlay
---@return string? command To charge the first idle source that can be paid for.
local function more_data(play)
  for _, perp in ipairs(play.game.perps) do
    local worker = perp.kind ~= "client" and not perp.charge and workers.at(play, perp)
    local command = worker and work(play, worker).command
    if command then return command end
  end
  return nil
end

---The daily round, for when no goal can be advanced: take what is ready, sell, and buy more data unless saving up.
---@param play KarmaPlay
---@param saving boolean?
---@return string? command
---@return KarmaWorker? soonest The one that will be ready first.
local function routine(play, saving)
  local soonest
  for _, worker in ipairs(workers.busy(play)) do
    if workers.phase(play, worker) == "ready" then
      local command = work(play, worker).command
      if command then return command end
    elseif not soonest or worker.state.charge.ends < soonest.state.charge.ends then
      soonest = worker
    end
  end
  if not database.obstacle(play) then return "integrate" end
  return best_deal(play) or not saving and means.ap(play) > 0 and more_data(play) or nil, soonest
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
---@param soonest KarmaWorker?
---@return Text
local function wait(play, soonest)
  if means.ap(play) == 0 then return { "wait ", format.duration(means.ap_wait(play)), " for an action point." } end
  if soonest then return { "wait ", workers.time_left(play, soonest), " for ", soonest.entry.title, "." } end
  return { "see the ", text.command("shop"), ". If you are broke for good, there is ", text.command("restart"), "." }
end

---@param play KarmaPlay
---@return Text
function advice.next(play)
  local command, hindrance, saving, soonest
  for _, mission in ipairs(goals.active_missions(play)) do
    for _, goal in ipairs(mission.goals) do
      if not command and not goals.progress(play, mission, goal) then
        local step = towards(play, goal)
        command, hindrance, saving = step.command, hindrance or step.hindrance, saving or step.saving
      end
    end
  end
  local heading = text.style("Next: ", "heading")
  if command then return { heading, text.command(command) } end
  local boost = remedy(play)
  if boost then return { "Your bad karma is cutting your income.\n", heading, text.command("buy " .. boost.handle) } end
  command, soonest = routine(play, saving)
  local note = hindrance and { text.style(hindrance, "quiet"), "\n" } or ""
  return { note, heading, command and text.command(command) or wait(play, soonest) }
end

return advice
