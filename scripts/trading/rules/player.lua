-- The trader as the data file's functions see them, as `p`. It answers to the names of Wars's Player too.
local figures = require "rules.figures"
local gear = require "rules.gear"
local goods = require "rules.goods"
local mentions = require "rules.mentions"
local names = require "rules.names"
local runs = require "rules.runs"

local player = {}

local LONGEST_EPITAPH = 200
local ASSIGNABLE = { cash = true, bank = true, debt = true, days_in_debt = true, life = true }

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
  return play.rules.by_key[list][names.key(id)] or error("the id " .. tostring(id) .. " is unknown in " .. list, 0)
end

---Gives cash, or as much of a product or item as can be carried.
---@param play TradingPlay
---@param kind any
---@param id any
---@param n any
function player.give(play, kind, id, n)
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

---Ends a run as a function has asked.
---@param play TradingPlay
---@param reason any
---@param message any
function player.kill(play, reason, message)
  local epitaph = text.sub(text.clean(tostring(message or "")), 1, LONGEST_EPITAPH)
  runs.finish(
    play.run,
    tostring(reason or "event"),
    epitaph ~= "" and mentions.update(epitaph, play.rules.renamed) or nil
  )
end

---@param value any A table with a reason and a message, a message alone, or nil.
---@return table?
local function death_description(value)
  if value == nil then return nil end
  if type(value) ~= "table" then value = { message = value } end
  local function line(part) return part and text.sub(text.clean(tostring(part)), 1, LONGEST_EPITAPH) end
  return { reason = line(value.reason or "event"), message = line(value.message) }
end

---An id as a data file would most likely have written it.
---@param entry TradingEntry
---@return string|number
local function written_id(entry) return entry.id:find "^%d+$" and tonumber(entry.id) or entry.id end

---What may be read besides the figures.
---@type table<string, fun(play: TradingPlay): any>
local FIELDS = {
  alive = function(play) return play.run.life > 0 end,
  location_id = function(play) return written_id(runs.place(play)) end,
  death_description = function(play) return death_description(play.run.death_description) end,
}

function FIELDS.products(play)
  local lots = {}
  for i, lot in ipairs(play.run.lots) do
    lots[i] = { id = written_id(play.rules.by_key.products[lot.product]), quantity = lot.count, price = lot.price }
  end
  return lots
end

function FIELDS.equipment(play)
  local items = {}
  for key, count in pairs(play.run.gear) do
    items[#items + 1] = { id = written_id(play.rules.by_key.equipment[key]), quantity = count }
  end
  return items
end

---@type table<string, fun(play: TradingPlay, ...): any>
local QUESTIONS = {
  count = function(play, id) return gear.count(play.run, entry_with(play, "equipment", id)) end,
  can_carry = function(play, n) return runs.free_space(play) >= (n or 0) end,
}

---@type table<string, fun(play: TradingPlay, ...)>
local ACTIONS = {
  give = player.give,
  kill = player.kill,
  update_products = function(play, gift) player.give(play, "product", gift.id, gift.quantity) end,
  update_equipment = function(play, gift) player.give(play, "equipment", gift.id, gift.quantity) end,
}

---@param play TradingPlay
---@param may_change boolean
---@return table p
---@return table<string, boolean> read Gains each name that is read.
function player.view(play, may_change)
  local run, read = play.run, {}
  local function check_change()
    if not may_change then error("a condition may not change the trader", 3) end
  end
  local view = setmetatable({}, {
    __index = function(_, name)
      read[name] = true
      local field = figures.BY_NAME[name] or FIELDS[name]
      if field then return field(play) end
      local method = QUESTIONS[name] or ACTIONS[name] or error("p has no " .. tostring(name), 2)
      return function(_, ...)
        if ACTIONS[name] then check_change() end
        return method(play, ...)
      end
    end,
    __newindex = function(_, name, value)
      check_change()
      if name == "death_description" then
        run.death_description = death_description(value)
      elseif ASSIGNABLE[name] then
        run[name] = runs.clamp(number(value, "p." .. name), name == "life" and runs.stat(play, "life") or nil)
      else
        error("p." .. tostring(name) .. " cannot be assigned", 2)
      end
    end,
  })
  return view, read
end

return player
