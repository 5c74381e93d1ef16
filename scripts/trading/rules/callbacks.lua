-- Calls the data file's conditions, actions and rewards, which see the trader as `p`. One that fails has no effect.
local gear = require "rules/gear"
local goods = require "rules/goods"
local game_file = require "rules/game_file"
local runs = require "rules/runs"

local callbacks = {}

local LONGEST_EPITAPH = 200
local ASSIGNABLE = { cash = true, bank = true, debt = true, days_in_debt = true, life = true }

---@type table<string, fun(play: TradingPlay): integer>
local FIGURES = {
  day = function(play) return play.run.day end,
  max_life = function(play) return runs.stat(play, "life") end,
  strength = function(play) return runs.stat(play, "strength") end,
  defense = function(play) return runs.stat(play, "defense") end,
  space = function(play) return runs.stat(play, "space") end,
  held = function(play) return (runs.held(play.run)) end,
  score = function(play) return runs.score(play.run) end,
  level = function(play) return runs.level(runs.score(play.run)) end,
}

local GIFTS = {
  product = { list = "products", gain = goods.gain },
  equipment = { list = "equipment", gain = gear.gain },
}

---@param value any
---@param what string
---@return number
local function number(value, what)
  if type(value) ~= "number" or value ~= value then error(what .. " must be a number, not " .. tostring(value), 0) end
  return value
end

---@param play TradingPlay
---@param list string
---@param id any
---@return any
local function entry_with(play, list, id)
  return play.rules.by_key[list][game_file.key(id)] or error("the id " .. tostring(id) .. " is unknown in " .. list, 0)
end

---@param play TradingPlay
---@param kind any
---@param id any
---@param n any
local function give(play, kind, id, n)
  local count = runs.clamp(number(n == nil and 1 or n, "the amount"))
  if kind == "cash" then
    play.run.cash = runs.clamp(play.run.cash + count)
    return
  end
  local gift = GIFTS[kind] or error('the kind must be "cash", "product" or "equipment", not ' .. tostring(kind), 0)
  local entry = entry_with(play, gift.list, id)
  local taken = gift.gain(play, entry, count)
  runs.note(play, "gift", { entry = entry, taken = taken, left = count - taken })
end

---@param play TradingPlay
---@param may_change boolean
---@return table
local function trader(play, may_change)
  local run, methods = play.run, {}
  local function check_change()
    if not may_change then error("a condition may not change the trader", 3) end
  end
  function methods.count(_, id) return gear.count(run, entry_with(play, "equipment", id)) end
  function methods.give(_, kind, id, n)
    check_change()
    give(play, kind, id, n)
  end
  function methods.kill(_, reason, message)
    check_change()
    local epitaph = text.sub(text.clean(tostring(message or "")), 1, LONGEST_EPITAPH)
    runs.finish(run, tostring(reason or "event"), epitaph ~= "" and epitaph or nil)
  end
  return setmetatable({}, {
    __index = function(_, name)
      if ASSIGNABLE[name] then return run[name] end
      if FIGURES[name] then return FIGURES[name](play) end
      return methods[name] or error("p has no " .. tostring(name), 2)
    end,
    __newindex = function(_, name, value)
      check_change()
      if not ASSIGNABLE[name] then error("p." .. tostring(name) .. " cannot be assigned", 2) end
      run[name] = runs.clamp(number(value, "p." .. name), name == "life" and runs.stat(play, "life") or nil)
    end,
  })
end

---@generic T
---@param value T
---@return T
local function copy(value)
  if type(value) ~= "table" then return value end
  local twin = {}
  for key, inner in pairs(value) do
    twin[key] = copy(inner)
  end
  return twin
end

---@param play TradingPlay
---@param entry TradingEntry
---@param name string
---@param problem any
local function fault(play, entry, name, problem)
  table.insert(play.faults, "The " .. name .. " of " .. entry.label .. " failed, with no effect: " .. tostring(problem))
end

---Whether an NPC's or event's condition holds. Without one, it does.
---@param play TradingPlay
---@param entry TradingNpc|TradingEvent
---@return boolean
function callbacks.holds(play, entry)
  local condition = game_file.callback(entry, "condition")
  if not condition then return true end
  local ok, result = pcall(condition, trader(play, false))
  if not ok then fault(play, entry, "condition", result) end
  return ok and result and true or false
end

---Runs an action or rewards on a copy of the run, which replaces play.run if all goes well.
---@param play TradingPlay
---@param entry TradingNpc|TradingEvent
---@param name "action"|"rewards"
---@param heading? string Goes in the news before what the function did.
function callbacks.apply(play, entry, name, heading)
  local before, trial = play.run, runs.play(play.rules, copy(play.run))
  local ok, problem = pcall(function()
    local callback = game_file.callback(entry, name)
    if not callback then return end
    local kind, n, id = callback(trader(trial, true))
    if name == "rewards" and kind then give(trial, kind, id, n) end
  end)
  if not ok then return fault(play, entry, name, problem) end
  play.run = trial.run
  local changes = {}
  for figure in pairs(ASSIGNABLE) do
    changes[figure] = trial.run[figure] - before[figure]
  end
  runs.note(play, "outcome", { heading = heading, changes = changes, gifts = trial.news })
  if play.run.life == 0 then runs.finish(play.run, "event") end
end

return callbacks
