-- What a trader reads about their own run.
local daily = require "state.daily"
local format = require "format"
local gear = require "rules.gear"
local goods = require "rules.goods"
local runs = require "rules.runs"

local trader = {}

local BASIS_POINTS_IN_A_PERCENT = 100
local FAIR_BAND = 0.25 -- of the width of the range, on either side of the usual price

local n = format.number

---@param title string
---@return Column
local function right(title) return { title = title, align = "right" } end

---@param basis_points integer
---@return string
function trader.rate(basis_points) return basis_points / BASIS_POINTS_IN_A_PERCENT .. "% a day" end

---@param play TradingPlay
---@return Text
function trader.debt(play)
  local rules, deadline = play.rules, runs.deadline(play)
  if play.run.debt == 0 then return { "You owe ", rules.bookie_name, " nothing." } end
  if not deadline then return { "Your debt grows by ", trader.rate(rules.debt_interest), "." } end
  return {
    {
      rules.bookie_name,
      " charges ",
      trader.rate(rules.debt_interest),
      ", and calls for it all on day ",
      n(deadline),
    },
    ".",
  }
end

---@param run TradingRun
---@return Text
local function daily_terms(run)
  if not run.daily then return "" end
  local opening, left = "The daily run of " .. daily.name(run.daily), daily.time_left(run.daily)
  if left <= 0 then return { opening, " has closed, so your prices are now your own.\n" } end
  return { opening, " is on one market for all. Its list closes in ", format.duration(left), ".\n" }
end

---@param play TradingPlay
---@return Text
function trader.opening(play)
  local intro = play.rules.intro
  return {
    intro ~= "" and text.wrap(intro) .. "\n" or "",
    daily_terms(play.run),
    "Buy low, walk on, sell high. Each walk takes a day and brings new prices.\n",
    play.run.debt > 0 and { "You owe ", n(play.run.debt), ". ", trader.debt(play), "\n" } or "",
    { "Type ", text.command("rules"), " at any time for more." },
  }
end

---@param play TradingPlay
---@return Text
function trader.dateline(play)
  local day, last_day = play.run.day, runs.last_day(play)
  local span = last_day and day <= last_day and " of " .. n(last_day) or ""
  local late = play.run.daily and not daily.is_open(play.run.daily) and " (too late for the daily list)" or ""
  return { text.style("Day " .. n(day) .. span .. ", " .. runs.place(play).name, "heading"), late }
end

---@param product TradingProduct
---@param price integer
---@return Text
local function opinion(product, price)
  local range, usual = product.price_range, goods.usual_price(product)
  local band = math.ceil((range.high - range.low) * FAIR_BAND)
  if price < range.low then return text.style("a steal", "bold green") end
  if price > range.high then return text.style("sky-high", "bold yellow") end
  if price < usual - band then return text.style("cheap", "green") end
  return price > usual + band and text.style("dear", "yellow") or "fair"
end

---@param play TradingPlay
---@return Text
function trader.prices(play)
  local rows = {}
  for i, product in ipairs(play.rules.products) do
    local price, range = play.run.prices[product.key], product.price_range
    local count, cost = runs.held(play.run, product)
    rows[i] = {
      product.name,
      n(price),
      opinion(product, price),
      n(range.low) .. "-" .. n(range.high),
      count > 0 and n(count) or "",
      count > 0 and n(cost / count) or "",
    }
  end
  return text.table(rows, { "Product", right "Price", "Today", right "Usually", right "Held", right "Paid" })
end

---@param play TradingPlay
---@return Text
function trader.prowess(play)
  return { "Strength ", n(runs.stat(play, "strength")), ", defense ", n(runs.stat(play, "defense")), "." }
end

---@param item TradingItem
---@return string
local function effect(item)
  if not item.adds then return "" end
  if gear.is_cure(item) then return "heals " .. n(item.amount) end
  return item.adds .. " +" .. n(item.amount)
end

---@param label string
---@param items string[]
---@return string
local function listing(label, items)
  return text.wrap(label .. ": " .. (#items > 0 and table.concat(items, ", ") or "none") .. ".")
end

---@param play TradingPlay
---@return Text
function trader.status(play)
  local run, rules, cargo, kit = play.run, play.rules, {}, {}
  for _, product in ipairs(rules.products) do
    local count, cost = runs.held(run, product)
    if count > 0 then
      cargo[#cargo + 1] = n(count) .. " " .. product.name .. " (paid " .. n(cost / count) .. " each)"
    end
  end
  for _, item in ipairs(rules.equipment) do
    local count = gear.count(run, item)
    local name = (count > 1 and n(count) .. " " or "") .. item.name
    if count > 0 then kit[#kit + 1] = item.adds and name .. " (" .. effect(item) .. ")" or name end
  end
  local score, last_day = runs.score(run), runs.last_day(play)
  return {
    trader.dateline(play),
    last_day and { ": ", format.count(math.max(0, last_day - run.day), "day"), " left" } or "",
    { "\nScore ", n(score), ", level ", n(runs.level(score)), ". ", trader.prowess(play) },
    { " Space ", n(runs.stat(play, "space")), "." },
    { "\n", listing("Goods", cargo) },
    { "\n", listing("Gear", kit), "\n" },
    daily_terms(run),
    trader.debt(play),
    run.fight and { "\nCash ", n(run.cash), ", debt ", n(run.debt), ", bank ", n(run.bank), "." } or "",
  }
end

---@param play TradingPlay
---@param shop TradingStore
---@return Text
local function stock(play, shop)
  local rows = {}
  for i, key in ipairs(shop.stock) do
    local item = play.rules.by_key.equipment[key]
    local owned = item.disposable and "" or n(gear.count(play.run, item)) .. " of " .. n(item.limit)
    rows[i] = { item.name, n(item.price), effect(item), owned }
  end
  return {
    text.table(rows, { "Item", right "Price", "Effect", "You have" }),
    { "You have ", n(play.run.cash), " in cash. Gear is bought back at half price.\n" },
    text.style("Next: ", "heading"),
    { text.style(shop.keyword .. " buy ITEM [N]", "command"), ", or " },
    text.style(shop.keyword .. " sell ITEM [N]", "command"),
  }
end

---What a store's bare keyword shows.
---@param play TradingPlay
---@param shop TradingStore
---@return Text
function trader.counter(play, shop)
  local run, rules, heading = play.run, play.rules, text.style(shop.name, "heading")
  if shop.service == "equipment" then return { heading, stock(play, shop) } end
  local terms, first, second
  if shop.service == "bank" then
    terms = { "Your ", n(run.bank), " earns ", trader.rate(rules.bank_interest), ", and can't be dropped in a fight." }
    first, second = "deposit N", "withdraw N"
  else
    local price = run.debt > 0 and trader.debt(play) or { "A loan costs ", trader.rate(rules.debt_interest), "." }
    terms = { "You owe ", n(run.debt), ", and may owe up to ", n(rules.max_loan), ".\n", price }
    first, second = "repay N", "borrow N"
  end
  return {
    { heading, "\n", terms, "\n", text.style("Next: ", "heading") },
    { text.style(first, "command"), ", or ", text.style(second, "command"), ". You have ", n(run.cash), " in cash." },
  }
end

---@param entry Score
---@param rank integer?
---@return Text
function trader.ending(entry, rank)
  return {
    text.style("Your run is over. " .. require("screens.news").sentence(entry.message --[[@as string]]), "heading"),
    { "\nFinal score ", n(entry.score), ", level ", entry.level, ", on day ", entry.day, ". " },
    rank and "That is number " .. rank .. " on the list." or "That misses the list.",
    { "\n", text.style("Next: ", "heading"), text.command("scores"), ", ", text.command("trade short"), " or " },
    { text.command("trade"), " to try again, or ", text.command("out") },
  }
end

return trader
