-- What can be bought, under which parent, and buying it.
local database = require "rules.database"
local empires = require "rules.empires"
local format = require "format"
local goals = require "rules.goals"
local resources = require "rules.resources"

local purchases = {}

purchases.MOST_PERPS = 500

---@class KarmaOffer
---@field entry KarmaEntry
---@field parent? KarmaPerp Tokens and image boosts have none.

---@param play KarmaPlay
---@param gestalts string[]
---@param conjunction string
---@return string
function purchases.titles(play, gestalts, conjunction)
  local titles = {}
  for i, gestalt in ipairs(gestalts) do
    titles[i] = play.rules.entries[gestalt].title
  end
  return format.list(titles, conjunction)
end

---@param play KarmaPlay
---@param client KarmaEntry
---@return boolean
function purchases.is_interested(play, client)
  if client.required_level > play.level.number then return false end
  for _, provider in ipairs(client.required_providers) do
    if empires.has(play, provider) then return true end
  end
  return false
end

---@param play KarmaPlay
---@param pusher KarmaEntry
---@return boolean
function purchases.has_custom(play, pusher)
  for _, client in ipairs(pusher.provided_perps) do
    if purchases.is_interested(play, play.rules.entries[client]) then return true end
  end
  return false
end

---Whether the player has as many of an offer as can be had there.
---@param play KarmaPlay
---@param offer KarmaOffer
---@return boolean
function purchases.is_taken(play, offer)
  local entry, parent, count = offer.entry, offer.parent, 0
  if not parent then return entry.kind == "token" and empires.knows(play, entry) end
  for _, twin in ipairs(play.owned[entry.gestalt] or {}) do
    local in_same_city = entry.kind == "project" and play.game.perps[twin.parent].parent == parent.parent
    if twin.parent == parent.id or in_same_city then count = count + 1 end
  end
  return count >= (entry.max_instances or 1)
end

---@param play KarmaPlay
---@param proxy KarmaPerp
---@return integer
function purchases.projects_in(play, proxy)
  local count = 0
  for _, perp in ipairs(play.game.perps) do
    if perp.parent == proxy.id and empires.entry(play, perp) then count = count + 1 end
  end
  return count
end

---The conditions of each kind, beside level and price.
---@type table<string, fun(play: KarmaPlay, entry: KarmaEntry, parent: KarmaPerp): string?>
local conditions = {}

function conditions.project(play, _, parent)
  local proxy = play.rules.entries[parent.gestalt]
  if purchases.projects_in(play, parent) < proxy.max_slots then return nil end
  return proxy.title .. " is full, with " .. format.count(proxy.max_slots, "project")
end

function conditions.pusher(play, entry)
  if purchases.has_custom(play, entry) then return nil end
  local hint = purchases.titles(play, entry.required_providers, "or")
  return "no client is interested yet" .. (hint ~= "" and " (try " .. hint .. ")" or "")
end

function conditions.client(play, entry)
  if purchases.is_interested(play, entry) then return nil end
  if #entry.required_providers == 0 then return "nothing you could own would interest them" end
  return "it needs " .. purchases.titles(play, entry.required_providers, "or")
end

function conditions.token(play, entry)
  local missing = {}
  for _, part in ipairs(entry.contained_tokens) do
    if part.is_required and (play.game.tokens[part.gestalt] or 0) <= 0 then missing[#missing + 1] = part.gestalt end
  end
  return #missing > 0 and "it needs data on " .. purchases.titles(play, missing, "and") or nil
end

function conditions.boost(play)
  if play.game.karma < resources.KARMA_LIMIT then return nil end
  return "your " .. play.words.karma .. " is at " .. resources.KARMA_LIMIT .. " already"
end

---Why an offer is closed, whatever the player's cash.
---@param play KarmaPlay
---@param offer KarmaOffer
---@return string?
function purchases.lock(play, offer)
  local entry = offer.entry
  if purchases.is_taken(play, offer) then return "you have it already" end
  if offer.parent and #play.game.perps >= purchases.MOST_PERPS then
    return "an office holds at most " .. purchases.MOST_PERPS .. " perps"
  end
  local condition = conditions[entry.kind]
  return entry.kind ~= "pusher" and resources.level_obstacle(play, entry.required_level)
    or condition and condition(play, entry, offer.parent)
end

---@param play KarmaPlay
---@param offer KarmaOffer
---@return string?
function purchases.obstacle(play, offer)
  return purchases.lock(play, offer) or resources.obstacle(play, offer.entry.price, 0)
end

---The places where an entry is on offer, open or not.
---@param play KarmaPlay
---@param entry KarmaEntry
---@return KarmaOffer[]
function purchases.of(play, entry)
  if entry.kind == "boost" or (entry.kind == "token" and entry.is_buyable) then return { { entry = entry } } end
  local found = {}
  for _, seller in ipairs(entry.sellers) do
    for _, parent in ipairs(play.owned[seller] or {}) do
      found[#found + 1] = { entry = entry, parent = parent }
    end
  end
  return found
end

---What one perp offers, or with none what they all do. Tokens count as the database's.
---@param play KarmaPlay
---@param seller? KarmaPerp
---@return KarmaOffer[]
function purchases.from(play, seller)
  local found = {}
  for _, parent in ipairs(seller and { seller } or play.game.perps) do
    local entry = empires.entry(play, parent)
    for _, gestalt in ipairs(entry and entry.provided_perps or {}) do
      found[#found + 1] = { entry = play.rules.entries[gestalt], parent = parent }
    end
  end
  for _, token in ipairs((not seller or seller.id == 1) and play.rules.buyable or {}) do
    found[#found + 1] = { entry = token }
  end
  return found
end

---The clients and pushers that would deal with the player now.
---@param play KarmaPlay
---@return table<KarmaEntry, boolean>
local function buyers(play)
  local open = {}
  for _, pusher in ipairs(play.rules.kinds.pusher) do
    open[pusher] = purchases.has_custom(play, pusher) or nil
  end
  for _, client in ipairs(play.rules.kinds.client) do
    open[client] = purchases.is_interested(play, client) or nil
  end
  return open
end

---@param play KarmaPlay
---@param before table<KarmaEntry, boolean>
---@return KarmaEntry[]
local function new_buyers(play, before)
  local new = {}
  for buyer in pairs(buyers(play)) do
    if not before[buyer] and not play.owned[buyer.gestalt] then new[#new + 1] = buyer end
  end
  return new
end

---@param play KarmaPlay
---@param entry KarmaEntry
---@param parent KarmaPerp
local function add_perp(play, entry, parent)
  local game = play.game
  empires.add_perp(play, entry, parent)
  if entry.kind == "city" then
    game.capacity = game.capacity + entry.profiles_max
    database.enqueue(play, database.new_set(entry, entry.profileset_size, database.add_shares({}, entry.tokens)))
  end
end

---@param play KarmaPlay
---@param offer KarmaOffer
function purchases.buy(play, offer)
  local entry, karma = offer.entry, nil
  local before = entry.kind ~= "boost" and buyers(play) or nil
  resources.pay(play, entry.price, 0)
  if offer.parent then
    add_perp(play, entry, offer.parent)
  elseif entry.kind == "token" then
    play.game.tokens[entry.gestalt] = 0
  else
    karma = resources.add_karma(play, entry.karma_points)
  end
  local unlocked = before and new_buyers(play, before) or {}
  empires.report(play, { kind = "bought", entry = entry, karma = karma, unlocked = unlocked })
  goals.count(play, "buy_perp", entry.gestalt)
  resources.add_xp(play, 1)
end

return purchases
