-- The commands. Each requires its modules only when it runs, since every run loads them afresh.
local offices = require "state.offices"
local saves = require "state.saves"

---@class KarmaCommand: Command
---@field in_lobby? boolean It works at the foot of the tower too.

local command_list = {}

---The game of `me`. Its commands are in their office, but a builder's link may bring one from anywhere else.
---@return KarmaPlay
function command_list.own_play()
  local owner = offices.owner(here)
  if owner and owner ~= me then
    refuse("This is ", owner, '\'s office: you may look and talk, but work nothing. Type "office" for your own.')
  end
  local play = saves.open(me)
  if not play then refuse('You have no empire yet. Type "office" at the ', pkg.find("tower"), " to start one.") end
  return assert(play)
end

---A command that changes the game of `me`.
---@param module string In this folder.
---@param name string Its function, which returns nothing once it has acted.
---@return fun(args: string): any
local function action(module, name)
  return function(args)
    local play = command_list.own_play()
    local unfinished = require("commands." .. module)[name](play, args)
    if unfinished == nil then require("commands.presence").conclude(play) end
    return unfinished
  end
end

---@param show fun(play: KarmaPlay, args: string)
---@return fun(args: string)
local function screen(show)
  return function(args)
    local play = command_list.own_play()
    offices.tidy(play)
    show(play, args)
    saves.send_status(me, play)
    print(require("screens.advice").next(play))
  end
end

---@param play KarmaPlay
---@param entry KarmaEntry
local function show_entry(play, entry)
  print(require("screens.details").entry(play, entry))
  me:gmcp("Karma.Entry", require("data.ruleset").depict(entry))
end

---@param play KarmaPlay
---@param args string
local function browse(play, args)
  local shop, names = require "screens.shop", require "commands.names"
  if args == "" then
    print(shop.perps(play) or "You own everything that is on offer.")
    return print('Type "buy NAME", "shop NAME" for details, or "shop PROJECT" for its powerups.')
  end
  local entry = names.entry(args, names.owned(play))
  if not entry then return show_entry(play, require("commands.actions").find(play, args)) end
  me:gmcp("Karma.Entry", require("data.ruleset").depict(entry))
  for _, perp in ipairs(names.narrow(args, play.owned[entry.gestalt])) do
    local for_sale = perp.kind == "project" and shop.powerups(play, perp) or shop.perps(play, perp)
    print(for_sale or { entry.title, " has nothing more to offer." })
  end
end

---@param play KarmaPlay
---@param args string
local function tokens(play, args)
  if args == "" then return require("screens.overviews").tokens(play) end
  local token = require("commands.names").entry(args, play.rules.kinds.token)
  if not token then return refuse('There is no token called "', args, '". Type "tokens" to list yours.') end
  show_entry(play, token)
end

---@param args string
local function private(args)
  command_list.own_play()
  return require("commands.presence").private(args)
end

local function restart()
  local cost = command_list.own_play().game.traded
      and " As it has traded with other players, you could not do so for a day."
    or ""
  require("confirm").ask("Erase your whole empire, and start again from nothing?" .. cost, "restart")
end

---Whether `me` runs this game.
---@return boolean
function command_list.is_in_charge() return me.type == "player" and (me.wizard or me:controls(script)) end

---@param e Event
local function rules(_, e)
  print(require("data.ruleset").current().how_to_play)
  print(command_list.commands:help(e))
  local play = offices.owner(here) == me and saves.open(me)
  print(play and require("screens.advice").next(play) or { "Next: ", text.command("office") })
end

---@type KarmaCommand[]
command_list.LIST = {
  {
    name = "status",
    help = "Your figures, what is ready, and your goals.",
    run = screen(function(play) require("screens.overviews").status(play, #require("state.offers").received(me)) end),
  },
  { name = "shop", usage = "[NAME]", help = "What is for sale, or all about one offer.", run = screen(browse) },
  {
    name = "buy",
    usage = "NAME [for PARENT]",
    help = "Buys a perp, a token or an image boost.",
    run = action("actions", "buy"),
  },
  {
    name = "charge",
    usage = "NAME|all",
    help = "Sets a source, client or token to work.",
    run = action("actions", "charge"),
  },
  { name = "collect", usage = "NAME|all", help = "Takes the result.", run = action("actions", "collect") },
  {
    name = "integrate",
    usage = "[COUNT|all]",
    help = "Merges the oldest waiting sets.",
    run = action("actions", "integrate"),
  },
  { name = "tokens", usage = "[NAME]", help = "What you know about people.", run = screen(tokens) },
  { name = "install", usage = "POWERUP in PROJECT", help = "Improves a project.", run = action("actions", "install") },
  {
    name = "sell",
    usage = "POWERUP from PROJECT",
    help = "Takes it out, for 75% of its price.",
    run = action("actions", "sell"),
  },
  {
    name = "slots",
    usage = "PROJECT KIND COUNT",
    help = "Buys ad, upgrade or teammember slots.",
    run = action("actions", "slots"),
  },
  {
    name = "image",
    help = "Ways to buy back your good name.",
    run = screen(function(play) require("screens.shop").image(play) end),
  },
  {
    name = "missions",
    help = "Your missions and their rewards.",
    run = screen(function(play) require("screens.overviews").missions(play) end),
  },
  {
    name = "offer",
    usage = "[SET] to PLAYER for PRICE",
    help = "Offers another player a waiting set.",
    run = action("trade", "offer"),
  },
  {
    name = "offers",
    help = "The offers to you and from you.",
    run = screen(function(play) require("screens.offer_list").show(play) end),
  },
  {
    name = "accept",
    usage = "[OFFER]",
    help = "Pays for an offer, and takes its set.",
    run = action("trade", "accept"),
  },
  { name = "decline", usage = "[OFFER|all]", help = "Turns an offer down.", run = action("trade", "decline") },
  {
    name = "withdraw",
    usage = "[OFFER|all]",
    help = "Takes an offer of yours back.",
    run = action("trade", "withdraw"),
  },
  {
    name = "ranking",
    aliases = { "rankings" },
    usage = "[KIND]",
    help = "The best by xp, cash, profiles or spent.",
    in_lobby = true,
    run = function(args) require("screens.rankings").show(args) end,
  },
  {
    name = "office",
    help = "Goes to your own office.",
    in_lobby = true,
    run = function() require("commands.presence").enter() end,
  },
  {
    name = "visit",
    usage = "PLAYER",
    help = "Goes to another's office.",
    in_lobby = true,
    run = function(args) require("commands.presence").visit(args) end,
  },
  { name = "private", usage = "[on|off]", help = "Shuts or opens yours to visitors.", run = private },
  { name = "restart", help = "Erases your empire, after asking.", run = restart },
  { name = "rules", help = "How to play.", in_lobby = true, run = rules },
  {
    name = "speed",
    usage = "[FACTOR]",
    help = "For its owner: makes the game faster.",
    in_lobby = true,
    allowed = command_list.is_in_charge,
    audited = true,
    run = function(args) require("commands.owner").speed(args) end,
  },
  {
    name = "karma",
    usage = "[COMMAND]",
    help = "Runs any of these, or its owner's commands.",
    in_lobby = true,
    run = function(_, e) command_list.after_karma():run(e) end,
  },
}

---What may follow "karma": the commands above, and the owner's, which have no links of their own.
---@return Commands
function command_list.after_karma()
  local list = { unpack(command_list.LIST, 1, #command_list.LIST - 1) }
  list[#list + 1] = {
    name = "theme",
    usage = "[help|PATH|CHANGE]",
    help = "For its owner: renames and rewrites the game.",
    run = function(args) require("data.theming"):run(args) end,
  }
  list[#list + 1] = {
    name = "evict",
    usage = "PLAYER",
    help = "For its owner: erases an empire, after asking.",
    allowed = command_list.is_in_charge,
    audited = true,
    run = function(args) require("commands.owner").evict(args) end,
  }
  return require("commands").new(list, "karma")
end

command_list.commands = require("commands").new(command_list.LIST)

return command_list
