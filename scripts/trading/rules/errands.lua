-- The trips to a store that keep a trader alive and solvent: repaying, healing, and buying armour.
local figures = require "rules.figures"
local gear = require "rules.gear"
local runs = require "rules.runs"
local streets = require "rules.streets"

local errands = {}

local DAYS_TO_SPARE = 6 -- on reaching the bookie
local COMFORTABLE = 1.5 -- times the debt, which leaves something to trade with
local PAINFUL_INTEREST = 6000 -- basis points since the loan began
local SCRATCHED, HURT, BADLY_HURT = 0.9, 0.8, 0.5 -- of the most life
local SHARE_TO_SPEND = 0.5 -- of what the trader is worth, unless their life is in danger
local DAYS_WORTH_ARMOUR = 5

---@class TradingErrand
---@field purpose "repay"|"heal"|"armour"|"withdraw"
---@field way TradingWay
---@field cost integer The cash that it takes.
---@field urgent boolean? Whether that money must not be risked on the way.
---@field item TradingItem?
---@field count integer?

---What the trader has to work with.
---@class TradingMeans
---@field ways TradingWay[]
---@field at_hand integer Cash, and goods at today's prices.
---@field total integer With the savings, if there is a bank.

---@param play TradingPlay
---@param means TradingMeans
---@return TradingErrand?
local function repayment(play, means)
  local run, way = play.run, streets.nearest(means.ways, "loans")
  if run.debt == 0 or not way then return nil end
  local until_call, days_left = assert(runs.deadline(play)) - run.day, runs.days_left(play)
  local urgent = until_call <= math.min(way.days + DAYS_TO_SPARE, days_left + 1)
  local errand = { purpose = "repay", way = way, cost = run.debt, urgent = urgent }
  if means.total < run.debt then
    -- Stay within reach, in case the next day's prices make it possible.
    errand.cost, errand.urgent = 0, false
    return urgent and way.days > 0 and errand or nil
  end
  local painful = run.days_in_debt * play.rules.debt_interest >= PAINFUL_INTEREST
  local worthwhile = run.day > 1 and way.days <= days_left and (painful or means.total >= run.debt * COMFORTABLE)
  return (urgent or worthwhile) and errand or nil
end

---The best buy at the nearest store that has one within a budget.
---@param play TradingPlay
---@param ways TradingWay[]
---@param budget number
---@param benefit fun(item: TradingItem): number? The most of its amount that is any use; nil for the wrong kind.
---@return TradingErrand?
local function best_buy(play, ways, budget, benefit)
  for _, way in ipairs(ways) do
    local best, best_rate = nil, 0
    for _, key in ipairs(way.shop.stock) do
      local item = play.rules.by_key.equipment[key]
      local useful = item.amount > 0 and benefit(item) or 0
      local affordable = item.price == 0 and runs.CEILING or math.floor(budget / item.price)
      local count = useful > 0 and math.min(affordable, gear.room_for(play, item), math.ceil(useful / item.amount)) or 0
      local rate = count > 0 and math.min(useful, count * item.amount) / (count * item.price + 1) or 0
      if rate > best_rate then
        best, best_rate = { way = way, item = item, count = count, cost = count * item.price }, rate
      end
    end
    if best then return best end
  end
  return nil
end

---@param play TradingPlay
---@param means TradingMeans
---@param promised integer Money that an urgent repayment needs.
---@return TradingErrand?
local function healing(play, means, promised)
  local run, most = play.run, runs.stat(play, "life")
  if run.life > most * SCRATCHED then return nil end
  local urgent = run.life <= most * BADLY_HURT
  local budget = urgent and means.total - promised or (means.total - run.debt) * SHARE_TO_SPEND
  local errand = best_buy(
    play,
    means.ways,
    budget,
    function(item) return gear.is_cure(item) and most - run.life or nil end
  )
  if not errand or errand.way.days > 0 and run.life > most * HURT then return nil end
  if errand.way.days > runs.days_left(play) - (urgent and 0 or 1) then return nil end
  errand.purpose, errand.urgent = "heal", urgent
  return errand
end

---The strength of the strongest foe who may turn up. One whose condition is a function is taken to be possible.
---@param play TradingPlay
---@return integer
local function threat(play)
  local strongest = 0
  local function read(figure) return figures.BY_NAME[figure](play) end
  for _, npc in ipairs(play.rules.encounters and play.rules.npcs or {}) do
    if npc.strength.high > strongest and figures.satisfy(npc.when or {}, read) then strongest = npc.strength.high end
  end
  return strongest
end

---@param play TradingPlay
---@param means TradingMeans
---@return TradingErrand?
local function arming(play, means)
  if runs.days_left(play) < DAYS_WORTH_ARMOUR then return nil end
  local exposure, budget = threat(play) - runs.stat(play, "defense"), (means.total - play.run.debt) * SHARE_TO_SPEND
  local errand = best_buy(
    play,
    means.ways,
    budget,
    function(item) return item.adds == "defense" and exposure or nil end
  )
  if errand then errand.purpose = "armour" end
  return errand
end

---@param play TradingPlay
---@return TradingMeans
local function means_of(play)
  local run, ways = play.run, streets.ways_to_stores(play.rules, runs.place(play))
  local at_hand = run.cash
  for _, lot in ipairs(run.lots) do
    at_hand = at_hand + lot.count * run.prices[lot.product]
  end
  return { ways = ways, at_hand = at_hand, total = at_hand + (streets.nearest(ways, "bank") and run.bank or 0) }
end

---The errand to run now: one that can be done here, unless it takes money that an urgent one needs, or else the most
---pressing. One that needs the savings begins at the bank.
---@param play TradingPlay
---@return TradingErrand?
function errands.choose(play)
  local means, wanted = means_of(play), {}
  local debt = repayment(play, means)
  local pressing = debt and debt.urgent and debt or nil
  wanted[#wanted + 1] = pressing
  wanted[#wanted + 1] = healing(play, means, pressing and pressing.cost or 0)
  wanted[#wanted + 1] = not pressing and debt or nil
  wanted[#wanted + 1] = #wanted == 0 and arming(play, means) or nil
  local chosen = wanted[1]
  if not chosen then return nil end
  local second = wanted[2]
  if second and chosen.way.days > 0 and second.way.days == 0 and chosen.cost + second.cost <= means.at_hand then
    return second
  end
  if chosen.cost <= means.at_hand then return chosen end
  return { purpose = "withdraw", way = assert(streets.nearest(means.ways, "bank")), cost = 0, urgent = chosen.urgent }
end

return errands
