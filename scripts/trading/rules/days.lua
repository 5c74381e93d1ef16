-- The calendar: a run's first day, each one after it, and carrying on under changed rules.
local bookie = require "rules.bookie"
local callbacks = require "rules.callbacks"
local fights = require "rules.fights"
local gear = require "rules.gear"
local goods = require "rules.goods"
local prices = require "rules.prices"
local runs = require "rules.runs"

local days = {}

local BASIS = 10000

---@param balance integer
---@param basis_points integer
---@return integer
local function with_interest(balance, basis_points)
  -- In two parts, since the whole product can be too large to be exact.
  local interest = math.floor(balance / BASIS) * basis_points + math.ceil(balance % BASIS * basis_points / BASIS)
  return runs.clamp(balance + interest)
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
---@param quotes TradingQuotes? Those of day 1, for a daily run.
---@return TradingPlay
function days.begin(rules, quotes)
  local play = days.outfit(rules)
  play.run.start_score, play.quotes = runs.score(play.run), quotes
  prices.draw(play)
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
  prices.draw(play)
  local bookie_came = false
  for _, event in ipairs(rules.events) do
    local holds, asked_of_debt = callbacks.holds(play, event)
    if holds then
      local is_call = asked_of_debt and bookie.is_call(play, event)
      bookie_came = callbacks.apply(play, event, "action", event.description) and is_call or bookie_came
    end
    if play.run.ending then return end
  end
  if not bookie_came then bookie.collect(play) end
  if runs.days_left(play) < 0 then runs.finish(play.run, "retired", "Retired") end
  if not play.run.ending then fights.look_for_trouble(play) end
end

---Brings a run up to changed rules. It rolls no dice, as the command that calls it may yet be refused.
---@param play TradingPlay
function days.adapt(play)
  local rules, run = play.rules, play.run
  local dropped = gear.trim(play)
  dropped = dropped + goods.trim(play)
  if dropped > 0 then runs.note(play, "dropped", { count = dropped }) end
  prices.complete(play)
  if not runs.place(play) then run.location = rules.locations[1].key end
  local foe = run.fight and rules.by_key.npcs[run.fight.npc]
  if foe then
    run.fight.name = foe.name
  elseif run.fight then
    run.fight, run.quiet_days = nil, 0
  end
end

return days
