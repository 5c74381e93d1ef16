-- The commands that bring players together, and the events that they need.
local company = {}

---Each is a module under commands/, and the key of its link.
---@type string[]
company.COMMANDS = { "meet", "follow", "ride", "spoof", "ooc", "roll" }

---Consent does not outlast the visit on which it was given.
---@param e Event
function company.disconnect(e)
  if e.count > 0 then return end
  for _, topic in ipairs { "meet", "party" } do
    if store:get("offers/" .. topic .. "/from/" .. e.who.id) then require("state.consent").withdraw(topic, e.who) end
  end
  if store:get("party/behind/" .. e.who.id) or store:get("party/ahead/" .. e.who.id) then
    require("commands.party_moves").disconnect(e.who)
  end
end

---@param e Event
function company.recycle(e)
  local party = require "state.party"
  party.untie(e.who.id)
  party.forget_followers(e.who.id)
  store:set("recent/seen/" .. e.who.id, nil)
end

---Only those who follow or lead are watched. Most of them have just been brought along, and need nothing loaded.
---@param e Event
function on.arrive(e)
  local leader = world.get(store:get("party/behind/" .. e.who.id .. "/leader", e.who.id))
  local is_with_leader = leader and leader.location == e.who.location
  if not is_with_leader or store:get("party/ahead/" .. e.who.id) then require("commands.party_moves").arrive(e) end
end

---@param e { data: { topic: string, asker: integer, asked: integer } }
function on.offer_lapses(e) require("state.consent").remove(e.data.topic, e.data.asker, e.data.asked) end

---@param e { data: string }
function on.recent_lapses(e) store:set(e.data, nil) end

return company
