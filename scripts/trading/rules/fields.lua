-- Reads the fields of one table of the data file, and words each mistake with the name of its entry.
local format = require "format"

local fields = {}

local LARGEST = 1e12
local LONGEST_ID, LONGEST_NAME, LONGEST_TEXT = 64, 60, 2000

---@class TradingRange
---@field low integer
---@field high integer

---@class TradingFields
---@field raw table
---@field label string How a message names the table.
---@field known table<any, boolean> The fields that have been asked for.
local Fields = {}
Fields.__index = Fields

---A value as a message shows it.
---@param value any
---@return string
function fields.show(value)
  if type(value) == "string" then return '"' .. text.sub(text.clean(value), 1, LONGEST_NAME) .. '"' end
  if type(value) == "table" or type(value) == "function" then return "a " .. type(value) end
  return value == nil and "missing" or tostring(value)
end

---Whether a value is a table with the keys 1 to n and no others.
---@param value any
---@return boolean
function fields.is_list(value)
  if type(value) ~= "table" then return false end
  local count = 0
  for _ in pairs(value) do
    count = count + 1
    if value[count] == nil then return false end
  end
  return true
end

---@param problem string
function Fields:fail(problem) error("trading/data.lua: " .. self.label .. ": " .. problem .. ".", 0) end

---@param name string
---@param value any
---@param wanted string
function Fields:reject(name, value, wanted)
  local found = name .. " is " .. fields.show(value)
  self:fail(found .. "; it must be " .. wanted)
end

---@param name string|integer
---@param default? any
---@return any
function Fields:get(name, default)
  self.known[name] = true
  if self.raw[name] == nil then return default end
  return self.raw[name]
end

---@param name string
---@param value any
---@param least integer
---@param most? integer
---@return integer
function Fields:check_whole(name, value, least, most)
  most = most or LARGEST
  if type(value) ~= "number" or not (value >= least and value <= most and value % 1 == 0) then
    self:reject(name, value, "a whole number from " .. least .. " to " .. format.number(most))
  end
  return value
end

---@param name string
---@param default integer?
---@param least? integer The default is 0.
---@param most? integer
---@return integer
function Fields:whole(name, default, least, most)
  return self:check_whole(name, self:get(name, default), least or 0, most)
end

---A number that may have a fraction, and is at least 1.
---@param name string
---@param default number
---@return number
function Fields:factor(name, default)
  local value = self:get(name, default)
  if type(value) ~= "number" or not (value >= 1 and value <= LARGEST) then self:reject(name, value, "1 or more") end
  return value
end

---A range, or one number that stands for both its ends.
---@param name string
---@param default integer|integer[]|nil
---@param least? integer The default is 0.
---@return TradingRange
function Fields:range(name, default, least)
  local value = self:get(name, default)
  if type(value) == "number" then value = { value, value } end
  if not fields.is_list(value) or #value ~= 2 then self:reject(name, value, "a number or a range, {low, high}") end
  local low, high = self:check_whole(name, value[1], least or 0), self:check_whole(name, value[2], least or 0)
  if low > high then self:fail(name .. " {" .. low .. ", " .. high .. "} is reversed; put the low end first") end
  return { low = low, high = high }
end

---@param name string
---@param default boolean
---@return boolean
function Fields:flag(name, default)
  local value = self:get(name, default)
  if type(value) ~= "boolean" then self:reject(name, value, "true or false") end
  return value
end

---Text, as one clean line. Blank text counts as absent.
---@param name string
---@param default string? Without one, the field is required.
---@param longest? integer
---@return string
function Fields:text(name, default, longest)
  local value = self:get(name, "")
  if type(value) ~= "string" then self:reject(name, value, "text in quotes") end
  longest = longest or LONGEST_TEXT
  local line = text.clean((value:gsub("%s+", " "))):gsub("^ ", ""):gsub(" $", "")
  if text.len(line) > longest then self:fail(name .. " is over " .. format.count(longest, "character") .. " long") end
  if line == "" and not default then self:fail(name .. " is missing") end
  return line == "" and default or line
end

---@param name string
---@param default string?
---@return string
function Fields:name(name, default) return self:text(name, default, LONGEST_NAME) end

---One of some words, in any case.
---@param name string
---@param choices string[]
---@param others? string What else the field could have been.
---@return string
function Fields:choice(name, choices, others)
  local value, quoted = self:get(name), {}
  for i, choice in ipairs(choices) do
    if type(value) == "string" and value:lower() == choice then return choice end
    quoted[i] = '"' .. choice .. '"'
  end
  quoted[#quoted + 1] = others
  self:reject(name, value, format.list(quoted, "or"))
  return ""
end

---@param name string
---@param value any
---@return string
function Fields:check_id(name, value)
  local id = (type(value) == "string" or type(value) == "number") and tostring(value) or ""
  if id == "" or #id > LONGEST_ID then
    self:reject(name, value, "a number, or text of 1 to " .. LONGEST_ID .. " bytes")
  end
  return id
end

---@param name string
---@return any[]
function Fields:list(name)
  local value = self:get(name, {})
  if not fields.is_list(value) then self:reject(name, value, "a list with no gaps or keys, { A, B, C }") end
  return value
end

---Checks that a field is a function or absent.
---@param name string
function Fields:callback(name)
  local value = self:get(name)
  if value ~= nil and type(value) ~= "function" then self:reject(name, value, "a function") end
end

---Adds a warning for each field that nothing has asked for, since it is probably a slip of the pen.
---@param warnings string[]
function Fields:note_unknown(warnings)
  for name in pairs(self.raw) do
    if not self.known[name] then
      warnings[#warnings + 1] = self.label .. ": the field " .. fields.show(name) .. " is unknown, and has no effect."
    end
  end
end

---@param raw any
---@param label string
---@return TradingFields
function fields.of(raw, label)
  local reader = setmetatable({ raw = raw, label = label, known = {} }, Fields)
  if type(raw) ~= "table" then reader:reject("this", raw, "a table") end
  return reader
end

return fields
