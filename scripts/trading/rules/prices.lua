-- Each day's prices. A daily run takes those that an earlier trader drew for its day, and draws only what is missing.
local goods = require "rules.goods"
local runs = require "rules.runs"

local prices = {}

local CRASH, SPIKE = 1, 2

---@param rules TradingRules
---@param quotes TradingQuotes
local function draw_missing(rules, quotes)
  local drawn = {}
  for _, product in ipairs(rules.products) do
    if not quotes[product.key] then
      quotes[product.key] = { price = runs.roll(product.price_range) }
      drawn[#drawn + 1] = quotes[product.key]
    end
  end
  if rules.price_event_odds == 0 then return end
  for _, quote in ipairs(drawn) do
    local roll = math.random(rules.price_event_odds)
    if roll == CRASH then
      quote.price, quote.news = math.max(1, math.floor(quote.price / rules.price_event_rate)), "min_message"
    elseif roll == SPIKE then
      quote.price, quote.news = runs.clamp(quote.price * rules.price_event_rate), "max_message"
    end
  end
end

---Gives a run the prices of a new day.
---@param play TradingPlay
function prices.draw(play)
  local quotes = play.quotes or {}
  draw_missing(play.rules, quotes)
  for _, product in ipairs(play.rules.products) do
    local quote = quotes[product.key]
    play.run.prices[product.key] = quote.price
    if quote.news then runs.note(play, "headline", { message = product[quote.news] }) end
  end
end

---Prices the products that changed rules have added since the day began, with no dice.
---@param play TradingPlay
function prices.complete(play)
  local quotes, own = play.quotes or {}, {}
  for _, product in ipairs(play.rules.products) do
    local key = product.key
    quotes[key] = quotes[key] or { price = play.run.prices[key] or goods.usual_price(product) }
    own[key] = quotes[key].price
  end
  play.run.prices = own
end

return prices
