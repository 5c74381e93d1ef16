-- The macros of a theme's texts. Random ones go first; names go in last, in one pass, so they are never expanded.
local counter = require "rules.theme.counter"

local macros = {}

-- Stands for \% until the end. No theme line or name holds a control character.
local PERCENT = "\1"
local MOST_VALUES = 1e9

local FORMS = {
  m = { "he", "him", "his", "is", "was", "has" },
  f = { "she", "her", "her", "is", "was", "has" },
  n = { "it", "it", "its", "is", "was", "has" },
  u = { "they", "them", "their", "are", "were", "have" },
  pc = { "he/she/it", "him/her/it", "his/her/its", "is", "was", "has" },
}
-- stylua: ignore
local FORM_OF = {
  he = 1, she = 1, they = 1, him = 2, them = 2, his = 3, her = 3, their = 3,
  is = 4, are = 4, was = 5, were = 5, has = 6, have = 6,
}

local VALUES = { player = true, level = true, players = true, quest = true, gain = true, duration = true }

---Whom a text is about. A hero is one.
---@class IdleSubject
---@field name string
---@field gender string
---@field level integer

---@param gender string
---@return boolean
function macros.is_gender(gender) return FORMS[gender] ~= nil end

---Hides each \% from the macros, until macros.fill.
---@param template string
---@return string
function macros.escape(template) return (template:gsub("\\%%", PERCENT)) end

---@param body string
---@param pick fun(count: integer): integer
---@return string?
---@return string? cause
local function draw(body, pick)
  if not counter.meant(body) then
    local choices = {}
    for choice in (body .. "|"):gmatch("([^|]*)|") do
      choices[#choices + 1] = choice
    end
    return choices[pick(#choices)]
  end
  local c, cause = counter.parse(body)
  if not c then return nil, cause end
  if c.sign == "*" then return nil, "%{" .. body .. "}% multiplies, which only a levels line may do" end
  local size = counter.size(c)
  if size > MOST_VALUES then return nil, "%{" .. body .. "}% needs an end that it reaches, as in %{1#+1#10}%" end
  return (counter.value(c, pick(size) - 1))
end

---Replaces the random macros, innermost first. One that is faulty ends the work, and leaves the rest as written.
---@param template string
---@param pick fun(count: integer): integer
---@return string
---@return string? cause
local function resolve(template, pick)
  local s = macros.escape(template)
  while s:find("%{", 1, true) do
    local close = s:find("}%", 1, true)
    if not close then return s, "a %{ has no }% to close it" end
    local before, body = s:sub(1, close - 1):match("^(.*)%%{(.*)$")
    if not before then return s, "a }% has no %{ to open it" end
    local value, cause = draw(body, pick)
    if not value then return s, cause end
    s = before .. value .. s:sub(close + 2)
  end
  return s
end

---What is wrong with a text's random macros, if anything.
---@param template string
---@return string?
function macros.fault(template)
  return (select(2, resolve(template, function() return 1 end)))
end

---The first thing in a text that looks like a macro and is none.
---@param template string
---@return string?
function macros.unknown(template)
  for macro, word in macros.escape(template):gmatch("(%%(%a+)[01]?%%)") do
    if not (FORM_OF[word] or VALUES[word]) then return macro end
  end
  return nil
end

---@param word string
---@param subject IdleSubject?
---@return string|integer|nil
local function about(word, subject)
  if not subject then return nil end
  if word == "player" then return subject.name end
  if word == "level" then return subject.level end
  return FORMS[subject.gender][FORM_OF[word] or 0]
end

---Puts in names, pronouns and other values. An unknown macro stays as written.
---@param s string
---@param subjects IdleSubject[]
---@param values? table<string, string|integer> These beat the subjects' own words.
---@return string
function macros.fill(s, subjects, values)
  local parts, copied, at = {}, 1, 1
  while true do
    local first, last, word, digit = s:find("%%(%a+)([01]?)%%", at)
    if not last then break end
    local value = values and values[word .. digit] or about(word, subjects[digit == "1" and 2 or 1])
    if value then
      parts[#parts + 1] = s:sub(copied, first - 1) .. value
      copied = last + 1
    end
    at = value and last + 1 or last
  end
  return ((table.concat(parts) .. s:sub(copied)):gsub(PERCENT, "%%"))
end

---Expands every macro.
---@param template string
---@param subjects IdleSubject[]
---@param values? table<string, string|integer>
---@return string
function macros.expand(template, subjects, values)
  local resolved = resolve(template, math.random)
  return macros.fill(resolved, subjects, values)
end

---Expands a text about one hero, whose name goes in front unless the text places it.
---@param template string
---@param subject IdleSubject
---@param values? table<string, string|integer>
---@return string
function macros.narrate(template, subject, values)
  local s = resolve(template, math.random):gsub("^ +", "")
  local possessive = s:find("^'s ") or s:find("^’s ")
  if not s:find("%%player[01]?%%") then s = (possessive and "%player%" or "%player% ") .. s end
  return macros.fill(s, { subject }, values)
end

return macros
