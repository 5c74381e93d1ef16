-- Runs in the store, one for each player.
local datafile = require "datafile"
local runs = require "runs"

local ledger = {}

---@param player Object
---@return string
local function path(player) return "runs/" .. player.id end

---Marks every run as out of date. Each is adapted when it is next opened, so a reload costs nothing per run.
function ledger.new_edition()
  store:add("edition", 1)
  store:set("reported", nil)
end

---@param player Object
---@return boolean
function ledger.exists(player) return store:get(path(player) .. "/day") ~= nil end

---@param player Object
---@return TradingPlay?
function ledger.open(player)
  local run = store:get(path(player))
  if not run then return nil end
  run.lots, run.gear, run.boosts = run.lots or {}, run.gear or {}, run.boosts or {}
  local play = runs.play(datafile.load(), run)
  if run.edition ~= store:get("edition") then require("days").adapt(play) end
  return play
end

---The name of whoever a player is fighting.
---@param player Object
---@return string?
function ledger.foe_of(player)
  local play = store:get(path(player) .. "/fight/npc") and ledger.open(player)
  return play and play.run.fight and play.run.fight.name or nil
end

---@param player Object
---@param run TradingRun
function ledger.keep(player, run)
  run.edition = store:get("edition")
  store:set(path(player), run)
end

---@param player Object
function ledger.erase(player) store:set(path(player), nil) end

return ledger
