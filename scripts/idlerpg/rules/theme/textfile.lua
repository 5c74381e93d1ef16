-- Going through the lines of a theme or a save.
local format = require "format"
local parse = require "parse"

local textfile = {}

textfile.LONGEST_LINE = 4000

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
function textfile.quote(s) return '"' .. format.shorten(s, 30) .. '"' end

return textfile
