-- What a themer reads.
local format = require "format"
local values = require "theme.values"

local screens = {}

local LONGEST_CELL = 60

local USAGE = {
  { "[PATH]", "Shows the sections, or one part. An entry answers to its id or its name." },
  { "set PATH=VALUE", "Changes a field. Text needs no quotes. Others look like 1,500 or 200-500 or yes or a, b, c." },
  { "add SECTION ID[=FIELD=VALUE; ...]", "Makes an entry." },
  { "remove PATH", "Removes an entry or all of a section, or empties a field." },
  { "reset [PATH]", "Goes back to what the game's files say." },
  { "undo", "Takes back the last change, reset or paste." },
  { "edit", "Takes many such lines, and checks them as one." },
  { "list", "Lists the changes, to keep or to paste into another game." },
}

---@param command string
---@return Span
function screens.help(command)
  local rows = {}
  for i, usage in ipairs(USAGE) do
    rows[i] = { text.style(command .. " " .. usage[1], "command"), usage[2] }
  end
  return text.table(rows, { "Command", "What it does" })
end

---@param node ThemeNode
---@return string
local function summary(node)
  if node.kind == "value" then return values.show(node.field, node:current()) end
  local name, present = node:name(), {}
  if name then return values.show("text", name) end
  if node.kind == "section" then return format.count(#node:present(), "entry", "entries") end
  for _, child in ipairs(node:present()) do
    if node.entry and child.kind == "value" and child:current() ~= nil then return summary(child) end
    present[#present + 1] = child.key
  end
  return table.concat(present, ", ")
end

---@param line string
---@return string
local function brief(line)
  if text.len(line) <= LONGEST_CELL then return line end
  return text.sub(line, 1, LONGEST_CELL - 1) .. "…"
end

---@param node ThemeNode
---@param command string
function screens.show(node, command)
  local path = node:path()
  if node.kind == "value" then
    local wanted = values.wanted(node.field)
    print(path, ": ", summary(node))
    return print('"', command, " set ", path, '=VALUE" changes it.', wanted and " It takes " .. wanted .. "." or "")
  end
  local rows, any_changed = {}, false
  for i, child in ipairs(node:present()) do
    local changed = #child:lines({}) > 0
    rows[i] = { child.key .. (changed and " *" or ""), node.entry and summary(child) or brief(summary(child)) }
    any_changed = any_changed or changed
  end
  if node.parent then print(text.style(path, "heading")) end
  print(
    rows[1] and text.table(rows, node.kind == "section" and { "Id", "Name" } or { "Field", "Value" }) or "It is empty."
  )
  local below = command .. " " .. (node.parent and path .. "/" or "") .. (node.kind == "section" and "ID" or "FIELD")
  print(
    any_changed and "* is changed. " or "",
    '"',
    below,
    '" shows one, and "',
    command,
    ' help" says how to change it.'
  )
end

---What a change did.
---@param verb string
---@param changed ThemeNode|string
---@return string
function screens.done(verb, changed)
  if type(changed) == "string" then
    return (changed == "" and "The theme" or changed) .. " is as the game's files have it."
  end
  if verb == "set" then return changed:path() .. " is now: " .. summary(changed) end
  if verb == "add" then return "Added " .. changed:path() .. "." end
  return (changed.entry and "Removed " or "Emptied ") .. changed:path() .. "."
end

---The changes, never wrapped, so that they paste back.
---@param tree ThemeTree
---@param command string
function screens.list(tree, command)
  if #tree:lines() == 0 then return print("The theme has no changes.") end
  local lines = { '# For the same theme, paste these lines into "' .. command .. ' edit".', "reset" }
  for _, change in ipairs(tree.unfit) do
    lines[#lines + 1] = "# No longer fits: " .. change.line .. " (" .. change.problem .. ")"
  end
  for _, line in ipairs(tree.root:lines(lines)) do
    print(text.pre(line, line))
  end
end

return screens
