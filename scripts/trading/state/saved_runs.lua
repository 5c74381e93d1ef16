-- Runs in the store, one for each player.
local game_file = require "rules/game_file"
local runs = require "rules/runs"

local saved_runs = {}

---@param player Object
---@return string
local function path(player) return "runs/" .. player.id end

---Marks every run as out of date. Each is adapted when it is next opened, so a reload costs nothing per run.
function saved_runs.new_edition()
  store:add("edition", 1)
  store:set("reported", nil)
end

---@param player Object
---@return boolean
function saved_runs.exists(player) return store:get(path(player) .. "/day") ~= nil end

---@param player Object
---@return TradingPlay?
function saved_runs.open(player)
  local run = store:get(path(player))
  if not run then return nil end
  run.lots, run.gear, run.boosts = run.lots or {}, run.gear or {}, run.boosts or {}
  local play = runs.play(game_file.load(), run)
  if run.edition ~= store:get("edition") then require("rules/days").adapt(play) end
  return play
end

---The name of whoever a player is fighting.
---@param player Object
---@return string?
function saved_runs.foe_of(player)
  local play = store:get(path(player) .. "/fight/npc") and saved_runs.open(player)
  return play and play.run.fight and play.run.fight.name or nil
end

---@param player Object
---@param run TradingRun
function saved_runs.keep(player, run)
  run.edition = store:get("edition")
  store:set(path(player), run)
end

---@param player Object
function saved_runs.erase(player) store:set(path(player), nil) end

return saved_runs
