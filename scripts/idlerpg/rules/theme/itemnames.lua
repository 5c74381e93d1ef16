-- What a theme calls an item.
local counter = require "rules.theme.counter"
local macros = require "rules.theme.macros"
local parse = require "parse"

local itemnames = {}

local COUNTER = "%%{(.-)}%%"
local SOUNDS_LIKE_A_CONSONANT = { "^eu", "^ew", "^one", "^once", "^uni$", "^uni[^nmd]", "^u[bcfhjkqrst][aeiou]" }

---"a" or "an".
---@param phrase string
---@return string
function itemnames.article(phrase)
  local digits = phrase:match("^%d+")
  if digits then return (digits:find("^8") or (digits:find("^1[18]") and #digits % 3 == 2)) and "an" or "a" end
  local word = phrase:lower()
  for _, pattern in ipairs(SOUNDS_LIKE_A_CONSONANT) do
    if word:find(pattern) then return "a" end
  end
  return word:find("^[aeiou]") and "an" or "a"
end

---The values of %type% and its kin.
---@param slot IdleSlot
---@return table<string, string|integer>
function itemnames.type_values(slot)
  local name = slot.name
  return { type = name, Type = name:sub(1, 1):upper() .. name:sub(2), TYPE = name:upper(), notype = "" }
end

---What is wrong with one description of a levels line, if anything.
---@param description string
---@return string?
function itemnames.fault(description)
  local escaped = macros.escape(description)
  for body in escaped:gmatch(COUNTER) do
    local _, cause = counter.parse(body)
    if cause then return cause end
  end
  return escaped:gsub(COUNTER, ""):find("%{", 1, true) and "a %{ has no }% to close it" or nil
end

---@param body string
---@param steps integer
---@return string? value
---@return number? size
local function count(body, steps) return counter.value(assert(counter.parse(body)), steps) end

---@param descriptions string[]
---@param level integer
---@return string?
local function description_at(descriptions, level)
  local left = level
  for _, written in ipairs(descriptions) do
    if written:find("%{", 1, true) then
      local before, body, after = macros.escape(written):match("^(.-)" .. COUNTER .. "(.*)$")
      local value, size = count(body or "0##0", left)
      if value and not body then return written end
      if value then return before .. value .. after:gsub(COUNTER, function(later) return (count(later, 0)) end) end
      left = left - size
    elseif left == 0 then
      return written
    else
      left = left - 1
    end
  end
  return nil
end

---An ordinary item, with its article.
---@param slot IdleSlot
---@param level integer
---@return string
function itemnames.ordinary(slot, level)
  local s, bare = macros.escape(description_at(slot.levels or {}, level) or ("level " .. level)):gsub("^!a ", "")
  if not (s:find("%%[tT]ype%%") or s:find("%%TYPE%%") or s:find("%%notype%%")) then s = s .. " %type%" end
  s = parse.trim(macros.fill(s, {}, itemnames.type_values(slot)))
  return bare > 0 and s or itemnames.article(s) .. " " .. s
end

---@param unique IdleUnique
---@param slot IdleSlot
---@param level integer
---@param owner? IdleSubject
---@return string
function itemnames.unique(unique, slot, level, owner)
  local values = itemnames.type_values(slot)
  values.ulevel = level
  local s = unique.description:gsub("^[Tt]he ", "")
  if not s:find("%ulevel%", 1, true) then s = "level %ulevel% " .. s end
  return "the " .. parse.trim(macros.expand(s, { owner }, values))
end

return itemnames
