-- Selling a set of profiles to another player. A sale moves cash one way and the set the other, and does nothing else:
-- no experience, karma, goal or "spent" comes of it, so passing a set to and fro gains nothing.
--
-- Every new empire is given cash and profiles, and "restart" makes one for free. So gifts stay where they were given:
-- a buyer pays only out of earnings, and a seller sells only what a contact or project delivered.
local database = require "rules.database"
local resources = require "rules.resources"

local sales = {}

sales.HIGHEST_PRICE = 1e12

---@param play KarmaPlay
---@param set KarmaSet
---@return boolean
function sales.is_saleable(play, set)
  local source = play.rules.entries[set.source]
  return source ~= nil and (source.kind == "contact" or source.kind == "project")
end

---The most that a player can pay another.
---@param play KarmaPlay
---@return integer
function sales.budget(play) return math.min(play.game.cash, play.game.earned) end

---@param play KarmaPlay The buyer's.
---@param price integer
---@return string?
function sales.obstacle(play, price)
  local reason = resources.obstacle(play, price, 0) or database.queue_obstacle(play)
  if reason or price <= sales.budget(play) then return reason end
  local words = "it costs %s, and you can pay other players only what you have earned, which is %s. "
    .. 'Starting %s and rewards do not count, so "charge" a client and collect'
  return words:format(resources.money(play, price), resources.money(play, sales.budget(play)), play.words.cash)
end

---@param seller KarmaPlay
---@param buyer KarmaPlay
---@param set KarmaSet One that has left the seller's queue.
---@param price integer
function sales.settle(seller, buyer, set, price)
  for game, change in pairs { [seller.game] = price, [buyer.game] = -price } do
    game.cash, game.earned, game.traded = game.cash + change, game.earned + change, true
  end
  database.enqueue(buyer, set)
end

return sales
