-- ws: who is here, with their status, sex and species.
local format = require "format"
local limits = require "data.limits"
local lists = require "screens.lists"
local players = require "rules.players"
local profiles = require "rules.profiles"
local properties = require "rules.properties"

local DOING, DIM = "_prefs/ws/doing", "_prefs/ws/dimsleepers"
local IDLE, SORT = "_prefs/ws/idle", "_prefs/ws/sort"
local DAY = 24 * 60 * 60

---@class RoleplayEntry
---@field who Object
---@field basics table<string, string>
---@field awake boolean? It is nil if `me` may not know.

---@type table<string, fun(entry: RoleplayEntry): string|number>
local ORDERS = {
  name = function(entry) return text.lower(entry.who) end,
  idle = function(entry) return entry.awake and players.behind(entry.who).idle or math.huge end,
  sex = function(entry) return text.lower(entry.basics.sex) end,
  species = function(entry) return text.lower(entry.basics.species) end,
  status = function(entry) return text.lower(entry.basics.status) end,
}

---@param listed Object[]
---@param is_far boolean
---@param order? string
local function show(listed, is_far, order)
  local entries, rows, sees_who = {}, {}, me.sees_who
  for i, who in ipairs(listed) do
    entries[i] = { who = who, basics = profiles.basics(who, not is_far) }
    -- A puppet's owner is elsewhere, so whether they are awake is for WHO to say.
    if sees_who or not is_far and who.type == "player" then
      entries[i].awake = players.is_awake(players.behind(who), me)
    end
  end
  local key = ORDERS[order or me:get_text(SORT, 10):lower()]
  local idle_after, with_doing = tonumber(me:get_text(IDLE, 10)), properties.is_yes(me, DOING)
  for i, entry in ipairs(key and lists.sort(entries, key) or entries) do
    local who, basics = entry.who, entry.basics
    local state = entry.awake and profiles.absence(players.behind(who), idle_after)
      or entry.awake == false and "asleep"
      or ""
    local name = who.type == "player" and who.name or format.shorten(who.name, limits.PUPPET_NAME) .. " (puppet)"
    local doing = with_doing and entry.awake and players.reaches(who, me) and who.doing or ""
    rows[i] = { name, state, basics.status, basics.sex, basics.species, doing }
  end
  local titles = { "Name", "State", "Status", "Sex", "Species", "Doing" }
  lists.fit(rows, titles, 3)
  for _, row in ipairs(properties.is_no(me, DIM) and {} or rows) do
    if row[2] == "asleep" then row[1] = text.style(row[1], "quiet") end
  end
  lists.print(rows, titles)
end

---Adds the puppets that `me` can see to a list, as far as there is room.
---@param listed Object[]
---@param start string
---@return integer count
local function add_puppets(listed, start)
  local count, lower = 0, text.lower(start)
  for _, thing in ipairs(here:contents("thing")) do
    local is_seen = thing:flag("zombie") and (thing == me or me:sees(thing))
    if is_seen and text.lower(thing):sub(1, #lower) == lower then
      count = count + 1
      if #listed < limits.ROWS then listed[#listed + 1] = thing end
    end
  end
  return count
end

---@param start string
---@param order? string
local function show_here(start, order)
  local listed, awake, asleep = me:players_near(limits.ROWS, start)
  local puppets = add_puppets(listed, start)
  if #listed == 0 then
    refuse('No name here starts with "', text.sub(start, 1, 30), '". For players elsewhere, use "ws #far NAME".')
  end
  show(listed, false, order)
  lists.print_rest(#listed, awake + asleep + puppets, '"ws NAME" shows those whose names start that way.')
  if start ~= "" then return end
  local counts = { format.number(awake) .. " awake" }
  counts[#counts + 1] = asleep > 0 and format.number(asleep) .. " asleep" or nil
  counts[#counts + 1] = puppets > 0 and format.count(puppets, "puppet") or nil
  lists.say(text.sub(here, 1, limits.ROOM_NAME), ": ", format.list(counts), ".")
end

---@param args string
local function sorted(args)
  local order = args:lower()
  if order ~= "none" and not ORDERS[order] then refuse("ws can sort by name, idle, sex, species, status or none.") end
  show_here("", order)
end

---@param args string
local function set_idle(args)
  local seconds = require("parse").duration(args)
  if not seconds or seconds > DAY then return false end
  properties.set(IDLE, tostring(math.floor(seconds)))
  print("ws will show idle times of over ", format.duration(seconds), ".")
end

---@type RoleplayCommand
return {
  names = { "ws", "whospecies", "whospec" },
  summary = "Lists who is here, with their status, sex and species.",
  for_puppets = true,
  run = function(args) show_here(args) end,
  forms = {
    { help = "Lists everyone here, the awake ones first." },
    { usage = "NAME", help = "Only those whose names start that way." },
    {
      option = "far",
      usage = "NAMES",
      help = "Lists players wherever they are.",
      run = function(args) show(players.several(args), true) end,
    },
    { option = "sort", usage = "[ORDER]", help = "Sorts by name, idle, sex, species or status.", run = sorted },
    {
      option = "object",
      help = "Keeps your details from those far away.",
      run = properties.switch(profiles.NOT_FROM_AFAR, "yes", "Only those near you will see your details."),
    },
    {
      option = "!object",
      run = properties.switch(profiles.NOT_FROM_AFAR, nil, "Anyone can see your details, with ws #far."),
    },
    {
      option = "doing",
      help = "Adds each player's @doing.",
      run = properties.switch(DOING, "yes", "ws will show @doing."),
    },
    { option = "!doing", run = properties.switch(DOING, nil, "ws will not show @doing.") },
    {
      option = "bright",
      help = "Does not dim sleepers.",
      run = properties.switch(DIM, "no", "ws will not dim sleepers."),
    },
    { option = "!bright", run = properties.switch(DIM, nil, "ws will dim sleepers.") },
    { option = "idle", usage = "SECONDS", help = "Shows only idle times longer than that.", run = set_idle },
  },
  notes = '#!object, #!doing and #!bright undo those. Set your own details with "@set me=species:fox", '
    .. 'and likewise sex. "status IC" sets your status.',
}
