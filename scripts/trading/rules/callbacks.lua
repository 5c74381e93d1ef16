-- The conditions, actions and rewards of foes and events, as plain data or as the data file's functions. Plain data
-- wins, so that a theme can replace a function. A function that fails has no effect.
local figures = require "rules.figures"
local game_file = require "rules.game_file"
local gear = require "rules.gear"
local player = require "rules.player"
local runs = require "rules.runs"

local callbacks = {}

local REPORTED_FIGURES = { "cash", "bank", "debt", "life" }

---@generic T
---@param value T
---@return T
local function copy(value)
  if type(value) ~= "table" then return value end
  local twin = {}
  for key, inner in pairs(value) do
    twin[key] = copy(inner)
  end
  return twin
end

---@param play TradingPlay
---@param entry TradingEntry
---@param name string
---@param problem any
local function fault(play, entry, name, problem)
  table.insert(play.faults, entry.label .. " its " .. name .. " failed, with no effect: " .. tostring(problem))
end

---Whether an NPC's or event's condition holds. Without one, it does.
---@param play TradingPlay
---@param entry TradingNpc|TradingEvent
---@return boolean holds
---@return boolean? asked_of_debt Whether it read days_in_debt.
function callbacks.holds(play, entry)
  local odds = entry.odds --[[@as integer?]] or 1
  if odds > 1 and math.random(odds) > 1 then return false end
  local p, read = player.view(play, false)
  if entry.when then
    return figures.satisfy(entry.when, function(figure) return p[figure] end)
  end
  local condition = game_file.callback(play.rules, entry, "condition")
  if not condition then return true end
  local ok, result = pcall(condition, p)
  if not ok then fault(play, entry, "condition", result) end
  return ok and result and true or false, read.days_in_debt
end

---Gives a foe's gear to a trader who has room for it. Otherwise gives goods or cash, at even odds if it has both.
---@param play TradingPlay
---@param npc TradingNpc
local function give_plain_reward(play, npc)
  local by_key, loot = play.rules.by_key, npc.reward_goods
  local item = npc.reward_gear and by_key.equipment[npc.reward_gear]
  if item and gear.room_for(play, item) > 0 then return player.give(play, "equipment", item.id, 1) end
  if #loot > 0 and (not npc.reward_cash or math.random(2) == 1) then
    local count = runs.roll(npc.reward_count)
    return player.give(play, "product", by_key.products[loot[math.random(#loot)]].id, count)
  end
  if npc.reward_cash then player.give(play, "cash", nil, runs.roll(npc.reward_cash)) end
end

---Gives what a rewards function returned. As in Wars, that may be a list, and may name an entry in place of a kind.
---@param play TradingPlay
---@param kind any
---@param n any
---@param id any
local function give_returned(play, kind, n, id)
  if type(kind) == "table" and kind[1] then return give_returned(play, kind[1], kind[2], kind[3]) end
  if type(kind) == "table" then return player.give(play, kind.price_range and "product" or "equipment", kind.id, n) end
  if kind then player.give(play, kind, id, n) end
end

---@param play TradingPlay
---@param entry TradingNpc|TradingEvent
---@param name "action"|"rewards"
local function perform(play, entry, name)
  local npc = entry --[[@as TradingNpc]]
  if name == "rewards" and (npc.reward_cash or npc.reward_gear or #npc.reward_goods > 0) then
    return give_plain_reward(play, npc)
  end
  local callback = game_file.callback(play.rules, entry, name)
  if not callback then return end
  local kind, n, id = callback((player.view(play, true)))
  if name == "rewards" then give_returned(play, kind, n, id) end
end

---Runs an action or rewards on a copy of the run, which replaces play.run if all goes well.
---@param play TradingPlay
---@param entry TradingNpc|TradingEvent
---@param name "action"|"rewards"
---@param heading? string Goes in the news before what the function did.
---@return boolean done
function callbacks.apply(play, entry, name, heading)
  local before, trial = play.run, runs.play(play.rules, copy(play.run))
  local ok, problem = pcall(perform, trial, entry, name)
  if not ok then
    fault(play, entry, name, problem)
    return false
  end
  play.run = trial.run
  local changes = {}
  for i, figure in ipairs(REPORTED_FIGURES) do
    changes[i] = { figure = figure, by = trial.run[figure] - before[figure] }
  end
  runs.note(play, "outcome", { heading = heading, changes = changes, gifts = trial.news })
  local death = play.run.death_description or {}
  if play.run.life == 0 then player.kill(play, death.reason, death.message) end
  return true
end

return callbacks
