-- The lines that a realm's admins lay over its theme: checking one, and merging a paste into them.
local eventfile = require "rules.theme.eventfile"
local format = require "format"
local formulas = require "rules.formulas"
local itemfile = require "rules.theme.itemfile"

local ownlines = {}

local MOST_LINES, MOST_BYTES, LONGEST_LINE = 1000, 200 * 1024, 1000

---What is wrong with a line of events.txt or items.txt, taken by itself.
---@param line string
---@return string? cause
function ownlines.fault(line)
  if #line > LONGEST_LINE then return ("it may be %d bytes long at most"):format(LONGEST_LINE) end
  if not itemfile.meant(line) then
    local _, cause = eventfile.check(line)
    local is_unknown = cause and cause:find("is not a tag", 1, true)
    return is_unknown and cause .. '; or with item0:, levels0:, unique: or a setting from "irpg config"' or cause
  end
  local entry, cause = itemfile.check(line, "")
  if not entry or entry.slot < formulas.SLOTS then return cause end
  return ("there can be no item%d, as slots are numbered from 0 to %d"):format(entry.slot, formulas.SLOTS - 1)
end

---What in a sound line is likely a slip, if anything.
---@param line string
---@return string?
function ownlines.doubt(line)
  local unknown = not itemfile.meant(line) and require("rules.theme.macros").unknown(line)
  return unknown and unknown .. " is no macro, so it will show as written" or nil
end

---Why a realm cannot hold so many lines, if it cannot.
---@param count integer
---@param bytes integer
---@return string? cause
function ownlines.excess(count, bytes)
  if count <= MOST_LINES and bytes <= MOST_BYTES then return nil end
  local limit = 'a realm holds %s lines of its own, and %d KB in all; "irpg unline N" makes room'
  return limit:format(format.number(MOST_LINES), MOST_BYTES / 1024)
end

---@param lines string[]
---@return integer
function ownlines.bytes(lines) return #table.concat(lines) end

---What a line defines, if a theme has only one of that: "item3", "levels3" or "unique a".
---@param line string
---@return string? subject
---@return string? letter A unique's.
local function subject_of(line)
  local entry = itemfile.meant(line) and itemfile.parse(line, "")
  if not entry or (entry.kind == "item" and not entry.value.name) then return nil end
  if entry.kind == "unique" then return "unique " .. entry.value.letter, entry.value.letter end
  return entry.kind .. entry.slot
end

---@class IdlePasted
---@field number integer Its place in the paste.
---@field text string
---@field refusal string? Why the merge left it out.
---@field overrides integer? The number of an earlier line of the paste about the same thing.
---@field outcome "added"|"replaced"|"kept"|nil

---A realm's lines while a paste is merged into them.
---@class IdleMerge
---@field lines string[]
---@field bytes integer
---@field old table<string, integer[]> The indexes not yet matched, by subject or else by text.
---@field given table<string, integer> The number of the pasted line that gave each subject.

---@param merge IdleMerge
---@param pasted IdlePasted
---@param base IdleItems
local function merge_one(merge, pasted, base)
  local subject, letter = subject_of(pasted.text)
  if letter and merge.given[subject] then
    pasted.refusal = ("the unique in line %d has the letter %s"):format(merge.given[subject], letter)
  elseif letter and itemfile.unique(base, letter) then
    pasted.refusal = ('another unique has the letter %s; "irpg theme blank" has none'):format(letter)
  end
  local at = table.remove(merge.old[subject or pasted.text] or {}, 1) or #merge.lines + 1
  local before = merge.lines[at]
  local bytes = merge.bytes - #(before or "") + #pasted.text
  pasted.refusal = pasted.refusal or ownlines.excess(math.max(at, #merge.lines), bytes)
  if pasted.refusal then return end
  pasted.outcome = not before and "added" or before == pasted.text and "kept" or "replaced"
  merge.lines[at], merge.bytes = pasted.text, bytes
  if subject then
    pasted.overrides, merge.given[subject] = merge.given[subject], pasted.number
  end
end

---Lays a paste over a realm's lines, and notes on each pasted line what became of it. A line that is there already is
---not doubled, and one about the same slot or unique takes the old one's place, so a listing can be edited and pasted.
---@param lines string[]
---@param paste IdlePasted[]
---@param base IdleItems The items of the theme below.
---@return string[] lines
function ownlines.merge(lines, paste, base)
  local merge = { lines = lines, bytes = ownlines.bytes(lines), old = {}, given = {} } ---@type IdleMerge
  for i, line in ipairs(lines) do
    local key = subject_of(line) or line
    merge.old[key] = merge.old[key] or {}
    table.insert(merge.old[key], i)
  end
  for _, pasted in ipairs(paste) do
    merge_one(merge, pasted, base)
  end
  local superseded, merged = {}, {}
  for subject in pairs(merge.given) do
    for _, i in ipairs(merge.old[subject] or {}) do
      superseded[i] = true
    end
  end
  for i, line in ipairs(lines) do
    if not superseded[i] then merged[#merged + 1] = line end
  end
  return merged
end

return ownlines
