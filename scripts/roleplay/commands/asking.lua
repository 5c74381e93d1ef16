-- Asking for another's consent, as meet, follow and ride all do.
local checks = require "checks"
local limits = require "data.limits"
local offers = require "state.consent"
local players = require "rules.players"

local asking = {}

---What another has asked of `me`, unless it is to be kept from them.
---@param topic string
---@param asker Object
---@return Offer?
function asking.received(topic, asker)
  local offer = offers.get(topic, asker, me)
  local is_open = offer and not offer.unheard and players.is_awake(asker.owner, me) and players.reaches(asker, me)
  return is_open and offer or nil
end

---Those whose requests `me` could answer, up to as many as one player may make.
---@param topic string
---@return Object[]
function asking.askers(topic)
  local askers = {}
  for _, asker in ipairs(offers.others(topic, "to", me)) do
    if #askers == limits.OFFERS then break end
    if asking.received(topic, asker) then askers[#askers + 1] = asker end
  end
  return askers
end

---Refuses one with whom `me` can arrange nothing.
---@param other Object
function asking.check(other)
  if other == me then refuse("That is you. Name someone else.") end
  if not players.is_awake(other.owner, me) then refuse(other, " is not awake.") end
  if me.owner:ignores(other) then
    refuse("You are ignoring ", other.owner, '. "@unignore ', other.owner, '" ends that.')
  end
  if players.is_hidden(me, other) or players.is_hidden(me.owner, other.owner) then
    refuse("You are DARK, and that would show you to ", other, ".")
  end
end

---Records a request of `me`, and shows it to the one asked. To ask the same again only renews it.
---@param topic string
---@param asked Object
---@param offer Offer
---@param ... Text What the one asked reads.
---@return boolean is_new
function asking.ask(topic, asked, offer, ...)
  if me.owner.muted then refuse("You are muted, so you can't ask that until it ends.") end
  local before = offers.get(topic, me, asked)
  if not before and #offers.others(topic, "from", me) >= limits.OFFERS then
    refuse("You can have at most ", limits.OFFERS, " requests open. Withdraw one, or wait until it lapses.")
  end
  checks.pace(limits.ASK_RATE, 1, me.owner)
  offer.unheard = offer.unheard or not players.reaches(me, asked)
  offers.put(topic, me, asked, offer)
  local is_new = not before or before.kind ~= offer.kind or before.asker_at ~= offer.asker_at
  if (is_new or before and before.unheard) and not offer.unheard then asked:tell(...) end
  return is_new
end

---Withdraws a request of `me`, and reports whether there was one.
---@param topic string
---@param asked Object
---@param ... Text What the one asked reads.
---@return boolean
function asking.withdraw(topic, asked, ...)
  local offer = offers.get(topic, me, asked)
  if not offer then return false end
  offers.remove(topic, me.id, asked.id)
  if not offer.unheard and players.reaches(me, asked) and not players.is_hidden(me, asked) then asked:tell(...) end
  return true
end

---Turns down a request to `me`, and reports whether there was one.
---@param topic string
---@param asker Object
---@param ... Text What the asker reads.
---@return boolean
function asking.decline(topic, asker, ...)
  if not asking.received(topic, asker) then return false end
  offers.remove(topic, asker.id, me.id)
  if not asker.owner:ignores(me) and not players.is_hidden(me, asker) then asker:tell(...) end
  return true
end

---A line to type, in quotes.
---@param verb string
---@param who Object
---@return Text
function asking.hint(verb, who) return { '"', text.command(verb .. " " .. text.sub(who.name, 1, 30)), '"' } end

return asking
