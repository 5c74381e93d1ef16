-- The lines that end every screen: how things stand, what is urgent, and what to type next.
local advice = require "rules.advice"
local directions = require "screens.directions"
local format = require "format"
local runs = require "rules.runs"

local footer = {}

local DAYS_OF_WARNING = 7
local LOW_LIFE = 0.3 -- of the most
local ROOM_FOR_DEAL = 30 -- columns, beside the ways on

-- Why to go to a store: at once, and when a purchase here comes first.
local REASONS = {
  repay = { "It is time to repay your debt, ", "Trade on your way to repay your debt, " },
  heal = { "You are hurt. Cures are sold ", "You are hurt. Trade on your way to a cure, " },
  armour = { "You are worth enough to buy protection, ", "Trade on your way to buy protection, " },
  withdraw = { "You need your savings, ", "Trade on your way to your savings, " },
}

local n = format.number

---@param foe string
---@return Text
function footer.cornered(foe)
  return { foe, " is in your way. You must ", text.command("attack"), " or ", text.command("run"), "." }
end

---What to type for an entry: its name, or its id if another has that name too.
---@param rules TradingRules
---@param entry TradingEntry
---@return string
local function typed_name(rules, entry)
  local name = text.lower(entry.name)
  for _, other in ipairs(rules[entry.list]) do
    if other ~= entry and text.lower(other.name) == name then return entry.id end
  end
  return name
end

---@param rules TradingRules
---@param step TradingAdvice
---@return string?
local function command_for(rules, step)
  local errand = step.errand
  if step.product then
    local amount = step.count or (step.verb == "buy" and "max" or "all")
    return step.verb .. " " .. typed_name(rules, step.product) .. " " .. amount
  end
  if not (step.verb and errand) then return nil end
  if not errand.item then return errand.purpose .. " all" end
  return errand.way.shop.keyword .. " buy " .. typed_name(rules, errand.item) .. " " .. errand.count
end

---@param play TradingPlay
---@param step TradingAdvice
---@return Text
local function next_line(play, step)
  local line, towards = command_for(play.rules, step), step.errand and step.errand.way.step
  local ways = towards and directions.walk(towards) or directions.ways(play.rules, runs.place(play))
  local last_day = runs.days_left(play) <= 0
  local gap = (last_day or line and #line > ROOM_FOR_DEAL) and ",\nor " or ", or "
  return {
    text.style("Next: ", "heading"),
    line and { text.command(line), step.profit and { " (+", n(step.profit), ")" } or "", gap } or "",
    last_day and "walk on and retire: " or "walk on: ",
    ways,
  }
end

---@param play TradingPlay
---@param step TradingAdvice
---@return Text
local function warnings(play, step)
  local run, rules, errand, lines, said = play.run, play.rules, step.errand, {}, {}
  local function add(...) lines[#lines + 1] = { text.style({ ... }, "notice"), "\n" } end
  local function where(purpose, service)
    said[purpose] = true
    if errand and errand.purpose == purpose then return directions.along(errand.way) end
    return directions.to_service(rules, runs.place(play), service)
  end
  local deadline = runs.deadline(play)
  local urgent = deadline and deadline - run.day <= DAYS_OF_WARNING
  if urgent or rules.has_lender and run.debt > 2 * rules.start.debt then
    local threat = urgent and { rules.bookie_name, " calls on day ", n(deadline or 0) } or "Your debt is mounting"
    local way = where("repay", "loans")
    add(threat, ".", way and { urgent and " Repay before then, " or " Repay ", way, "." } or "")
  end
  if run.life <= runs.stat(play, "life") * LOW_LIFE then
    local way = where("heal", "cures")
    add("You are badly hurt.", way and { " Cures are sold ", way, "." } or "")
  end
  if errand and not said[errand.purpose] then
    add(REASONS[errand.purpose][step.verb == "buy" and 2 or 1], directions.along(errand.way), ".")
  end
  if runs.days_left(play) <= 0 then add("This is your last day. Unsold goods count at what you paid.") end
  return lines
end

---@param play TradingPlay
---@return Text
local function moves(play)
  local attack, run = text.command("attack"), text.command("run")
  local odds = { " (works 1 time in ", n(play.rules.escape_odds), ")" }
  return advice.should_attack(play) and { attack, ", or ", run, odds } or { run, odds, ", or ", attack }
end

---@param play TradingPlay
---@return Text
function footer.text(play)
  local run, foe = play.run, play.run.fight
  local life = { n(run.life), "/", n(runs.stat(play, "life")) }
  if foe then
    return {
      { foe.name, ": life ", n(foe.life), "/", n(foe.max_life) },
      { ", strength ", n(foe.strength), ", defense ", n(foe.defense), ".\n" },
      { "You: life ", life, ", strength ", n(runs.stat(play, "strength")) },
      { ", defense ", n(runs.stat(play, "defense")), ".\n", text.style("Next: ", "heading"), moves(play) },
    }
  end
  local step = advice.next_step(play)
  return {
    { "Cash ", n(run.cash), ", debt ", n(run.debt), ", bank ", n(run.bank) },
    { ", goods ", n((runs.held(run))), "/", n(runs.stat(play, "space")), ", life ", life, ".\n" },
    warnings(play, step),
    next_line(play, step),
  }
end

return footer
