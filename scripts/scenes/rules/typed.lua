-- Taking apart what was typed.
local parse = require "parse"

local typed = {}

---A scene's number, with or without "#".
---@param s string
---@return integer?
function typed.number(s)
  local digits = s:match("^#?(%d+)$")
  return digits and parse.integer(digits)
end

---Cuts "SCENE=" off the front, if it is there.
---@param args string
---@return integer? scene
---@return string rest
function typed.scene_and_text(args)
  local left, right = parse.split(args)
  local number = right and typed.number(left)
  if number then return number, right or "" end
  return nil, args
end

---One spelling for "scene start X", "scene/start X", "scene #start X" and "+scene start X". A number alone asks about
---that scene, and a word after "scenes" picks a list.
---@param alias string The link's name that was typed.
---@param args string
---@return string line A command and its arguments.
function typed.line(alias, args)
  local stem, switch = alias:match("^%+?([^/]*)/?(.*)$")
  local rest = parse.trim(switch .. " " .. args):gsub("^[#/](%a)", "%1")
  if stem == "repose" then return "repose " .. rest end
  if stem == "scenes" and rest:lower() ~= "help" then return "list " .. rest end
  if rest == "" or typed.number(rest) then return "info " .. rest end
  return rest
end

return typed
