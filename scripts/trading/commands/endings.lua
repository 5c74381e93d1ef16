-- What follows the end of a run: its score, who hears of it, and its signals.
local district = require "state.district"
local format = require "format"
local records = require "state.records"
local runs = require "rules.runs"
local trader = require "screens.trader"

local endings = {}

---@param player Object
---@param play TradingPlay
local function send_signals(player, play)
  local run, reason = play.run, play.run.ending.reason
  if reason == "quit" then return end
  if reason ~= "retired" then return signal("died", player) end
  signal("retired", player)
  local start_score = run.start_score or runs.score(require("rules.days").outfit(play.rules).run)
  if runs.score(run) <= start_score then return end
  records.set(player, "victories", (records.get(player, "victories") or 0) + 1)
  signal("victory", player)
end

---@param player Object
---@param play TradingPlay A run that has ended.
function endings.close(player, play)
  local list, entry, rank = records.list_for(play.run), records.enter(player, play.run)
  player:tell(trader.ending(entry, rank))
  district.tell_others(player, "'s run is over. ", require("screens.news").sentence(play.run.ending.message))
  send_signals(player, play)
  if not (list and rank == 1) then return end
  for _, place in ipairs(play.rules.locations) do
    local room = district.room(place)
    if room then room:tell(player, " takes first place for ", list.name, ", with ", format.number(entry.score), ".") end
  end
  signal("record", player)
end

return endings
