-- The lines that end every screen: how things stand, what is urgent, and what to type next.
local format = require "format"
local goods = require "rules/goods"
local runs = require "rules/runs"

local hints = {}

local DAYS_OF_WARNING = 7
local LOW_LIFE = 0.3 -- of the most
local BARGAIN = 0.95 -- of the usual price

local n = format.number

---@param foe string
---@return Text
function hints.cornered(foe)
  return { foe, " is in your way. You must ", text.command("attack"), " or ", text.command("run"), "." }
end

---@param place TradingPlace
---@param service string What a store sells, or "cures".
---@return boolean
function hints.offers(place, service)
  for _, shop in ipairs(place.stores) do
    if shop.service == service or service == "cures" and shop.cures then return true end
  end
  return false
end

---The shortest word that walks to a place, to click.
---@param place TradingPlace
---@return Span
function hints.walk(place)
  local best = place.aliases[1]
  for _, alias in ipairs(place.aliases) do
    if alias == place.id and not tonumber(alias) then return text.command(alias) end
    if #alias < #best and not tonumber(alias) then best = alias end
  end
  return text.command(text.lower(best))
end

---The words that walk to each neighbour of a place.
---@param rules TradingRules
---@param place TradingPlace
---@return Text
function hints.ways(rules, place)
  local ways = {}
  for i, key in ipairs(place.neighbours) do
    ways[i] = { i > 1 and ", " or "", hints.walk(rules.by_key.locations[key]) }
  end
  return ways
end

---@param rules TradingRules
---@param from TradingPlace
---@param goal TradingPlace
---@return TradingPlace
function hints.first_step(rules, from, goal) return require("rules/streets").steps_towards(rules, goal)[from.key] end

---Says where a service is: "here", or a place and the first step towards it.
---@param rules TradingRules
---@param from TradingPlace
---@param service string
---@return Text?
function hints.way_to(rules, from, service)
  if hints.offers(from, service) then return "here" end
  for _, place in ipairs(rules.locations) do
    if hints.offers(place, service) then
      local step = hints.first_step(rules, from, place)
      return { "at ", place.name, step == place and " (type " or " (by way of ", hints.walk(step), ")" }
    end
  end
  return nil
end

---Today's best sale, if any beats both its cost and the usual price. On the last day, any profit will do.
---@param play TradingPlay
---@param last_day boolean
---@return Text?
local function sale(play, last_day)
  local best, most = nil, 0
  for _, product in ipairs(play.rules.products) do
    local price, count, cost = play.run.prices[product.key], runs.held(play.run, product)
    local profit = price * count - cost
    if profit > most and (last_day or price >= goods.usual_price(product)) then
      best, most = product, profit
    end
  end
  return best and { text.command("sell " .. text.lower(best.name) .. " all"), " (+", n(most), ")" }
end

---@param play TradingPlay
---@return Text?
local function purchase(play)
  local best, most = nil, 0
  for _, product in ipairs(play.rules.products) do
    local margin = goods.usual_price(product) * BARGAIN - play.run.prices[product.key]
    local hope = margin > 0 and margin * goods.most_to_buy(play, product) or 0
    if hope > most then
      best, most = product, hope
    end
  end
  return best and text.command("buy " .. text.lower(best.name) .. " max")
end

---@param play TradingPlay
---@return Text?
local function repayment(play)
  local run = play.run
  local worthwhile = run.debt > 0 and run.cash > run.debt and run.day > 1
  return worthwhile and hints.offers(runs.place(play), "loans") and text.command("repay all") or nil
end

---@param play TradingPlay
---@return Text
local function next_step(play)
  local last_day = play.run.day >= (runs.last_day(play) or math.huge)
  local deal = sale(play, last_day) or not last_day and (repayment(play) or purchase(play))
  local ways = hints.ways(play.rules, runs.place(play))
  local walk = last_day and "walk on and retire: " or "walk on: "
  return { text.style("Next: ", "heading"), deal and { deal, last_day and ",\nor " or ", or " } or "", walk, ways }
end

---@param play TradingPlay
---@return Text
local function warnings(play)
  local run, rules, lines = play.run, play.rules, {}
  local function add(...) lines[#lines + 1] = { text.style({ ... }, "notice"), "\n" } end
  local deadline, last_day, place = runs.deadline(play), runs.last_day(play), runs.place(play)
  local urgent = deadline and deadline - run.day <= DAYS_OF_WARNING
  if urgent or run.debt > 2 * rules.start.debt then
    local threat = urgent and { rules.bookie_name, " calls on day ", n(deadline or 0) } or "Your debt is mounting"
    add(threat, ". Repay ", hints.way_to(rules, place, "loans") or "soon", ".")
  end
  if run.life <= runs.stat(play, "life") * LOW_LIFE then
    local way = hints.way_to(rules, place, "cures")
    add("You are badly hurt.", way and { " Cures are sold ", way, "." } or "")
  end
  if last_day and run.day >= last_day then add("This is your last day. Unsold goods count at what you paid.") end
  return lines
end

---@param play TradingPlay
---@return Text
function hints.footer(play)
  local run, foe = play.run, play.run.fight
  local life = { n(run.life), "/", n(runs.stat(play, "life")) }
  if foe then
    return {
      { foe.name, ": life ", n(foe.life), "/", n(foe.max_life) },
      { ", strength ", n(foe.strength), ", defense ", n(foe.defense), ".\n" },
      { "You: life ", life, ", strength ", n(runs.stat(play, "strength")) },
      { ", defense ", n(runs.stat(play, "defense")), ".\n", text.style("Next: ", "heading") },
      { text.command("attack"), ", or ", text.command("run"), " (works 1 time in ", n(play.rules.escape_odds), ")" },
    }
  end
  return {
    { "Cash ", n(run.cash), ", debt ", n(run.debt), ", bank ", n(run.bank) },
    { ", goods ", n((runs.held(run))), "/", n(runs.stat(play, "space")), ", life ", life, ".\n" },
    warnings(play),
    next_step(play),
  }
end

return hints
