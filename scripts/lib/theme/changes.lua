-- The lines that change a theme. The same ones are typed, pasted, stored and listed.
local Tree = require "theme.tree"
local parse = require "parse"

local changes = {}

---Each makes its change, and returns the part that it changed, or for reset its path.
---@type table<string, fun(tree: ThemeTree, args: string): ThemeNode|string>
local VERBS = {}

function VERBS.set(tree, args)
  local path, typed = parse.split(args)
  if not typed or path == "" then refuse("To change a field, type: set PATH=VALUE") end
  local node = tree:find(path)
  Tree.set(node, typed --[[@as string]])
  return node
end

---Finds the section in "wares ale" or "wares/ale".
---@param tree ThemeTree
---@param target string
---@return ThemeNode section
---@return string id
local function section_and_id(tree, target)
  local above, last = target:match("^(.*)/([^/]*)$")
  local node = tree:find(above or "")
  if node.kind == "section" then return node, parse.trim(last) end
  local word, id = parse.first(last or target)
  if id == "" then refuse("To make an entry, type: add SECTION ID[=FIELD=VALUE; ...]") end
  return tree:child(node, word), id
end

---Splits "name=Ale; price=3", or the same with a comma. One that no "FIELD=" follows is part of a value.
---@param written string
---@param fields table The entry's, whose names may be typed with spaces for underscores.
---@return string[]
local function assignments(written, fields)
  local parts = {}
  written = written:gsub(",( *([%a_]+) *=)", function(after, name) return fields[name:lower()] and ";" .. after end)
  for piece in (written .. ";"):gmatch("([^;]*);") do
    local name, value = parse.split(piece)
    if #parts == 0 or value and (name:find("^[%w_/]+$") or fields[name:lower():gsub(" ", "_")]) then
      parts[#parts + 1] = piece
    elseif piece:find("%S") then
      parts[#parts] = parts[#parts] .. ";" .. piece
    end
  end
  return parts
end

function VERBS.add(tree, args)
  local target, rest = parse.split(args)
  local node = Tree.add(section_and_id(tree, target))
  if not rest or rest == "" then return node end
  if node.kind == "value" then
    Tree.set(node, rest)
    return node
  end
  for _, assignment in
    ipairs(assignments(rest, node.field --[[@as table]]))
  do
    if not assignment:find("=", 1, true) then
      refuse("To make an entry, type: add SECTION ID=FIELD=VALUE; FIELD=VALUE")
    end
    VERBS.set(tree, node:path() .. "/" .. assignment)
  end
  return node
end

function VERBS.remove(tree, args)
  if args == "" then refuse("To remove something, type: remove PATH") end
  local node = tree:find(args)
  Tree.remove(node)
  return node
end

function VERBS.reset(tree, args) return tree:reset(args) end

---A line's verb and the rest, or nil if it is no change. "set" may be left out.
---@param line string
---@return string? verb
---@return string args
function changes.split(line)
  local word, rest = parse.first(line)
  if VERBS[word:lower()] then return word:lower(), rest end
  return line:find("=", 1, true) and "set" or nil, line
end

---Makes the change that a line asks for, or refuses.
---@param tree ThemeTree
---@param line string
---@return ThemeNode|string
function changes.apply(tree, line)
  local verb, args = changes.split(line)
  if not verb then refuse('A change starts with "set", "add", "remove" or "reset".') end
  return VERBS[verb](tree, args)
end

---@param line string A stored one.
---@return string
local function path_of(line)
  local verb, args = changes.split(line)
  local path = parse.split(args)
  if verb == "add" then path = path:gsub(" ([^/]*)$", "/%1") end
  return text.lower(path)
end

---Lays stored changes over the files' data, and sets aside those that no longer fit.
---@param options ThemeOptions
---@param lines string[]
---@return ThemeTree
function changes.replay(options, lines)
  local tree = Tree.new(options)
  for _, line in ipairs(lines) do
    local fits, problem = attempt(changes.apply, tree, line)
    if not fits then table.insert(tree.unfit, { line = line, path = path_of(line), problem = problem }) end
  end
  tree:settle()
  return tree
end

return changes
