-- The arena: units are made, armed and set fighting, and people watch. The rules follow the roadmap of AJ Zane's
-- Zero Player Kingdom.
--
-- Set up:  @install arena, then look herald
-- Stores:  count, of the battles begun; card and battle, the one under way; results/<number>, the last 20
--
-- This file is all that the server calls. Read the others in this order:
--   rules.lua, dice.lua, units.lua, battles.lua   the game, on plain tables
--   things.lua                                    those tables as objects in the world
--   ring.lua                                      a battle over time: the store and timers
--   actions.lua                                   what players type
local actions = require "commands.units"
local commands = require "commands"
local ring = require "state.ring"
local things = require "state.things"

local herald_commands = commands.new {
  { name = "bout", usage = "[even] [SEED]", run = actions.bout, help = "Sets two new knights fighting." },
  { name = "recruit", usage = "person|knight=NAME", run = actions.recruit, help = "Makes a unit of your own." },
  { name = "forge", usage = "sword|armor|potion", run = actions.forge, help = "Makes an item in your hands." },
  { name = "dismiss", usage = "NAME", run = actions.dismiss, help = "Destroys a unit or item of yours." },
  { name = "arm", usage = "UNIT=ITEM", run = actions.arm, help = "Hands an item to your unit." },
  { name = "equip", usage = "UNIT=ITEM", run = actions.equip, help = "Has it wield or wear the item." },
  { name = "unequip", usage = "UNIT=ITEM", run = actions.unequip, help = "Has it put the item away." },
  { name = "use", usage = "UNIT=ITEM", run = actions.use, help = "Has it drink a potion." },
  { name = "fight", usage = "UNIT=UNIT [SEED]", run = actions.fight, help = "Sets your unit against another." },
  { name = "roster", run = actions.roster, help = "Lists the units, quickest first." },
  { name = "armory", run = actions.armory, help = "Lists the items and who holds them." },
  { name = "results", run = actions.results, help = "Lists the last battles." },
  { name = "replay", usage = "NUMBER", run = actions.replay, help = "Shows you one of them again." },
}

-- This runs again after each upgrade, when pkg.ensure finds the objects that it made before.
function on.install()
  local herald = pkg.ensure("herald", "thing", {
    name = "herald",
    description = "The herald keeps the arena's lists and calls its battles.",
    location = things.room(),
    pinned = true,
    hook = true,
  })
  if herald:get("pace") == nil then herald:set("pace", ring.DEFAULT_PACE) end
  for _, command in ipairs(herald_commands.list) do
    pkg.ensure(command.name, "link", { name = command.name, location = herald, destinations = { script } })
  end
end

---@param e Event
function on.use(e)
  ring.tidy()
  herald_commands:run(e)
end

---@param e Event
---@return Text?
function on.look(e)
  if e.this.key == "herald" then return herald_commands:help(e) end
  if things.is_unit(e.this) then return things.describe(things.read_unit(e.this)) end
  return nil
end

on.turn = ring.play -- the timer's handler
