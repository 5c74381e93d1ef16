-- Turning the data file's names into ones that objects may have and players can type.
local parse = require "parse"

local names = {}

---@param list string
---@return table<string, boolean>
local function set_of(list)
  local set = {}
  for word in list:gmatch("%S+") do
    set[word] = true
  end
  return set
end

local NOT_NAMES = set_of "me here home nil"
local FILLERS = set_of "the and for"
local COMMANDS = set_of [[
  trade rules scores status traders map attack fight run flee resign prices buy sell deposit withdraw borrow repay
  read post unpost out yes no
  me here home nil who quit look l say pose page p whisper w help go get take drop put give inventory inv i examine ex
]]

---The form of an id that runs and objects are keyed by. Property names ignore case and cannot hold every character,
---whereas ids may differ in anything.
---@param id string|number
---@return string
function names.key(id)
  return "id-" .. tostring(id):gsub("[^a-z0-9_]", function(byte) return ("-%02x"):format(byte:byte()) end)
end

---Whether a link with this name would hide a command of the game or the server.
---@param word string In lower case.
---@return boolean
function names.is_command(word) return COMMANDS[word] == true end

---The nearest thing to a name that an object may have: "Bar & Grill" is "Bar and Grill".
---@param name string
---@return string
function names.object_name(name)
  local legal = parse.trim((name:gsub("&", " and "):gsub("[=|;]", " "):gsub("^[#*$!@ ]+", ""):gsub(" +", " ")))
  if legal == "" then return "Somewhere" end
  return NOT_NAMES[legal:lower()] and "The " .. legal or legal
end

---The words of a name that could stand for it, in lower case: "The Quartermaster's Store" has two.
---@param name string
---@return string[]
function names.handles(name)
  local found = {}
  for word in text.lower(name):gsub("'s%f[%W]", ""):gmatch("[%w\128-\255]+") do
    if #word > 2 and not FILLERS[word] and not COMMANDS[word] then found[#found + 1] = word end
  end
  return found
end

---Whether some words stand whole in a name, in any case.
---@param name string
---@param words string
---@return boolean
function names.has_words(name, words)
  local function spaced(s) return " " .. text.lower(s):gsub("%p", " ") .. " " end
  return spaced(name):find(spaced(words), 1, true) ~= nil
end

---A link's name with some of its aliases replaced, and the rest kept after them.
---@param link_name string
---@param old string Aliases, with ";" between.
---@param new string
---@return string
function names.replace_aliases(link_name, old, new)
  local known, name = ";" .. text.lower(old .. ";" .. new) .. ";", new
  for alias in link_name:gmatch "[^;]+" do
    if not known:find(";" .. text.lower(alias) .. ";", 1, true) then name = name .. ";" .. alias end
  end
  return name
end

return names
