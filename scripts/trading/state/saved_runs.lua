-- Runs in the store, one for each player.
--
-- Stores:  runs/<player id>, a TradingRun
local current_rules = require "state.current_rules"
local runs = require "rules.runs"

local saved_runs = {}

---@param player Object
---@return string
local function path(player) return "runs/" .. player.id end

---One field of a player's run, without the cost of opening it.
---@param player Object
---@param field string
---@return any
function saved_runs.peek(player, field) return store:get(path(player) .. "/" .. field) end

---@param player Object
---@return boolean
function saved_runs.exists(player) return saved_runs.peek(player, "day") ~= nil end

---A player's run, brought up to the present rules. It changes nothing in the store.
---@param player Object
---@return TradingPlay?
function saved_runs.open(player)
  local run = store:get(path(player))
  if not run then return nil end
  run.lots, run.gear, run.boosts = run.lots or {}, run.gear or {}, run.boosts or {}
  local play = runs.play(current_rules.load(), run)
  if run.edition ~= current_rules.edition() then
    play.quotes = require("state.daily").quotes(run.daily, run.day)
    require("rules.days").adapt(play)
  end
  return play
end

---The name of whoever a player is fighting.
---@param player Object
---@return string?
function saved_runs.foe_of(player)
  local play = saved_runs.peek(player, "fight/npc") and saved_runs.open(player)
  return play and play.run.fight and play.run.fight.name or nil
end

---Stores a run, or erases it if it has ended.
---@param player Object
---@param play TradingPlay
function saved_runs.keep(player, play)
  if play.quotes then require("state.daily").share(play) end
  play.run.edition = current_rules.edition()
  store:set(path(player), not play.run.ending and play.run or nil)
end

---Gives a new term to the runs that outlived their deadline in version 1, where only a file's own bookie came.
function saved_runs.renew_overdue_loans()
  local tolerance = current_rules.load().bookie_tolerance
  for _, id in ipairs(store:keys "runs") do
    local days = "runs/" .. id .. "/days_in_debt"
    if store:get(days, 0) > tolerance then store:set(days, 0) end
  end
end

---@param player Object
function saved_runs.erase(player) store:set(path(player), nil) end

return saved_runs
