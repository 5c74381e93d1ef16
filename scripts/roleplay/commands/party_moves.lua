-- Bringing followers and riders along when a leader moves.
local limits = require "data.limits"
local party = require "state.party"
local players = require "rules.players"
local screen = require "screens.party"
local surroundings = require "rules.surroundings"

local party_moves = {}

---@param follower Object
---@param leader Object
---@param why? string
local function leave_behind(follower, leader, why)
  local style = assert(party.tie(follower.id)).style
  party.untie(follower.id)
  screen.ended(follower, leader, style, why)
end

---Whether the two could still agree to go together.
---@param follower Object
---@param leader Object
---@return boolean
local function are_company(follower, leader)
  return players.is_awake(follower.owner, leader.owner)
    and not (players.is_hidden(leader, follower) or players.is_hidden(follower, leader))
    and not (follower.owner:ignores(leader) or leader.owner:ignores(follower))
end

---Takes a follower the way that their leader went, or says why not.
---@param follower Object
---@param leader Object
---@param e Event
---@return string? why
local function take_along(follower, leader, e)
  local tie, place = assert(party.tie(follower.id)), leader.location
  if follower.location ~= e.from or not are_company(follower, leader) then return "You are left behind." end
  if math.max(now() - tie.since, follower.owner.idle or 0) >= limits.PARTY_SECONDS then
    return "You agreed too long ago, and are left behind."
  end
  if surroundings.say_yes(place, "_noride") and not leader:controls(place) and not follower:controls(place) then
    return "Nobody may be brought along there, so you are left behind."
  end
  local tried, moved = attempt(function()
    if e.cause ~= "link" or not e.link and e.from.type ~= "thing" then refuse("") end
    local along = screen.custom(leader, tie.style, "_ridermsg", screen.name(follower))
    follower:tell(screen.pose(leader, along or screen.mode(leader, tie.style).along))
    local arrived, reason = follower:follow(leader, e.link)
    return arrived or not reason and refuse("")
  end)
  if not tried then return "You can't be taken that way, and are left behind." end
  return not moved and "You are left behind." or nil
end

---Brings a leader's whole party, all in one handler: events that set off events go only so deep.
---@param leader Object
---@param e Event
local function bring(leader, e)
  local riders, involved = {}, { leader }
  for _, follower in ipairs(party.followers(leader.id)) do
    if follower.location ~= leader.location then
      local why = take_along(follower, leader, e)
      if why then
        leave_behind(follower, leader, why)
      else
        party.renew(follower)
        if assert(party.tie(follower.id)).style == "ride" then
          riders[#riders + 1], involved[#involved + 1] = screen.name(follower), follower
        end
        bring(follower, e)
      end
    end
  end
  for key, place in pairs(#riders > 0 and { _oldroom = e.from, _newroom = leader.location } or {}) do
    local seen = place.valid and screen.custom(leader, "ride", key, require("format").list(riders))
    if seen then screen.tell_others(place, involved, screen.pose(leader, seen)) end
  end
end

---@param e Event
function party_moves.arrive(e)
  local leader = party.leader(e.who)
  if leader and leader.location ~= e.who.location then leave_behind(e.who, leader) end
  bring(e.who, e)
end

---@param player Object
function party_moves.disconnect(player)
  local leader = party.leader(player)
  if leader then leave_behind(player, leader) end
  for _, follower in ipairs(party.followers(player.id)) do
    leave_behind(follower, player)
  end
end

return party_moves
