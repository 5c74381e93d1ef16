-- The karma game: a satire of the trade in personal data, by the rules and in the file format of Data Dealer.
--
-- Set up:  @install karma, then office
-- Stores:  games/<player id>, a KarmaGame; private/<player id>
-- Writes:  ~karma/value and ~karma/standing on each player who plays; _reg/karma on #0
--
-- This file is all that the server calls. The folders are, in the order to read them:
--   data/       the ruleset and its loader
--   rules/      the rules, on plain tables
--   state/      the store and the objects
--   commands/   what players type
--   screens/    what they read
local offices = require "state/offices"
local resources = require "rules/resources"
local ruleset = require "data/ruleset"
local saves = require "state/saves"

---@param e Event
function on.install(e)
  local tower = require "state/tower"
  tower.build(require("commands/list").LIST)
  tower.report()
  for _, player in ipairs(world.online()) do
    local play = offices.owner(player.location) == player and saves.open(player)
    if play then offices.furnish(player, play) end -- titles may have changed; other offices catch up when entered
  end
  if not e.from then print("An office tower rises. Type ", text.command("office"), " to play.") end
end

function on.uninstall() require("state/tower").withdraw() end

---@param e Event
function on.use(e)
  local command_list = require "commands/list"
  if not (pkg.find("tower") and pkg.find("floors")) then require("state/tower").build(command_list.LIST) end
  command_list.commands:run(e)
end

---@param e Event
function on.restart(e)
  require("confirm").check(e)
  require("commands/list").at_desk()
  require("commands/presence").restart()
end

---@param e Event
---@return Text?
function on.look(e)
  if e.this.key == "tower" then return require("state/tower").directory() end
  local owner, perp_id = offices.owner(e.this)
  local play = owner and saves.open(owner)
  if not play then return nil end
  local footer = owner == me and require("screens/phrases").footer(play)
    or { "You are visiting. Type ", text.command("office"), " for your own, or ", text.command("out"), "." }
  local perp = play.game.perps[perp_id]
  if not perp then return { require("screens/overviews").tree(play), footer } end
  return require("screens/details").perp(play, perp, footer)
end

---@param player Object
---@param may_tell boolean
local function catch_up(player, may_tell)
  local play = saves.open(player)
  if not play then return end
  if may_tell and saves.announce(player, play) then return saves.keep(player, play) end
  saves.set_alarm(player, play)
end

---A charge has ended. For an owner who is away the alarm lapses, and is set again when they connect.
---@param e Event
function on.ready(e)
  if e.data.valid and e.data.connected then catch_up(e.data, true) end
end

---@param e Event
function on.connect(e) catch_up(e.who, e.who.location == offices.of(e.who)) end

---Other links and teleports can bring people to an office too.
---@param e Event
function on.arrive(e)
  local owner = e.this == e.to and offices.owner(e.to)
  if owner and owner ~= e.who then offices.guard(owner) end
end

---@param e Event
function on.rename(e)
  if saves.exists(e.who) then offices.build(e.who) end
end

---@param e Event
function on.recycle(e)
  if not saves.exists(e.who) then return end
  offices.demolish(e.who.id)
  saves.erase(e.who.id)
end

---Changes a player's karma, for wizards and their WIZARD scripts: { player = ..., amount = -5, reason = "..." }.
---@param e Event
---@return integer? karma It is nil for someone who has never played.
function api.adjust(e)
  if not e.caller.wizard then refuse("Only a wizard, or a script with the WIZARD flag, may change karma.") end
  local data = type(e.data) == "table" and e.data or {}
  local player, amount, reason = data.player, data.amount, data.reason
  if type(player) ~= "userdata" or type(amount) ~= "number" or amount % 1 ~= 0 or type(reason) ~= "string" then
    refuse('To change karma, give { player = PLAYER, amount = WHOLE_NUMBER, reason = "TEXT" }.')
  end
  ---@cast player Object
  local play = saves.open(player)
  if not play then return nil end
  local change = resources.signed(resources.add_karma(play, amount))
  saves.keep(player, play)
  player:tell("Karma ", change, ", now ", play.game.karma, ": ", reason)
  return play.game.karma
end

---The entry with a gestalt, as the ruleset has it, with its sprites and unknown fields.
---@param e Event
---@return table?
function api.entry(e)
  local entry = ruleset.load().entries[e.data]
  return entry and { game_type = entry.game_type, type_data = entry.type_data }
end
