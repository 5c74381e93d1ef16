-- The arena: units are made, armed and set fighting, and people watch. The rules follow the roadmap of AJ Zane's
-- Zero Player Kingdom.
--
-- Set up:  @install arena, then look herald
-- Stores:  see the head of each file in state/
--
-- This file is all that the server calls. Read the others in this order:
--   data/, rules/   the game, on plain tables
--   state/          those tables as objects in the world, and over time: the store, timers and stakes
--   commands/       what players type
--   screens/        what they read of a unit
local challenge_commands = require "commands.challenges"
local challenges = require "state.challenges"
local records = require "state.records"
local ring = require "state.ring"
local sheets = require "screens.sheets"
local theme = require "state.theme"
local things = require "state.things"

-- The table of commands depends on the theme, so only the handlers that need it load it. A top level that reads
-- nothing of the world lets the server skip the events that have no handler.
---@return Commands
local function commands() return require "commands.herald" end

signals.battle_begun = "A battle begins that the player called, or agreed to."
signals.battle_ended = "That battle is won or called off."
signals.victory = "The player's unit wins a challenge."
signals.defeat = "The player's unit loses a challenge."

function facts.wins(e) return records.count(e.who, "wins") end
function facts.losses(e) return records.count(e.who, "losses") end
function facts.units(e) return records.living_units(e.who) end

-- This runs again after each upgrade, when pkg.ensure finds the objects that it made before.
---@param e Event
function on.install(e)
  if e.from == 1 then require("state.upgrade").from_version_1() end
  theme:report()
  things.follow_theme()
  local herald = pkg.ensure("herald", "thing", {
    name = "herald",
    description = "The herald keeps the arena's lists and calls its battles.",
    location = things.room(),
    pinned = true,
    hook = true,
  })
  if herald:get("pace") == nil then herald:set("pace", ring.DEFAULT_PACE) end
  for _, command in ipairs(commands().list) do
    local name = table.concat({ command.name, unpack(command.aliases or {}) }, ";")
    pkg.ensure(command.name, "link", { name = name, location = herald, destinations = { script } })
  end
end

on.uninstall = ring.close

---@param e Event
function on.use(e)
  ring.tidy()
  commands():run(e)
  challenges.tidy() -- the command may have changed a unit that one of them names
end

---@param e Event
---@return Text?
function on.look(e)
  if e.this.key == "herald" then return commands():help(e) end
  if things.is_unit(e.this) then return sheets.unit(things.read_unit(e.this)) end
  if things.is_item(e.this) then return sheets.item(things.read_item(e.this)) end
  return nil
end

-- Timers and questions name these.
on.turn = ring.play
on.tidy = challenges.tidy
on.forget = challenges.forget
on.staked_offer = challenge_commands.staked_offer
on.confirmed_answer = challenge_commands.confirmed_answer

---@param e Event
function on.theme_line(e) theme:answer(e) end
