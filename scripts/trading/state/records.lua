-- What outlasts a run: the score lists, and each player's own record.
--
-- Stores:  scores/full and scores/short; players/<player id>/best, victories, and daily (the date of their last try)
local daily = require "state.daily"
local runs = require "rules.runs"
local scores = require "scores"

local records = {}

local SCORES_KEPT = 25

---@class TradingScoreList
---@field path string
---@field name string Follows "Best" or "first place for".

records.FULL = { path = "scores/full", name = "full runs" }
records.SHORT = { path = "scores/short", name = "short runs" }

---@param date integer
---@return TradingScoreList
function records.daily_list(date)
  local name = "daily runs of " .. daily.name(date)
  return { path = daily.score_path(date), name = name }
end

---@param run TradingRun
---@return TradingScoreList? list It is nil for a daily run whose list has closed.
function records.list_for(run)
  if run.daily then return daily.is_open(run.daily) and records.daily_list(run.daily) or nil end
  return run.short and records.SHORT or records.FULL
end

---@param player Object
---@param field "best"|"victories"|"daily"
---@return integer?
function records.get(player, field) return store:get("players/" .. player.id .. "/" .. field) end

---@param player Object
---@param field "best"|"victories"|"daily"
---@param value integer
function records.set(player, field, value) store:set("players/" .. player.id .. "/" .. field, value) end

---@param player Object
function records.erase(player) store:set("players/" .. player.id, nil) end

---@param player Object
---@param score integer
local function raise_best(player, score)
  records.set(player, "best", math.max(score, records.get(player, "best") or score))
end

---Enters a run that has ended.
---@param player Object
---@param run TradingRun
---@return Score entry
---@return integer? rank
function records.enter(player, run)
  local ending, score, list = assert(run.ending), runs.score(run), records.list_for(run)
  local entry = { name = player.name, score = score, day = run.day, level = runs.level(score) }
  entry.reason, entry.message = ending.reason, ending.message
  entry.rules_changed = run.daily and daily.rules_changed(run.daily) or nil
  raise_best(player, score)
  return entry, list and scores.record(list.path, entry, SCORES_KEPT)
end

---Version 1 kept only the lists, and only names in them.
function records.seed_from_lists()
  for _, list in ipairs { records.FULL, records.SHORT } do
    for _, entry in ipairs(scores.list(list.path)) do
      local player = world.player(entry.name --[[@as string]])
      if player then
        raise_best(player, entry.score)
        watch(player)
      end
    end
  end
end

return records
