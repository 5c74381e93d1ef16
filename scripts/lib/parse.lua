-- Taking apart what a player typed.
local format = require "format"

local parse = {}

-- Whole numbers of up to 15 digits are exact in Lua.
local MOST_DIGITS = 15
local SECONDS = { s = 1, m = 60, h = 3600, d = 86400 }

---Drops the spaces at both ends.
---@param s string
---@return string
function parse.trim(s)
  local first = s:find("%S")
  return first and s:match("^.*%S", first) or ""
end

---The first word, and the rest.
---@param s string
---@return string word
---@return string rest
function parse.first(s)
  local word, rest = parse.trim(s):match("^(%S*)%s*(.*)$")
  return word, rest
end

---All but the last word, and the last word: "red pens 12" gives "red pens" and "12".
---@param s string
---@return string rest
---@return string word
function parse.last(s)
  local word, rest = parse.first(s:reverse())
  return rest:reverse(), word:reverse()
end

---Cuts at the first separator, in any case, and trims both sides. Without a separator there is no right side.
---@param s string
---@param separator? string The default is "=". For a word, include its spaces: " in ".
---@return string left
---@return string? right
function parse.split(s, separator)
  local first, last = s:lower():find(separator or "=", 1, true)
  if not first then return parse.trim(s), nil end
  return parse.trim(s:sub(1, first - 1)), parse.trim(s:sub(last + 1))
end

---A whole number in digits, perhaps with a sign or commas in the right places. Anything else, such as "1e9", is nil.
---@param s string
---@return integer?
function parse.integer(s)
  local sign, written = s:match("^%s*([+-]?)([%d,]+)%s*$")
  local digits = written and written:gsub(",", "")
  local n = digits and #digits <= MOST_DIGITS and tonumber(digits)
  if not n or (written ~= digits and written ~= format.number(n)) then return nil end
  return math.floor(sign == "-" and 0 - n or n)
end

---An amount from 1 to `most`, where "max" and "all" mean `most`. Otherwise it refuses, naming the most that would work.
---@param s string
---@param most integer
---@param action string Completes "You can't ...": "buy pens".
---@return integer
function parse.amount(s, most, action)
  if most < 1 then refuse("You can't ", action, " now: the most you could is 0.") end
  local word = parse.trim(s):lower()
  if word == "max" or word == "all" then return most end
  local n = parse.integer(word) or 0
  if n < 1 or n > most then
    refuse("To ", action, ", give a whole number from 1 to ", format.number(most), ', or "max".')
  end
  return n
end

---Seconds from "90", "15m", "1.5h" or "1d 12h". Anything else is nil.
---@param s string
---@return number?
function parse.duration(s)
  local rest, total = parse.trim(s):lower(), nil
  while rest ~= "" do
    local digits, unit, after = rest:match("^([%d.]+)%s*([smhd]?)%s*(.*)$")
    local n = digits and #digits <= MOST_DIGITS and tonumber(digits)
    if not n or (unit == "" and (total or after ~= "")) then return nil end
    total = (total or 0) + n * (SECONDS[unit] or 1)
    rest = after
  end
  return total
end

---The player, awake or not, whom a whole name, "*name", "#12" or "me" means. Anything else is nil.
---@param s string
---@return Object?
function parse.player(s)
  local found = s:lower() == "me" and me or s:find("^#%d+$") and world.get(s) or world.player((s:gsub("^%*", "")))
  return found and found.type == "player" and found or nil
end

return parse
