-- Every command, and the objects that carry a link for it. A handler's module is loaded only when it runs.
local commands = require "commands"
local game_file = require "rules/game_file"

local list = {}

---@class TradingCommand: Command
---@field on table<string, boolean> gate, district, market, or what a store sells.

---@param screen string A function of the module displays that takes a play.
---@param play TradingPlay
local function show(screen, play)
  print(require("screens/trader")[screen](play))
  require("commands/turns").conclude(me, play)
end

---@param args string
---@return false?
local function trade(args)
  local turns, word = require "commands/turns", args:lower()
  if word == "visit" then return turns.visit() end
  if word ~= "" and word ~= "short" then return false end
  return turns.enter(word == "short")
end

---@param args string
---@return false?
local function scores(args)
  local lists = ({ [""] = { false, true }, full = { false }, short = { true } })[args:lower()]
  if not lists then return false end
  for _, short in ipairs(lists) do
    print(require("screens/guides").scores(short))
  end
  return print("Type ", text.command("trade short"), " or ", text.command("trade"), " to play.")
end

---The district carries these too, so that away from the store they say where it is.
---@param verb "deposit"|"withdraw"|"borrow"|"repay"
---@param service string
---@param help string
---@return TradingCommand
local function transfer(verb, service, help)
  local function run(args) require("commands/stores").transfer(verb, args) end
  return { name = verb, usage = "N", help = help, on = { [service] = true, district = true }, run = run }
end

local EVERYWHERE, DISTRICT, MARKET = { gate = true, district = true }, { district = true }, { market = true }

---@type TradingCommand[]
list.COMMANDS = {
  {
    name = "trade",
    usage = "[short|visit]",
    help = "Starts a run, or returns to yours.",
    on = EVERYWHERE,
    run = trade,
  },
  {
    name = "prices",
    help = "Shows today's prices, and what you hold.",
    on = MARKET,
    run = function() show("prices", require("commands/turns").free_play()) end,
  },
  {
    name = "buy",
    usage = "PRODUCT N",
    help = 'Buys goods. N may be "max".',
    on = MARKET,
    run = function(args) require("commands/market").buy(args) end,
  },
  {
    name = "sell",
    usage = "PRODUCT N",
    help = 'Sells goods. N may be "all".',
    on = MARKET,
    run = function(args) require("commands/market").sell(args) end,
  },
  {
    name = "status",
    help = "Shows your figures, goods, gear and deadlines.",
    on = DISTRICT,
    run = function() show("status", require("commands/turns").own_play()) end,
  },
  {
    name = "map",
    help = "Lists the places, their stores and neighbours.",
    on = DISTRICT,
    run = function() print(require("screens/guides").map(game_file.load())) end,
  },
  transfer("deposit", "bank", "Puts cash in the bank."),
  transfer("withdraw", "bank", "Takes cash out of the bank."),
  transfer("borrow", "loans", "Borrows from the bookie."),
  transfer("repay", "loans", "Pays the bookie."),
  {
    name = "read",
    help = "Shows the bulletins, at the board.",
    on = { bulletins = true },
    run = function() require("commands/board").read() end,
  },
  {
    name = "post",
    usage = "TEXT",
    help = "Pays to pin up a bulletin.",
    on = { bulletins = true, district = true },
    run = function(args) require("commands/board").post(args) end,
  },
  {
    name = "unpost",
    usage = "NUMBER",
    help = "Takes a bulletin down, if the game is yours.",
    on = { bulletins = true },
    run = function(args) require("commands/board").unpost(args) end,
  },
  {
    name = "attack",
    aliases = { "fight" },
    help = "Strikes your foe, who strikes back.",
    on = DISTRICT,
    run = function() require("commands/turns").fight("attack") end,
  },
  {
    name = "run",
    aliases = { "flee" },
    help = "Tries to escape a fight, dropping some cash.",
    on = DISTRICT,
    run = function() require("commands/turns").fight("flee") end,
  },
  {
    name = "traders",
    help = "Lists the traders in the district.",
    on = DISTRICT,
    run = function() print(require("screens/guides").traders(game_file.load())) end,
  },
  { name = "scores", usage = "[full|short]", help = "Shows the best runs.", on = EVERYWHERE, run = scores },
  {
    name = "resign",
    help = "Ends your run and records its score. It asks first.",
    on = DISTRICT,
    run = function() require("commands/turns").ask_to_resign() end,
  },
  {
    name = "rules",
    help = "Explains the game.",
    on = EVERYWHERE,
    run = function(_, e) print(require("screens/guides").rules(game_file.load(), commands.new(list.COMMANDS):help(e))) end,
  },
}

---What can follow a store's keyword.
---@param shop TradingStore
---@return Command[]
local function counter_commands(shop)
  if shop.service == "equipment" then
    local stores = require "commands/stores"
    return {
      { name = "buy", usage = "ITEM [N]", help = "Buys equipment.", run = function(args) stores.buy(shop, args) end },
      { name = "sell", usage = "ITEM [N]", help = "Sells gear for half its price.", run = stores.sell },
    }
  end
  local offered = {}
  for _, command in ipairs(list.COMMANDS) do
    if command.on[shop.service] then offered[#offered + 1] = command end
  end
  return offered
end

---@param shop TradingStore
---@param e Event
local function use_store(shop, e)
  if e.args ~= "" then return commands.new(counter_commands(shop), shop.keyword):run(e) end
  if shop.service == "bulletins" then return require("commands/board").read() end
  print(require("screens/trader").counter(require("commands/turns").free_play(), shop))
end

---@param rules TradingRules
---@param from TradingPlace
---@param goal TradingPlace
local function point_the_way(rules, from, goal)
  local hints = require "screens/footer"
  if from == goal then refuse("You are at ", goal.name, " already. Walk on: ", hints.ways(rules, from)) end
  local step = hints.first_step(rules, from, goal)
  if step == goal then refuse("To walk to ", goal.name, ", type only ", hints.walk(goal), ".") end
  refuse(goal.name, " is not next door. Go by way of ", hints.walk(step), ".")
end

---@param e Event
function list.run(e)
  local all = commands.new(list.COMMANDS)
  if all:named(e.verb) then return all:run(e) end
  local district, rules = require "state/district", game_file.load()
  local place, goal = district.place(rules, me.location), district.signposted(rules, e.link)
  if not place then return refuse("You must be on foot in ", rules.title, " for that.") end
  for _, shop in ipairs(place.stores) do
    if shop.keyword == e.verb or e.this.key == "store." .. shop.key then return use_store(shop, e) end
  end
  if goal then return point_the_way(rules, place, goal) end
  refuse("That store serves only those who stand in its room.")
end

return list
