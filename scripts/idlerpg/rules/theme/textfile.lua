-- The lines of a text file, however an editor saved it.
local parse = require "parse"

local textfile = {}

textfile.LONGEST_LINE = 4000

---@param unit integer A UTF-16 code unit.
---@return string
local function utf8(unit)
  if unit < 0x80 then return string.char(unit) end
  if unit < 0x800 then return string.char(0xC0 + math.floor(unit / 64), 0x80 + unit % 64) end
  if unit >= 0xD800 and unit < 0xE000 then return unit < 0xDC00 and "?" or "" end
  return string.char(0xE0 + math.floor(unit / 4096), 0x80 + math.floor(unit / 64) % 64, 0x80 + unit % 64)
end

---@param bytes string
---@return string
local function without_byte_order_mark(bytes)
  local mark = bytes:sub(1, 2)
  if mark ~= "\255\254" and mark ~= "\254\255" then return (bytes:gsub("^\239\187\191", "")) end
  local low, high = 1, 2
  if mark == "\254\255" then
    low, high = 2, 1
  end
  return (bytes:sub(3):gsub("..", function(pair) return utf8(pair:byte(high) * 256 + pair:byte(low)) end))
end

---Every line, untouched, so that its index is its number.
---@param bytes string
---@return string[]
function textfile.split(bytes)
  local whole = without_byte_order_mark(bytes):gsub("\r\n?", "\n")
  local lines, at = {}, 1
  while at <= #whole do
    local stop = whole:find("\n", at, true) or #whole + 1
    lines[#lines + 1] = whole:sub(at, stop - 1)
    at = stop + 1
  end
  return lines
end

---A line as trimmed UTF-8 with plain spaces.
---@param raw string
---@return string
function textfile.clean(raw) return parse.trim((text.clean((raw:gsub("\t", " "))):gsub("\194\160", " "))) end

---Hands each line that is neither blank nor a comment to `read`, which returns a cause if the line is bad.
---@param file string The name to put in warnings.
---@param lines string[]
---@param warnings string[] Gains "FILE:LINE: cause" for each bad line.
---@param read fun(line: string, place: string): string?
function textfile.each(file, lines, warnings, read)
  for number, raw in ipairs(lines) do
    local line, place = textfile.clean(raw), file .. ":" .. number
    if line ~= "" and line:sub(1, 1) ~= "#" then
      local cause = #line > textfile.LONGEST_LINE and ("the line is over %d bytes long"):format(textfile.LONGEST_LINE)
        or read(line, place)
      if cause then warnings[#warnings + 1] = place .. ": " .. cause end
    end
  end
end

---The start of a text in quotes, for a warning.
---@param s string
---@return string
function textfile.quote(s) return '"' .. (text.len(s) > 30 and text.sub(s, 1, 27) .. "..." or s) .. '"' end

return textfile
