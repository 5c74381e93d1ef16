-- What the install builds: the tower, the room that holds the commands for every office, and two doors locked on karma.
local format = require "format"
local resources = require "rules/resources"
local ruleset = require "data/ruleset"
local saves = require "state/saves"

local tower = {}

local DOORS = {
  {
    key = "garden",
    link = "roof garden;roof;garden",
    standing = "good",
    name = "The Roof Garden",
    description = "Bees, lavender, and a plaque that thanks you for your commitment to privacy. The gnomes have no "
      .. "cameras in them. It is very restful, and nobody up here has ever made any money.",
    refusal = "The gardener looks you up and shakes her head. The roof garden opens to karma of "
      .. resources.GOOD_KARMA
      .. ' or more. Type "office" to get some, and "image" there to polish it.',
  },
  {
    key = "backroom",
    link = "back room;backroom;back",
    standing = "bad",
    name = "The Back Room",
    description = "Low lamps, deep chairs and no minutes taken. Everyone here has been called before a committee, and "
      .. "the barman knew what you would order before you were born.",
    refusal = 'A slot in the door opens. "Never heard a bad word about you. Go away." The back room opens to karma '
      .. 'below 0. Type "office" and collect data until people notice.',
  },
}

---@param door table
local function build_door(door)
  local lobby = script.location
  local room =
    pkg.ensure(door.key, "room", { name = door.name, description = door.description .. ' Type "out" to leave.' })
  pkg.ensure(door.key .. "-out", "link", { name = "out;exit;lobby;o", location = room, destinations = { lobby } })
  pkg.ensure(door.key .. "-in", "link", {
    name = door.link,
    description = "A door that opens only to " .. door.standing .. " karma.",
    location = lobby,
    destinations = { room },
    lock = saves.PROPERTY .. "/standing:" .. door.standing,
    fail = door.refusal,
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
  local building = pkg.ensure("tower", "thing", {
    name = "office tower",
    description = "Forty floors of people who know a great deal about you. There is a vacancy.",
    location = script.location,
    home = script.location,
    pinned = true,
    hook = true,
  })
  local floors = pkg.ensure("floors", "room", {
    name = "The floors of the office tower",
    description = "Every office lies below this room, and so has its links for commands.",
  })
  for _, command in ipairs(list) do
    build_link(command, floors)
    if command.in_lobby then build_link(command, building) end
  end
  for _, door in ipairs(DOORS) do
    build_door(door)
  end
  local root = assert(world.get(0))
  if script.owner:controls(root) then root:set("_reg/karma", script) end
end

---@return Text
function tower.directory()
  return text.table {
    { text.command("office"), "Start your own data empire, or go back to it." },
    { text.style("visit PLAYER", "command"), "Call on a rival." },
    { text.command("ranking"), "See who is winning." },
    { text.command("roof garden"), "For karma of " .. resources.GOOD_KARMA .. " or more." },
    { text.command("back room"), "For karma below 0." },
  }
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

---Takes back what the install wrote on objects that are not its own.
function tower.withdraw()
  for _, id in ipairs(store:keys("games")) do
    local player = world.get(id)
    if player then player:set(saves.PROPERTY, nil) end
  end
  local root = assert(world.get(0))
  if root:get("_reg/karma") == script then root:set("_reg/karma", nil) end
end

return tower
