-- The folders under themes/, each read once per load of the package.
local folder = {}

folder.DEFAULT = "classic"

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
  local names = {}
  for _, entry in ipairs(pkg.list("themes")) do
    names[#names + 1] = entry:match("^(.*)/$")
  end
  return names
end

---The path of a file in a theme's folder, whatever its letter case.
---@param name string
---@param file string
---@return string?
function folder.path(name, file)
  local found
  for _, entry in ipairs(pkg.list("themes/" .. name)) do
    if entry == file or (not found and entry:lower() == file:lower()) then found = entry end
  end
  return found and not found:find("/$") and "themes/" .. name .. "/" .. found or nil
end

---@param theme IdleFolder
---@param file string
---@return string[]? lines
local function lines_of(theme, file)
  local path = folder.path(theme.name, file)
  local bytes = path and pkg.read(path)
  if not bytes then return nil end
  local lines = #bytes <= LARGEST_FILE and require("theme.source").split(bytes)
  if lines and #lines <= MOST_LINES then return lines end
  theme.broken = ("%s: a theme's file may have %d KB and %d lines"):format(file, LARGEST_FILE / 1024, MOST_LINES)
  return nil
end

---@param name string
---@return IdleFolder
local function read(name)
  local theme = { name = name, warnings = {}, settings = {}, ignored = {}, events = {} } ---@type IdleFolder
  if #pkg.list("themes/" .. name) == 0 then theme.broken = "its folder is gone" end
  local lines = lines_of(theme, "items.txt")
  if lines then
    local items, cause = require("theme.itemfile").read("items.txt", lines, theme.warnings)
    theme.items, theme.broken = items, cause
    for i, line in ipairs(lines) do
      lines[i] = require("theme.source").clean(line)
    end
    theme.item_lines = lines
  end
  theme.events = require("theme.eventfile").read("events.txt", lines_of(theme, "events.txt") or {}, theme.warnings)
  local conf = folder.path(name, ".irpg.conf") and ".irpg.conf" or "irpg.conf"
  theme.settings, theme.ignored = require("theme.settings").read(conf, lines_of(theme, conf) or {}, theme.warnings)
  return theme
end

---@param name string
---@return IdleFolder
function folder.load(name)
  return pkg.cache("theme " .. name, function() return read(name) end)
end

---The lines that stand in for the kinds that a theme lacks.
---@return table<string, IdleLine[]>
function folder.fallback()
  return pkg.cache("fallback", function()
    local lines = require("theme.source").split(pkg.read("themes/fallback.txt") or "")
    return require("theme.eventfile").read("fallback.txt", lines, {})
  end)
end

return folder
