-- Offers between players, as they read them.
local format = require "format"
local offers = require "state.offers"
local phrases = require "screens.phrases"
local resources = require "rules.resources"
local sales = require "rules.sales"

local offer_list = {}

local MOST_SETS_SHOWN = 10

---@param play KarmaPlay
---@param offer KarmaSaleOffer
---@return string
function offer_list.terms(play, offer)
  return phrases.set(play, offer.set) .. " for " .. resources.money(play, offer.price)
end

---@param offer KarmaSaleOffer
---@return Text
function offer_list.answers(offer)
  return { text.command("accept " .. offer.number), " or ", text.command("decline " .. offer.number) }
end

---@param play KarmaPlay
local function show_saleable(play)
  local shown = 0
  for place, set in ipairs(play.game.queue) do
    if shown < MOST_SETS_SHOWN and sales.is_saleable(play, set) then
      shown = shown + 1
      print("Your set ", place, ": ", phrases.set(play, set), ".")
    end
  end
  print(shown > 0 and "To sell one" or "To sell a set that you have collected", ': "offer [SET] to PLAYER for PRICE".')
end

---@param play KarmaPlay
---@param offer KarmaSaleOffer
---@param who Text Who offers it, to whom.
local function show_heading(play, offer, who)
  print(text.style({ "Offer ", offer.number }, "heading"), ": ", who, " ", offer_list.terms(play, offer), ".")
end

---@param play KarmaPlay
function offer_list.show(play)
  local received, made = offers.received(me), offers.of(me.id, "seller")
  for _, offer in ipairs(received) do
    show_heading(play, offer, { world.get(offer.seller), " offers" })
    print("  They hold: ", phrases.shares(play, json.decode(offer.set.tokens)), ".")
    print("  ", format.duration(offer.ends - now()), " left to ", offer_list.answers(offer), ".")
  end
  for _, offer in ipairs(made) do
    show_heading(play, offer, { "you offer ", world.get(offer.buyer) })
    print("  ", format.duration(offer.ends - now()), " left, or ", text.command("withdraw " .. offer.number), ".")
  end
  if #received + #made == 0 then print("You have no offers, made or received.") end
  show_saleable(play)
  print("You can pay other players up to ", resources.money(play, sales.budget(play)), ", out of what you have earned.")
end

return offer_list
