-- laston: when players were last connected. It tells no more than WHO did.
local format = require "format"
local limits = require "data.limits"
local lists = require "screens.lists"
local players = require "rules.players"
local properties = require "rules.properties"

local DEFAULT = "_prefs/laston/def"

---@param listed Object[]
local function show(listed)
  players.need_who("laston")
  local rows = {}
  for i, player in ipairs(listed) do
    local seen = player.last_seen
    if players.is_awake(player, me) then
      rows[i] = { player, "online now", "since " .. format.date(player.connected_at) .. " UTC" }
    elseif seen then
      rows[i] = { player, format.duration(math.floor(now()) - seen) .. " ago", "at " .. format.date(seen) .. " UTC" }
    else
      rows[i] = { player, "never connected", "" }
    end
  end
  lists.print(rows, { "Name", "Last seen", "" })
end

local function show_watched()
  local watched = properties.players(me, require("rules.watching").LIST)
  if #watched == 0 then refuse('You are watching for no one. "wf NAME" adds a player.') end
  lists.sort(watched, function(player) return -(player.last_seen or 0) end)
  local shown = { unpack(watched, 1, math.min(#watched, limits.SHORT_LIST)) }
  show(shown)
  lists.print_rest(#shown, #watched, '"laston NAME" tells of the others.')
end

local function show_here()
  local listed, awake, asleep = me:players_near(limits.SHORT_LIST)
  show(listed)
  lists.print_rest(#listed, awake + asleep)
end

---@type RoleplayCommand
local laston
laston = {
  names = { "laston", "last" },
  summary = "Tells when players were last connected.",
  run = function(args, e)
    if args ~= "" then return show(players.several(args)) end
    local usual = properties.line(me, DEFAULT, limits.MESSAGE)
    if usual == "" then return false end
    e.args = usual
    require("commands.options").run(laston, e)
  end,
  forms = {
    { usage = "NAMES", help = "For those players." },
    { option = "wf", aliases = { "watchfor" }, help = "For your watch list, the latest first.", run = show_watched },
    { option = "here", aliases = { "room" }, help = "For everyone here.", run = show_here },
  },
  notes = 'After "@set me=' .. DEFAULT .. ':#wf", "laston" alone does that.',
}

return laston
