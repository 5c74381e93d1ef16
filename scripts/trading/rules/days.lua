-- The calendar: a run's first day, each one after it, and carrying on under a changed data file.
local callbacks = require "rules/callbacks"
local fights = require "rules/fights"
local gear = require "rules/gear"
local goods = require "rules/goods"
local runs = require "rules/runs"

local days = {}

local BASIS = 10000
local CRASH, SPIKE = 1, 2

---@param balance integer
---@param basis_points integer
---@return integer
local function with_interest(balance, basis_points)
  -- In two parts, since the whole product can be too large to be exact.
  local interest = math.floor(balance / BASIS) * basis_points + math.ceil(balance % BASIS * basis_points / BASIS)
  return runs.clamp(balance + interest)
end

---@param play TradingPlay
local function reprice(play)
  local rules, prices = play.rules, play.run.prices
  for _, product in ipairs(rules.products) do
    prices[product.key] = runs.roll(product.price_range)
  end
  if rules.price_event_odds == 0 then return end
  for _, product in ipairs(rules.products) do
    local key, roll = product.key, math.random(rules.price_event_odds)
    if roll == CRASH then
      prices[key] = math.max(1, math.floor(prices[key] / rules.price_event_rate))
      runs.note(play, "headline", { message = product.min_message })
    elseif roll == SPIKE then
      prices[key] = runs.clamp(prices[key] * rules.price_event_rate)
      runs.note(play, "headline", { message = product.max_message })
    end
  end
end

---A trader as the data file starts them, with no prices yet.
---@param rules TradingRules
---@return TradingPlay
---@return TradingEntry? left_behind Something that they cannot carry.
function days.outfit(rules)
  local start = rules.start
  local play = runs.play(rules, {
    serial = 0,
    edition = 0,
    short = false,
    location = start.location,
    day = 1,
    days_in_debt = 1,
    quiet_days = 0,
    cash = start.cash,
    bank = start.bank,
    debt = start.debt,
    life = start.life,
    prices = {},
    lots = {},
    gear = {},
    boosts = {},
  })
  for _, holding in ipairs(start.equipment) do
    local item = rules.by_key.equipment[holding.key]
    if gear.gain(play, item, holding.count) < holding.count and not gear.is_cure(item) then return play, item end
  end
  for _, holding in ipairs(start.products) do
    local product = rules.by_key.products[holding.key]
    if goods.gain(play, product, holding.count) < holding.count then return play, product end
  end
  return play, nil
end

---@param rules TradingRules
---@param short boolean
---@return TradingPlay
function days.begin(rules, short)
  local play = days.outfit(rules)
  play.run.short = short
  reprice(play)
  return play
end

---Passes the day that it takes to reach a place.
---@param play TradingPlay
---@param place TradingPlace
function days.pass(play, place)
  local rules, run = play.rules, play.run
  run.location, run.day, run.quiet_days = place.key, run.day + 1, run.quiet_days + 1
  run.bank, run.debt = with_interest(run.bank, rules.bank_interest), with_interest(run.debt, rules.debt_interest)
  run.days_in_debt = run.debt > 0 and runs.clamp(run.days_in_debt + 1) or 0
  reprice(play)
  for _, event in ipairs(rules.events) do
    if callbacks.holds(play, event) then callbacks.apply(play, event, "action", event.description) end
    if play.run.ending then return end
  end
  if play.run.day > (runs.last_day(play) or math.huge) then return runs.finish(play.run, "retired", "Retired") end
  fights.look_for_trouble(play)
end

---Brings a run up to a changed data file. It rolls no dice, as the command that calls it may yet be refused.
---@param play TradingPlay
function days.adapt(play)
  local rules, run, prices = play.rules, play.run, {}
  local dropped = gear.trim(play)
  dropped = dropped + goods.trim(play)
  if dropped > 0 then runs.note(play, "dropped", { count = dropped }) end
  for _, product in ipairs(rules.products) do
    prices[product.key] = run.prices[product.key] or goods.usual_price(product)
  end
  run.prices = prices
  if not runs.place(play) then run.location = rules.locations[1].key end
  if run.fight and not rules.by_key.npcs[run.fight.npc] then
    run.fight, run.quiet_days = nil, 0
  end
end

return days
