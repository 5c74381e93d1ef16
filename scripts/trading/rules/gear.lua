-- Gaining, using and selling equipment.
local runs = require "rules.runs"

local gear = {}

---@param run TradingRun
---@param item TradingItem
---@return integer
function gear.count(run, item) return run.gear[item.key] or 0 end

---@param item TradingItem
---@return boolean
function gear.is_cure(item) return item.disposable and item.adds == "life" end

---How many more the trader could take, money aside.
---@param play TradingPlay
---@param item TradingItem
---@return integer
function gear.room_for(play, item)
  local room = math.max(0, item.limit - gear.count(play.run, item))
  if not gear.is_cure(item) then return room end
  local wounds = runs.stat(play, "life") - play.run.life
  return item.amount == 0 and 0 or math.min(room, math.ceil(wounds / item.amount))
end

---@param play TradingPlay
---@param item TradingItem
---@return integer
function gear.most_to_buy(play, item) return math.min(gear.room_for(play, item), runs.affords(play.run, item.price)) end

---Adds equipment, as far as its limit allows.
---@param play TradingPlay
---@param item TradingItem
---@param count integer
---@return integer taken
function gear.gain(play, item, count)
  local run, taken = play.run, math.min(count, gear.room_for(play, item))
  if taken == 0 then return 0 end
  if not item.disposable then
    run.gear[item.key] = gear.count(run, item) + taken
  elseif item.adds and item.adds ~= "life" then
    run.boosts[item.adds] = runs.clamp((run.boosts[item.adds] or 0) + item.amount * taken)
  end
  if item.adds == "life" then run.life = runs.clamp(run.life + item.amount * taken, runs.stat(play, "life")) end
  return taken
end

---@param play TradingPlay
---@param item TradingItem
---@param count integer At most gear.most_to_buy.
---@return integer cost
function gear.buy(play, item, count)
  play.run.cash = play.run.cash - item.price * count
  gear.gain(play, item, count)
  return item.price * count
end

---@param item TradingItem
---@return integer
function gear.resale_price(item) return math.floor(item.price / 2) end

---How many could go with the goods still fitting.
---@param play TradingPlay
---@param item TradingItem
---@return integer
function gear.most_to_sell(play, item)
  local count = gear.count(play.run, item)
  if item.adds ~= "space" or item.amount == 0 then return count end
  return math.min(count, math.floor(runs.free_space(play) / item.amount))
end

---@param play TradingPlay
---@param item TradingItem
---@param count integer At most gear.most_to_sell.
---@return integer takings
function gear.sell(play, item, count)
  local run = play.run
  local left = gear.count(run, item) - count
  local takings = math.min(gear.resale_price(item) * count, runs.CEILING - run.cash)
  run.gear[item.key] = left > 0 and left or nil
  run.cash, run.life = run.cash + takings, math.min(run.life, runs.stat(play, "life"))
  return takings
end

---Drops the gear that a new data file lacks.
---@param play TradingPlay
---@return integer dropped
function gear.trim(play)
  local run, dropped = play.run, 0
  for key, count in pairs(run.gear) do
    local item = play.rules.by_key.equipment[key]
    if not item or item.disposable then
      run.gear[key], dropped = nil, dropped + count
    end
  end
  run.life = math.min(run.life, runs.stat(play, "life"))
  return dropped
end

return gear
