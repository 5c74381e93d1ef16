-- What a trader should do next. It rolls no dice, and knows nothing that the screens do not tell.
local errands = require "rules.errands"
local fights = require "rules.fights"
local goods = require "rules.goods"
local runs = require "rules.runs"

local advice = {}

local BARGAIN = 0.95 -- of the usual price
local MOST_ROUNDS = 30 -- a longer fight is not worth the typing
local MEAN_DROP = 0.12 -- of the cash, in an escape
local SPREAD = 0.17 -- of a foe's strength: a blow's deviation, scaled for the logistic curve
-- Beside the run itself, which counts 1: all of one's life, all of one's money, and a foe's reward.
local LIFE_WORTH, MONEY_WORTH, REWARD_WORTH = 0.05, 0.03, 0.003

---@class TradingAdvice
---@field verb "sell"|"buy"|"errand"|nil What to do here, if anything.
---@field product TradingProduct?
---@field count integer? With none, as many as can be.
---@field profit integer?
---@field errand TradingErrand? To do here, or else to walk towards.

---Today's best sale, if any beats both its cost and the usual price. On the last day, any profit will do.
---@param play TradingPlay
---@return TradingAdvice?
local function sale(play)
  local best, most, last_day = nil, 0, runs.days_left(play) <= 0
  for _, product in ipairs(play.rules.products) do
    local price, count, cost = play.run.prices[product.key], runs.held(play.run, product)
    local profit = price * count - cost
    if profit > most and (last_day or price >= goods.usual_price(product)) then
      best, most = product, profit
    end
  end
  return best and { verb = "sell", product = best, profit = most }
end

---The sale that loses least while raising a sum.
---@param play TradingPlay
---@param sum integer
---@return TradingAdvice
local function forced_sale(play, sum)
  local best, best_rate = nil, 0
  for _, lot in ipairs(play.run.lots) do
    local product = play.rules.by_key.products[lot.product]
    local rate = play.run.prices[product.key] / (goods.usual_price(product) + 1)
    if rate > best_rate then
      best, best_rate = product, rate
    end
  end
  local count = math.ceil(sum / play.run.prices[assert(best).key])
  return { verb = "sell", product = best, count = count < runs.held(play.run, best) and count or nil }
end

---@param play TradingPlay
---@return TradingAdvice?
local function purchase(play)
  local best, most = nil, 0
  for _, product in ipairs(play.rules.products) do
    local margin = goods.usual_price(product) * BARGAIN - play.run.prices[product.key]
    local hope = margin > 0 and margin * goods.most_to_buy(play, product) or 0
    if hope > most then
      best, most = product, hope
    end
  end
  return best and { verb = "buy", product = best }
end

---@param play TradingPlay A run that is not in a fight.
---@return TradingAdvice
function advice.next_step(play)
  local errand = errands.choose(play)
  local step
  if errand and errand.way.days == 0 then
    local short = errand.cost - play.run.cash
    step = short <= 0 and { verb = "errand" } or sale(play) or forced_sale(play, short)
  else
    local may_buy = runs.days_left(play) > 0 and not (errand and errand.urgent)
    step = sale(play) or may_buy and purchase(play) or {}
  end
  step.errand = errand
  return step
end

---Whether fighting on is wiser than running: it weighs the chance of death, the wounds and the cash dropped.
---@param play TradingPlay A run that is in a fight.
---@return boolean
function advice.should_attack(play)
  local run, foe, odds = play.run, assert(play.run.fight), play.rules.escape_odds
  local rounds = math.ceil(foe.life / fights.mean_damage(runs.stat(play, "strength"), foe.defense))
  if rounds > math.max(MOST_ROUNDS, odds) then return false end
  local blow, most_life = fights.mean_damage(foe.strength, runs.stat(play, "defense")), runs.stat(play, "life")
  local blows = rounds - 0.5 -- the last round draws no answer, but there may be one more
  local spread = foe.strength * SPREAD * math.sqrt(blows) + blow / 2
  local dying_in_fight = 1 / (1 + math.exp((run.life - blows * blow) / spread))
  local dying_in_flight = (1 - 1 / odds) ^ math.ceil(run.life / blow)
  local _, invested = runs.held(run)
  local dropped = MEAN_DROP * run.cash / (run.cash + run.bank + invested + 1)
  local fight = dying_in_fight + LIFE_WORTH * (rounds - 1) * blow / most_life - REWARD_WORTH
  return fight <= dying_in_flight + LIFE_WORTH * (odds - 1) * blow / most_life + MONEY_WORTH * dropped
end

return advice
