-- Checking a game's data, with mistakes that name the entry and the cause.
--
-- A reader takes a value and its place, and returns the value as the game wants it or raises an error. A reader with no
-- default needs its value, but for lists and records, which are empty when absent. Any function of that form is one.
--
--   local read = schema.record {
--     title = schema.text { default = "The market", longest = 60 },
--     wares = schema.entries(schema.record { id = schema.id, name = schema.text {}, price = schema.range {} }),
--   }
--   local rules = read(require "data", "data.lua:", { warnings = {} })
--
-- A mistake reads: data.lua: wares[2] "Ale" (id "ale"): price must be a number or a range, {low, high}, but is missing
local format = require "format"
local parse = require "parse"

local schema = {}

-- Sums of numbers this large are still exact.
local LARGEST = 1e12
local LONGEST_ID, LONGEST_QUOTE, LONGEST_TEXT = 64, 60, 2000

---Returns a value as the game wants it, or raises an error that names its place.
---@alias SchemaReader fun(value: any, place: string, load: SchemaLoad): any

---What the readers of one load share.
---@class SchemaLoad
---@field warnings string[] Gains a line for each thing that is passed over.
---@field ids? table<string, table<string, integer>> For schema.reference: what schema.ids gave for each section.
---@field [string] any Whatever the game's own readers need.

---@param value string|number
---@return string
local function quote(value)
  if type(value) ~= "string" then return tostring(value) end
  return '"' .. text.sub(text.clean(value), 1, LONGEST_QUOTE) .. '"'
end

---@param value any
---@return string
local function describe(value)
  if value == nil then return "missing" end
  if type(value) == "string" then return "the text " .. quote(value) end
  if type(value) == "table" then return type(next(value)) == "string" and "an object" or "a list" end
  return type(value) == "function" and "a function" or tostring(value)
end

---@param place string
---@return string
local function subject(place) return place:sub(-1) == ":" and place:sub(1, -2) or place end

---The place of a field: "start.cash", or "data.lua: start" after a place that ends in a colon.
---@param place string
---@param field string
---@return string
function schema.at(place, field) return place .. (place:sub(-1) == ":" and " " or ".") .. field end

---Raises an error of a place and the words that follow it.
---@param place string
---@param problem string Such as "is unreachable".
function schema.fail(place, problem) error(subject(place) .. " " .. problem, 0) end

---Raises "PLACE must be WANTED, but is VALUE".
---@param place string
---@param wanted string
---@param value any
function schema.reject(place, wanted, value)
  local found = describe(value)
  schema.fail(place, "must be " .. wanted .. ", but is " .. found)
end

---Warns that something is passed over.
---@param load SchemaLoad
---@param place string
---@param problem string
function schema.skip(load, place, problem) table.insert(load.warnings, subject(place) .. " is skipped: " .. problem) end

---Whether a value is a table with the keys 1 to n and no others.
---@param value any
---@return boolean
function schema.is_list(value)
  if type(value) ~= "table" then return false end
  local count = 0
  for _ in pairs(value) do
    count = count + 1
    if value[count] == nil then return false end
  end
  return true
end

---Reads any value as it is.
---@param value any
---@return any
function schema.anything(value) return value end

---Makes a reader that gives nil for an absent value.
---@param read SchemaReader
---@return SchemaReader
function schema.optional(read)
  return function(value, place, load)
    if value == nil then return nil end
    return read(value, place, load)
  end
end

---The numbers that a field may hold.
---@class SchemaBounds
---@field least? number The default is 0.
---@field most? number The default is a million million.
---@field default? number|number[]
---@field fractions? boolean

---Makes a reader of a number.
---@param bounds SchemaBounds
---@return SchemaReader
function schema.number(bounds)
  local least, most, default, fractions = bounds.least or 0, bounds.most or LARGEST, bounds.default, bounds.fractions
  return function(value, place)
    if value == nil then value = default end
    if type(value) == "number" and value >= least and value <= most and (fractions or value % 1 == 0) then
      return value
    end
    local kind = fractions and "a number" or "a whole number"
    schema.reject(place, kind .. " from " .. format.number(least) .. " to " .. format.number(most), value)
  end
end

---Makes a reader of { LOW, HIGH }, or of one number for both. It gives a table with the fields low and high.
---@param bounds SchemaBounds
---@return SchemaReader
function schema.range(bounds)
  local read_end = schema.number(bounds)
  return function(value, place, load)
    if value == nil then value = bounds.default end
    if type(value) == "number" then value = { value, value } end
    if not schema.is_list(value) or #value ~= 2 then schema.reject(place, "a number or a range, {low, high}", value) end
    local low, high = read_end(value[1], place, load), read_end(value[2], place, load)
    if low > high then schema.fail(place, "{" .. low .. ", " .. high .. "} is reversed; put the low end first") end
    return { low = low, high = high }
  end
end

---Makes a reader of true or false.
---@param default boolean
---@return SchemaReader
function schema.flag(default)
  return function(value, place)
    if value == nil then return default end
    if type(value) ~= "boolean" then schema.reject(place, "true or false", value) end
    return value
  end
end

---The text that a field may hold.
---@class SchemaText
---@field default? string
---@field optional? boolean Whether absent text is nil.
---@field longest? number In characters. The default is 2,000.
---@field lines? boolean Whether it keeps its line breaks and spacing. Otherwise it becomes one clean line.
---@field prepare? fun(written: string): string Changes it first, as by taking out markup.

---Makes a reader of text, which is trimmed. Blank text counts as absent.
---@param options SchemaText
---@return SchemaReader
function schema.text(options)
  local longest, default, prepare = options.longest or LONGEST_TEXT, options.default, options.prepare
  local may_lack = default ~= nil or options.optional
  return function(value, place)
    if value == nil and may_lack then return default end
    if value == nil then schema.fail(place, "is missing") end
    if type(value) ~= "string" then schema.reject(place, "text", value) end
    local read = prepare and prepare(value) or value
    read = parse.trim(options.lines and read or text.clean((read:gsub("%s+", " "))))
    if #read > longest and text.len(read) > longest then
      schema.fail(place, "must be at most " .. format.count(longest, "character") .. ", but has " .. text.len(read))
    end
    if read == "" and not may_lack then schema.fail(place, "is missing") end
    return read ~= "" and read or default
  end
end

---How a choice is read.
---@class SchemaChoice
---@field default? string
---@field others? string What else the field could have held, for the error.
---@field skip? boolean Whether absent or unknown text is nil, the latter with a warning.

---Makes a reader of one of some words, in any case.
---@param words string[]
---@param options? SchemaChoice
---@return SchemaReader
function schema.choice(words, options)
  options = options or {}
  local known, quoted = {}, {}
  for i, word in ipairs(words) do
    known[word:lower()], quoted[i] = word, '"' .. word .. '"'
  end
  quoted[#quoted + 1] = options.others
  return function(value, place, load)
    if value == nil and (options.default or options.skip) then return options.default end
    local written = type(value) == "string" and parse.trim(value)
    if written and known[written:lower()] then return known[written:lower()] end
    if not (written and options.skip) then schema.reject(place, format.list(quoted, "or"), value) end
    if written ~= "" then schema.skip(load, place, quote(value) .. " is not " .. format.list(quoted, "or")) end
    return nil
  end
end

---Checks a function, which may be absent. It gives true or nil, since pkg.cache keeps only plain data.
---@param value any
---@param place string
---@return true?
function schema.callback(value, place)
  if value ~= nil and type(value) ~= "function" then schema.reject(place, "a function", value) end
  return value and true
end

---Reads a table with names for keys, as it is. An empty list stands for an empty one.
---@param value any
---@param place string
---@return table
function schema.object(value, place)
  if value == nil then return {} end
  if type(value) ~= "table" or type(next(value)) == "number" then schema.reject(place, "an object", value) end
  return value
end

---Makes a check that refuses a known word in the wrong case, which would otherwise be ignored as unknown.
---@param known table<string, any> Its keys are the words.
---@return fun(word: string, place: string)
function schema.spelling(known)
  local spellings = {}
  for word in pairs(known) do
    spellings[word:lower()] = word
  end
  return function(word, place)
    local meant = not known[word] and spellings[parse.trim(tostring(word)):lower()]
    if meant then schema.fail(place, 'has "' .. word .. '", which must be spelt "' .. meant .. '"') end
  end
end

---How a record is read. Only "warn" lets a known field pass in the wrong case.
---@class SchemaRecord
---@field unknown? "refuse"|"warn"|"ignore" What becomes of other fields. The default is to refuse them.
---@field essential? string A field that must be given. If its reader gives nil, so does the record's.

---@param shape table<string, SchemaReader>
---@param unknown? string
---@return fun(field: any, place: string, load: SchemaLoad)
local function unknown_field_check(shape, unknown)
  if unknown == "ignore" then return schema.spelling(shape) end
  return function(field, place, load)
    if unknown == "warn" then
      local problem = ": the field " .. quote(field) .. " is unknown, and has no effect."
      return table.insert(load.warnings, subject(place) .. problem)
    end
    local names = {}
    for name in pairs(shape) do
      names[#names + 1] = name
    end
    schema.fail(place, "has the unknown field " .. quote(field) .. "; its fields are " .. format.list(names))
  end
end

---Makes a reader of a table with known fields, which are read in the order of the shape.
---@param shape table<string, SchemaReader>
---@param options? SchemaRecord
---@return SchemaReader
function schema.record(shape, options)
  options = options or {}
  local check_unknown, essential = unknown_field_check(shape, options.unknown), options.essential
  return function(value, place, load)
    local object = options.unknown == "warn" and type(value) == "table" and value or schema.object(value, place)
    local record, prefix = {}, schema.at(place, "")
    for field in pairs(object) do
      if not shape[field] then check_unknown(field, place, load) end
    end
    for field, read in pairs(shape) do
      record[field] = read(object[field], prefix .. field, load)
    end
    if essential and object[essential] == nil then schema.reject(prefix .. essential, "given", nil) end
    return (not essential or record[essential] ~= nil) and record or nil
  end
end

---How many items a list or a map may hold.
---@class SchemaCount
---@field least? integer
---@field most? integer
---@field gaps? boolean Whether a list may have gaps, as JSON's nulls leave.

---@param count integer
---@param place string
---@param options SchemaCount
local function check_count(count, place, options)
  local least, most = options.least or 0, options.most or count
  if count > most then schema.fail(place, "has " .. count .. " entries; the most is " .. most) end
  if count < least then schema.fail(place, "needs at least " .. (least == 1 and "one entry" or least .. " entries")) end
end

---@param place string
---@param index integer
---@return string
local function numbered(place, index) return place .. "[" .. index .. "]" end

---@param read SchemaReader
---@param options SchemaCount
---@param place_of fun(place: string, index: integer, item: any): string
---@return SchemaReader
local function list_reader(read, options, place_of)
  local counted = options.least or options.most
  return function(value, place, load)
    if value == nil and not counted then return {} end
    if value == nil then value = {} end
    if type(value) ~= "table" or type(next(value)) == "string" then schema.reject(place, "a list", value) end
    if not options.gaps and not schema.is_list(value) then
      schema.fail(place, "must be a list with no gaps or keys, { A, B, C }")
    end
    if counted then check_count(#value, place, options) end
    local list = {}
    for index, item in pairs(value) do
      list[#list + 1] = read(item, place_of(place, index, item), load)
    end
    return list
  end
end

---Makes a reader of a list. It leaves out the items that are read as nil.
---@param read SchemaReader
---@param options? SchemaCount
---@return SchemaReader
function schema.list(read, options) return list_reader(read, options or {}, numbered) end

---The place of an entry in a list, with its name (or else description) and id: wares[2] "Ale" (id "ale"):
---@param place string The list's.
---@param index integer
---@param entry any
---@return string
function schema.label(place, index, entry)
  local label = numbered(place, index)
  if type(entry) ~= "table" then return label end
  local name = entry.name or entry.description
  return label .. (name and " " .. quote(name) or "") .. (entry.id and " (id " .. quote(entry.id) .. ")" or "") .. ":"
end

---Like schema.list, but each item's place is its schema.label.
---@param read SchemaReader
---@param options? SchemaCount
---@return SchemaReader
function schema.entries(read, options) return list_reader(read, options or {}, schema.label) end

---Makes a reader of a table whose keys are ids, and whose values are all read alike.
---@param read SchemaReader
---@param options? SchemaCount
---@return SchemaReader
function schema.map(read, options)
  return function(value, place, load)
    local map, count = {}, 0
    for key, item in pairs(schema.object(value, place)) do
      local id = schema.id(key, "an id in " .. place)
      map[id], count = read(item, schema.at(place, id), load), count + 1
    end
    check_count(count, place, options or {})
    return map
  end
end

---Reads an id, which is a number or up to 64 bytes of text, and gives it as text.
---@param value any
---@param place string
---@return string
function schema.id(value, place)
  local id = (type(value) == "string" or type(value) == "number") and tostring(value) or ""
  if id == "" or #id > LONGEST_ID then
    schema.reject(place, "a number, or text of 1 to " .. LONGEST_ID .. " bytes", value)
  end
  return id
end

---Finds the index of each id in a list of entries as it is written, and refuses an id that is repeated. Do this before
---the entries are read, and they may refer to later ones.
---@param entries any
---@param place string
---@param options? SchemaCount
---@return table<string, integer>
function schema.ids(entries, place, options)
  local indexes, count = {}, 0
  schema.entries(function(entry, at)
    if type(entry) ~= "table" then schema.reject(at, "an object", entry) end
    local id = schema.id(entry.id, schema.at(at, "id"))
    local first = indexes[id]
    if first then
      local other = schema.label(place:match("%S*$"), first, entries[first])
      error(at .. " its id is repeated; " .. subject(other) .. " has it too", 0)
    end
    count = count + 1
    indexes[id] = count
  end, options)(entries, place, { warnings = {} })
  return indexes
end

---Makes a reader of an id that must be a key of load.ids[section].
---@param section string
---@return SchemaReader
function schema.reference(section)
  return function(value, place, load)
    local id = schema.id(value, place)
    if not load.ids[section][id] then
      schema.fail(place, "names " .. quote(value) .. ", an id unknown in " .. section)
    end
    return id
  end
end

return schema
