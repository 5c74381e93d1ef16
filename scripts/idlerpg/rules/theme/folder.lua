-- The folders under data/themes/, each read once per load of the package.
local folder = {}

folder.DEFAULT = "classic"
folder.BLANK = "blank" -- it needs no folder, and borrows no items from the default

-- Overlays that were written for the first release lie in themes/, and win file by file.
local ROOTS = { "themes/", "data/themes/" }
local LARGEST_FILE = 128 * 1024
local MOST_LINES = 2000

---@class IdleFolder
---@field name string
---@field broken string? Why it cannot be used.
---@field warnings string[]
---@field settings table<string, any>
---@field ignored string[]
---@field events table<string, IdleLine[]>
---@field items IdleItems? Nil if it has no items.txt, or a broken one.
---@field item_lines string[]? The text of items.txt.

---@return string[]
function folder.names()
  local names, seen = {}, {}
  for _, root in ipairs(ROOTS) do
    for _, entry in ipairs(pkg.list(root)) do
      if not seen[entry] then names[#names + 1] = entry:match("^(.*)/$") end
      seen[entry] = true
    end
  end
  table.sort(names)
  return names
end

---The path of a file in a theme's folder, whatever its letter case.
---@param name string
---@param ... string The names that the file may have, the preferred one first.
---@return string?
function folder.path(name, ...)
  for _, root in ipairs(ROOTS) do
    for _, file in ipairs({ ... }) do
      local found
      for _, entry in ipairs(pkg.list(root .. name)) do
        if entry == file or (not found and entry:lower() == file:lower()) then found = entry end
      end
      if found and not found:find("/$") then return root .. name .. "/" .. found end
    end
  end
  return nil
end

---@param theme IdleFolder
---@param file string
---@param ... string Other names that it may have.
---@return string[]? lines
---@return string? name The one that it has.
local function lines_of(theme, file, ...)
  local path = folder.path(theme.name, file, ...)
  if not path then return nil end
  local name = path:match("[^/]*$"):lower()
  local lines = #pkg.read(path) <= LARGEST_FILE and pkg.lines(path)
  if lines and #lines <= MOST_LINES then return lines, name end
  theme.broken = ("%s: a theme's file may have %d KB and %d lines"):format(name, LARGEST_FILE / 1024, MOST_LINES)
  return nil
end

---@param name string
---@return IdleFolder
local function read(name)
  local theme = { name = name, warnings = {}, settings = {}, ignored = {}, events = {} } ---@type IdleFolder
  local entries = #pkg.list(ROOTS[1] .. name) + #pkg.list(ROOTS[2] .. name)
  if entries == 0 and name ~= folder.BLANK then theme.broken = "its folder is gone" end
  local lines = lines_of(theme, "items.txt")
  if lines then
    local items, cause = require("rules.theme.itemfile").read("items.txt", lines, theme.warnings)
    theme.items, theme.broken = items, cause
    for i, line in ipairs(lines) do
      lines[i] = require("rules.theme.textfile").clean(line)
    end
    theme.item_lines = lines
  end
  theme.events =
    require("rules.theme.eventfile").read("events.txt", lines_of(theme, "events.txt") or {}, theme.warnings)
  local conf, conf_name = lines_of(theme, ".irpg.conf", "irpg.conf")
  theme.settings, theme.ignored = require("rules.theme.settings").read(conf_name or "", conf or {}, theme.warnings)
  return theme
end

---@param name string
---@return IdleFolder
function folder.load(name)
  return pkg.cache("theme " .. name, function() return read(name) end)
end

---The lines that stand in for the kinds that a theme lacks.
---@return table<string, IdleLine[]>
function folder.stand_ins()
  return pkg.cache("stand-ins", function()
    local lines = pkg.lines("data/stand_ins.txt") or {}
    return require("rules.theme.eventfile").read("stand_ins.txt", lines, {})
  end)
end

return folder
