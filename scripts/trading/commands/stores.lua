-- The bank, the bookie and the equipment stores.
local directions = require "screens.directions"
local district = require "state.district"
local format = require "format"
local gear = require "rules.gear"
local market = require "commands.market"
local current_rules = require "state.current_rules"
local runs = require "rules.runs"
local streets = require "rules.streets"
local trader = require "screens.trader"
local turns = require "commands.turns"

local stores = {}

local SERVICE_NAMES = { bank = "bank", loans = "bookie", bulletins = "bulletin board" }

---Refuses unless the room of `me` has a service, and says where there is one.
---@param service "bank"|"loans"|"bulletins"
function stores.need(service)
  local rules = current_rules.load()
  local place = district.place(rules, me.location)
  local way = place and streets.nearest(streets.ways_to_stores(rules, place), service)
  if way and way.days == 0 then return end
  refuse("There is no ", SERVICE_NAMES[service], " here.", way and { " Try ", directions.along(way), "." } or "")
end

---@class TradingTransfer
---@field service "bank"|"loans"
---@field account "bank"|"debt"
---@field to_cash integer 1 if the trader gets cash, and -1 if they pay.
---@field to_account integer
---@field most fun(run: TradingRun, rules: TradingRules): integer, string The most, and why if that is 0.

local NO_CASH, TOO_MUCH = "you have no cash", "it would be more than can be counted"

---@type table<string, TradingTransfer>
local TRANSFERS = {
  deposit = {
    service = "bank",
    account = "bank",
    to_cash = -1,
    to_account = 1,
    most = function(run) return math.min(run.cash, runs.CEILING - run.bank), run.cash == 0 and NO_CASH or TOO_MUCH end,
  },
  withdraw = {
    service = "bank",
    account = "bank",
    to_cash = 1,
    to_account = -1,
    most = function(run)
      return math.min(run.bank, runs.CEILING - run.cash), run.bank == 0 and "your account is empty" or TOO_MUCH
    end,
  },
  borrow = {
    service = "loans",
    account = "debt",
    to_cash = 1,
    to_account = 1,
    most = function(run, rules)
      local credit = rules.max_loan - run.debt
      local why = credit < 1 and "loans stop at a debt of " .. format.number(rules.max_loan) or TOO_MUCH
      return math.min(credit, runs.CEILING - run.cash), why
    end,
  },
  repay = {
    service = "loans",
    account = "debt",
    to_cash = -1,
    to_account = -1,
    most = function(run) return math.min(run.cash, run.debt), run.debt == 0 and "you owe nothing" or NO_CASH end,
  },
}

---@param verb "deposit"|"withdraw"|"borrow"|"repay"
---@param args string
function stores.transfer(verb, args)
  local play, transfer = turns.free_play(), TRANSFERS[verb]
  stores.need(transfer.service)
  local run = play.run
  local most, why_none = transfer.most(run, play.rules)
  local amount = market.amount(args, most, verb, why_none)
  run.cash = run.cash + transfer.to_cash * amount
  run[transfer.account] = run[transfer.account] + transfer.to_account * amount
  print("You ", verb, " ", format.number(amount), ".")
  if verb == "borrow" then print(trader.debt(play)) end
  turns.conclude(me, play)
end

---@param play TradingPlay
---@param item TradingItem
---@return string
local function obstacle(play, item)
  if gear.room_for(play, item) > 0 then return "you are " .. format.number(item.price - play.run.cash) .. " short" end
  return gear.is_cure(item) and "you are in full health" or "the limit is " .. format.number(item.limit)
end

---@param shop TradingStore
---@param args string
function stores.buy(shop, args)
  local play, stock = turns.free_play(), {}
  for i, key in ipairs(shop.stock) do
    stock[i] = play.rules.by_key.equipment[key]
  end
  local item, typed = market.order(args, stock, "item here")
  local count = market.amount(typed or "1", gear.most_to_buy(play, item), "buy " .. item.name, obstacle(play, item))
  market.announce("buy", count, item, gear.buy(play, item, count))
  print(trader.prowess(play))
  turns.conclude(me, play)
end

---@param args string
function stores.sell(args)
  local play, owned = turns.free_play(), {}
  for _, item in ipairs(play.rules.equipment) do
    if gear.count(play.run, item) > 0 then owned[#owned + 1] = item end
  end
  local item, typed = market.order(args, owned, "gear of yours")
  local most = gear.most_to_sell(play, item)
  local count = market.amount(typed or "1", most, "sell " .. item.name, "your goods would not fit")
  market.announce("sell", count, item, gear.sell(play, item, count))
  print(trader.prowess(play))
  turns.conclude(me, play)
end

return stores
