-- Offers between players. An offer holds its set, which is in nobody's queue until the offer ends.
local saves = require "state.saves"

local offers = {}

offers.LIFE = 24 * 60 * 60
offers.MOST_MADE, offers.MOST_RECEIVED = 5, 20
offers.RATE = { name = "offer", burst = 10, seconds = 30, doing = "making offers" }

---@class KarmaSaleOffer
---@field number integer Never used twice, so accepting one by its number accepts the terms that were read.
---@field seller integer A player's id.
---@field buyer integer
---@field price integer
---@field set KarmaSet
---@field ends number As now() counts.

---@param number integer|string
---@return KarmaSaleOffer?
function offers.get(number) return store:get("offers/open/" .. number) end

---A player's offers, oldest first.
---@param id integer
---@param side "seller"|"buyer"
---@return KarmaSaleOffer[]
function offers.of(id, side)
  local found = {}
  for i, number in ipairs(store:keys("offers/" .. side .. "/" .. id)) do
    found[i] = offers.get(number)
  end
  return found
end

---The offers that a player may answer: none that has run out, or is from someone they ignore.
---@param buyer Object
---@return KarmaSaleOffer[]
function offers.received(buyer)
  local found = {}
  for _, offer in ipairs(offers.of(buyer.id, "buyer")) do
    local seller = world.get(offer.seller)
    if seller and offer.ends > now() and not buyer:ignores(seller) then found[#found + 1] = offer end
  end
  return found
end

---@param offer KarmaSaleOffer
---@param open true?
local function file(offer, open)
  store:set("offers/open/" .. offer.number, open and offer)
  store:set("offers/seller/" .. offer.seller .. "/" .. offer.number, open)
  store:set("offers/buyer/" .. offer.buyer .. "/" .. offer.number, open)
end

---@param seller Object
---@param buyer Object
---@param set KarmaSet
---@param price integer
---@return KarmaSaleOffer
function offers.open(seller, buyer, set, price)
  local number = store:add("offers/count", 1)
  local offer =
    { number = number, seller = seller.id, buyer = buyer.id, price = price, set = set, ends = now() + offers.LIFE }
  file(offer, true)
  timer.after(offers.LIFE, "offer_ends", { key = "offer:" .. number, data = number })
  return offer
end

---Ends an offer. The caller must put its set somewhere.
---@param offer KarmaSaleOffer
function offers.close(offer)
  file(offer, nil)
  timer.cancel("offer:" .. offer.number)
end

---Ends an offer, and puts its set at the head of the seller's queue, even a full one.
---@param offer KarmaSaleOffer
---@param play KarmaPlay The seller's.
function offers.take_back(offer, play)
  offers.close(offer)
  table.insert(play.game.queue, 1, offer.set)
end

---Ends an offer whose seller is not the one playing, and tells them.
---@param offer KarmaSaleOffer
---@param how string Completes "Your offer of ...".
function offers.send_back(offer, how)
  local seller = world.get(offer.seller)
  local play = seller and saves.open(seller)
  if not (seller and play) then return offers.close(offer) end
  offers.take_back(offer, play)
  saves.keep(seller, play)
  local set = require("screens.phrases").set(play, offer.set)
  seller:tell(text.style({ "Your offer of ", set, " ", how, "." }, "notice"), " They are back in your queue.")
end

---Ends the offers of an empire that is about to be erased. The sets that it offered go with it.
---@param id integer
function offers.end_all(id)
  for _, offer in ipairs(offers.of(id, "seller")) do
    offers.close(offer)
  end
  for _, offer in ipairs(offers.of(id, "buyer")) do
    offers.send_back(offer, "has lapsed, as the buyer's empire is gone")
  end
end

---The seconds until a player may trade again.
---@param player Object
---@return number
function offers.wait(player) return math.max(0, store:get("offers/barred/" .. player.id, 0) - now()) end

---Keeps a player from trading for a day, so that the fresh action points of each restart cannot be passed on.
---@param player Object
function offers.bar(player) store:set("offers/barred/" .. player.id, now() + offers.LIFE) end

---@param id integer A deleted player's.
function offers.forget(id)
  store:set("offers/barred/" .. id, nil)
  require("checks").forget(id)
end

return offers
