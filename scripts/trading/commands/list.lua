-- Every command, and the objects that carry a link for it. A handler's module is loaded only when it runs.
local commands = require "commands"
local current_rules = require "state.current_rules"

local list = {}

---@class TradingCommand: Command
---@field on table<string, boolean> gate, district, market, or what a store sells.

---@param screen string A function of the module displays that takes a play.
---@param play TradingPlay
local function show(screen, play)
  print(require("screens.trader")[screen](play))
  require("commands.turns").conclude(me, play)
end

---@param args string
---@return false?
local function trade(args)
  local first, rest = require("parse").first(args)
  if first:lower() == "theme" then return current_rules.theme:run(rest) end
  local turns, word = require "commands.turns", args:lower()
  if word == "visit" then return turns.visit() end
  if word ~= "" and word ~= "short" and word ~= "daily" then return false end
  return turns.enter(word)
end

---The district carries these too, so that away from the store they say where it is.
---@param verb "deposit"|"withdraw"|"borrow"|"repay"
---@param service string
---@param help string
---@return TradingCommand
local function transfer(verb, service, help)
  local function run(args) require("commands.stores").transfer(verb, args) end
  return { name = verb, usage = "N", help = help, on = { [service] = true, district = true }, run = run }
end

local EVERYWHERE, DISTRICT, MARKET = { gate = true, district = true }, { district = true }, { market = true }

---@type TradingCommand[]
list.COMMANDS = {
  {
    name = "trade",
    usage = "[short|daily|visit]",
    help = "Starts a run, or returns to yours.",
    on = EVERYWHERE,
    run = trade,
  },
  {
    name = "prices",
    help = "Shows today's prices, and what you hold.",
    on = MARKET,
    run = function() show("prices", require("commands.turns").free_play()) end,
  },
  {
    name = "buy",
    usage = "PRODUCT N",
    help = 'Buys goods. N may be "max".',
    on = MARKET,
    run = function(args) require("commands.market").buy(args) end,
  },
  {
    name = "sell",
    usage = "PRODUCT N",
    help = 'Sells goods. N may be "all".',
    on = MARKET,
    run = function(args) require("commands.market").sell(args) end,
  },
  {
    name = "status",
    help = "Shows your figures, goods, gear and deadlines.",
    on = DISTRICT,
    run = function() show("status", require("commands.turns").own_play()) end,
  },
  {
    name = "map",
    help = "Lists the places, their stores and neighbours.",
    on = DISTRICT,
    run = function() print(require("screens.guides").map(current_rules.load())) end,
  },
  transfer("deposit", "bank", "Puts cash in the bank."),
  transfer("withdraw", "bank", "Takes cash out of the bank."),
  transfer("borrow", "loans", "Borrows from the bookie."),
  transfer("repay", "loans", "Pays the bookie."),
  {
    name = "read",
    help = "Shows the bulletins, at the board.",
    on = { bulletins = true },
    run = function() require("commands.board").read() end,
  },
  {
    name = "post",
    usage = "TEXT",
    help = "Pays to pin up a bulletin.",
    on = { bulletins = true, district = true },
    run = function(args) require("commands.board").post(args) end,
  },
  {
    name = "unpost",
    usage = "NUMBER",
    help = "Takes a bulletin down, if the game is yours.",
    on = { bulletins = true },
    run = function(args) require("commands.board").unpost(args) end,
  },
  {
    name = "attack",
    aliases = { "fight" },
    help = "Strikes your foe, who strikes back.",
    on = DISTRICT,
    run = function() require("commands.turns").fight("attack") end,
  },
  {
    name = "run",
    aliases = { "flee" },
    help = "Tries to escape a fight, dropping some cash.",
    on = DISTRICT,
    run = function() require("commands.turns").fight("flee") end,
  },
  {
    name = "traders",
    help = "Lists the traders in the district.",
    on = DISTRICT,
    run = function() print(require("screens.guides").traders(current_rules.load())) end,
  },
  {
    name = "scores",
    usage = "[full|short|daily]",
    help = "Shows the best runs.",
    on = EVERYWHERE,
    run = function(args) return require("commands.scores").run(args) end,
  },
  {
    name = "resign",
    help = "Ends your run and records its score. It asks first.",
    on = DISTRICT,
    run = function() require("commands.turns").ask_to_resign() end,
  },
  {
    name = "rules",
    help = "Explains the game.",
    on = EVERYWHERE,
    run = function(_, e)
      print(require("screens.guides").rules(current_rules.load(), commands.new(list.COMMANDS):help(e)))
    end,
  },
}

return list
