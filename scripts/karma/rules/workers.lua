-- Charging and collecting: contacts, projects, clients and derived tokens go from idle to charging to ready and back.
local database = require "rules.database"
local empires = require "rules.empires"
local format = require "format"
local formulas = require "rules.formulas"
local goals = require "rules.goals"
local powerups = require "rules.powerups"
local resources = require "rules.resources"

local workers = {}

local WORKS = { contact = true, project = true, client = true }
local CHARGE_AP = 1

---@class KarmaWorker
---@field entry KarmaEntry
---@field state KarmaPerp|KarmaDerivation What holds its charge.
---@field perp? KarmaPerp A token has none.

---Those of the player's workers that have a gestalt.
---@param play KarmaPlay
---@param gestalt string
---@return KarmaWorker[]
function workers.of(play, gestalt)
  local entry, found = play.rules.entries[gestalt], {}
  if entry.kind == "token" and #entry.contained_tokens > 0 and empires.knows(play, entry) then
    play.game.derivations[gestalt] = play.game.derivations[gestalt] or {}
    return { { entry = entry, state = play.game.derivations[gestalt] } }
  end
  for i, perp in ipairs(WORKS[entry.kind] and play.owned[gestalt] or {}) do
    found[i] = { entry = entry, state = perp, perp = perp }
  end
  return found
end

---@param play KarmaPlay
---@param perp KarmaPerp
---@return KarmaWorker?
function workers.at(play, perp)
  local entry = WORKS[perp.kind] and empires.entry(play, perp)
  return entry and { entry = entry, state = perp, perp = perp } or nil
end

---Perps in the order bought, then tokens.
---@param play KarmaPlay
---@return KarmaWorker[]
function workers.all(play)
  local all = {}
  for _, perp in ipairs(play.game.perps) do
    all[#all + 1] = workers.at(play, perp)
  end
  for _, token in ipairs(play.rules.derivable) do
    all[#all + 1] = workers.of(play, token.gestalt)[1]
  end
  return all
end

---Those that are charging or ready.
---@param play KarmaPlay
---@return KarmaWorker[]
function workers.busy(play)
  local busy = {}
  for _, perp in ipairs(play.game.perps) do
    if perp.charge then busy[#busy + 1] = workers.at(play, perp) end
  end
  for _, token in ipairs(play.rules.derivable) do
    local derivation = play.game.derivations[token.gestalt]
    if derivation and derivation.charge then busy[#busy + 1] = { entry = token, state = derivation } end
  end
  return busy
end

---Of those that are charging, the one that will be ready first.
---@param play KarmaPlay
---@return KarmaWorker?
function workers.soonest(play)
  local soonest, earliest = nil, math.huge
  for _, worker in ipairs(workers.busy(play)) do
    local ends = worker.state.charge.ends
    if ends > play.now and ends < earliest then
      soonest, earliest = worker, ends
    end
  end
  return soonest
end

---The entries of all the player's workers, which is cheaper than the workers themselves.
---@param play KarmaPlay
---@return KarmaEntry[]
function workers.entries(play)
  local entries = {}
  for _, perp in ipairs(play.game.perps) do
    entries[#entries + 1] = WORKS[perp.kind] and empires.entry(play, perp) or nil
  end
  for _, token in ipairs(play.rules.derivable) do
    entries[#entries + 1] = empires.knows(play, token) and token or nil
  end
  return entries
end

---@param play KarmaPlay
---@param worker KarmaWorker
---@return "idle"|"charging"|"ready"
function workers.phase(play, worker)
  local charge = worker.state.charge
  if not charge then return "idle" end
  return charge.ends > play.now and "charging" or "ready"
end

---@param play KarmaPlay
---@param worker KarmaWorker One that is charging.
---@return string
function workers.time_left(play, worker) return format.duration((worker.state.charge.ends - play.now) / 1000) end

---@param play KarmaPlay
---@param worker KarmaWorker
---@return integer cash
---@return integer ap
function workers.charge_cost(play, worker)
  if worker.entry.charge_cost then return (powerups.figures(play, assert(worker.perp))), 0 end
  return 0, CHARGE_AP
end

---@param play KarmaPlay
---@param worker KarmaWorker
---@return string?
function workers.charge_obstacle(play, worker)
  local phase = workers.phase(play, worker)
  if phase == "charging" then return "it is already charging, with " .. workers.time_left(play, worker) .. " left" end
  if phase == "ready" then return "it is ready, so collect it first" end
  if not worker.perp and play.game.profiles == 0 then return "the " .. play.words.database .. " is empty" end
  return resources.obstacle(play, workers.charge_cost(play, worker))
end

---@param play KarmaPlay
---@param worker KarmaWorker
function workers.charge(play, worker)
  local entry, perp, state = worker.entry, worker.perp, worker.state
  local cash, ap = workers.charge_cost(play, worker)
  ---@type KarmaCharge
  local charge = { ends = play.now + math.ceil(entry.charge_time / play.speed) }
  if not perp then
    ---@cast state KarmaDerivation
    charge.gain, charge.profiles = database.derive(play, entry, state), play.game.profiles
  elseif entry.kind == "client" then
    charge.cash = database.income(play, entry)
  else
    local _, amount, risk = powerups.figures(play, perp)
    charge.set = database.new_set(entry, formulas.yield(amount, play.random()), powerups.tokens(play, perp))
    charge.risk = risk
  end
  state.charge = charge
  resources.pay(play, cash, ap)
  empires.report(play, { kind = "charged", entry = entry, charge = charge, cash = cash, ap = ap })
  goals.count(play, "charge_perp", entry.gestalt)
  resources.add_xp(play, 1)
end

---@param play KarmaPlay
---@param worker KarmaWorker
---@return string?
function workers.collect_obstacle(play, worker)
  local phase = workers.phase(play, worker)
  if phase == "idle" then return "it is idle, so charge it first" end
  if phase == "charging" then return "it is not ready for another " .. workers.time_left(play, worker) end
  return worker.state.charge.set and database.queue_obstacle(play)
    or resources.obstacle(play, 0, worker.entry.collect_AP_cost)
end

---@param play KarmaPlay
local function risk_scandal(play)
  local chance, possible = formulas.scandal_chance(play.game.karma), {}
  if chance == 0 or play.random() >= chance then return end
  for _, scandal in ipairs(play.rules.kinds.scandal) do
    if scandal.required_level <= play.level.number then possible[#possible + 1] = scandal end
  end
  if #possible == 0 then return end
  local scandal = possible[math.floor(play.random() * #possible) + 1]
  empires.report(play, { kind = "scandal", entry = scandal, karma = resources.add_karma(play, scandal.karma_points) })
end

---@param play KarmaPlay
---@param worker KarmaWorker
function workers.collect(play, worker)
  local game, entry, charge = play.game, worker.entry, assert(worker.state.charge)
  worker.state.charge = nil
  resources.pay(play, 0, entry.collect_AP_cost)
  if charge.cash then
    game.cash, game.earned = game.cash + charge.cash, game.earned + charge.cash
    empires.report(play, { kind = "paid", entry = entry, cash = charge.cash })
    goals.count(play, "collect_cash", entry.gestalt, charge.cash)
  elseif charge.set then
    database.enqueue(play, charge.set)
    empires.report(play, { kind = "delivered", set = charge.set, karma = resources.add_karma(play, -charge.risk) })
    goals.count(play, "collect_profiles", entry.gestalt, charge.set.size)
  else
    local before = game.tokens[entry.gestalt]
    game.tokens[entry.gestalt] = math.min(100, before + charge.gain * charge.profiles / game.profiles)
    empires.report(play, { kind = "derived", entry = entry, before = before, after = game.tokens[entry.gestalt] })
    goals.count(play, "upgrade_token", entry.gestalt)
  end
  -- Before the experience, since a scandal goes by the level held until now.
  if not charge.cash then risk_scandal(play) end
  resources.add_xp(play, entry.xp_inc)
end

return workers
