-- What the install builds: the tower, the room that holds the commands for every office, and two doors locked on karma.
local format = require "format"
local resources = require "rules.resources"
local ruleset = require "data.ruleset"

local tower = {}

local DOORS = {
  {
    key = "garden",
    standing = "good",
    range = "of " .. resources.GOOD_KARMA .. " or more",
    hint = 'Type "office" to get some, and "image" there to polish it.',
  },
  {
    key = "backroom",
    standing = "bad",
    range = "below 0",
    hint = 'Type "office" and collect data until people notice.',
  },
}

---@param door table
---@param rules KarmaRules
local function build_door(door, rules)
  local lobby, place, karma = script.location, rules.places[door.key], rules.words.karma
  local room =
    pkg.ensure(door.key, "room", { name = place.name, description = place.description .. ' Type "out" to leave.' })
  pkg.ensure(door.key .. "-out", "link", { name = "out;exit;lobby;o", location = room, destinations = { lobby } })
  pkg.ensure(door.key .. "-in", "link", {
    name = place.link,
    description = ("A door that opens only to %s %s."):format(door.standing, karma),
    location = lobby,
    destinations = { room },
    lock = ("#%d.standing=%s"):format(script.id, door.standing),
    fail = ("%s The %s opens to %s %s. %s"):format(place.refusal, place.door, karma, door.range, door.hint),
  })
end

---@param command KarmaCommand
---@param source Object
local function build_link(command, source)
  pkg.ensure(source.key .. "-" .. command.name, "link", {
    name = table.concat({ command.name, unpack(command.aliases or {}) }, ";"),
    description = command.name .. (command.usage and " " .. command.usage or "") .. ": " .. command.help,
    location = source,
    destinations = { script },
  })
end

---@param list KarmaCommand[]
function tower.build(list)
  local rules = ruleset.current()
  local building = pkg.ensure("tower", "thing", {
    name = rules.places.tower.name,
    description = rules.places.tower.description,
    location = script.location,
    home = script.location,
    pinned = true,
    hook = true,
  })
  local floors = pkg.ensure("floors", "room", {
    name = "The floors of the " .. rules.places.tower.name,
    description = "Every office lies below this room, and so has its links for commands.",
  })
  for _, command in ipairs(list) do
    build_link(command, floors)
    if command.in_lobby then build_link(command, building) end
  end
  for _, door in ipairs(DOORS) do
    build_door(door, rules)
  end
end

---@return Text
function tower.directory()
  local rules = ruleset.current()
  local rows = {
    { text.command("office"), "Start your own data empire, or go back to it." },
    { text.style("visit PLAYER", "command"), "Call on a rival." },
    { text.command("ranking"), "See who is winning." },
  }
  for _, door in ipairs(DOORS) do
    rows[#rows + 1] =
      { text.command(rules.places[door.key].door), "For " .. rules.words.karma .. " " .. door.range .. "." }
  end
  return text.table(rows)
end

---Says what the ruleset holds, and what was skipped.
function tower.report()
  local rules, counts = ruleset.load(), {}
  for game_type, count in pairs(rules.counts) do
    counts[#counts + 1] = game_type .. " " .. count
  end
  table.sort(counts)
  print("The karma ruleset has ", format.count(#rules.levels, "level"), " and: ", table.concat(counts, ", "), ".")
  if #rules.warnings > 0 then
    print("It has ", format.count(#rules.warnings, "warning"), ', which "@errors #', script.id, '" lists.')
  end
end

return tower
