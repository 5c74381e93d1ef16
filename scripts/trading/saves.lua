-- Runs in the store, one for each player.
local ruleset = require "ruleset"
local runs = require "runs"

local saves = {}

---@param player Object
---@return string
local function path(player) return "runs/" .. player.id end

---Marks every run as out of date. Each is adapted when it is next opened, so a reload costs nothing per run.
function saves.new_edition()
  store:add("edition", 1)
  store:set("reported", nil)
end

---@param player Object
---@return boolean
function saves.exists(player) return store:get(path(player) .. "/day") ~= nil end

---@param player Object
---@return TradingPlay?
function saves.open(player)
  local run = store:get(path(player))
  if not run then return nil end
  run.lots, run.gear, run.boosts = run.lots or {}, run.gear or {}, run.boosts or {}
  local play = runs.play(ruleset.load(), run)
  if run.edition ~= store:get("edition") then require("days").adapt(play) end
  return play
end

---The name of whoever a player is fighting.
---@param player Object
---@return string?
function saves.foe_of(player)
  local play = store:get(path(player) .. "/fight/npc") and saves.open(player)
  return play and play.run.fight and play.run.fight.name or nil
end

---@param player Object
---@param run TradingRun
function saves.keep(player, run)
  run.edition = store:get("edition")
  store:set(path(player), run)
end

---@param player Object
function saves.erase(player) store:set(path(player), nil) end

return saves
