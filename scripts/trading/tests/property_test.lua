-- Random commands, odd amounts, reconnects and restarts, with the books checked after each.
local setups = require "tests.setups"

local STEPS = rounds(150, 500)
local ODD = { "0", "-1", "1.5", "1e9", "nan", ("9"):rep(20), "inf", "0x10", "1 1" }
local FAIR = { "1", "2", "7", "500", "max", "all" }
local PRODUCTS = { "excuses", "gossip", "alibis", "hunches", "loopholes", "miracles" }
local DEALS = { "deposit", "withdraw", "borrow", "repay", "luggage buy pocket", "luggage sell bag", "nurse buy tea" }
local WALKS = { "square", "row", "square", "row", "corner", "yard" }
local PAUSES =
  { "look", "prices", "status", "out", "home", "trade", "trade", "trade short", "trade daily", "scores", "nurse" }

local function pick(list) return list[math.random(#list)] end

local function gear_total(run, worth)
  local total = 0
  for key, count in pairs(run.gear or {}) do
    total = total + count * worth(require("state.current_rules").theme:plain().by_key.equipment[key])
  end
  return total
end

---What the trader would have after selling everything and repaying, today. No deal can raise it.
local function wealth(run)
  local total = run.cash + run.bank - run.debt + gear_total(run, function(item) return math.floor(item.price / 2) end)
  for _, lot in ipairs(run.lots or {}) do
    total = total + lot.count * run.prices[lot.product]
  end
  return total
end

local function check_ranges(t, run, note)
  local held = 0
  for _, lot in ipairs(run.lots or {}) do
    t:ok(lot.count >= 1 and lot.count % 1 == 0, note)
    held = held + lot.count
  end
  t:ok(held <= 10 + gear_total(run, function(item) return item.adds == "space" and item.amount or 0 end), note)
  for _, figure in ipairs { "cash", "bank", "debt", "life" } do
    t:ok(run[figure] >= 0 and run[figure] <= 1e12 and run[figure] % 1 == 0, note .. ": " .. figure)
  end
end

local function deal(amounts)
  local command = math.random(2) == 1 and pick(DEALS) or pick { "buy ", "sell " } .. pick(PRODUCTS)
  return command .. " " .. pick(amounts)
end

---Each does something at random, and returns its kind and what it was.
local function actions(t, ann)
  local function typing(kind, line)
    ann:type(line)
    return kind, line
  end
  local function fair() return typing("deal", deal(FAIR)) end
  local function blow() return typing("blow", pick { "attack", "run" }) end
  local function interruption()
    if math.random(8) == 1 then
      t:restart(60)
      return "nothing", "a restart"
    end
    ann:drop()
    ann:connect()
    return "nothing", "a reconnect"
  end
  return {
    fair,
    fair,
    fair,
    blow,
    blow,
    interruption,
    function() return typing("nothing", deal(ODD)) end,
    function() return typing("nothing", pick(PAUSES)) end,
    function() return typing("walk", pick(WALKS)) end,
    function()
      t.wizard:type("@teleport *" .. ann.name .. "=#" .. t:find(pick { "Tuppence Square", "Bandage Row" }).id)
      return "walk", "a teleport"
    end,
  }
end

---Checks what one action did to a run, and names the case.
local function judge(t, kind, before, after, note)
  if kind == "walk" and not before.fight and after.location ~= before.location then
    t:equal(after.day, before.day + 1, note)
    return "day"
  end
  if kind == "nothing" or kind == "walk" or (kind == "blow") ~= (before.fight ~= nil) then
    t:equal(after, before, note)
    return before.fight and "held in a fight" or "unchanged"
  end
  t:equal({ after.day, after.location, after.prices }, { before.day, before.location, before.prices }, note)
  if kind == "blow" and not after.fight then return "fight over" end
  t:ok(wealth(after) <= wealth(before), note)
  return after.cash ~= before.cash and "deal" or "unchanged"
end

---Checks that a daily run has the prices that every other had on that day of that date.
local function check_market(t, markets, run, note)
  local when = run.daily .. "/" .. run.day
  t:equal(run.prices, markets[when] or run.prices, note)
  markets[when] = run.prices
end

for seed, start in ipairs { "trade", "trade", "trade daily", "trade daily" } do
  test("nothing comes from nothing: " .. start .. ", seed " .. seed, function(t)
    t:seed(seed)
    math.randomseed(seed)
    local ann, game = setups.playing(t, setups.edited "game.start.cash = 40000", start)
    local choices, cases, markets = actions(t, ann), {}, {}
    local rival = t:player "Bob"
    local rival_choices = actions(t, rival)
    for step = 1, STEPS do
      if not setups.saved(game, ann) then ann:type(start, "trade") end
      local before = setups.saved(game, ann)
      if start == "trade daily" then
        if not setups.saved(game, rival) then rival:type(start, "trade") end
        pick(rival_choices)()
        t:equal(setups.saved(game, ann), before, "another's play changes nothing")
        for _, run in ipairs { before, setups.saved(game, rival) } do
          if run.daily then check_market(t, markets, run, "step " .. step) end
        end
      end
      local kind, what = pick(choices)()
      local after, note = setups.saved(game, ann), "step " .. step .. ", " .. what
      if after then
        check_ranges(t, after, note)
        cases[judge(t, kind, before, after, note)] = true
      else
        t:ok(kind == (before.fight and "blow" or "walk"), note .. " ended the run")
      end
    end
    t:equal(cases, { day = true, deal = true, unchanged = true, ["held in a fight"] = true, ["fight over"] = true })
  end)
end
