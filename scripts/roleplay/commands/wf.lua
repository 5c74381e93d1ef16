-- wf: a list of friends, and word of their coming and going.
local limits = require "data.limits"
local lists = require "screens.lists"
local players = require "rules.players"
local properties = require "rules.properties"
local watching = require "rules.watching"

local TITLES = {
  [watching.LIST] = "your watch list",
  [watching.HIDES_FROM] = "your #hide list",
  [watching.SHOWS_TO] = "your #show list",
}

---@param path string
---@param list Object[]
local function save(path, list)
  if #list > limits.WATCH_LIST then
    refuse("Nothing changed: a list holds ", limits.WATCH_LIST, ' players. Remove some with "!NAME" first.')
  end
  local numbers = {}
  for i, player in ipairs(list) do
    numbers[i] = "#" .. player.id
  end
  properties.set(path, table.concat(numbers, " "))
end

---Adds each NAME to a list and removes each !NAME.
---@param path string
---@param typed string
---@param removes? boolean Whether a plain NAME is removed too.
local function edit(path, typed, removes)
  local list, added, removed = properties.players(me, path), {}, {}
  for _, word in ipairs(players.words(typed)) do
    local player, reason = players.find((word:gsub("^!", "")))
    local adds, at = not (removes or word:find("^!")), nil
    for i, listed in ipairs(list) do
      if listed == player then at = i end
    end
    if not player then
      print(text.style(assert(reason), "refusal"))
    elseif adds and at then
      print(player, " is on ", TITLES[path], " already.")
    elseif adds then
      list[#list + 1], added[#added + 1] = player, player
    elseif at then
      removed[#removed + 1] = table.remove(list, at)
    else
      print(player, " was not on ", TITLES[path], ".")
    end
  end
  save(path, list)
  if #added > 0 then lists.say(lists.names(added), " added to ", TITLES[path], ".") end
  if #removed > 0 then lists.say(lists.names(removed), " removed from ", TITLES[path], ".") end
end

local function show_awake()
  players.need_who("wf")
  local awake = watching.awake(me)
  if #awake > 0 then return require("screens.watched").print(awake) end
  local is_empty = me:get_text(watching.LIST, 1) == ""
  print(is_empty and 'You are watching for no one. "wf NAME" adds a player.' or "No one on your watch list is online.")
end

local function show_list()
  local list = properties.players(me, watching.LIST)
  lists.say("You are watching for ", #list > 0 and lists.names(list) or "no one", ".")
end

local function show_hiding()
  local from, shown = properties.players(me, watching.HIDES_FROM), properties.players(me, watching.SHOWS_TO)
  if properties.is_yes(me, watching.HIDES_FROM_ALL) then
    lists.say("You are hiding from everyone", #shown > 0 and " but " .. lists.names(shown) or "", ".")
  elseif #from == 0 then
    print('You are hiding from no one. Type "wf #hide NAME" or "wf #hideall" to hide.')
  end
  if #from > 0 then lists.say("You are hiding from ", lists.names(from), ".") end
end

local hide_all =
  properties.switch(watching.HIDES_FROM_ALL, "yes", 'You are hiding from everyone. "wf #show NAME" makes an exception.')
local stop_hiding_all =
  properties.switch(watching.HIDES_FROM_ALL, nil, 'You now hide only from those whom "wf #hide" lists.')

---@param args string
local function hide(args)
  if args == "" then return show_hiding() end
  if args:lower() == "#all" then return hide_all() end
  edit(watching.HIDES_FROM, args)
end

---@param args string
local function unhide(args)
  if args:lower() == "#all" then return stop_hiding_all() end
  edit(watching.HIDES_FROM, args, true)
end

---@param args string
local function show_to(args)
  if args == "" then return show_hiding() end
  edit(watching.SHOWS_TO, args)
  local shown, hidden_from = watching.SHOWS_TO, {}
  for _, player in ipairs(properties.players(me, watching.HIDES_FROM)) do
    if properties.lists(me, shown, player) then hidden_from[#hidden_from + 1] = player end
  end
  if #hidden_from > 0 then lists.say("You still hide from ", lists.names(hidden_from), ': see "wf #hide".') end
end

local function clean()
  for path in pairs(TITLES) do
    save(path, properties.players(me, path))
  end
  print("Your lists now hold only players who exist.")
end

---@param args string
local function set_format(args)
  require("checks").length(args, limits.WATCH_FORMAT, "A format")
  properties.set(watching.FORMAT, args)
  print(args == "" and "Your notices have the usual wording again." or "Your notices will be worded that way.")
end

---@type RoleplayCommand
return {
  names = { "wf", "watchfor" },
  summary = "Keeps a list of players, and tells you when they come and go.",
  is_private = true,
  run = function(args)
    if args == "" then return show_awake() end
    edit(watching.LIST, args)
  end,
  forms = {
    { help = "Shows which of them are online." },
    { usage = "NAMES", help = "Adds to your list; !NAME removes." },
    { option = "add", usage = "NAMES", run = function(args) edit(watching.LIST, args) end },
    {
      option = "remove",
      aliases = { "delete" },
      usage = "NAMES",
      run = function(args) edit(watching.LIST, args, true) end,
    },
    { option = "list", help = "Shows the whole list.", run = show_list },
    {
      option = "off",
      help = "Stops the notices; #on starts them.",
      run = properties.switch(watching.NOTICES, "no", "You will not be told when they come and go."),
    },
    { option = "on", run = properties.switch(watching.NOTICES, nil, "You will be told when they come and go.") },
    {
      option = "hide",
      aliases = { "hidefrom" },
      usage = "[NAMES]",
      help = "Hides you from some players; !NAME undoes it.",
      run = hide,
    },
    { option = "unhide", aliases = { "unhidefrom", "!hide" }, usage = "NAMES", run = unhide },
    { option = "hideall", help = "Hides you from all; #!hideall undoes it.", run = hide_all },
    { option = "!hideall", run = stop_hiding_all },
    {
      option = "show",
      aliases = { "nohide" },
      usage = "[NAMES]",
      help = "Makes exceptions to #hideall.",
      run = show_to,
    },
    {
      option = "idle",
      help = "Shows who is idle or away; #!idle undoes it.",
      run = properties.switch(watching.IDLE, "yes", "wf will show who is idle or away."),
    },
    { option = "!idle", run = properties.switch(watching.IDLE, nil, "wf will show only names.") },
    {
      option = "!away",
      help = 'Stops notices of "away"; #away starts them.',
      run = properties.switch(watching.AWAY_NOTICES, "no", "You will not be told when they go away or come back."),
    },
    {
      option = "away",
      run = properties.switch(watching.AWAY_NOTICES, nil, "You will be told when they go away or come back."),
    },
    { option = "format", usage = "[TEXT]", help = "Words the notices: %n has %v at %t.", run = set_format },
    { option = "clean", run = clean },
  },
  notes = "Those you hide from or ignore cannot follow you with wf, find or wa. They still see you in WHO and laston.",
}
