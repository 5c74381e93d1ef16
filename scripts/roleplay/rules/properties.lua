-- Reading what players have set on themselves, and writing it for them. Anything may be there: a number, a folder, or
-- 64 KB of lines. Writes have wizard powers, so a typed word becomes part of a path only through properties.label.
local limits = require "data.limits"

local properties = {}

-- Bytes past 127 are those of the other alphabets. None has a meaning in a path.
local LABEL = "^[%w\128-\255][%w\128-\255 _%-]*$"
-- The characters that a full list of object numbers can take.
local LIST_LENGTH = limits.WATCH_LIST * 12

---A property as one short line, or "".
---@param object Object
---@param path string
---@param most integer
---@return string
function properties.line(object, path, most)
  local line = object:get_text(path, most)
  return line:find("%S") and line or ""
end

---Whether a switch is on: "yes", true or 1.
---@param object Object
---@param path string
---@return boolean
function properties.is_yes(object, path)
  local value = object:get_text(path, 5)
  return value ~= "" and value:find("^[yYtT1]") ~= nil
end

---Whether a switch that is on by default has been turned off.
---@param object Object
---@param path string
---@return boolean
function properties.is_no(object, path)
  local value = object:get_text(path, 5)
  return value ~= "" and value:find("^[nNfF0]") ~= nil
end

---The players in a list of numbers such as "#12 #40", once each. Those who have been removed are left out.
---@param object Object
---@param path string
---@return Object[]
function properties.players(object, path)
  local found, seen = {}, {}
  for id in (object:get_text(path, LIST_LENGTH) .. " "):gmatch("#(%d+) ") do
    local player = world.get(id)
    if player and player.type == "player" and not seen[player] and #found < limits.WATCH_LIST then
      found[#found + 1], seen[player] = player, true
    end
  end
  return found
end

---Whether such a list has a player.
---@param object Object
---@param path string
---@param player Object
---@return boolean
function properties.lists(object, path, player)
  local list = object:get_text(path, LIST_LENGTH)
  return list ~= "" and (" " .. list .. " "):find(" #" .. player.id .. " ", 1, true) ~= nil
end

---Sets a property of `me`. Nil or "" removes it. Guests may not, as they may not use @set.
---@param path string
---@param value Value?
function properties.set(path, value)
  require("checks").resident("change that")
  me:set(path, value ~= "" and value or nil)
end

---An option that sets a property and says so.
---@param path string
---@param value string?
---@param reply string
---@return fun()
function properties.switch(path, value, reply)
  return function()
    properties.set(path, value)
    print(reply)
  end
end

---Whether a word may name a property: a morph, a field or a message.
---@param word string
---@return boolean
function properties.is_label(word) return text.len(word) <= limits.LABEL and word:find(LABEL) ~= nil end

---Gives such a word in lower case, or refuses.
---@param typed string
---@param what string Starts a sentence: "A morph's name".
---@return string
function properties.label(typed, what)
  if not properties.is_label(typed) then
    refuse(what, " is 1 to ", limits.LABEL, " letters, digits, spaces, _ or -.")
  end
  return text.lower(typed)
end

---The first names in a folder that are such words, and so neither private nor a wizard's.
---@param object Object
---@param folder string
---@param most integer
---@param is_wanted? fun(name: string): boolean The default is properties.is_label.
---@return string[]
function properties.labels(object, folder, most, is_wanted)
  local labels = {}
  for _, name in ipairs(object:keys(folder)) do
    if #labels == most then break end
    if (is_wanted or properties.is_label)(name) then labels[#labels + 1] = name end
  end
  return labels
end

return properties
