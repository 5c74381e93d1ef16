-- A run, and the figures that follow from it.
local runs = {}

---No sum of money, life or count goes above this.
runs.CEILING = 1e12

local SCORE_PER_LEVEL_CUBED = 16

---@class TradingLot
---@field product string
---@field count integer
---@field price integer What was paid for each.

---@class TradingFight
---@field npc string
---@field name string
---@field strength integer
---@field defense integer
---@field life integer
---@field max_life integer

---@class TradingEnding
---@field reason string retired, fight, bookie, quit, event, or a data file's own.
---@field message string

---@class TradingRun
---@field serial integer Tells it from the same player's other runs.
---@field edition integer The load of the data file that it was last brought up to.
---@field short boolean
---@field daily integer? For a daily run, its date, in days since 1970.
---@field start_score integer? What it was worth at first.
---@field location string
---@field day integer
---@field days_in_debt integer
---@field quiet_days integer
---@field cash integer
---@field bank integer
---@field debt integer
---@field life integer
---@field prices table<string, integer>
---@field lots TradingLot[] Oldest first.
---@field gear table<string, integer>
---@field boosts table<string, integer> What disposables have added to each stat.
---@field fight TradingFight?
---@field death_description table? The reason and message that an event has left for a death.
---@field ending TradingEnding? A run that has one is never stored.

---A run while a command works on it.
---@class TradingPlay
---@field rules TradingRules
---@field run TradingRun
---@field news table[] What has happened, for screens/news to word.
---@field faults string[] What went wrong in the data file's functions.
---@field quotes TradingQuotes? In a daily run, the day's prices as far as anyone has drawn them.

---By the key of a product: its price, and which of its messages says that it has crashed or spiked.
---@alias TradingQuotes table<string, { price: integer, news: string? }>

---@param rules TradingRules
---@param run TradingRun
---@return TradingPlay
function runs.play(rules, run) return { rules = rules, run = run, news = {}, faults = {} } end

---@param play TradingPlay
---@param kind string
---@param details table
function runs.note(play, kind, details)
  details.kind = kind
  play.news[#play.news + 1] = details
end

---Floors a number and brings it into its legal range.
---@param n number
---@param most? integer
---@return integer
function runs.clamp(n, most) return math.floor(math.max(0, math.min(n, most or runs.CEILING))) end

---@param range TradingRange
---@return integer
function runs.roll(range) return math.random(range.low, range.high) end

---The starting figure with all that adds to it. For "life", that is the most there can be.
---@param play TradingPlay
---@param stat string
---@return integer
function runs.stat(play, stat)
  local total = play.rules.start[stat] + (play.run.boosts[stat] or 0)
  for key, count in pairs(play.run.gear) do
    local item = play.rules.by_key.equipment[key]
    if item.adds == stat then total = total + item.amount * count end
  end
  return runs.clamp(total)
end

---The goods held, of one product or of all, and what they cost.
---@param run TradingRun
---@param product? TradingProduct
---@return integer count
---@return integer cost
function runs.held(run, product)
  local count, cost = 0, 0
  for _, lot in ipairs(run.lots) do
    if not product or lot.product == product.key then
      count, cost = count + lot.count, cost + lot.count * lot.price
    end
  end
  return count, cost
end

---@param play TradingPlay
---@return integer
function runs.free_space(play) return runs.stat(play, "space") - runs.held(play.run) end

---How many of something the cash would pay for.
---@param run TradingRun
---@param price integer
---@return integer
function runs.affords(run, price) return price == 0 and runs.CEILING or math.floor(run.cash / price) end

---@param run TradingRun
---@return integer
function runs.score(run)
  local _, cost = runs.held(run)
  return run.cash + run.bank - run.debt + cost
end

---@param score integer
---@return integer
function runs.level(score)
  local level = math.max(1, math.floor((math.max(0, score) / SCORE_PER_LEVEL_CUBED) ^ (1 / 3)))
  -- A cube root can fall just short of an exact half, so round by comparing cubes.
  return score >= SCORE_PER_LEVEL_CUBED * (level + 0.5) ^ 3 and level + 1 or level
end

---@param play TradingPlay
---@return integer? day It is nil if the run is endless.
function runs.last_day(play)
  local run, rules = play.run, play.rules
  local day = run.daily and rules.daily_days or run.short and rules.short_days or rules.max_days
  return day > 0 and day or nil
end

---@param play TradingPlay
---@return number days How many more there are to trade on, after today.
function runs.days_left(play) return (runs.last_day(play) or math.huge) - play.run.day end

---@param play TradingPlay
---@return integer? day When the bookie will call, if there is one and anything is owed.
function runs.deadline(play)
  local run, rules = play.run, play.rules
  if run.debt == 0 or not rules.has_bookie then return nil end
  return run.day + math.max(1, rules.bookie_tolerance - run.days_in_debt + 1)
end

---@param play TradingPlay
---@return TradingPlace
function runs.place(play) return play.rules.by_key.locations[play.run.location] end

---Ends a run, unless it has ended already.
---@param run TradingRun
---@param reason string
---@param message? string
function runs.finish(run, reason, message)
  run.ending = run.ending or { reason = reason, message = message or "Died of natural causes" }
end

return runs
