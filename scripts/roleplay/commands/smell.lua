-- smell, feel and taste: a line about something near, from _prefs/smell, _prefs/feel or _prefs/taste.
local checks = require "checks"
local limits = require "data.limits"
local lists = require "screens.lists"
local match = require "match"
local players = require "rules.players"
local profiles = require "rules.profiles"
local properties = require "rules.properties"

local PAST = { smell = "smelled", feel = "felt", taste = "tasted" }
local OLD_SMELL = "_scent"

---Fills in the verb, the name and the pronouns.
---@param message string
---@param who Object
---@param verb string
---@return string
local function filled(message, who, verb)
  if not message:find("%", 1, true) then return message end
  local name = text.sub(who, 1, limits.ROOM_NAME):gsub("%%", "%%%%")
  local words = { ved = PAST[verb], v = verb, obj = "you", n = name, N = name }
  return text.pronouns(who, (message:gsub("%%(%a+)", words)))
end

---@param object Object
---@param verb string
---@return string
local function message_of(object, verb)
  local message = profiles.line(object, "_prefs/" .. verb, limits.MESSAGE)
  return message == "" and verb == "smell" and profiles.line(object, OLD_SMELL, limits.MESSAGE) or message
end

---@param player Object
---@param verb string
local function notify(player, verb)
  if player == me or not players.reaches(me, player) or me:flag("dark") then return end
  local own = player:get_text("_prefs/" .. verb .. "_notify", limits.MESSAGE)
  if own == "" then return player:tell(text.style({ me, " just ", PAST[verb], " you." }, "notice")) end
  if own:find("%S") then player:tell(text.style(filled(own, me, verb), "notice")) end
end

---@param object Object
---@param verb string
local function sense(object, verb)
  local message = message_of(object, verb)
  local name = text.sub(object, 1, limits.ROOM_NAME)
  lists.say(name, ": ", message ~= "" and filled(message, object, verb) or "You " .. verb .. " nothing special.")
  if object.type == "player" then notify(object, verb) end
end

---The players and things that `me` can see here or carries.
---@param start? string Of the players' names.
---@return Object[]
local function within_reach(start)
  local near = me:players_near(limits.ROWS, start)
  for _, holder in ipairs { me, here } do
    for _, thing in ipairs(holder:contents("thing")) do
      if me:sees(thing) then near[#near + 1] = thing end
    end
  end
  return near
end

---@param typed string
---@return Object[]
local function matches(typed)
  local word = typed:lower():gsub("^%*", "")
  if word == "me" or word == "here" then return { word == "me" and me or here } end
  return match.all(word, within_reach(word))
end

---What some words name: one object, or else one for each word.
---@param args string
---@return Object[]
local function targets(args)
  local whole = matches(args)
  if #whole == 1 then return whole end
  local found = {}
  for _, word in ipairs(#whole > 1 and { args } or players.words(args)) do
    local fitting, quoted = matches(word), '"' .. text.sub(word, 1, 30) .. '"'
    if #fitting == 0 then refuse("I don't see ", quoted, " here.") end
    if #fitting > 1 then refuse("More than one name here fits ", quoted, ". Type more of it.") end
    found[#found + 1] = fitting[1]
  end
  return found
end

---The room, and the first of those in it who have a message.
---@param verb string
---@return Object[]
local function all_here(verb)
  local found = { here }
  for _, object in ipairs(within_reach()) do
    if #found > limits.NAMES_TYPED then break end
    if object ~= me and object.location == here and message_of(object, verb) ~= "" then found[#found + 1] = object end
  end
  return found
end

---@param args string
---@param e Event
local function run(args, e)
  local found = args:lower() == "here" and all_here(e.command) or targets(args)
  if #found == 0 then return false end
  checks.pace(limits.NOTICE_RATE)
  local done = {}
  for _, object in ipairs(found) do
    if not done[object] then sense(object, e.command) end
    done[object] = true
  end
end

---@param args string
---@param e Event
local function set(args, e)
  checks.length(args, limits.MESSAGE, "That")
  properties.set("_prefs/" .. e.command, args)
  if e.command == "smell" then properties.set(OLD_SMELL, nil) end
  print("Your ", e.command, " message is ", args == "" and "cleared." or "set.")
end

---@param args string
---@param e Event
local function set_notice(args, e)
  checks.length(args, limits.MESSAGE, "That")
  properties.set("_prefs/" .. e.command .. "_notify", args)
  print("When someone ", e.command, "s you, you will get ", args == "" and "the usual" or "that", " notice.")
end

---@param e Event
local function stop_notices(_, e)
  properties.set("_prefs/" .. e.command .. "_notify", " ")
  print("You will not be told when someone ", e.command, "s you.")
end

---@type RoleplayCommand
return {
  names = { "smell", "feel", "taste" },
  summary = "Smells a player or thing near you. feel and taste work the same way.",
  run = run,
  forms = {
    { usage = "NAMES", help = "Smells them. A player is told." },
    { usage = "here", help = "Smells the room, and what is in it." },
    { option = "set", usage = "TEXT", help = "Says how you smell; #clear removes it.", run = set },
    { option = "clear", run = function(_, e) set("", e) end },
    {
      option = "notify",
      aliases = { "format" },
      usage = "[TEXT]",
      help = "Words what you are told: %n %ved you.",
      run = set_notice,
    },
    { option = "!notify", help = "Stops those notices.", run = stop_notices },
  },
  notes = 'Give a thing or a room a smell with "@set OBJECT=_prefs/smell:TEXT".',
}
