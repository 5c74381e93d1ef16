-- What anyone may read, with or without a run: the gate, the streets, the rules, the map and the traders.
local directions = require "screens.directions"
local district = require "state.district"
local format = require "format"
local runs = require "rules.runs"
local saved_runs = require "state.saved_runs"
local trader = require "screens.trader"

local guides = {}

local MOST_TRADERS_LISTED = 100
local SERVICES = { bank = " to save", loans = " to borrow or repay", bulletins = " to read or post" }

local n = format.number

---@param rules TradingRules
---@return Text
function guides.gate(rules)
  local length = rules.max_days > 0 and "a full run of " .. format.count(rules.max_days, "day") or "an endless run"
  return text.table {
    { text.command("trade short"), "Start a run of " .. format.count(rules.short_days, "day") .. "." },
    { text.command("trade"), "Start " .. length .. ", or return to your run." },
    { text.command("trade daily"), "Start today's run, on one market for all. One try each." },
    { text.command("trade visit"), "Look around without playing." },
    { text.command("rules"), "How to play." },
    { text.command("scores"), "The best runs so far." },
  }
end

---What is added to the description of a room.
---@param rules TradingRules
---@param place TradingPlace
---@param trading boolean Whether the reader has a run.
---@return Text
function guides.place(rules, place, trading)
  local lines = {}
  for i, shop in ipairs(place.stores) do
    lines[i] = { shop.name, ": type ", text.command(shop.keyword), SERVICES[shop.service] or "", ".\n" }
  end
  return {
    lines,
    { "Ways: ", directions.ways(rules, place), " or ", text.command("out"), ". " },
    trading and { "For the market, type ", text.command("prices") }
      or { "To play, type ", text.command("trade short") },
    ".",
  }
end

---@param rules TradingRules
---@param command_table Span
---@return Text
function guides.rules(rules, command_table)
  local patience = format.count(rules.bookie_tolerance, "day")
  return {
    text.style("How to get rich in " .. rules.title, "heading"),
    "\nBuy goods where they are cheap, and sell them on a day when they are dear.",
    "\nWalking to another place takes a day. Nothing else does, so take your time.",
    "\nPrices are your own, and are drawn afresh each day wherever you go.",
    "\nIn a daily run they are the same for everyone. A new one opens at 00:00 UTC.",
    {
      "\nDebt grows by ",
      trader.rate(rules.debt_interest),
      ", and savings by ",
      trader.rate(rules.bank_interest),
      ".",
    },
    rules.has_bookie and { "\nAfter ", patience, " in debt, ", rules.bookie_name, " calls. Repay first." } or "",
    rules.encounters and "\nEvery few days someone picks a fight. Better weapons draw tougher foes." or "",
    "\nYour score is cash, savings and goods at cost, less debt. It counts even if",
    "\nyou die. Each store has a word of its own, which its room tells you.",
    command_table,
    { text.style("Next: ", "heading"), text.command("trade short"), " for a first run, or ", text.command("trade") },
    " to return to yours",
  }
end

---@param rules TradingRules
---@return Text
function guides.map(rules)
  local rows, standing = {}, district.place(rules, me.location)
  for i, place in ipairs(rules.locations) do
    local shops, ways = {}, directions.ways(rules, place)
    for j, shop in ipairs(place.stores) do
      shops[j] = shop.keyword
    end
    rows[i] = { place.name .. (place == standing and " (here)" or ""), table.concat(shops, ", "), ways }
  end
  return { text.table(rows, { "Place", "Stores", "Leads to" }), "Type the name of a neighbour to walk there." }
end

---The connected traders in the district's rooms.
---@param rules TradingRules
---@return Text
function guides.traders(rules)
  local rows, unlisted = {}, 0
  for _, place in ipairs(rules.locations) do
    local room = district.room(place)
    for _, player in ipairs(room and room:contents("player") or {}) do
      local trading = player.connected and saved_runs.exists(player)
      if trading and #rows < MOST_TRADERS_LISTED then
        local run = assert(saved_runs.open(player)).run
        rows[#rows + 1] =
          { player, place.name, n(run.day), n(runs.level(runs.score(run))), run.fight and run.fight.name or "" }
      elseif trading then
        unlisted = unlisted + 1
      end
    end
  end
  if #rows == 0 then return { "Nobody is trading. Type ", text.command("trade short"), " to be the first." } end
  return {
    text.table(
      rows,
      { "Trader", "Place", { title = "Day", align = "right" }, { title = "Level", align = "right" }, "Fighting" }
    ),
    unlisted > 0 and "And " .. n(unlisted) .. " more. " or "",
    "Each has a calendar of their own.",
  }
end

return guides
