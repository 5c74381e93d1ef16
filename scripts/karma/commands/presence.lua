-- Coming and going: starting a game, visiting, shutting the door and starting again.
local empires = require "rules.empires"
local format = require "format"
local missions = require "rules.missions"
local offers = require "state.offers"
local offices = require "state.offices"
local phrases = require "screens.phrases"
local reports = require "screens.reports"
local ruleset = require "data.ruleset"
local saves = require "state.saves"

local presence = {}

local MOST_EMPIRES = 100 -- in a game without wizard powers, whose store counts against a builder's limit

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

---@param office Object
local function move_in(office)
  local moved, reason = attempt(me.move, me, office)
  if not moved then refuse("You can't get to ", office, " from here. ", reason) end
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
  move_in(office)
  me:gmcp("Karma.Empire", perps)
end

---@param player Object
function presence.mention_offers(player)
  local count = #offers.received(player)
  if count == 0 then return end
  player:tell(
    text.style({ "You have ", format.count(count, "offer"), " to answer: " }, "notice"),
    text.command("offers")
  )
end

function presence.enter()
  if me.type ~= "player" or me:flag("guest") then
    refuse('Offices are let only to players with a name of their own. You can still "visit PLAYER".')
  end
  local play = saves.open(me)
  if not play then
    if not script.wizard and #store:keys("games") >= MOST_EMPIRES then
      refuse(
        "This game has its limit of ",
        MOST_EMPIRES,
        " empires. ",
        script.owner,
        ' can make room with "karma evict PLAYER".'
      )
    end
    -- The game is not kept until the player is inside, so that they first see a bare room and then the tutorial.
    move_in(offices.build(me))
    watch(me)
    print("The office is yours. Type ", text.command("rules"), " at any time for how to play.")
    return run_opening(saves.begin())
  end
  missions.settle(play) -- a new ruleset may have brought new ones
  reports.show(play)
  saves.keep(me, play)
  show_in(offices.furnish(me, play), play)
  if saves.announce(me, play) then saves.keep(me, play) end
  presence.mention_offers(me)
end

---@param name string
function presence.visit(name)
  local host = world.player((name:gsub("^%*", "")))
  if not host then return refuse('There is no player called "', name, '". Type "ranking" to see who has an office.') end
  if host == me then return presence.enter() end
  local play = saves.open(host)
  if not play then return refuse(host, ' has no office. Type "ranking" to see who has.') end
  if offices.is_private(host) then refuse(host, '\'s office is private. They can open it with "private off".') end
  show_in(offices.furnish(host, play), play)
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

---Erases an empire, with its offers and things.
---@param id integer
local function erase(id)
  local player = world.get(id)
  if player and store:get("games/" .. id .. "/traded") then offers.bar(player) end
  offers.end_all(id)
  offices.clear(id)
  saves.erase(id)
end

function presence.restart()
  erase(me.id)
  print("You shred everything and open for business under a new name.")
  if offers.wait(me) > 0 then
    print("You can trade with other players again in ", format.duration(offers.wait(me)), ".")
  end
  run_opening(saves.begin())
end

---Takes a player out of the game, who may have been deleted.
---@param id integer
function presence.remove(id)
  local player, world_game = world.get(id), require "state.world_game"
  erase(id)
  offices.take_down(id)
  store:set("private/" .. id, nil)
  if world_game.is_this() then world_game.publish(player, nil) end
end

return presence
