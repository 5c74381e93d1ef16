-- Requests that wait for another's consent. A topic is "meet" or "party".
--
-- Stores:  offers/TOPIC/from/ASKER/ASKED, the offer; offers/TOPIC/to/ASKED/ASKER, true. A timer removes each.
local limits = require "data.limits"

local offers = {}

---@class Offer
---@field kind string What the asker typed, such as "summon" or "follow".
---@field unheard? boolean It was kept from the one asked, which the asker must not learn.
---@field asker_at? string Where each was, by surroundings.mark.
---@field asked_at? string

---@param topic string
---@param asker integer
---@param asked integer
---@return string
local function path(topic, asker, asked) return "offers/" .. topic .. "/from/" .. asker .. "/" .. asked end

---@param topic string
---@param asker integer
---@param asked integer
---@param offer Offer?
local function write(topic, asker, asked, offer)
  store:set(path(topic, asker, asked), offer)
  store:set("offers/" .. topic .. "/to/" .. asked .. "/" .. asker, offer and true)
end

---@param topic string
---@param asker Object
---@param asked Object
---@return Offer?
function offers.get(topic, asker, asked) return store:get(path(topic, asker.id, asked.id)) end

---@param topic string
---@param asker Object
---@param asked Object
---@param offer Offer
function offers.put(topic, asker, asked, offer)
  write(topic, asker.id, asked.id, offer)
  local data = { topic = topic, asker = asker.id, asked = asked.id }
  timer.after(limits.OFFER_SECONDS, "offer_lapses", { key = path(topic, asker.id, asked.id), data = data })
end

---@param topic string
---@param asker integer
---@param asked integer
function offers.remove(topic, asker, asked)
  write(topic, asker, asked, nil)
  timer.cancel(path(topic, asker, asked))
end

---Those whom someone has asked, or who have asked them.
---@param topic string
---@param side "from"|"to"
---@param who Object
---@return Object[]
function offers.others(topic, side, who)
  local others = {}
  for _, id in ipairs(store:keys("offers/" .. topic .. "/" .. side .. "/" .. who.id)) do
    others[#others + 1] = world.get(id)
  end
  return others
end

---Withdraws all that someone has asked.
---@param topic string
---@param asker Object
function offers.withdraw(topic, asker)
  for _, asked in ipairs(offers.others(topic, "from", asker)) do
    offers.remove(topic, asker.id, asked.id)
  end
end

return offers
