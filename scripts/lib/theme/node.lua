-- One part of a game's data with the changes made to it: a value, a group of fields, or a section of entries.
-- Only the parts that a path passes through are opened, and the files' own tables are never written to.
local LONGEST_KEY = 64

---@class ThemeNode
---@field field ThemeField
---@field kind "value"|"group"|"section"
---@field base any What the files have here.
---@field key string Its name in a path.
---@field slot any Its key in the table of its parent.
---@field parent? ThemeNode
---@field entry? ThemeEntries Its section's options, if it is an entry.
---@field order? ThemeNode[] Its children once it is opened, with those that were removed.
---@field by_key? table<string, ThemeNode> The same, by lower-case key.
---@field typed? string What it was set to.
---@field value? any The same, as data.
---@field unsettled? boolean Whether the entries that it names are still to be looked up.
---@field removed? boolean
---@field added? string The id as it was typed, if the files do not have this entry.
---@field replaces? ThemeNode The removed entry whose id it took.
local Node = {}
Node.__index = Node

---@param field ThemeField
---@param base any
---@param key string
---@param slot? any
---@param parent? ThemeNode
---@return ThemeNode
function Node.new(field, base, key, slot, parent)
  local kind = type(field) == "table" and (field[1] == nil and "group" or field[1] == "entries" and "section")
  local entry = parent and parent.kind == "section" and parent.field.options or nil
  local node = { field = field, kind = kind or "value", base = base, key = key, slot = slot, parent = parent }
  node.entry = entry
  return setmetatable(node, Node)
end

---Whether some text can stand in a path and in a list.
---@param key any
---@return boolean
function Node.is_key(key)
  if type(key) ~= "string" or #key > LONGEST_KEY or key:find("[/=,;]") then return false end
  return key:find("^%S") ~= nil and key:find("%S$") ~= nil and text.clean(key) == key
end

---@param value any
---@return table
local function as_table(value) return type(value) == "table" and value or {} end

---The table in which the files have a group's fields.
---@return table
function Node:holder() return as_table(self.base) end

---An entry's id as the data has it.
---@return any
function Node:id()
  if self.entry.map then return self.slot end
  return self.entry.id ~= false and self:holder()[self.entry.id or "id"] or nil
end

---An entry's name, with any change to it.
---@return string?
function Node:name()
  if not self.entry then return nil end
  local field = self.entry.name or "name"
  local child, name = self.by_key and self.by_key[field:lower()], self:holder()[field]
  if child then name = child:current() end
  return type(name) == "string" and name or nil
end

---A value, with any change to it.
---@return any
function Node:current()
  if self.removed then return nil end
  if self.typed then return self.value end
  return self.base
end

---@return string
function Node:path() return self.parent and self.parent.parent and self.parent:path() .. "/" .. self.key or self.key end

---@param child ThemeNode
function Node:adopt(child)
  self.order[#self.order + 1], self.by_key[text.lower(child.key)] = child, child
end

---@param section ThemeNode
local function open_section(section)
  for slot, base in pairs(as_table(section.base)) do
    local child = Node.new(section.field.each, base, "", slot, section)
    local id = child:id()
    local key = id and tostring(id) or child:name()
    if not Node.is_key(key) or section.by_key[text.lower(key)] then key = tostring(#section.order + 1) end
    while section.by_key[text.lower(key)] do
      key = "#" .. key
    end
    child.key = key
    section:adopt(child)
  end
end

---@return ThemeNode[]
function Node:children()
  if self.order then return self.order end
  self.order, self.by_key = {}, {}
  if self.kind == "section" then open_section(self) end
  if self.kind == "group" then
    local holder, has = self:holder(), self.entry and self.entry.has
    for name, field in pairs(as_table(self.field)) do
      if not has or has(self.base, name) then self:adopt(Node.new(field, holder[name], name, name, self)) end
    end
  end
  return self.order
end

---Whether it is an entry that was removed. A field that was emptied is still there to be set.
---@return boolean
function Node:gone() return self.removed == true and self.entry ~= nil end

---@return ThemeNode[]
function Node:present()
  local present = {}
  for _, child in ipairs(self:children()) do
    if not child:gone() then present[#present + 1] = child end
  end
  return present
end

---Forgets all changes to it and below it.
function Node:forget()
  self.order, self.by_key = nil, nil
  self.typed, self.value, self.unsettled, self.removed = nil, nil, nil, nil
end

---Adds the lines that would make its changes again.
---@param lines string[]
---@return string[]
function Node:lines(lines)
  if self.removed then
    if not self.added then lines[#lines + 1] = "remove " .. self:path() end
    return lines
  end
  if self.added then lines[#lines + 1] = "add " .. self.parent:path() .. " " .. self.added end
  if self.typed then lines[#lines + 1] = "set " .. self:path() .. "=" .. self.typed end
  for _, child in ipairs(self.order or {}) do
    child:lines(lines)
  end
  return lines
end

---@param original any
---@return table
local function copy(original)
  local made = {}
  for key, value in pairs(as_table(original)) do
    made[key] = value
  end
  return made
end

---@param section ThemeNode
---@return table
local function section_data(section)
  local data = {}
  for _, child in ipairs(section:present()) do
    data[child.entry.map and child.slot or #data + 1] = child:data()
  end
  return data
end

---The data with its changes. Whatever has none is the files' own table.
---@return any
function Node:data()
  if not self.order then return self:current() end
  if self.kind == "section" then
    local data = section_data(self)
    return (self.base or next(data)) and data or nil
  end
  local holder, fields = self:holder(), nil
  for _, child in ipairs(self.order) do
    local value = child:data()
    if value ~= holder[child.slot] then
      fields = fields or copy(holder)
      fields[child.slot] = value
    end
  end
  return fields or self.base
end

return Node
