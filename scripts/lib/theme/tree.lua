-- A game's data under a theme: finding a part by its path, and changing it.
local Node = require "theme.node"
local format = require "format"
local match = require "match"
local parse = require "parse"
local values = require "theme.values"

local LONGEST_VALUE = 4000
local LONGEST_ID = 60

---How loosely a path is read. Stored changes go by keys alone, so that none slips onto another entry when the files
---change; a paste may use whole names; and a single command, whose result is shown, the start of one.
---@alias ThemeMatching "keys"|"names"|"starts"

---@class ThemeTree
---@field root ThemeNode
---@field matching ThemeMatching
---@field unfit {line: string, path: string, problem: string}[] Stored changes that the files have no place for.
local Tree = {}
Tree.__index = Tree

---@param options ThemeOptions
---@return ThemeTree
function Tree.new(options)
  local root = Node.new(options.fields(), options.data(), "")
  return setmetatable({ root = root, matching = "keys", unfit = {} }, Tree)
end

---@param node ThemeNode
---@return string, string?
local function names(node) return node.key, node:name() or (node.key:gsub("_", " ")) end

---@param node ThemeNode
---@param typed string
---@return ThemeNode[]
local function called(node, typed)
  local wanted, found = text.lower(typed), {}
  for _, child in ipairs(node:children()) do
    if not child:gone() and text.lower(select(2, names(child))) == wanted then found[#found + 1] = child end
  end
  return found
end

---@param nodes ThemeNode[]
---@return string
local function keys(nodes)
  local MOST_LISTED, listed = 40, {}
  for i = 1, math.min(#nodes, MOST_LISTED) do
    listed[i] = nodes[i].key
  end
  if #nodes > MOST_LISTED then listed[#listed + 1] = format.count(#nodes - MOST_LISTED, "other") end
  return #listed > 0 and format.list(listed) or "nothing yet"
end

---The child that a word of a path means, or else a refusal that says which there are.
---@param node ThemeNode
---@param typed string
---@param even_removed? boolean
---@return ThemeNode
function Tree:child(node, typed, even_removed)
  local where = node.parent and node:path() or "The theme"
  if node.kind == "value" then refuse(where, ' is one value, with no "', typed, '" in it.') end
  node:children()
  local exact = node.by_key[text.lower(typed)]
  if exact and (even_removed or not exact:gone()) then return exact end
  if self.matching == "keys" then refuse(where, ' has no "', typed, '".') end
  local found = called(node, typed)
  if #found == 0 and self.matching == "starts" then
    found = match.all(typed, even_removed and node:children() or node:present(), { names = names })
  end
  if #found > 1 then refuse('"', typed, '" fits ', keys(found), ". Which do you mean?") end
  return found[1] or refuse(where, ' has no "', typed, '". It has ', keys(node:present()), ".")
end

---@param path string
---@param even_removed? boolean
---@return ThemeNode
function Tree:find(path, even_removed)
  local node = self.root
  for word in path:gmatch("[^/]+") do
    if word:find("%S") then node = self:child(node, parse.trim(word), even_removed) end
  end
  return node
end

---@param node ThemeNode
---@param typed string
function Tree.set(node, typed)
  if node.kind ~= "value" then
    local where = node.parent and node:path() or "The theme"
    refuse(where, " is not one value. Add one of its parts to the path: ", keys(node:present()), ".")
  end
  if #typed > LONGEST_VALUE then refuse("A value can be at most ", format.count(LONGEST_VALUE, "byte"), " long.") end
  if type(node.field) == "table" then
    node.unsettled = true
  else
    node.value = values.read(node.field, typed, node:path())
  end
  node.typed, node.removed = typed, nil
end

---@param section ThemeNode
local function check_open(section)
  if section.kind ~= "section" then
    refuse(section.parent and section:path() or "The theme", ' is no list of entries. Change its parts with "set".')
  end
  if section.field.options.fixed then
    refuse("The entries of ", section:path(), " can be changed, but not added or removed.")
  end
end

---@param section ThemeNode
---@param typed string
---@return table?
local function new_entry(section, typed)
  local each, options, id = section.field.each, section.field.options, text.lower(typed)
  if type(each) ~= "table" or each[1] then return nil end
  local entry, name = options.new and options.new(id) or {}, options.name or "name"
  if not options.map and options.id ~= false then entry[options.id or "id"] = id end
  if each[name] and entry[name] == nil then entry[name] = typed end
  return entry
end

---@param section ThemeNode
---@param typed string The new entry's id.
---@return ThemeNode
function Tree.add(section, typed)
  check_open(section)
  local id = text.lower(typed)
  if not Node.is_key(id) or #id > LONGEST_ID then
    refuse("A new entry needs an id of up to ", LONGEST_ID, ' bytes, without "/", "=", "," or ";".')
  end
  section:children()
  local old = section.by_key[id]
  if old and not old:gone() then refuse(old:path(), ' is there already. Change it with "set".') end
  local node = Node.new(section.field.each, new_entry(section, typed), id, id, section)
  node.added, node.replaces = typed, old and (old.replaces or not old.added and old) or nil
  section:adopt(node)
  return node
end

---Removes an entry, or all those of a section, or empties a field.
---@param node ThemeNode
function Tree.remove(node)
  if node.entry then
    check_open(node.parent)
  elseif node.kind ~= "value" then
    check_open(node)
    for _, child in ipairs(node:present()) do
      Tree.remove(child)
    end
    return
  end
  node:forget()
  node.removed = (node.entry or node.base ~= nil) and true or nil
end

---Drops the changes that no longer fit, at a path and below it, and says whether there were any.
---@param path string
---@return boolean
function Tree:drop_unfit(path)
  local prefix, all = path == "" and "" or text.lower(path) .. "/", self.unfit
  self.unfit = {}
  for _, change in ipairs(all) do
    if (change.path .. "/"):sub(1, #prefix) ~= prefix then table.insert(self.unfit, change) end
  end
  return #self.unfit < #all
end

---Drops the changes at a path and below it.
---@param path string
---@return string path As the theme spells it.
function Tree:reset(path)
  local dropped, found, node = self:drop_unfit(path), attempt(self.find, self, path, true)
  -- The path of an entry that the files have lost may be the start of another's.
  if dropped and not (found and text.lower(node:path()) == text.lower(path)) then return path end
  if not found then refuse(node) end
  self:drop_unfit(node:path())
  node:forget()
  if node.added then node.removed = true end
  if node.replaces then
    node.replaces:forget()
    node.parent.by_key[node.key] = node.replaces
  end
  return node:path()
end

---@param node ThemeNode
---@param typed string
---@return any id
---@return string key
function Tree:refer(node, typed)
  local section = self:child(self.root, node.field.section)
  local found, entry = attempt(self.child, self, section, typed)
  if found then return entry:id() or entry.key, entry.key end
  if self.matching ~= "keys" then refuse(node:path(), ": ", entry) end
  return typed, typed -- for the game's checker to refuse in its own words
end

---@param node ThemeNode
function Tree:look_up(node)
  for _, word in ipairs(node.field.words or {}) do
    if word:lower() == node.typed:lower() then
      node.value = word
      return
    end
  end
  if node.field[1] == "reference" then
    node.value, node.typed = self:refer(node, node.typed)
    return
  end
  local ids, spelt = {}, {}
  for i, name in ipairs(values.list(node.typed)) do
    ids[i], spelt[i] = self:refer(node, name)
  end
  node.value, node.typed = ids, table.concat(spelt, ", ")
end

---Turns the names in fields that refer to entries into ids. It comes last, as a paste may name later entries.
---@param node? ThemeNode
function Tree:settle(node)
  node = node or self.root
  if node.unsettled then self:look_up(node) end
  node.unsettled = nil
  for _, child in ipairs(node.order or {}) do
    self:settle(child)
  end
end

---The changes, as the lines that make them. Those that no longer fit come first, where they disturb nothing.
---@return string[]
function Tree:lines()
  local lines = {}
  for i, change in ipairs(self.unfit) do
    lines[i] = change.line
  end
  return self.root:lines(lines)
end

---What the game's checker takes.
---@return table data
function Tree:data() return self.root:data() end

return Tree
