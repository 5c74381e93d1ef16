-- The commands. Each requires its modules only when it runs, since every run loads them afresh.
local offices = require "state/offices"
local saves = require "state/saves"

---@class KarmaCommand: Command
---@field in_lobby? boolean It works at the foot of the tower too.

local command_list = {}

local HOW_TO_PLAY = {
  "You deal in people. Buy their profiles, merge them, and sell what you know.",
  "  1. Charge a contact or project (cash), wait, and collect (1 action point).",
  "  2. Integrate the profiles into your database (1 AP).",
  "  3. Charge a client (1 AP), wait, and collect the cash (1 AP).",
  "Clients pay more for a fuller database with the tokens (facts) they want.",
  "Collecting data costs karma. Below 0, clients pay less and scandals strike.",
  "AP come back with time. Charges run on while you are away.",
  'The pieces of your empire are "perps": "look NAME" tells you about one.',
  "Any start of a word will do for a name.",
}

---The game of `me`, who must be in their own office.
---@return KarmaPlay
function command_list.at_desk()
  local owner = offices.owner(here)
  if owner and owner ~= me then
    refuse("This is ", owner, '\'s office: you may look and talk, but work nothing. Type "office" for your own.')
  end
  local play = owner and saves.open(me)
  if not play then refuse('That works only in your own office. Type "office" at the tower.') end
  return assert(play)
end

---@param name string A function of commands/actions.lua.
---@return fun(args: string): false?
local function action(name)
  return function(args)
    local play = command_list.at_desk()
    if require("commands/actions")[name](play, args) == false then return false end
    require("commands/presence").conclude(play)
    return nil
  end
end

---@param show fun(play: KarmaPlay, args: string)
---@return fun(args: string)
local function screen(show)
  return function(args)
    local play = command_list.at_desk()
    offices.tidy(play)
    show(play, args)
    saves.send_status(me, play)
    print(require("screens/advice").next(play))
  end
end

---@param play KarmaPlay
---@param entry KarmaEntry
local function show_entry(play, entry)
  print(require("screens/details").entry(play, entry))
  me:gmcp("Karma.Entry", require("data/ruleset").depict(entry))
end

---@param play KarmaPlay
---@param args string
local function browse(play, args)
  local shop, names = require "screens/shop", require "commands/names"
  if args == "" then
    print(shop.perps(play) or "You own everything that is on offer.")
    return print('Type "buy NAME", "shop NAME" for details, or "shop PROJECT" for its powerups.')
  end
  local entry = names.entry(args, names.owned(play))
  if not entry then return show_entry(play, require("commands/actions").find(play, args)) end
  me:gmcp("Karma.Entry", require("data/ruleset").depict(entry))
  for _, perp in ipairs(names.narrow(args, play.owned[entry.gestalt])) do
    local for_sale = perp.kind == "project" and shop.powerups(play, perp) or shop.perps(play, perp)
    print(for_sale or { entry.title, " has nothing more to offer." })
  end
end

---@param play KarmaPlay
---@param args string
local function tokens(play, args)
  if args == "" then return require("screens/overviews").tokens(play) end
  local token = require("commands/names").entry(args, play.rules.kinds.token)
  if not token then return refuse('There is no token called "', args, '". Type "tokens" to list yours.') end
  show_entry(play, token)
end

---@param args string
local function private(args)
  command_list.at_desk()
  return require("commands/presence").private(args)
end

local function restart()
  command_list.at_desk()
  require("confirm").ask("Erase your whole empire, and start again from nothing?", "restart")
end

---@param args string
local function speed(args)
  local factor = args:find("^%d*%.?%d+$") and tonumber(args)
  if args ~= "" then
    if not factor or factor <= 0 or factor > saves.FASTEST then
      refuse("The speed must be a number above 0 and up to ", saves.FASTEST, ". The usual is 1.")
    end
    assert(pkg.find("tower")):set("speed", factor)
  end
  print("The speed is ", saves.speed(), ". It divides the time of new charges and of action points.")
end

---@param e Event
local function rules(_, e)
  print(table.concat(HOW_TO_PLAY, "\n"))
  print(command_list.commands:help(e))
  local play = offices.owner(here) == me and saves.open(me)
  print(play and require("screens/advice").next(play) or { "Next: ", text.command("office") })
end

---@type KarmaCommand[]
command_list.LIST = {
  {
    name = "status",
    help = "Your figures, what is ready, and your goals.",
    run = screen(function(play) require("screens/overviews").status(play) end),
  },
  { name = "shop", usage = "[NAME]", help = "What is for sale, or all about one offer.", run = screen(browse) },
  { name = "buy", usage = "NAME [for PARENT]", help = "Buys a perp, a token or an image boost.", run = action "buy" },
  { name = "charge", usage = "NAME|all", help = "Sets a source, client or token to work.", run = action "charge" },
  { name = "collect", usage = "NAME|all", help = "Takes the result.", run = action "collect" },
  { name = "integrate", usage = "[COUNT|all]", help = "Merges the oldest waiting profiles.", run = action "integrate" },
  { name = "tokens", usage = "[NAME]", help = "What your database knows.", run = screen(tokens) },
  { name = "install", usage = "POWERUP in PROJECT", help = "Improves a project.", run = action "install" },
  { name = "sell", usage = "POWERUP from PROJECT", help = "Takes it out, for 75% of its price.", run = action "sell" },
  {
    name = "slots",
    usage = "PROJECT KIND COUNT",
    help = "Buys ad, upgrade or teammember slots.",
    run = action "slots",
  },
  {
    name = "image",
    help = "Ways to buy karma back.",
    run = screen(function(play) require("screens/shop").image(play) end),
  },
  {
    name = "missions",
    help = "Your missions and their rewards.",
    run = screen(function(play) require("screens/overviews").missions(play) end),
  },
  {
    name = "ranking",
    aliases = { "rankings" },
    usage = "[KIND]",
    help = "The best by xp, cash, profiles or spent.",
    in_lobby = true,
    run = function(args) require("screens/rankings").show(args) end,
  },
  {
    name = "office",
    help = "Goes to your own office.",
    in_lobby = true,
    run = function() require("commands/presence").enter() end,
  },
  {
    name = "visit",
    usage = "PLAYER",
    help = "Goes to another's office.",
    in_lobby = true,
    run = function(args) require("commands/presence").visit(args) end,
  },
  { name = "private", usage = "[on|off]", help = "Shuts or opens yours to visitors.", run = private },
  { name = "restart", help = "Erases your empire, after asking.", run = restart },
  { name = "rules", help = "How to play.", in_lobby = true, run = rules },
  {
    name = "speed",
    usage = "[FACTOR]",
    help = "Wizards: makes everyone's game faster.",
    in_lobby = true,
    allowed = function() return me.wizard end,
    audited = true,
    run = speed,
  },
}

command_list.commands = require("commands").new(command_list.LIST)

return command_list
