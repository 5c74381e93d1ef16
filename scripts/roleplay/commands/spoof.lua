-- spoof: narration with no name before it. It is always in brackets, so that it cannot pass for any other line.
local limits = require "data.limits"
local name_lists = require "commands.name_lists"
local players = require "rules.players"
local properties = require "rules.properties"
local surroundings = require "rules.surroundings"

local FORMAT, LOCKED, TOLD = "_spoof", "_spoof_lock", "_spoof_tattletale"

-- Whoever made a player called The could otherwise stop most spoofs.
local ARTICLES = { a = true, an = true, the = true }

---@param paragraph string
local function check_start(paragraph)
  if paragraph:find("^%s*<%a+>") then refuse("A spoof can't start with a mark such as <Roll> or <OOC>.") end
  local word = paragraph:match("^[%s%p]*(%S*)")
  for _, name in ipairs { word, (word:gsub("%p+$", "")), (word:gsub("'.*", ""):gsub("’.*", "")) } do
    local player = not ARTICLES[name:lower()] and world.player(name)
    if player and player ~= me.owner then
      refuse("A spoof can't start with another player's name, such as ", player, ". Start it some other way.")
    end
  end
end

---The words in the room's format, if its owner has set one.
---@param words string
---@return string
local function formatted(words)
  local before, after = properties.line(here, FORMAT, limits.SPOOF_FORMAT):match("^(.-)%%m(.*)$")
  return before and before .. words .. after or words
end

---@param places Object[]
local function tell_tales(places)
  local told = { [me.owner] = true }
  for _, place in ipairs(places) do
    for _, player in ipairs(name_lists.read(place, TOLD)) do
      if not told[player] and player.location == here and players.reaches(me, player) then
        player:tell(text.style({ "That spoof was by ", me.owner, "." }, "quiet"))
      end
      told[player] = true
    end
  end
end

---@param args string
---@return false? usage
local function run(args)
  local option = args:match("^#%a+")
  if option then refuse('spoof has no option "', text.sub(option, 1, 20), '". To start a spoof with #, type ##.') end
  local words = text.paragraphs((args:gsub("^##", "#")))
  if not words:find("%S") then return false end
  local places = surroundings.of(here)
  for _, place in ipairs(places) do
    if name_lists.has(place, LOCKED, me.owner) then refuse("The owner of this place has barred you from spoofing.") end
  end
  local shown = formatted(words)
  for paragraph in shown:gmatch("[^\n]+") do
    check_start(paragraph)
  end
  require("checks").pace(limits.SPOOF_RATE, 1, me.owner)
  local heard, reached = me:speak("spoof", here, "( ", shown, " )")
  if heard then
    require("state.recent").add("spoof", words, assert(reached))
    tell_tales(places)
  end
  return nil
end

local function check_owner()
  if me.type ~= "player" or not me:controls(here) then refuse("Only the owner of this place can choose that.") end
end

local function show_settings()
  print("Barred from spoofing here: ", name_lists.shown(here, LOCKED), ".")
  print("Told who spoofs here: ", name_lists.shown(here, TOLD), ".")
  print("A spoof here reads: ( ", formatted("TEXT"), " )")
end

---@param path string
---@return fun(args: string)
local function listing(path)
  return function(args)
    check_owner()
    name_lists.change(here, path, args, true)
    show_settings()
  end
end

---@param args string
local function set_format(args)
  check_owner()
  if args ~= "" and not args:find("%m", 1, true) then refuse("Put %m where the spoof goes: On the stage, %m") end
  require("checks").length(args, limits.SPOOF_FORMAT, "A format")
  here:set(FORMAT, args ~= "" and args or nil)
  show_settings()
end

local function show_help() print(require("screens.help").screen(require "commands.spoof")) end

local function refuse_disguise()
  refuse('Every spoof is in brackets, and "spoof #recent" names its author. No room can change that.')
end

---@type RoleplayCommand
return {
  names = { "spoof" },
  summary = "Shows the room a line of narration, in brackets and without your name.",
  takes_prose = true,
  for_puppets = true,
  run = run,
  forms = {
    { usage = "TEXT", help = "Shows: ( TEXT )" },
    {
      option = "recent",
      aliases = { "who", "last" },
      usage = "[COUNT]",
      help = "Names the authors of the spoofs you saw.",
      run = function(args) return require "screens.recent"("spoof", args) end,
    },
    { option = "check", help = "Shows this room's settings.", run = show_settings },
    { option = "message", usage = "[FORMAT]", help = "Owners: frames each one; %m is the text.", run = set_format },
    { option = "lock", usage = "NAME", help = "Owners: bars a player; !NAME undoes it.", run = listing(LOCKED) },
    { option = "tattletale", usage = "NAME", help = "Owners: has a player told each author.", run = listing(TOLD) },
    {
      option = "free",
      aliases = { "restricted", "action", "puppet", "see", "nosee", "history" },
      run = refuse_disguise,
    },
    { option = "commands", aliases = { "examples", "install" }, run = show_help },
  },
  notes = "No paragraph may start with another player's name. "
    .. '"@client nospoof=on" shows the author of each spoof as it comes.',
}
