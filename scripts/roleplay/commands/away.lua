-- away and back. Page and whisper read the same properties, and give the message to whoever calls.
local checks = require "checks"
local format = require "format"
local limits = require "data.limits"
local lists = require "screens.lists"
local parse = require "parse"
local players = require "rules.players"
local profiles = require "rules.profiles"
local properties = require "rules.properties"

-- Each saved message is named "m" and its name, so that the one with no name has a place too.
local SAVED = "_prefs/away/msg"

---@param name string
---@return boolean
local function is_name(name) return name == "" or properties.is_label(name) and not name:find(" ") end

---@return string[]
local function saved_keys()
  return properties.labels(me, SAVED, limits.AWAY_MESSAGES, function(key) return is_name(key:sub(2)) end)
end

---@param name string
---@return string
local function saved(name)
  return is_name(name) and properties.line(me, SAVED .. "/m" .. name, limits.AWAY_MESSAGE) or ""
end

---@param name string
---@param message string
local function keep(name, message)
  checks.length(message, limits.AWAY_MESSAGE, "An away message")
  local is_full = #saved_keys() == limits.AWAY_MESSAGES
  if is_full and message ~= "" and saved(name) == "" then
    refuse("You have the limit of ", limits.AWAY_MESSAGES, ' away messages. "away #set NAME=" removes one.')
  end
  properties.set(SAVED .. "/m" .. name, message)
end

---@param verb string
---@param message string?
local function announce(verb, message)
  require("commands.presence").go_on { who = me, verb = verb, message = message, is_away_news = true }
end

---@param player Object
---@return string
local function time_away(player)
  local since = tonumber(player:get_text(profiles.AWAY_SINCE, 20))
  return since and since > 0 and since < now() - 1 and " for " .. format.duration(math.floor(now() - since)) or ""
end

---@param args string A message, the name of one, or NAME=MESSAGE.
local function go_away(args)
  local name, given = parse.split(args)
  local message = saved(args)
  if given and given ~= "" and is_name(name) then
    keep(name, given)
    message = given
  elseif message == "" then
    message = args
  end
  checks.length(message, limits.AWAY_MESSAGE, "An away message")
  checks.pace(limits.NOTICE_RATE)
  properties.set(profiles.AWAY, 1)
  properties.set(profiles.AWAY_MESSAGE, message)
  properties.set(profiles.AWAY_SINCE, math.floor(now()))
  lists.say("You are now away", message ~= "" and ": " .. message or ".")
  announce("gone away", message ~= "" and message or nil)
end

local function come_back()
  if not profiles.is_away(me) then refuse("You are not marked as away.") end
  local time = time_away(me)
  for _, path in ipairs { profiles.AWAY, profiles.AWAY_SINCE, profiles.OLD_AWAY } do
    properties.set(path, nil)
  end
  print("You are back.", time ~= "" and " You were away" .. time .. "." or "")
  announce("come back")
end

---@param args string
local function see(args)
  players.need_who("away #see")
  for _, player in ipairs(players.several(args)) do
    if not players.is_awake(player, me) then
      print(player, " is asleep.")
    elseif not profiles.is_away(player) then
      print(player, " is not away.")
    else
      local path = properties.is_yes(player, profiles.AWAY) and profiles.AWAY_MESSAGE or profiles.OLD_AWAY_MESSAGE
      local message, time = profiles.line(player, path, limits.AWAY_MESSAGE), time_away(player)
      lists.say(player, time ~= "" and " has been away" .. time or " is away", message ~= "" and ": " .. message or ".")
    end
  end
end

---Whether "away WORDS" asks about players: each word is a whole name, and they are no saved message's.
---@param args string
---@return boolean
local function names_players(args)
  for word in args:gmatch("%S+") do
    if not players.exactly(word) then return false end
  end
  return args ~= "" and saved(args) == ""
end

---@param args string
local function set(args)
  local name, message = parse.split(args)
  if not message then
    name, message = "", args
  end
  if not is_name(name) then refuse("A message's name is one word of up to ", limits.LABEL, " letters or digits.") end
  keep(name, message)
  local what = name == "" and "Your usual away message" or 'The away message "' .. name .. '"'
  print(what, message == "" and " is removed." or " is saved.")
end

local function list()
  local rows = {}
  for _, key in ipairs(saved_keys()) do
    local name = key:sub(2)
    if saved(name) ~= "" then rows[#rows + 1] = { name == "" and "(usual)" or name, saved(name) } end
  end
  if #rows == 0 then return print('You have saved no away messages. "away #set NAME=MESSAGE" saves one.') end
  lists.print(rows, { "Name", "Message" })
end

---@type RoleplayCommand
return {
  names = { "away", "back" },
  summary = "Marks you as away. ws shows it, and whoever pages you gets your message.",
  run = function(args, e)
    if e.command == "back" then return come_back() end
    if names_players(args) then return see(args) end
    go_away(args)
  end,
  forms = {
    { usage = "[MESSAGE]", help = "Marks you; a saved message's name will do." },
    { option = "away", usage = "[MESSAGE]", run = go_away },
    { verb = "back", help = "Ends that." },
    { option = "back", aliases = { "off" }, run = come_back },
    { option = "see", usage = "NAMES", help = "Shows whether others are away, and why.", run = see },
    { option = "set", usage = "[NAME]=[MESSAGE]", help = "Saves a message, or removes it.", run = set },
    { option = "list", help = "Lists your saved messages.", run = list },
  },
  notes = '"away" alone uses the message that you saved with no name.',
}
