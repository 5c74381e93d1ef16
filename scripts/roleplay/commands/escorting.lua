-- Starting and stopping, for follow and ride alike. A style is "follow" or "ride".
local asking = require "commands.asking"
local limits = require "data.limits"
local match = require "match"
local offers = require "state.consent"
local party = require "state.party"
local players = require "rules.players"
local screen = require "screens.party"

local escorting = {}

local TOPIC = "party"

-- The commands of each style: to go behind, to go ahead, and to stop going behind.
local VERBS = {
  follow = { behind = "follow", ahead = "lead", stop = "unfollow", asks = "follow" },
  ride = { behind = "hopon", ahead = "carry", stop = "hopoff", asks = "ride with" },
}

---@param typed string
---@param candidates Object[]
---@return Object?
local function among(typed, candidates)
  local found = match.all(typed:gsub("^%*", ""), candidates)
  if #found > 1 then refuse('"', text.sub(typed, 1, 30), '" could be more than one of them. Type more of it.') end
  return found[1]
end

---The player or puppet here whom `me` means.
---@param typed string
---@return Object
local function beside_me(typed)
  local function is_seen(o) return o.location == here and me:sees(o) and not players.is_hidden(o, me) end
  local named, seen = typed:lower() == "me" and me or world.player(typed), {}
  if named and (named == me or is_seen(named)) then return named end
  local part = text.lower((typed:gsub("^%*", "")))
  for _, player in ipairs((me:players_near(3, part))) do -- `me`, and enough others to tell that it is ambiguous
    if is_seen(player) then seen[#seen + 1] = player end
  end
  for _, thing in ipairs(here:contents("thing")) do
    if thing:flag("zombie") and text.lower(thing):find(part, 1, true) and is_seen(thing) then
      seen[#seen + 1] = thing
    end
  end
  local found = among(typed, seen)
  if not found then refuse('You see no player or puppet called "', text.sub(typed, 1, 30), '" here.') end
  return found --[[@as Object]]
end

---@param follower Object
---@param leader Object
local function check_room_in_party(follower, leader)
  local line = party.line_from(leader)
  for _, ahead in ipairs(line) do
    if ahead == follower then
      refuse("That would make a circle: ", screen.name(leader), " already goes along with ", screen.name(follower), ".")
    end
  end
  if party.count_behind(line[#line]) + 1 + party.count_behind(follower) > limits.PARTY then
    refuse("At most ", limits.PARTY, " can go along behind one leader.")
  end
end

---@param follower Object
local function stop(follower)
  local tie, leader = party.tie(follower.id), party.leader(follower)
  party.untie(follower.id)
  if tie and leader then screen.ended(follower, leader, tie.style) end
end

---@param follower Object
---@param leader Object
---@param style "follow"|"ride"
local function start(follower, leader, style)
  stop(follower)
  check_room_in_party(follower, leader)
  offers.remove(TOPIC, follower.id, leader.id)
  offers.remove(TOPIC, leader.id, follower.id)
  party.join(follower, leader, style)
  local name, doing = screen.name(follower), " now " .. screen.mode(leader, style).doing .. " "
  follower:tell("You are", doing, screen.name(leader), '. "', text.command(VERBS[style].stop), '" ends that.')
  leader:tell(name, " is", doing, "you.")
  screen.tell_others(here, { follower, leader }, name .. " is" .. doing .. screen.name(leader) .. ".")
end

---@param follower Object
---@param style string
---@param offer Offer
local function offer_to_lead(follower, style, offer)
  local name, phrase = screen.name(follower), screen.mode(me, style).offer
  local offered = screen.custom(me, style, "_oohandup", name) or ("offers to " .. phrase .. "."):format("you")
  local hint = asking.hint(VERBS[style].behind, me)
  local is_new = asking.ask(TOPIC, follower, offer, screen.pose(me, offered), " Type ", hint, " to agree.")
  print(screen.custom(me, style, "_handup", name) or ("You offer to " .. phrase .. "."):format(name))
  local seen = is_new and screen.custom(me, style, "_ohandup", name)
  if seen then screen.tell_others(here, { me, follower }, screen.pose(me, seen)) end
end

---@param leader Object
---@param style string
---@param offer Offer
local function ask_to_follow(leader, style, offer)
  local asks, hint = VERBS[style].asks, asking.hint(VERBS[style].ahead, me)
  asking.ask(TOPIC, leader, offer, screen.name(me), " asks to ", asks, " you. Type ", hint, " to agree.")
  print("You ask to ", asks, " ", screen.name(leader), ".")
end

---Asks another to make a pair with `me`, or agrees if they have asked.
---@param typed string
---@param style "follow"|"ride"
---@param leads boolean Whether `me` is to go ahead.
---@return false? usage
function escorting.arrange(typed, style, leads)
  if typed == "" then return false end
  local other = beside_me(typed)
  asking.check(other)
  local follower, leader = leads and other or me, leads and me or other
  local tie = party.tie(follower.id)
  if tie and tie.leader == leader.id and tie.style == style and now() < tie.since + limits.PARTY_SECONDS then
    refuse(screen.name(follower), " is already ", screen.mode(leader, style).doing, " ", screen.name(leader), ".")
  end
  local verbs, at = VERBS[style], require("rules.surroundings").mark(me)
  local offer = asking.received(TOPIC, other)
  if offer and offer.kind == (leads and verbs.behind or verbs.ahead) and offer.asker_at == at then
    return start(follower, leader, style)
  end
  if other.owner == me or follower.owner == leader then -- an owner agrees for their puppet
    require("checks").pace(limits.ASK_RATE, 1, me.owner)
    return start(follower, leader, style)
  end
  offer = { kind = leads and verbs.ahead or verbs.behind, asker_at = at }
  return (leads and offer_to_lead or ask_to_follow)(other, style, offer)
end

---Withdraws the requests of `me` to go ahead, or behind.
---@param side "ahead"|"behind"
---@param only? Object
---@return boolean any
local function withdraw(side, only)
  local any = false
  for _, asked in ipairs(only and { only } or offers.others(TOPIC, "from", me)) do
    local kind = (offers.get(TOPIC, me, asked) or {}).kind
    if kind == VERBS.follow[side] or kind == VERBS.ride[side] then
      any = asking.withdraw(TOPIC, asked, screen.name(me), " takes back their request.")
      print("You take back your request to ", screen.name(asked), ".")
    end
  end
  return any
end

---Has `me` stop going along with anyone, or asking to.
function escorting.leave()
  local tie, leader = party.tie(me.id), party.leader(me)
  local withdrew = withdraw("behind")
  stop(me)
  if not withdrew and not (tie and leader and not players.is_hidden(leader, me)) then
    print("You are not following or riding on anyone.")
  end
end

---@return Object[]
local function my_followers()
  local seen = {}
  for _, follower in ipairs(party.followers(me.id)) do
    if not players.is_hidden(follower, me) then seen[#seen + 1] = follower end
  end
  return seen
end

---@param follower Object
local function drop(follower)
  local style, name = assert(party.tie(follower.id)).style, screen.name(follower)
  local own, told = screen.custom(me, style, "_dropoff", name), screen.custom(me, style, "_oodropoff", name)
  local seen = screen.custom(me, style, "_odropoff", name)
  if own then print(own) end
  if told then screen.tell(follower, me, screen.pose(me, told)) end
  if seen then screen.tell_others(here, { me, follower }, screen.pose(me, seen)) end
  stop(follower)
end

---Has `me` stop leading or carrying one or all, or offering to. A name also turns down that one's request.
---@param typed string
function escorting.dismiss(typed)
  if typed == "" then
    local withdrew, followers = withdraw("ahead"), my_followers()
    for _, follower in ipairs(followers) do
      drop(follower)
    end
    party.forget_followers(me.id)
    if not withdrew and #followers == 0 then print("Nobody is following or riding on you.") end
    return
  end
  local follower = among(typed, my_followers())
  if follower then return drop(follower) end
  local asker = among(typed, asking.askers(TOPIC))
  if asker and asking.decline(TOPIC, asker, screen.name(me), " declines your request.") then
    return print("You decline the request of ", screen.name(asker), ".")
  end
  local asked = among(typed, offers.others(TOPIC, "from", me))
  if not (asked and withdraw("ahead", asked)) then
    refuse('Nobody called "', text.sub(typed, 1, 30), '" is following or riding on you, or has asked to.')
  end
end

---Shows whom `me` goes along with, and who with them.
function escorting.show()
  local tie, leader, followers = party.tie(me.id), party.leader(me), my_followers()
  if tie and leader and not players.is_hidden(leader, me) then
    print("You are ", screen.mode(leader, tie.style).doing, " ", screen.name(leader), ".")
  else
    print("You are not following or riding on anyone.")
  end
  for _, follower in ipairs(followers) do
    print(screen.name(follower), " is ", screen.mode(me, assert(party.tie(follower.id)).style).doing, " you.")
  end
  if #followers == 0 then print("Nobody is following or riding on you.") end
end

---Ends all that `me` has to do with following and riding.
function escorting.stop_all()
  escorting.leave()
  escorting.dismiss("")
end

return escorting
