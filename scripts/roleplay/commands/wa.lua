-- wa: the public rooms where people are.
local checks = require "checks"
local format = require "format"
local limits = require "data.limits"
local lists = require "screens.lists"
local places = require "rules.places"
local profiles = require "rules.profiles"
local properties = require "rules.properties"
local watching = require "rules.watching"

local DEFAULTS = "_prefs/whereare/defaultopts"

---How the list is to be shown.
---@class RoleplayView
---@field column? "names"|"wfnames"|"directions"|"comments"
---@field order? "count"|"active"|"watched"|"room"
---@field least? integer
---@field reversed? boolean
---@field all? boolean

-- The options that can be combined, and what each sets. Where a start fits several, the first is meant. Those that set
-- nothing choose among Fuzzball's layouts, which players have in their saved defaults.
local VIEWS = {
  { "names", "column", "names" },
  { "comments", "column", "comments" },
  { "notes", "column", "comments" },
  { "wfnames", "column", "wfnames" },
  { "directions", "column", "directions" },
  { "bycount", "order", "count" },
  { "byactive", "order", "active" },
  { "bywfl", "order", "watched" },
  { "bywatchfor", "order", "watched" },
  { "byroom", "order", "room" },
  { "reversed", "reversed", true },
  { "all", "all", true },
  { "quell", "all", false },
  { "old" },
  { "new" },
  { "columnar" },
  { "twoline" },
  { "oneline" },
}

---@param word string
---@return table?
local function view_option(word)
  local start = word:lower():match("^#(%a+)$")
  for _, option in ipairs(VIEWS) do
    if start and option[1]:sub(1, #start) == start then return option end
  end
  return nil
end

---Lays some options over a view.
---@param view RoleplayView
---@param typed string
---@return string? unknown The first word that is no option.
local function read_view(view, typed)
  local unknown
  for word in typed:gmatch("%S+") do
    local option, least = view_option(word), require("parse").integer(word)
    if least then
      view.least = least
    elseif not option then
      unknown = unknown or word
    elseif option[2] then
      view[option[2]] = option[3]
    end
  end
  return unknown
end

---@param view RoleplayView
---@param typed string
local function must_read_view(view, typed)
  local unknown = read_view(view, typed)
  if unknown then refuse('wa has no option "', text.sub(unknown, 1, 20), '". "wa #help" lists them.') end
end

---@param players Object[]
---@return integer
local function count_active(players)
  local active, idle_after = 0, limits.IDLE_SECONDS
  for _, player in ipairs(players) do
    if player.idle < idle_after then active = active + 1 end
  end
  return active
end

---@param players Object[]
---@param chosen table<Object, true>
---@return Object[]
local function among(players, chosen)
  local found = {}
  if next(chosen) == nil then return found end
  for _, player in ipairs(players) do
    if chosen[player] then found[#found + 1] = player end
  end
  return found
end

---@param players Object[]
---@return string
local function some_names(players)
  local shown = math.min(#players, limits.NAMES_IN_ROOM)
  local names = table.concat(players, ", ", 1, shown)
  return shown < #players and names .. " and " .. format.number(#players - shown) .. " more" or names
end

---@param gathering Gathering
---@param column string?
---@param friends Object[]
---@return string
local function last_cell(gathering, column, friends)
  if column == "names" or column == "wfnames" then
    return some_names(column == "names" and gathering.players or friends)
  end
  return profiles.line(gathering.place, column == "directions" and places.DIRECTIONS or places.NOTE, limits.ROOM_NOTE)
end

---@param view RoleplayView
local function show(view)
  local watched, gatherings = {}, {}
  for _, player in ipairs(properties.players(me, watching.LIST)) do
    watched[player] = true
  end
  for _, gathering in ipairs(view.all and world.gatherings(limits.ROOMS) or places.gatherings(limits.ROOMS)) do
    if #gathering.players >= (view.least or 1) then gatherings[#gatherings + 1] = gathering end
  end
  if #gatherings == 0 then
    local who = (view.least or 1) > 1 and "that many players" or "anyone"
    return print("No public room has ", who, ' in it. "wa #help" says how to list a room.')
  end
  local keys = {
    active = function(gathering) return -count_active(gathering.players) end,
    watched = function(gathering) return -#among(gathering.players, watched) end,
    room = function(gathering) return text.lower(gathering.place) end,
  }
  local rows = {}
  if keys[view.order] then lists.sort(gatherings, keys[view.order]) end
  for i = 1, #gatherings do
    local gathering = gatherings[view.reversed and #gatherings + 1 - i or i]
    local room, players = gathering.place, gathering.players
    local friends, name = among(players, watched), text.sub(room, 1, limits.ROOM_NAME)
    rows[i] = {
      view.all and not places.is_listed(room) and name .. " (private)" or name,
      #players,
      count_active(players),
      #friends > 0 and #friends or "",
      last_cell(gathering, view.column, friends),
    }
  end
  local titles = { names = "Names", wfnames = "Watched names", directions = "Directions" }
  lists.print(rows, {
    "Room",
    { title = "Awake", align = "right" },
    { title = "Active", align = "right" },
    { title = "Watched", align = "right" },
    titles[view.column or ""] or "Comment",
  })
  if #rows == limits.ROOMS then print("Those are the ", limits.ROOMS, " fullest rooms.") end
end

---@param args string
local function list(args)
  require("rules.players").need_who("wa")
  ---@type RoleplayView
  local view = {}
  read_view(view, me:get_text(DEFAULTS, limits.MESSAGE))
  view.all = view.all and me.wizard
  must_read_view(view, args)
  if view.all and not me.wizard then refuse("Only wizards can list private rooms.") end
  if view.all then world.audit() end
  show(view)
end

---@param path string
---@param note string
local function set_on_room(path, note)
  checks.resident("change that")
  if here.type ~= "room" or not me:controls(here) then
    refuse("You can change how wa lists only a room that you control, while you stand in it.")
  end
  checks.length(note, limits.ROOM_NOTE, "That")
  if here.owner ~= me then world.audit() end
  here:set(path, note ~= "" and note or nil)
end

---@param args string
local function set_note(args)
  set_on_room(places.NOTE, args)
  if args == "" then return print("This room is private: wa and find will not show it.") end
  if places.is_listed(here) then return print("This room is public: wa and find will show who is in it.") end
  print("The comment is set, but a room stays private while it is DARK or has _private.")
end

---@param args string
local function set_directions(args)
  set_on_room(places.DIRECTIONS, args)
  print(args == "" and "The directions are cleared." or 'The directions are set. "wa #directions" shows them.')
end

---@param args string
local function set_defaults(args)
  checks.length(args, limits.MESSAGE, "That")
  must_read_view({}, args)
  properties.set(DEFAULTS, args)
  print(args == "" and "wa has its usual options again." or "wa will use those options unless you give others.")
end

---@param path string?
---@return fun()
local function naming(path)
  return function()
    properties.set(places.NEVER, path == places.NEVER and "yes" or nil)
    properties.set(places.ALWAYS, path == places.ALWAYS and "yes" or nil)
    print(
      places.is_unfindable(me) and "wa and find will leave you out." or "wa and find will show you in public rooms."
    )
  end
end

---@type RoleplayCommand
return {
  names = { "wa", "whereare" },
  summary = "Lists the public rooms where people are.",
  run = list,
  reads_option = function(word) return view_option(word) ~= nil end,
  forms = {
    { usage = "[NUMBER]", help = "Lists those with at least that many awake." },
    { usage = "#names", help = "Says who; #wfnames, only those you watch." },
    { usage = "#directions", help = "Says how to get there." },
    { usage = "#byactive", help = "Sorts, as do #bywfl, #byroom and #reversed." },
    { usage = "#all", help = "Wizards: lists private rooms too." },
    { option = "default", usage = "[OPTIONS]", help = "Keeps some of those as your usual ones.", run = set_defaults },
    { option = "reset", run = function() set_defaults("") end },
    { option = "never", help = "Leaves you out; #always undoes it.", run = naming(places.NEVER) },
    { option = "always", run = naming(places.ALWAYS) },
    { option = "whereis", run = naming(nil) },
    { option = "set", usage = "[COMMENT]", help = "Makes your room public; with none, private.", run = set_note },
    { option = "setdir", usage = "[TEXT]", help = "Gives directions to your room.", run = set_directions },
  },
  notes = "A room is private until its owner lists it. Active players have typed in the last three minutes.",
}
