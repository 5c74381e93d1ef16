-- Turning what was typed into heroes, counts and classes, or refusing.
local parse = require "parse"
local formulas = require "rules.formulas"

local arguments = {}

---The id of the hero of `me`.
---@param realm IdleRealm
---@return integer
function arguments.own(realm)
  local id = realm.heroes.id_of(me)
  if not id then refuse('You have no hero here. Make one with "register CLASS", such as "register Night Owl".') end
  return assert(id)
end

---The id of the hero with a name, or with no name that of the hero of `me`.
---@param realm IdleRealm
---@param name string
---@return integer
function arguments.named(realm, name)
  local id = realm.heroes.id_named(name)
  if not id and (name == "" or name:lower() == "me") then return arguments.own(realm) end
  if not id then refuse('There is no hero called "', name, '" here. "top" lists the heroes.') end
  return assert(id)
end

---How many entries to list, or nil if that is not what was typed.
---@param typed string
---@param most integer
---@return integer?
function arguments.count(typed, most)
  local n = typed == "" and 10 or parse.integer(typed)
  return n and n >= 1 and math.min(n, most) or nil
end

---@param typed string
---@return string
function arguments.class(typed)
  local class = parse.trim(text.clean(typed))
  local length = text.len(class)
  if length < 1 or length > formulas.LONGEST_CLASS then
    refuse("A class is 1 to ", formulas.LONGEST_CLASS, " characters long, and that is ", length, ". Try another.")
  end
  return class
end

return arguments
