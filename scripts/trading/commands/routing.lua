-- From the link that was reached to a command, a store or a street. What was typed, and where, does not matter.
local commands = require "commands"
local current_rules = require "state.current_rules"
local district = require "state.district"
local list = require "commands.list"

local routing = {}

---What can follow a store's keyword.
---@param shop TradingStore
---@return Command[]
local function counter_commands(shop)
  if shop.service == "equipment" then
    local stores = require "commands.stores"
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

---@param rules TradingRules
---@param shop TradingStore
---@param e Event
local function use_store(rules, shop, e)
  local place = rules.by_key.locations[shop.location]
  if district.place(rules, me.location) ~= place then
    refuse(shop.name, " serves only those who stand in ", place.name, ".")
  end
  if e.args ~= "" then
    e.command, e.verb = shop.keyword, shop.keyword
    return commands.new(counter_commands(shop), shop.keyword):run(e)
  end
  if shop.service == "bulletins" then return require("commands.board").read() end
  print(require("screens.trader").counter(require("commands.turns").free_play(), shop))
end

---Answers to a street's name where no exit has that name. It walks there if it is next door, or else points the way.
---@param rules TradingRules
---@param goal TradingPlace
---@param args string
local function use_signpost(rules, goal, args)
  local directions, from = require "screens.directions", district.place(rules, me.location)
  if not from then return refuse("You must be on foot in ", rules.title, " for that.") end
  if from == goal then refuse("You are at ", goal.name, " already. Walk on: ", directions.ways(rules, from)) end
  local step = require("rules.streets").steps_towards(rules, goal)[from.key]
  if step ~= goal then refuse(goal.name, " is not next door. Go by way of ", directions.walk(step), ".") end
  if args ~= "" then refuse("To walk to ", goal.name, ", type only ", directions.walk(goal), ".") end
  local foe, exit = require("state.saved_runs").foe_of(me), district.exit(from, goal)
  if foe then refuse(require("screens.footer").cornered(foe)) end
  if exit and not me:passes(exit) then refuse("You can't go that way.") end
  me:move(require("commands.turns").room_of(goal))
end

---The store here whose keyword is a word, for a builder's own link that leads straight to the script.
---@param rules TradingRules
---@param word string
---@return TradingStore?
local function store_called(rules, word)
  local place = district.place(rules, me.location)
  for _, shop in ipairs(place and place.stores or {}) do
    if shop.keyword == word then return shop end
  end
  return nil
end

---@param e Event
function routing.run(e)
  local all, rules = commands.new(list.COMMANDS), current_rules.load()
  local goal, shop = district.signposted(rules, e.link), district.store_of(rules, e.link)
  if goal then return use_signpost(rules, goal, e.args) end
  shop = shop or not all:named(e.command) and store_called(rules, e.command) or nil
  if shop then return use_store(rules, shop, e) end
  all:run(e)
end

return routing
