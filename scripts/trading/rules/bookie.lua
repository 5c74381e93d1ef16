-- The bookie, who ends the run of a trader whose loan is overdue. A data file's own event may stand in for him.
local callbacks = require "rules.callbacks"
local runs = require "rules.runs"

local bookie = {}

---@param play TradingPlay
---@return boolean
local function overdue(play) return play.run.debt > 0 and play.run.days_in_debt > play.rules.bookie_tolerance end

---Whether an event whose condition holds is the file's own call: one that the passing of the deadline has set off.
---@param play TradingPlay
---@param event TradingEvent
---@return boolean
function bookie.is_call(play, event)
  if not overdue(play) then return false end
  local in_time = setmetatable({ days_in_debt = play.rules.bookie_tolerance }, { __index = play.run })
  return not callbacks.holds(runs.play(play.rules, in_time), event)
end

---Calls on an overdue trader, unless the game gave them nowhere to repay.
---@param play TradingPlay
function bookie.collect(play)
  local rules = play.rules
  if not (rules.has_lender and overdue(play)) then return end
  runs.note(play, "headline", { message = rules.bookie_message })
  local title = text.lower(rules.bookie_name):find("bookie", 1, true) and "" or ", the bookie"
  runs.finish(play.run, "bookie", "Legs broken by " .. rules.bookie_name:gsub("^The ", "the ") .. title)
end

return bookie
