-- Buying, selling and finding products.
local runs = require "rules.runs"

local goods = {}

---Only an endless run that never sells can collect so many lots.
goods.MOST_LOTS = 1000

---@param run TradingRun
---@param product TradingProduct
---@param price integer
---@return TradingLot?
local function lot_at(run, product, price)
  for _, lot in ipairs(run.lots) do
    if lot.product == product.key and lot.price == price then return lot end
  end
  return nil
end

---@param run TradingRun
---@param product TradingProduct
---@param count integer
---@param price integer
local function stow(run, product, count, price)
  local lot = lot_at(run, product, price)
  if lot then
    lot.count = lot.count + count
  elseif count > 0 then
    table.insert(run.lots, { product = product.key, count = count, price = price })
  end
end

---The middle of a product's usual prices.
---@param product TradingProduct
---@return integer
function goods.usual_price(product) return math.floor((product.price_range.low + product.price_range.high) / 2) end

---@param play TradingPlay
---@param product TradingProduct
---@return integer
function goods.most_to_buy(play, product)
  if #play.run.lots >= goods.MOST_LOTS then return 0 end
  return math.min(runs.free_space(play), runs.affords(play.run, play.run.prices[product.key]))
end

---@param run TradingRun
---@param product TradingProduct
---@param count integer At most goods.most_to_buy.
---@return integer cost
function goods.buy(run, product, count)
  local price = run.prices[product.key]
  run.cash = run.cash - price * count
  stow(run, product, count, price)
  return price * count
end

---Sells the oldest lots first.
---@param run TradingRun
---@param product TradingProduct
---@param count integer At most what is held.
---@return integer takings
---@return integer profit
function goods.sell(run, product, count)
  local kept, left, cost = {}, count, 0
  for _, lot in ipairs(run.lots) do
    local sold = lot.product == product.key and math.min(left, lot.count) or 0
    lot.count, left, cost = lot.count - sold, left - sold, cost + sold * lot.price
    if lot.count > 0 then kept[#kept + 1] = lot end
  end
  local takings = math.min(count * run.prices[product.key], runs.CEILING - run.cash)
  run.lots, run.cash = kept, run.cash + takings
  return takings, takings - cost
end

---Adds free goods, as far as they fit.
---@param play TradingPlay
---@param product TradingProduct
---@param count integer
---@return integer taken
function goods.gain(play, product, count)
  local taken = math.min(count, runs.free_space(play))
  stow(play.run, product, taken, 0)
  return taken
end

---Drops the goods that a new data file lacks, and then the newest until the rest fit.
---@param play TradingPlay
---@return integer dropped
function goods.trim(play)
  local kept, room, before = {}, runs.stat(play, "space"), runs.held(play.run)
  for _, lot in ipairs(play.run.lots) do
    lot.count = play.rules.by_key.products[lot.product] and math.min(lot.count, room) or 0
    room = room - lot.count
    if lot.count > 0 then kept[#kept + 1] = lot end
  end
  play.run.lots = kept
  return before - runs.held(play.run)
end

return goods
