-- A theme's values, as they are typed and shown.
local format = require "format"
local parse = require "parse"

local values = {}

local DEEPEST_SHOWN = 2
local FLAGS = { yes = true, on = true, ["true"] = true, no = false, off = false, ["false"] = false }
local BETWEEN_ENDS = { "%s*%-%s*", "%s*–%s*", "%s*%.%.%s*", "%s+to%s+", ",%s+" }

---@param typed string
---@return number?
local function number(typed)
  local sign, whole, fraction = typed:match("^([+-]?)([%d,]*)(%.%d+)$")
  if not fraction then return parse.integer(typed) end
  local n = whole == "" and 0 or parse.integer(whole)
  return n and tonumber(("%s%.0f%s"):format(sign, n, fraction))
end

---@param typed string
---@return number|number[]|nil
local function range(typed)
  for _, between in ipairs(BETWEEN_ENDS) do
    local low, high = typed:match("^([+-]?[%d,.]*%d)" .. between .. "([+-]?[%d,.]+)$")
    if low and number(low) and number(high) then return { number(low), number(high) } end
  end
  return number(typed)
end

---@param typed string
---@return string[]
function values.list(typed)
  local items = {}
  for item in typed:gmatch("[^,]+") do
    if item:find("%S") then items[#items + 1] = parse.trim(item) end
  end
  return items
end

---@type table<string, {read: (fun(typed: string): any), wanted: string}>
local KINDS = {
  text = { read = tostring, wanted = "text" },
  number = { read = number, wanted = "a number, such as 1,500" },
  range = { read = range, wanted = "a number or a range, such as 200-500" },
  flag = { read = function(typed) return FLAGS[typed:lower()] end, wanted = "yes or no" },
  list = { read = values.list, wanted = "a list, with commas between" },
}

---What a field takes, in words.
---@param field ThemeField
---@return string?
function values.wanted(field)
  if type(field) ~= "table" then return KINDS[field] and KINDS[field].wanted end
  if field[1] == "reference" then return "one of " .. field.section end
  return format.list({ "a list of " .. field.section, unpack(field.words) }, "or")
end

---Reads what was typed for a field that refers to nothing, or refuses.
---@param field ThemeField
---@param typed string
---@param path string
---@return any
function values.read(field, typed, path)
  if type(field) == "function" then return field(typed) end
  local value = KINDS[field].read(typed)
  if value == nil then refuse(path, " takes ", KINDS[field].wanted, ', not "', typed, '".') end
  return value
end

---@param value any
---@param depth integer
---@return string
local function show(value, depth)
  if type(value) == "boolean" then return value and "yes" or "no" end
  if type(value) == "number" then return value % 1 == 0 and format.number(value) or tostring(value) end
  if type(value) == "string" then return text.clean((value:gsub("%s+", " "))) end
  if type(value) ~= "table" or depth > DEEPEST_SHOWN then return "…" end
  local parts = {}
  for key, item in pairs(value) do
    parts[#parts + 1] = (type(key) == "string" and key .. " " or "") .. show(item, depth + 1)
  end
  return table.concat(parts, ", ")
end

---A value as it would be typed.
---@param field ThemeField
---@param value any
---@return string
function values.show(field, value)
  if value == nil then return "(not set)" end
  if field == "range" and type(value) == "table" and #value == 2 then
    return show(value[1], 1) .. "-" .. show(value[2], 1)
  end
  local shown = show(value, 1)
  return shown == "" and "(empty)" or shown
end

return values
