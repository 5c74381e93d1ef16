-- Coming and going: starting a game, visiting, shutting the door and starting again.
local empires = require "rules/empires"
local missions = require "rules/missions"
local offices = require "state/offices"
local phrases = require "screens/phrases"
local reports = require "screens/reports"
local ruleset = require "data/ruleset"
local saves = require "state/saves"

local presence = {}

---Ends a command that has changed the game: keeps it, and tells the player what happened and what to do next.
---@param play KarmaPlay
function presence.conclude(play)
  reports.show(play)
  saves.announce(me, play)
  saves.keep(me, play)
  offices.tidy(play)
  print(phrases.footer(play))
end

---@param play KarmaPlay
local function run_opening(play)
  missions.settle(play)
  presence.conclude(play)
end

---Moves `me` into an office, and gives a graphical client what it needs to draw the empire.
---@param office Object
---@param play KarmaPlay
local function show_in(office, play)
  local perps = {}
  for id, perp in ipairs(play.game.perps) do
    local entry = empires.entry(play, perp)
    perps[id] = entry and ruleset.depict(entry) or { gestalt = perp.gestalt }
    perps[id].parent = perp.parent
  end
  me:move(office)
  me:gmcp("Karma.Empire", perps)
end

function presence.enter()
  if me.type ~= "player" or me:flag("guest") then
    refuse('The tower lets offices only to players with a name of their own. You can still "visit PLAYER".')
  end
  local play = saves.open(me)
  local office = offices.build(me)
  if not play then
    -- The game is not kept until the player is inside, so that they first see a bare room and then the tutorial.
    me:move(office)
    watch(me)
    print("The office is yours. Type ", text.command("rules"), " at any time for how to play.")
    return run_opening(saves.begin())
  end
  missions.settle(play) -- a new ruleset may have brought new ones
  reports.show(play)
  saves.keep(me, play)
  offices.furnish(me, play)
  show_in(office, play)
  if saves.announce(me, play) then saves.keep(me, play) end
end

---@param name string
function presence.visit(name)
  local host = world.player((name:gsub("^%*", "")))
  if not host then return refuse('There is no player called "', name, '". Type "ranking" to see who has an office.') end
  if host == me then return presence.enter() end
  local play = saves.open(host)
  if not play then return refuse(host, ' has no office. Type "ranking" to see who has.') end
  if offices.is_private(host) then refuse(host, '\'s office is private. They can open it with "private off".') end
  local office = offices.build(host)
  offices.furnish(host, play)
  show_in(office, play)
end

---@param args string
---@return false?
function presence.private(args)
  local settings = { [""] = not offices.is_private(me), on = true, yes = true, off = false, no = false }
  local private = settings[args:lower()]
  if private == nil then return false end
  store:set("private/" .. me.id, private or nil)
  if private then
    print("Your office is now private. You do value privacy, after all. ", text.command("private off"), " opens it.")
  else
    print("Your office is open to visitors. ", text.command("private"), " shuts it.")
  end
  offices.guard(me)
  return nil
end

function presence.restart()
  offices.clear(me.id)
  saves.erase(me.id)
  print("You shred everything and open for business under a new name.")
  run_opening(saves.begin())
end

return presence
