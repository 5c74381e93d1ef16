-- The herald's commands. Each has a link of its own, which a builder can lock, rename or link to.
local battle = require "commands.battles"
local challenge = require "commands.challenges"
local commands = require "commands"
local list = require "commands.lists"
local theme = require "state.theme"
local unit = require "commands.units"

local MOST_SPELT_OUT = 4

---The ids of a section of the theme, for a usage line: "person|knight".
---@param rows table<string, any>
---@param placeholder string Stands for them if they are many.
---@param except? string
---@return string
local function choices(rows, placeholder, except)
  local ids = {}
  for id in pairs(rows) do
    if id ~= except then ids[#ids + 1] = id end
  end
  return #ids > 0 and #ids <= MOST_SPELT_OUT and table.concat(ids, "|") or placeholder
end

local rules = theme:rules()
local bouts, classes = choices(rules.bouts, "BOUT", "standard"), choices(rules.units, "CLASS")

return commands.new {
  { name = "bout", usage = "[" .. bouts .. "] [SEED]", run = battle.bout, help = "Sets two new units fighting." },
  { name = "recruit", usage = classes .. "=NAME", run = unit.recruit, help = "Makes a unit of your own." },
  { name = "describe", usage = "UNIT=TEXT", run = unit.describe, help = "Says what your unit looks like." },
  { name = "forge", usage = choices(rules.items, "ITEM"), run = unit.forge, help = "Makes an item in your hands." },
  { name = "dismiss", usage = "NAME", run = unit.dismiss, help = "Destroys a unit or item of yours." },
  { name = "arm", usage = "UNIT=ITEM", run = unit.arm, help = "Hands an item to your unit." },
  { name = "equip", usage = "UNIT=ITEM", run = unit.equip, help = "Has it wield or wear the item." },
  { name = "unequip", usage = "UNIT=ITEM", run = unit.unequip, help = "Has it put the item away." },
  { name = "use", usage = "UNIT=ITEM", run = unit.use, help = "Has it use an item that heals." },
  {
    name = "fight",
    usage = "UNIT=UNIT [SEED|for PENNIES]",
    run = battle.fight,
    help = "Sets your unit against another. If that is a player's, it challenges them.",
  },
  { name = "accept", usage = "[PLAYER]", run = challenge.accept, help = "Takes up a challenge." },
  { name = "decline", usage = "[PLAYER]", run = challenge.decline, help = "Turns one down." },
  { name = "withdraw", run = challenge.withdraw, help = "Takes your own back." },
  { name = "challenges", run = challenge.challenges, help = "Lists those from you and to you." },
  { name = "roster", run = list.roster, help = "Lists the units, quickest first." },
  { name = "armory", aliases = { "armoury" }, run = list.armory, help = "Lists the items and who holds them." },
  { name = "results", run = list.results, help = "Lists the last battles." },
  { name = "replay", usage = "NUMBER", run = battle.replay, help = "Shows you one of them again." },
  -- No link is called just "arena", which would hide an exit of that name.
  { name = "arena kinds", run = list.kinds, help = "Lists what can be recruited and forged." },
  {
    name = "arena theme",
    usage = "[...]",
    run = function(args) theme:run(args) end,
    help = "Lets the arena's owner change its units and items.",
  },
}
