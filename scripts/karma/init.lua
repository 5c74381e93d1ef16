-- The karma game: a satire of the trade in personal data, by the rules and in the file format of Data Dealer.
--
-- Set up:  @install karma, then office
-- Stores:  games/<player id>, a KarmaGame; private/<player id>; offers/; theme/
-- Writes:  in the world's game only, ~karma/value and ~karma/standing on each player who plays, and _reg/karma on #0
--
-- This file is all that the server calls. The folders are, in the order to read them:
--   data/       the ruleset and its loader
--   rules/      the rules, on plain tables
--   state/      the store and the objects
--   commands/   what players type
--   screens/    what they read

signals.empire_started = "A player starts an empire, for the first time or after a restart."
signals.level_up = "A player gains a level."
signals.mission_done = "A player completes a mission."
signals.all_missions_done = "A player completes the last mission."
signals.scandal = "A scandal strikes a player."
signals.turned_good = "A player's karma rises to 25 or more."
signals.turned_neutral = "A player's karma comes to lie from 0 to 24."
signals.turned_bad = "A player's karma falls below 0."
signals.profiles_sold = "A player sells a set of profiles to another."
signals.profiles_bought = "A player buys a set of profiles from another."

-- Locks ask for facts often, so each reads one stored number, and this file loads no module until a handler needs it.
---@param e Event
---@param field string
---@return integer?
local function figure(e, field) return store:get("games/" .. e.who.id .. "/" .. field) end

function facts.karma(e) return figure(e, "karma") end
function facts.cash(e) return figure(e, "cash") end
function facts.xp(e) return figure(e, "xp") end
function facts.profiles(e) return figure(e, "profiles") end
function facts.playing(e) return figure(e, "xp") ~= nil end

function facts.standing(e)
  local karma = figure(e, "karma")
  return karma and require("rules.resources").standing(karma)
end

function facts.level(e)
  local xp = figure(e, "xp")
  return xp and require("rules.empires").level_at(require("data.ruleset").load(), xp).number
end

---@param e Event
function on.install(e)
  local tower = require "state.tower"
  tower.build(require("commands.list").LIST)
  tower.report()
  require("data.theming"):report()
  -- A mere reload makes no game the world's. In version 1, the only install was.
  if me or e.from == 1 then require("state.world_game").claim() end
  require("state.upkeep").everywhere()
  if not e.from then print("The ", pkg.find("tower"), " rises. Type ", text.command("office"), " to play.") end
end

function on.uninstall() require("state.world_game").withdraw() end

---@param e Event
function on.upkeep(e) require("state.upkeep").everywhere(e.data) end

---@param e Event
function on.use(e)
  local command_list = require "commands.list"
  if not (pkg.find("tower") and pkg.find("floors")) then require("state.tower").build(command_list.LIST) end
  command_list.commands:run(e)
end

---@param e Event
function on.theme_line(e) require("data.theming"):answer(e) end

---@param e Event
function on.restart(e)
  require("confirm").check(e)
  require("commands.list").own_play()
  require("commands.presence").restart()
end

---@param e Event
function on.accept(e)
  require("confirm").check(e)
  assert(require("commands.list").commands:named("accept")).run(tostring(e.data), e)
end

---@param e Event
function on.evict(e)
  require("confirm").check(e)
  if not require("commands.list").is_in_charge() then refuse("You no longer run this game.") end
  require("commands.owner").close_office(e.data)
end

---@param e Event
function on.offer_ends(e)
  local offers = require "state.offers"
  local offer = offers.get(e.data)
  if offer then offers.send_back(offer, "has run out") end
end

---@param e Event
---@return Text?
function on.look(e)
  if e.this.key == "tower" then return require("state.tower").directory() end
  local owner, perp_id = require("state.offices").owner(e.this)
  local play = owner and require("state.saves").open(owner)
  if not play then return nil end
  local footer = owner == me and require("screens.phrases").footer(play)
    or { "You are visiting. Type ", text.command("office"), " for your own, or ", text.command("out"), "." }
  local perp = play.game.perps[perp_id]
  if not perp then return { require("screens.overviews").tree(play), footer } end
  return require("screens.details").perp(play, perp, footer)
end

---@param player Object
---@param may_tell boolean
local function catch_up(player, may_tell)
  local saves = require "state.saves"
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
function on.connect(e)
  local at_desk = require("state.saves").is_at_desk(e.who)
  catch_up(e.who, at_desk)
  require("state.upkeep").around(e.who)
  if at_desk then require("commands.presence").mention_offers(e.who) end
end

---Other links and teleports can bring people to an office too.
---@param e Event
function on.arrive(e)
  if e.this ~= e.to or e.who.type ~= "player" then return end
  local offices = require "state.offices"
  local owner = offices.owner(e.to)
  if owner and owner ~= e.who then offices.guard(owner) end
  require("state.upkeep").around(e.who)
end

---@param e Event
function on.leave(e)
  local left_own = e.this == e.from and e.from.key == "office:" .. e.who.id
  if left_own and e.who.location ~= e.from then require("screens.status_panel").hide(e.who) end
end

---@param e Event
function on.rename(e)
  local offices = require "state.offices"
  if offices.of(e.who) then offices.build(e.who) end
end

---@param e Event
function on.recycle(e)
  if figure(e, "xp") then require("commands.presence").remove(e.who.id) end
  require("state.offers").forget(e.who.id)
end

---Changes a player's karma: { player = ..., amount = -5, reason = "..." }.
---@param e Event
---@return integer? karma It is nil for someone who has never played.
function api.adjust(e)
  if not (e.caller.wizard or e.caller.owner == script.owner) then
    refuse("Only a wizard, a script with the WIZARD flag, or the game's owner and their scripts may change karma.")
  end
  local data = type(e.data) == "table" and e.data or {}
  local player, amount, reason = data.player, data.amount, data.reason
  if type(player) ~= "userdata" or type(amount) ~= "number" or amount % 1 ~= 0 or type(reason) ~= "string" then
    refuse('To change karma, give { player = PLAYER, amount = WHOLE_NUMBER, reason = "TEXT" }.')
  end
  ---@cast player Object
  local resources, saves = require "rules.resources", require "state.saves"
  local play = saves.open(player)
  if not play then return nil end
  local change = resources.signed(resources.add_karma(play, amount))
  saves.keep(player, play)
  -- A package's words pass any mute, so the reason must not become a way round one.
  player:tell(
    play.words.Karma,
    " ",
    change,
    ", now ",
    play.game.karma,
    e.caller.owner.muted and "." or { ": ", reason }
  )
  return play.game.karma
end

---The entry with a gestalt, as the ruleset has it, with its sprites and unknown fields.
---@param e Event
---@return table?
function api.entry(e)
  local entry = require("data.ruleset").load().entries[e.data]
  return entry and { game_type = entry.game_type, type_data = entry.type_data }
end
