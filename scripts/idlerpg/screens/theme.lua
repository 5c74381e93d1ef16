-- What an admin reads about the theme in force: what it holds, what it lacks, and what was skipped.
local format = require "format"

local screen = {}

local MOST_WARNINGS = 20
-- Each kind of line that the game draws. Any one of its tags will do.
local KINDS = {
  { "C (calamity)", "C" },
  { "G (godsend)", "G" },
  { "W (kind Hand of God)", "W" },
  { "L (cruel Hand of God)", "L" },
  { "H (goodness)", "H" },
  { "E (evilness)", "E" },
  { "U (finding a unique)", "U", "UG", "UN", "UE" },
  { "Q1 or Q2 (quest)", "Q1", "Q2" },
  { "QI (its start)", "QI" },
  { "QS (its success)", "QS" },
  { "QF (its failure)", "QF" },
  { "PA (penance)", "PA", "PG", "PN", "PE" },
  { "P (its outcome)", "P" },
}

---The theme's name and what it holds.
---@param realm IdleRealm
---@return string
function screen.summary(realm)
  local theme, kinds, total, described = realm:theme(), {}, 0, 0
  for _, tag in ipairs(require("rules.theme.eventfile").TAGS) do
    local count = #theme:lines({ tag })
    if count > 0 then kinds[#kinds + 1] = tag .. " " .. count end
    total = total + count
  end
  for _, slot in ipairs(theme.slots) do
    if slot.levels then described = described + 1 end
  end
  return ("Theme: %s, with %s, %s, %s and %s%s."):format(
    realm.files.name,
    format.count(theme.lacks_items and 0 or #theme.slots, "item"),
    format.count(described, "levels line"),
    format.count(#theme.uniques, "unique"),
    format.count(total, "event line"),
    total > 0 and " (" .. table.concat(kinds, ", ") .. ")" or ""
  )
end

---The summary, and the kinds of line that are missing.
---@param realm IdleRealm
---@return string
function screen.progress(realm)
  local theme = realm:theme()
  local missing = { theme.lacks_items and "item0 (an item slot)" or nil }
  for _, kind in ipairs(KINDS) do
    if #theme:lines({ unpack(kind, 2) }) == 0 then missing[#missing + 1] = kind[1] end
  end
  if #missing == 0 then return screen.summary(realm) end
  return screen.summary(realm) .. "\nMissing, so plain words stand in: " .. table.concat(missing, ", ") .. "."
end

---A line for each of the first few warnings, and one that counts the rest.
---@param warnings string[]
---@return string[] lines
function screen.skipped(warnings)
  local lines = {}
  for i = 1, math.min(#warnings, MOST_WARNINGS) do
    lines[i] = "Skipped " .. warnings[i] .. "."
  end
  if #warnings > MOST_WARNINGS then
    lines[#lines + 1] = ("Skipped %d more bad lines."):format(#warnings - MOST_WARNINGS)
  end
  return lines
end

---The realm's own lines that do not fit its theme.
---@param realm IdleRealm
---@return string[] lines
function screen.misfits(realm)
  local warnings = {}
  for i, misfit in ipairs(realm:theme().misfits) do
    warnings[i] = ("this realm's line %d: %s"):format(misfit.number, misfit.cause)
  end
  return screen.skipped(warnings)
end

---How the theme in force loaded.
---@param realm IdleRealm
---@return string
function screen.report(realm)
  local files = realm.files
  local lines = screen.skipped(files.warnings)
  if files.broken then
    lines[#lines + 1] = ("The theme %s is refused: %s. Its old items stay in force."):format(files.name, files.broken)
  end
  for _, line in ipairs(screen.misfits(realm)) do
    lines[#lines + 1] = line
  end
  if #files.ignored > 0 then lines[#lines + 1] = "Ignored settings: " .. table.concat(files.ignored, ", ") .. "." end
  lines[#lines + 1] = screen.progress(realm)
  return table.concat(lines, "\n")
end

return screen
