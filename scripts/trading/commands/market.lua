-- Buying and selling products, and reading what a player asked for.
local district = require "state.district"
local format = require "format"
local goods = require "rules.goods"
local match = require "match"
local parse = require "parse"
local runs = require "rules.runs"
local turns = require "commands.turns"

local market = {}

local NOTABLE_TRADE = 10000

---@param word string
---@return boolean
local function is_amount(word) return word:find("^[+-]?%d") ~= nil or word:lower() == "max" or word:lower() == "all" end

---Takes "red pens 12", "12 red pens" or "red pens" apart. A name may itself hold spaces and numbers.
---@param args string
---@param entries TradingEntry[]
---@return string name
---@return string? amount
local function split_order(args, entries)
  local whole = match.all(args, entries)[1]
  local name, last = parse.last(args)
  if name == "" or whole and (not is_amount(last) or text.lower(whole.name) == text.lower(args)) then return args end
  local first, rest = parse.first(args)
  if is_amount(first) and not is_amount(last) and #match.all(name, entries) == 0 then return rest, first end
  return name, last
end

---The entry and the amount that a player typed. An id serves where a name does not.
---@generic T: TradingEntry
---@param args string
---@param entries T[]
---@param what string
---@return T
---@return string? amount
function market.order(args, entries, what)
  local name, amount = split_order((args:gsub("%s+", " ")), entries)
  local found = match.all(name, entries) --[[@as TradingEntry[] ]]
  local namesakes = #found > 1 and text.lower(found[1].name) == text.lower(found[2].name)
  for _, entry in ipairs((#found == 0 or namesakes) and entries or {}) do
    if entry.id == name then return entry, amount end
  end
  local label = namesakes and function(entry) return entry.name .. " (" .. entry.id .. ")" end or nil
  return match.one(name, entries, { what = what, label = label }), amount
end

---Like parse.amount, but says why when nothing would work.
---@param typed string?
---@param most integer
---@param action string
---@param why_none string
---@return integer
function market.amount(typed, most, action, why_none)
  if most < 1 then refuse("You can't ", action, ": ", why_none, ". The most is 0.") end
  return parse.amount(typed or "", most, action)
end

---Tells the trader of a deal, and the room too if it is large.
---@param verb "buy"|"sell"
---@param count integer
---@param entry TradingEntry
---@param total integer
---@param remark? string
function market.announce(verb, count, entry, total, remark)
  local deal = { " ", format.number(count), " ", entry.name, " for ", format.number(total) }
  print("You ", verb, deal, remark or "", ".")
  if total >= NOTABLE_TRADE then district.tell_others(me, " ", verb, "s", deal, ".") end
end

---@param play TradingPlay
---@param product TradingProduct
---@return string
local function obstacle(play, product)
  if runs.free_space(play) == 0 then return "you have no space left" end
  if #play.run.lots >= goods.MOST_LOTS then return "you must sell some of your many lots first" end
  return "you are " .. format.number(play.run.prices[product.key] - play.run.cash) .. " short"
end

---Points someone who asks the market for equipment to the store in the room that has it.
---@param play TradingPlay
---@param verb "buy"|"sell"
---@param args string
local function redirect_to_store(play, verb, args)
  local rules = play.rules
  if #match.all((split_order(args, rules.products)), rules.products) > 0 then return end
  local item = match.all((split_order(args, rules.equipment)), rules.equipment)[1]
  for _, shop in ipairs(item and runs.place(play).stores or {}) do
    for _, key in ipairs(shop.stock) do
      if key == item.key then
        refuse("That is equipment. Type ", text.command(shop.keyword .. " " .. verb .. " " .. args), ".")
      end
    end
  end
end

---@param args string
function market.buy(args)
  local play = turns.free_play()
  redirect_to_store(play, "buy", args)
  local product, typed = market.order(args, play.rules.products, "product")
  local count = market.amount(typed, goods.most_to_buy(play, product), "buy " .. product.name, obstacle(play, product))
  market.announce("buy", count, product, goods.buy(play.run, product, count))
  turns.conclude(me, play)
end

---@param profit integer
---@return string
local function verdict(profit)
  if profit == 0 then return ", with no profit or loss" end
  return (profit > 0 and ", a profit of " or ", a loss of ") .. format.number(math.abs(profit))
end

---@param args string
function market.sell(args)
  local play = turns.free_play()
  redirect_to_store(play, "sell", args)
  local product, typed = market.order(args, play.rules.products, "product")
  local count = market.amount(typed, (runs.held(play.run, product)), "sell " .. product.name, "you have none")
  local takings, profit = goods.sell(play.run, product, count)
  market.announce("sell", count, product, takings, verdict(profit))
  turns.conclude(me, play)
end

return market
