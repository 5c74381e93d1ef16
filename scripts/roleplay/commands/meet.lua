-- mjoin and msummon: going straight to another player, once both have agreed.
local asking = require "commands.asking"
local limits = require "data.limits"
local name_lists = require "commands.name_lists"
local offers = require "state.consent"
local players = require "rules.players"
local properties = require "rules.properties"
local surroundings = require "rules.surroundings"

local TOPIC = "meet"
local IGNORED, OFF, BARRED = "_prefs/meetme/ignore", "_prefs/meetme/off", "_nomeet"

-- What the asker reads, what the one asked reads, and the commands that agree.
local KINDS = {
  mjoin = { own = "You ask to join %s.", other = "%s asks to join you.", answers = { "msummon" } },
  msummon = { own = "You ask %s to join you.", other = "%s asks you to come and join them.", answers = { "mjoin" } },
  meet = {
    own = "You ask to meet %s, who will choose which of you goes.",
    other = "%s asks to meet you.",
    answers = { "mjoin", "msummon" },
  },
}

---@param asker Object
---@param kind string
---@return Text
local function request(asker, kind)
  local first, second = unpack(KINDS[kind].answers)
  local choice = second and { " to go, or ", asking.hint(second, asker), " to host" } or " to agree"
  return {
    KINDS[kind].other:format(asker.name),
    second and "\n" or " ",
    "Type ",
    asking.hint(first, asker),
    choice,
    ".",
  }
end

---@param player Object
---@param other Object
---@return boolean
local function is_barred(player, other)
  local place = player.location
  return surroundings.say_yes(place, BARRED) and not player:controls(place) and not other:controls(place)
end

---@param other Object
---@param kind string
local function ask(other, kind)
  if other:flag("haven") or properties.is_yes(other, OFF) then refuse(other, " is not taking requests to meet.") end
  if is_barred(me, other) then refuse("The owner of this place does not allow mjoin or msummon. Walk out first.") end
  local offer = {
    kind = kind,
    asker_at = surroundings.mark(me),
    asked_at = surroundings.mark(other),
    unheard = name_lists.has(other, IGNORED, me),
  }
  asking.ask(TOPIC, other, offer, request(me, kind))
  print(KINDS[kind].own:format(other.name), " ", asking.hint("mcancel", other), " takes that back.")
end

---@param visitor Object
---@param host Object
---@return "leave"|"enter"|"script"|nil obstacle
---@return string? reason What a script gave.
local function obstacle_to(visitor, host)
  if is_barred(visitor, host) then return "leave" end
  if is_barred(host, visitor) then return "enter" end
  local _, obstacle, reason = visitor:may_join(host)
  return obstacle, reason
end

---Refuses a move that the owner of either place would not allow. It names neither place.
---@param visitor Object
---@param host Object
local function check_way(visitor, host)
  local obstacle, reason = obstacle_to(visitor, host)
  if not obstacle then return end
  if obstacle == "script" then
    refuse(visitor == me and reason or { "Something keeps ", visitor, " from coming just now." })
  end
  local owner_of = obstacle == "leave" and visitor or host
  local place = owner_of == me and "this place" or { "the place where ", owner_of, " is" }
  refuse(
    visitor == me and "You" or visitor,
    " can't ",
    obstacle,
    " ",
    place,
    " that way. Meet somewhere else, or walk."
  )
end

---@param visitor Object
---@param host Object
local function bring(visitor, host)
  check_way(visitor, host)
  offers.remove(TOPIC, host.id, visitor.id)
  offers.remove(TOPIC, visitor.id, host.id)
  visitor:tell("You join ", host, ".")
  host:tell(visitor, " joins you.")
  visitor:move(host.location)
end

---@param other Object
---@param kind string
local function arrange(other, kind)
  asking.check(other)
  if other.location == here and me:sees(other) then refuse(other, " is here already.") end
  local offer = asking.received(TOPIC, other)
  -- "meet" does not say who is to go, so it agrees only to one who has asked to come.
  if offer and kind == "meet" and offer.kind ~= "mjoin" then return print(request(other, offer.kind)) end
  if not offer or offer.kind == kind then return ask(other, kind) end
  local other_comes = kind == "msummon" or offer.kind == "mjoin"
  -- Each agreed to places as they were, though one who goes now may set out from anywhere.
  if offer.asker_at ~= surroundings.mark(other) or other_comes and offer.asked_at ~= surroundings.mark(me) then
    offers.remove(TOPIC, other.id, me.id)
    print("One of you has moved since ", other, " asked, so they must agree again.")
    return ask(other, other_comes and "msummon" or "mjoin")
  end
  if other_comes then return bring(other, me) end
  return bring(me, other)
end

---@param other Object
local function cancel(other)
  if not asking.withdraw(TOPIC, other, me, " no longer asks to meet you.") then
    refuse("You have not asked to meet ", other, ", or that has lapsed.")
  end
  print("You take back your request to ", other, ".")
end

---@param other Object
local function decline(other)
  if not asking.decline(TOPIC, other, me, " declines to meet you.") then
    refuse(other, " has not asked to meet you, or that has lapsed.")
  end
  print("You decline to meet ", other, ".")
end

local function list()
  local askers, asked = asking.askers(TOPIC), offers.others(TOPIC, "from", me)
  for _, asker in ipairs(askers) do
    print(request(asker, assert(offers.get(TOPIC, asker, me)).kind))
  end
  for _, other in ipairs(asked) do
    print(KINDS[assert(offers.get(TOPIC, me, other)).kind].own:format(other.name))
  end
  if #askers + #asked == 0 then print('No request to meet is open. "meet #help" says how to make one.') end
end

---Those whom a line names. With no name, mcancel and mdecline mean all whom they could.
---@param args string
---@param verb string
---@return Object[]
local function named(args, verb)
  if args == "" and verb == "mcancel" then return offers.others(TOPIC, "from", me) end
  if args == "" and verb == "mdecline" then return asking.askers(TOPIC) end
  local found, listed = {}, {}
  for _, name in ipairs(players.words(args)) do
    local player = players.named(name)
    found[#found + 1] = not listed[player] and player or nil
    listed[player] = true
    if #found > limits.OFFERS then refuse("Name at most ", limits.OFFERS, " players at once.") end
  end
  return found
end

---@param args string
---@param e Event
local function run(args, e)
  local verb = e.command == "meetme" and "meet" or e.command
  local others = named(args, verb)
  if #others == 0 and KINDS[verb] and verb ~= "meet" then
    refuse("Usage: ", verb, ' NAME. "', verb, ' #help" says more.')
  end
  if #others == 0 then return list() end
  if #others > 1 and verb == "mjoin" then refuse("You can join only one player at a time.") end
  for _, other in ipairs(others) do
    (verb == "mcancel" and cancel or verb == "mdecline" and decline or arrange)(other, verb)
  end
end

---@param bars boolean
local function bar(bars)
  if not me:controls(here) then refuse("Only the owner of this place can choose that.") end
  here:set(BARRED, bars and "yes" or "no")
  print("mjoin and msummon are ", bars and "barred" or "allowed", " here, and in the rooms inside this one.")
end

---@param args string
---@param adds boolean
local function ignore(args, adds)
  require("checks").resident("change that")
  name_lists.change(me, IGNORED, args, adds)
  print("You ignore requests to meet from ", name_lists.shown(me, IGNORED), ".")
end

---@type RoleplayCommand
return {
  names = { "meet", "meetme", "mjoin", "msummon", "mcancel", "mdecline" },
  summary = "Takes one player straight to another, once both have agreed.",
  is_private = true,
  run = run,
  forms = {
    { verb = "mjoin", usage = "NAME", help = "Asks to go to them, or agrees to go." },
    { verb = "msummon", usage = "NAMES", help = "Asks them to come, or agrees that they may." },
    { usage = "NAME", help = "Asks, and leaves the choice to them." },
    { help = "Lists the requests that are open." },
    { verb = "mcancel", usage = "[NAME]", help = "Takes back your request." },
    { verb = "mdecline", usage = "[NAME]", help = "Turns down theirs." },
    {
      option = "off",
      help = "Refuses all requests; #on takes them again.",
      run = properties.switch(OFF, "yes", 'Nobody can ask to meet you until you type "meet #on".'),
    },
    { option = "on", run = properties.switch(OFF, nil, "Others can ask to meet you.") },
    {
      option = "ignore",
      usage = "[NAMES]",
      help = "Drops their requests; #unignore undoes it.",
      run = function(args) ignore(args, true) end,
    },
    { option = "unignore", aliases = { "!ignore" }, usage = "NAMES", run = function(args) ignore(args, false) end },
    { option = "bar", help = "Bars it in your room; #unbar allows it.", run = function() bar(true) end },
    { option = "unbar", aliases = { "!bar" }, run = function() bar(false) end },
  },
  notes = "A request lasts five minutes, and holds only for the places where you were. "
    .. "It takes nobody past a lock, or into or out of a bound room, unless one of you controls that room.",
}
