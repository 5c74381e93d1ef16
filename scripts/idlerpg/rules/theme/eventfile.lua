-- The lines of events.txt: a tag, a space and a text.
local macros = require "rules.theme.macros"
local parse = require "parse"
local textfile = require "rules.theme.textfile"

local eventfile = {}

-- stylua: ignore
eventfile.TAGS = {
  "C", "G", "W", "L", "H", "E", "U", "UG", "UN", "UE", "Q1", "Q2", "QI", "QS", "QF", "PG", "PN", "PE", "PA", "P",
}
local KNOWN = " " .. table.concat(eventfile.TAGS, " ") .. " "

---@class IdleLine
---@field tag string
---@field text string
---@field genders string? Those of m, f and n that it suits; nil for all.
---@field points integer[]? A journey's x1, y1, x2 and y2.

---@param entry IdleLine
---@return string? cause
local function read_genders(entry)
  if not entry.text:find("^%%!") then return nil end
  local sign, listed, rest = entry.text:match("^%%!([-+])([mfnMFN]+)%%%s*(.*)$")
  if not sign then return "a gender limit is written like %!+mf% or %!-n%, with m, f and n only" end
  entry.genders = sign == "+" and listed:lower() or ("mfn"):gsub("[" .. listed:lower() .. "]", "")
  entry.text = rest
  return nil
end

---@param entry IdleLine
---@return string? cause
local function read_points(entry)
  entry.points = {}
  for i = 1, 4 do
    local word, rest = parse.first(entry.text)
    entry.points[i], entry.text = parse.integer(word), rest
    if not entry.points[i] then return "Q2 needs four whole numbers before its text: Q2 x1 y1 x2 y2 text" end
  end
  return nil
end

---Reads a line, leaving its macros unchecked.
---@param line string
---@return IdleLine?
---@return string? cause
function eventfile.parse(line)
  local written, rest = parse.first(line)
  local entry = { tag = written:upper(), text = rest } ---@type IdleLine
  local tag, gender = entry.tag:match("^([CG])([MFN])$")
  if tag then
    entry.tag, entry.genders = tag, gender:lower()
  end
  if not KNOWN:find(" " .. entry.tag .. " ", 1, true) then
    return nil, textfile.quote(written) .. " is not a tag; a line starts with one such as C, G or Q1, then a space"
  end
  local cause
  if entry.tag == "C" or entry.tag == "G" then cause = read_genders(entry) end
  if entry.tag == "Q2" then cause = read_points(entry) end
  cause = cause or (entry.text == "" and "there is no text after the tag " .. written or nil)
  return not cause and entry or nil, cause
end

---Reads a line and checks its macros.
---@param line string
---@return IdleLine?
---@return string? cause
function eventfile.check(line)
  local entry, cause = eventfile.parse(line)
  cause = cause or (entry and macros.fault(entry.text))
  return not cause and entry or nil, cause
end

---@param events table<string, IdleLine[]>
---@param entry IdleLine
function eventfile.add(events, entry)
  events[entry.tag] = events[entry.tag] or {}
  table.insert(events[entry.tag], entry)
end

---A whole file's lines, by tag.
---@param file string
---@param lines string[]
---@param warnings string[]
---@return table<string, IdleLine[]>
function eventfile.read(file, lines, warnings)
  local events = {}
  textfile.each(file, lines, warnings, function(line)
    local entry, cause = eventfile.check(line)
    if entry then eventfile.add(events, entry) end
    return cause
  end)
  return events
end

return eventfile
