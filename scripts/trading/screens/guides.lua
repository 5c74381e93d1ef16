-- What anyone may read, with or without a run: the rules, the map, the traders and the scores.
local hints = require "screens/footer"
local district = require "state/district"
local format = require "format"
local runs = require "rules/runs"
local saved_runs = require "state/saved_runs"
local scores = require "scores"
local trader = require "screens/trader"

local guides = {}

local MOST_TRADERS_LISTED = 100

local n = format.number

---@param rules TradingRules
---@param command_table Span
---@return Text
function guides.rules(rules, command_table)
  return {
    text.style("How to get rich in " .. rules.title, "heading"),
    "\nBuy goods where they are cheap, and sell them on a day when they are dear.",
    "\nWalking to another place takes a day. Nothing else does, so take your time.",
    "\nPrices are your own, and are drawn afresh each day wherever you go.",
    {
      "\nDebt grows by ",
      trader.rate(rules.debt_interest),
      ", and savings by ",
      trader.rate(rules.bank_interest),
      ".",
    },
    {
      "\nAfter ",
      format.count(rules.bookie_tolerance, "day"),
      " in debt, ",
      rules.bookie_name,
      " calls. Repay first.",
    },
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
    local shops, ways = {}, hints.ways(rules, place)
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
    "Each has a calendar and prices of their own.",
  }
end

---@param short boolean
---@return Text
function guides.scores(short)
  local rows, title = {}, short and "Best short runs" or "Best full runs"
  for rank, entry in ipairs(scores.list(trader.score_path(short))) do
    rows[rank] = { rank, entry.name, n(entry.score), entry.day, entry.level, entry.message }
  end
  if #rows == 0 then return { text.style(title, "heading"), ": none yet." } end
  local columns = { { title = "#", align = "right" }, "Trader" }
  for _, heading in ipairs { "Score", "Day", "Level" } do
    columns[#columns + 1] = { title = heading, align = "right" }
  end
  columns[#columns + 1] = "Ending"
  return { text.style(title, "heading"), text.table(rows, columns) }
end

return guides
