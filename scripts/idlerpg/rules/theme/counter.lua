-- Counters: the inside of %{start#delta#end}%, as a series of numbers.
local counter = {}

local MOST_DIGITS = 15
local SLACK = 1e-9

---@class IdleCounter
---@field start number
---@field sign string "+", "-" or "*".
---@field deltas number[] Used in turn.
---@field stop number?
---@field decimals integer Kept after each step.
---@field shown integer The decimals that are printed even if they are zeros.

---@param written string
---@return number? value
---@return integer decimals
local function number(written)
  local fraction = written:match("^%-?%d*%.?(%d*)$")
  local value = fraction and #written <= MOST_DIGITS and tonumber(written)
  return value or nil, value and #fraction or 0
end

---Whether the inside of a macro is meant as a counter, and not as a choice.
---@param body string
---@return boolean
function counter.meant(body) return body:find("^%s*%-?[%d.]+%s*#[^|]*$") ~= nil end

---@param body string
---@return IdleCounter?
---@return string? cause
function counter.parse(body)
  local first, sign, list, last = body:gsub(" ", ""):match("^([^#]*)#([-+*]?)([^#]*)#?([^#]*)$")
  local start, shown = number(first or "")
  local stop = number(last or "")
  local malformed = "%{" .. body .. "}% is not a counter such as %{1#+2#9}%"
  if not start or (last ~= "" and not stop) then return nil, malformed end
  if sign == "" then sign = "+" end
  local deltas, decimals = {}, shown
  for written in ((list == "" and "1" or list) .. ":"):gmatch("([^:]*):") do
    local delta, places = number(written)
    if not delta or delta < 0 then return nil, malformed end
    deltas[#deltas + 1] = delta
    if sign ~= "*" then decimals = math.max(decimals, places) end
  end
  if stop and ((sign == "+" and stop < start) or (sign == "-" and stop > start)) then
    return nil, "%{" .. body .. "}% counts away from its end"
  end
  return { start = start, sign = sign, deltas = deltas, stop = stop, decimals = decimals, shown = shown }
end

---@param c IdleCounter
---@param value number
---@return string
local function rounded(c, value) return ("%." .. c.decimals .. "f"):format(value) end

---@param c IdleCounter
---@param value number
---@return string
local function printed(c, value)
  local whole, fraction = rounded(c, value):gsub("^%-([0.]*)$", "%1"):match("^([^.]*)%.?(.*)$")
  fraction = fraction:sub(1, c.shown) .. fraction:sub(c.shown + 1):gsub("0+$", "")
  return fraction == "" and whole or whole .. "." .. fraction
end

---How far a counter that adds or subtracts has gone after some steps.
---@param c IdleCounter
---@param steps integer
---@return number
local function distance(c, steps)
  local rounds, extra, total = math.floor(steps / #c.deltas), steps % #c.deltas, 0
  for i, delta in ipairs(c.deltas) do
    total = total + delta * (i <= extra and rounds + 1 or rounds)
  end
  return total
end

---How many values a counter that adds or subtracts has: math.huge if it never ends.
---@param c IdleCounter
---@return number
function counter.size(c)
  local round = distance(c, #c.deltas)
  if not c.stop or round == 0 then return math.huge end
  local reach = math.abs(c.stop - c.start) + SLACK
  local steps = math.floor(reach / round) * #c.deltas
  for _ = 1, #c.deltas do
    if distance(c, steps + 1) <= reach then steps = steps + 1 end
  end
  return steps + 1
end

---@param c IdleCounter
---@param steps integer
---@return string? value
---@return integer? size
local function multiplied(c, steps)
  local value, falling = c.start, c.stop and c.stop < c.start
  for step = 1, steps do
    value = tonumber(rounded(c, value * c.deltas[(step - 1) % #c.deltas + 1])) or math.huge
    local past = c.stop and (falling and value < c.stop or not falling and value > c.stop)
    if past or math.abs(value) == math.huge then return nil, step end
  end
  return printed(c, value)
end

---The value after some steps; or, if the counter ends before that, nil and how many values it has.
---@param c IdleCounter
---@param steps integer
---@return string? value
---@return number? size
function counter.value(c, steps)
  if c.sign == "*" then return multiplied(c, steps) end
  local size = counter.size(c)
  if steps >= size then return nil, size end
  return printed(c, c.start + (c.sign == "-" and -1 or 1) * distance(c, steps))
end

return counter
