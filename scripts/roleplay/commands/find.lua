-- find: where a player is. A private room and a player who hides get the same answer.
local limits = require "data.limits"
local lists = require "screens.lists"
local places = require "rules.places"
local players = require "rules.players"

---@param player Object
---@return Text
local function whereabouts(player)
  local room = player.location
  if not players.is_awake(player, me) then return "asleep." end
  if player == me or room == here and me:sees(player) then
    return { "here, in ", text.sub(room, 1, limits.ROOM_NAME), "." }
  end
  if not (places.is_listed(room) and places.may_locate(player)) then return "awake, but cannot be found." end
  local directions = require("rules.profiles").line(room, places.DIRECTIONS, limits.ROOM_NOTE)
  return { "in ", text.sub(room, 1, limits.ROOM_NAME), ".", directions ~= "" and " Directions: " .. directions or "" }
end

---@param listed Object[]
local function show(listed)
  for _, player in ipairs(listed) do
    lists.say(player, " is ", whereabouts(player))
  end
end

local function show_all()
  players.need_who("find")
  local rows, gatherings = {}, places.gatherings(limits.ROOMS)
  for _, gathering in ipairs(gatherings) do
    local name = text.sub(gathering.place, 1, limits.ROOM_NAME)
    for i = 1, math.min(#gathering.players, limits.ROWS - #rows) do
      rows[#rows + 1] = { gathering.players[i], name }
    end
  end
  if #rows == 0 then return print("No one can be found in a public room.") end
  lists.print(rows, { "Name", "Room" })
  local is_cut = #rows == limits.ROWS or #gatherings == limits.ROOMS
  if is_cut then print('There may be more. "find NAME" looks for anyone.') end
end

local function show_watched()
  players.need_who("find")
  local awake = require("rules.watching").awake(me)
  if #awake == 0 then return print("No one on your watch list is online.") end
  local shown = { unpack(lists.sort(awake, text.lower), 1, math.min(#awake, limits.SHORT_LIST)) }
  show(shown)
  lists.print_rest(#shown, #awake)
end

---@type RoleplayCommand
return {
  names = { "find", "whereis", "findall" },
  summary = "Tells where players are, if they are in a public room.",
  is_private = true,
  run = function(args)
    if args == "" then return show_all() end
    players.need_who("find")
    show(players.several(args))
  end,
  forms = {
    { usage = "NAMES", help = "Looks for those players." },
    { help = "Lists all who can be found." },
    { option = "all", run = show_all },
    { option = "wf", aliases = { "watchfor" }, help = "Looks for those on your watch list.", run = show_watched },
    {
      option = "hide",
      aliases = { "unfindable", "off", "private" },
      help = "Keeps find and wa from showing where you are.",
      run = function()
        places.set_findable(false)
        print("You are unfindable: find and wa will not show where you are.")
      end,
    },
    {
      option = "show",
      aliases = { "findable", "on", "unhide", "!hide", "!unfindable", "!private" },
      help = "Undoes that.",
      run = function()
        places.set_findable(true)
        print("You can be found while you are in a public room.")
      end,
    },
  },
  notes = 'A room is private until its owner lists it with "wa #set". To search for objects, use @find.',
}
