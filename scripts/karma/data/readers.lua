-- Readers for the fields of a JSON file. Each takes a value and its place, and returns the value as the game wants it,
-- or raises an error that names the place. Null and absent are the same.
local format = require "format"
local parse = require "parse"

local readers = {}

-- Sums of numbers this large are still exact.
local LARGEST = 1e12
local LONGEST_NAME = 200
local ENTITIES = { amp = "&", lt = "<", gt = ">", quot = '"', nbsp = " " }

---@class KarmaLoad
---@field types table<string, string> The game_type of each gestalt.
---@field warnings string[]

---@alias KarmaReader fun(value: any, place: string, load: KarmaLoad): any

---@param place string
---@param wanted string
---@param value any
function readers.reject(place, wanted, value)
  local found = tostring(value)
  if value == nil then found = "missing" end
  if type(value) == "string" then found = 'the text "' .. text.sub(text.clean(value), 1, 40) .. '"' end
  if type(value) == "table" then found = type(next(value)) == "string" and "an object" or "a list" end
  error(place .. " must be " .. wanted .. ", but is " .. found, 0)
end

---@class KarmaRange
---@field least? number The default is 0.
---@field most? number
---@field absent? number The default is 0.
---@field fractions? boolean

---@param range KarmaRange
---@return KarmaReader
function readers.number(range)
  local least, most = range.least or 0, range.most or LARGEST
  return function(value, place)
    local n = value == nil and (range.absent or 0) or value
    if type(n) ~= "number" or n < least or n > most or (n % 1 ~= 0 and not range.fractions) then
      local kind = range.fractions and "a number" or "a whole number"
      readers.reject(place, kind .. " from " .. format.number(least) .. " to " .. format.number(most), value)
    end
    return n
  end
end

readers.count = readers.number {}
readers.signed = readers.number { least = -LARGEST }

---@type KarmaReader
function readers.flag(value, place)
  if value ~= nil and type(value) ~= "boolean" then readers.reject(place, "true or false", value) end
  return value == true
end

---Text without its HTML, or nil if that leaves nothing.
---@type KarmaReader
function readers.prose(value, place)
  if value == nil then return nil end
  if type(value) ~= "string" then readers.reject(place, "text", value) end
  if value:find("\r", 1, true) then value = value:gsub("\r\n?", "\n") end
  if value:find("<", 1, true) then value = value:gsub("<[bB][rR]%s*/?>", "\n"):gsub("</?%a[^<>]*>", "") end
  if value:find("&", 1, true) then value = value:gsub("&(%a+);", ENTITIES) end
  value = parse.trim(value)
  return value ~= "" and value or nil
end

---Text on one line.
---@type KarmaReader
function readers.name(value, place, load)
  local prose = readers.prose(value, place, load)
  if not prose then return nil end
  if text.len(prose) > LONGEST_NAME then readers.reject(place, "at most " .. LONGEST_NAME .. " characters", value) end
  return text.clean((prose:gsub("%s+", " ")))
end

---A JSON object, as it is. An empty list stands for an empty one.
---@type KarmaReader
function readers.object(value, place)
  if value == nil then return {} end
  if type(value) ~= "table" or type(next(value)) == "number" then readers.reject(place, "an object", value) end
  return value
end

---Makes a check that refuses a known word in the wrong case, which would otherwise be ignored as unknown.
---@param known table<string, any>
---@return fun(word: string, place: string)
function readers.spelling(known)
  local spellings = {}
  for word in pairs(known) do
    spellings[word:lower()] = word
  end
  return function(word, place)
    local meant = not known[word] and spellings[parse.trim(word):lower()]
    if meant then error(place .. ' has "' .. word .. '", which must be spelt "' .. meant .. '"', 0) end
  end
end

---Any value, to be read later.
---@type KarmaReader
function readers.anything(value) return value end

---An object with known fields.
---@param shape table<string, KarmaReader>
---@param essential? string Without this field the whole object is skipped.
---@return KarmaReader
function readers.record(shape, essential)
  local check_spelling = readers.spelling(shape)
  return function(value, place, load)
    local object, record = readers.object(value, place, load), {}
    for field in pairs(object) do
      check_spelling(field, place)
    end
    for field, read in pairs(shape) do
      record[field] = read(object[field], place .. "." .. field, load)
    end
    if essential and object[essential] == nil then readers.reject(place .. "." .. essential, "given", nil) end
    return (not essential or record[essential] ~= nil) and record or nil
  end
end

---A list, without the items that its reader skips. Items with a `position` are put in that order.
---@param read KarmaReader
---@return KarmaReader
function readers.list(read)
  return function(value, place, load)
    if value == nil then return {} end
    if type(value) ~= "table" or type(next(value)) == "string" then readers.reject(place, "a list", value) end
    local list = {}
    for i, written in pairs(value) do
      local item, at = read(written, place .. "[" .. i .. "]", load), #list + 1
      while type(item) == "table" and item.position and at > 1 and list[at - 1].position > item.position do
        at = at - 1
      end
      if item ~= nil then table.insert(list, at, item) end
    end
    return list
  end
end

---@param load KarmaLoad
---@param place string
---@param problem string
function readers.skip(load, place, problem) table.insert(load.warnings, place .. " is skipped: " .. problem) end

---A gestalt of one of some game types, or of any. One that names nothing of the kind is skipped with a warning.
---@param ... string
---@return KarmaReader
function readers.reference(...)
  local kinds, allowed = { ... }, {}
  for _, kind in ipairs(kinds) do
    allowed[kind] = true
  end
  return function(value, place, load)
    if value == nil or value == "" then return nil end
    if type(value) ~= "string" then readers.reject(place, "a gestalt", value) end
    local kind = load.types[value]
    if kind and (#kinds == 0 or allowed[kind]) then return value end
    local problem = kind and " is a " .. kind .. ", not a " .. format.list(kinds, "or") or " is not in the ruleset"
    readers.skip(load, place, '"' .. value .. '"' .. problem)
    return nil
  end
end

---One of some words. Any other is skipped with a warning.
---@param ... string
---@return KarmaReader
function readers.choice(...)
  local words = { ... }
  return function(value, place, load)
    local written = readers.name(value, place, load)
    for _, word in ipairs(words) do
      if word == written then return word end
    end
    if written then readers.skip(load, place, '"' .. written .. '" is not ' .. format.list(words, "or")) end
    return nil
  end
end

return readers
