-- The next step towards a mission's goal, through all that must be bought first.
local advice = require "screens.advice"
local database = require "rules.database"
local empires = require "rules.empires"
local powerups = require "rules.powerups"
local purchases = require "rules.purchases"
local resources = require "rules.resources"
local workers = require "rules.workers"

local goal_advice = {}

-- How far back a purchase's needs are followed: a client, its provider, the provider's proxy, that proxy's city.
local DEEPEST = 5

---@param play KarmaPlay
---@param entry KarmaEntry
---@param price integer
---@return KarmaStep
local function save_for(play, entry, price)
  return {
    hindrance = "You are saving " .. resources.money(play, price) .. " for " .. entry.title .. ".",
    saving = true,
  }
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
  if entry.kind == "token" and (not entry.is_buyable or empires.has(play, gestalt)) then
    return gather(play, entry, depth)
  end
  local places, lock = purchases.of(play, entry), nil
  if #places == 0 then return entry.sellers[1] and acquire(play, entry.sellers[1], depth + 1) or {} end
  for _, offer in ipairs(places) do
    lock = purchases.lock(play, offer)
    if not lock and entry.price > play.game.cash then return save_for(play, entry, entry.price) end
    local parent = #places > 1 and " for " .. empires.handle(play, assert(offer.parent)) or ""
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
  return worker and advice.work(play, worker) or acquire(play, gestalt, 1)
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
  local entry, name = play.rules.entries[gestalt], empires.handle(play, project)
  local reason, needs_slot = powerups.obstacle(play, project, offer)
  if not reason then return { command = "install " .. entry.handle .. " in " .. name } end
  if offer.price > play.game.cash and offer.required_level <= play.level.number then
    return save_for(play, entry, offer.price)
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
        waiting = advice.work(play, worker)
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
function goal_advice.towards(play, goal)
  if goal.workflow == "buy_powerup" then return goal.project and fit(play, goal.project, goal.target) or {} end
  if goal.workflow == "buy_perp" or goal.workflow == "integrate_profiles" then return acquire(play, goal.target, 1) end
  return employ(play, goal.target)
end

return goal_advice
