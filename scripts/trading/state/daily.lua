-- The market that all daily runs of one date share. There is no seed to guess: a day's prices are drawn when the first
-- trader reaches that day, and kept in the store for the others.
--
-- Stores:  daily/<date>/edition, the rules that it opened under; daily/<date>/quotes/<day>; daily/<date>/scores
local current_rules = require "state.current_rules"
local format = require "format"

local daily = {}

local DAY = 24 * 60 * 60
local DATES_OPEN = 2 -- so a run that starts just before midnight still has a whole day
local MOST_QUOTES = 250 -- of one day, which then fit in one property
daily.DATES_LISTED = 7

---@return integer date In days since 1970, by UTC.
function daily.today() return math.floor(now() / DAY) end

---@param date integer
---@return string
function daily.name(date) return format.date(date * DAY):sub(1, #"2026-01-31") end

---@return number seconds
function daily.until_next() return (daily.today() + 1) * DAY - now() end

---@param date integer
---@return number seconds How long its runs still share a market and count for its list.
function daily.time_left(date) return (date + DATES_OPEN) * DAY - now() end

---@param date integer
---@return boolean
function daily.is_open(date) return daily.time_left(date) > 0 end

---@param date integer
---@return string
function daily.score_path(date) return "daily/" .. date .. "/scores" end

---Opens today's market if this is its first run, and clears the old ones away.
---@return integer date
function daily.open()
  local today = daily.today()
  if store:get("daily/" .. today .. "/edition") then return today end
  for _, date in ipairs(store:keys "daily") do
    local age = today - tonumber(date)
    if age >= DATES_OPEN then store:set("daily/" .. date .. (age < daily.DATES_LISTED and "/quotes" or ""), nil) end
  end
  store:set("daily/" .. today .. "/edition", current_rules.edition())
  return today
end

---Whether the rules have changed since a date's first run began.
---@param date integer
---@return boolean
function daily.rules_changed(date) return store:get("daily/" .. date .. "/edition") ~= current_rules.edition() end

---@param date integer
---@param day integer
---@return string
local function quotes_path(date, day) return "daily/" .. date .. "/quotes/" .. day end

---The prices drawn so far for a day of a date's runs.
---@param date integer? It is nil for a run that is not a daily one.
---@param day integer
---@return TradingQuotes? quotes It is nil if the run's prices are its own.
function daily.quotes(date, day)
  if not (date and daily.is_open(date)) then return nil end
  local kept = store:get(quotes_path(date, day))
  return kept and json.decode(kept) or {}
end

---Keeps a run's prices for those who come after. One text a day keeps a market quick to clear away.
---@param play TradingPlay
function daily.share(play)
  if not play.quotes then return end
  local shared, spare = {}, MOST_QUOTES - #play.rules.products
  for key, quote in pairs(play.quotes) do
    -- A product that a theme has removed may come back.
    spare = spare - (play.rules.by_key.products[key] and 0 or 1)
    if spare >= 0 or play.rules.by_key.products[key] then shared[key] = quote end
  end
  store:set(quotes_path(assert(play.run.daily), play.run.day), json.encode(shared))
end

return daily
