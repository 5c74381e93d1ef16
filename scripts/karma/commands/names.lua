-- From what a player types to entries and perps, and back. A name is a gestalt, or the start of a title or of a word in
-- one. Where a player has several perps of one gestalt, "gestalt:2" is the second.
local empires = require "rules.empires"
local format = require "format"
local match = require "match"
local parse = require "parse"

local names = {}

---@type MatchOptions
local BY_TITLE = { names = function(entry) return entry.title end }
local MOST_LISTED = 12

---@param entry KarmaEntry
---@return string
local function label(entry) return entry.title .. " (" .. entry.gestalt .. ")" end

---The entries that a name could mean, each once.
---@param typed string
---@param entries KarmaEntry[]
---@return KarmaEntry[]
function names.candidates(typed, entries)
  local lower, seen, possible = text.lower(typed), {}, {}
  local gestalt = lower:gsub(":%d+$", "")
  for _, entry in ipairs(entries) do
    if entry.lower_gestalt == gestalt then return { entry } end
    if entry.lower_title:find(lower, 1, true) and not seen[entry] then
      possible[#possible + 1], seen[entry] = entry, true
    end
  end
  return match.all(typed, possible, BY_TITLE)
end

---The one entry that a name means, or nil if there is none. An ambiguous name is refused.
---@param typed string
---@param entries KarmaEntry[]
---@return KarmaEntry?
function names.entry(typed, entries)
  local found, labels = names.candidates(typed, entries), {}
  if #found < 2 then return found[1] end
  for i = 1, math.min(#found, MOST_LISTED) do
    labels[i] = label(found[i])
  end
  if #found > MOST_LISTED then labels[#labels + 1] = format.count(#found - MOST_LISTED, "other") end
  refuse('"', typed, '" could be ', format.list(labels, "or"), ". Type more of the name, or the word in brackets.")
end

---@param play KarmaPlay
---@param kind? string
---@return KarmaEntry[]
function names.owned(play, kind)
  local entries = {}
  for _, perp in ipairs(play.game.perps) do
    if not kind or kind == perp.kind then entries[#entries + 1] = empires.entry(play, perp) end
  end
  return entries
end

---Of several twins, the one that a name picks by its number, or else all.
---@generic T
---@param typed string
---@param twins T[]
---@return T[]
function names.narrow(typed, twins)
  local number = typed:match(":(%d+)$")
  if not number then return twins end
  return { twins[tonumber(number)] or refuse('There is no "', typed, '": you have ', #twins, " of those.") }
end

---The player's perps that a name means: one, or several of one gestalt. Otherwise it refuses.
---@param play KarmaPlay
---@param typed string
---@param kind? string
---@return KarmaPerp[]
function names.perps(play, typed, kind)
  local entry = names.entry(typed, names.owned(play, kind))
  if not entry then refuse("You have no ", kind or "perp", ' called "', typed, '". Type "look" to see your empire.') end
  return names.narrow(typed, play.owned[assert(entry).gestalt])
end

---The only one of some perps. Several are refused, with the line to type for each.
---@param play KarmaPlay
---@param perps KarmaPerp[]
---@param before string What goes before the perp's name in that line.
---@param after? string
---@return KarmaPerp
function names.only(play, perps, before, after)
  if #perps == 1 then return perps[1] end
  ---@type Text[]
  local lines = { "More than one fits, so say which:" }
  for _, perp in ipairs(perps) do
    local parent = play.rules.entries[play.game.perps[perp.parent].gestalt]
    local command = text.command(before .. empires.handle(play, perp) .. (after or ""))
    local place = parent and ", under " .. parent.title or ""
    lines[#lines + 1] = { "\n  ", command, " - ", label(play.rules.entries[perp.gestalt]), place }
  end
  return refuse(lines) --[[@as KarmaPerp]]
end

---Cuts "A in B" at the last "in". A title may hold that word too, so a whole that names something is not cut.
---@param play KarmaPlay
---@param typed string
---@param word string
---@param entries KarmaEntry[] What the left side may name.
---@param owners KarmaEntry[] What the right side may name.
---@return string left
---@return string? right
function names.split(play, typed, word, entries, owners)
  local separator, lower, cuts = " " .. word .. " ", typed:lower(), {}
  local at = lower:find(separator, 1, true)
  if not at then return typed, nil end
  local in_a_title = play.rules.lower_titles:find(text.lower(typed), 1, true)
  if in_a_title and #names.candidates(typed, entries) > 0 then return typed, nil end
  while at and #cuts < MOST_LISTED do
    table.insert(cuts, 1, { parse.trim(typed:sub(1, at - 1)), parse.trim(typed:sub(at + #separator)) })
    at = lower:find(separator, at + 1, true)
  end
  for _, cut in ipairs(#cuts > 1 and cuts or {}) do
    if #names.candidates(cut[2], owners) > 0 and #names.candidates(cut[1], entries) > 0 then return cut[1], cut[2] end
  end
  return cuts[1][1], cuts[1][2]
end

return names
