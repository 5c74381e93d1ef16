-- "irpg edit": taking a theme's files as they are pasted, a line at a time. The good lines wait in a draft, and count
-- together at the end, so their order does not matter.
--
-- Stores:  drafts/PLAYER/lines/N   the paste's Nth line     drafts/PLAYER/settings/KEY   a setting
--          drafts/PLAYER/tally     the counts (IdleTally)
local format = require "format"
local ownlines = require "rules.theme.ownlines"
local settings = require "rules.theme.settings"
local textfile = require "rules.theme.textfile"

local paste = {}

local PATIENCE = 3600

---@class IdleTally
---@field typed integer Every line so far, blank or not.
---@field lines integer Those in the draft.
---@field bytes integer Their size.
---@field ignored integer Settings that only an IRC bot needs.
---@field refused integer

---@param part? string
---@return string
local function draft(part) return "drafts/" .. me.id .. (part and "/" .. part or "") end

---@return IdleTally
local function read_tally()
  return store:get(draft("tally"), { typed = 0, lines = 0, bytes = 0, ignored = 0, refused = 0 })
end

---@param prompt Text
local function ask(prompt) me:ask(prompt, "paste", { raw = true, timeout = PATIENCE, dropped = "paste_dropped" }) end

---@param tally IdleTally
---@param number integer
---@param cause string
local function leave_out(tally, number, cause)
  tally.refused = tally.refused + 1
  print(text.style(("Line %d was not added: %s."):format(number, cause), "refusal"))
end

---Puts a line that is neither blank nor a comment in the draft.
---@param tally IdleTally
---@param line string
---@return string? cause
local function take(tally, line)
  local key, value, cause = settings.read_line(line)
  if key and settings.named(key) then
    if value ~= nil then store:set(draft("settings/" .. key), value) end
    return cause
  elseif key and settings.is_for_bots(key) then
    tally.ignored = tally.ignored + 1
    return nil
  end
  cause = ownlines.fault(line) or ownlines.excess(tally.lines + 1, tally.bytes + #line)
  if cause then return cause end
  tally.lines, tally.bytes = tally.lines + 1, tally.bytes + #line
  store:set(draft("lines/" .. tally.typed), line)
  local doubt = ownlines.doubt(line)
  if doubt then print("Line ", tally.typed, ": ", doubt, ".") end
  return nil
end

---Says what became of the pasted lines that need saying, and counts them all.
---@param realm IdleRealm
---@param pasted IdlePasted[]
---@param own string[]
---@param tally IdleTally
---@return table<string, integer> counts By outcome.
local function account_for(realm, pasted, own, tally)
  local counts, waiting = { added = 0, replaced = 0, kept = 0 }, {}
  for _, misfit in ipairs(realm:theme().misfits) do
    waiting[own[misfit.number]] = misfit.cause
  end
  for _, line in ipairs(pasted) do
    if line.refusal then
      leave_out(tally, line.number, line.refusal)
    else
      counts[line.outcome] = counts[line.outcome] + 1
      if line.overrides then print("Line ", line.number, " overrides line ", line.overrides, ", for the same slot.") end
      if waiting[line.text] then
        print("Line ", line.number, " is kept, but not used yet: ", waiting[line.text], ".")
      end
    end
  end
  return counts
end

---Puts the draft in force.
---@param realm IdleRealm
local function save(realm)
  local tally, chosen, pasted = read_tally(), store:get(draft("settings"), {}), {}
  for i, number in ipairs(store:keys(draft("lines"))) do
    pasted[i] = { number = tonumber(number), text = store:get(draft("lines/" .. number)) }
  end
  local set = #store:keys(draft("settings"))
  store:set(draft(), nil)
  if not realm.is_admin(me) then return print("You are no longer an admin here, so nothing has changed.") end
  local own = ownlines.merge(store:get("lines", {}), pasted, realm:theme().base)
  store:set("lines", own)
  for key, value in pairs(chosen) do
    store:set("settings/" .. key, value)
  end
  require("state.install").conform(realm)
  local counts = account_for(realm, pasted, own, tally)
  local parts = { format.count(counts.added, "line") .. " added" }
  for _, part in ipairs({
    { counts.replaced, counts.replaced .. " replaced" },
    { counts.kept, counts.kept .. " there already" },
    { tally.refused, tally.refused .. " refused" },
    { set, format.count(set, "setting") .. " made" },
    { tally.ignored, format.count(tally.ignored, "setting") .. " for IRC bots ignored" },
  }) do
    if part[1] > 0 then parts[#parts + 1] = part[2] end
  end
  print("Saved: ", format.list(parts), ".\n", require("screens.theme").progress(realm))
end

local function discard()
  store:set(draft(), nil)
  print("The paste is thrown away, and nothing has changed.")
end

---@param realm IdleRealm
function paste.start(realm)
  if me.type ~= "player" then refuse('Only a player can paste. "irpg line TEXT" adds one line.') end
  if store:get(draft("tally")) then
    print("Your last paste was cut short, so it is saved first.")
    save(realm)
  end
  ask(
    ("Type or paste lines of events.txt, items.txt and .irpg.conf, to lay over the theme %s. "):format(realm.files.name)
      .. 'End with "." or ".save" on a line of its own; ".quit" throws them away.'
  )
end

---Takes the next line. It never refuses, which would lose count of the lines.
---@param typed string
---@return (fun(realm: IdleRealm))? ending What is left to do, if the line ends the paste.
function paste.read(typed)
  local line, tally = textfile.clean((typed:gsub("^\239\187\191", ""))), read_tally()
  local word = line:lower()
  if word == "." or word == ".save" then return save end
  if word == ".quit" or word == ".abort" then return discard end
  tally.typed = tally.typed + 1
  local cause
  if line:find("^%.") then
    cause = 'only ".save" and ".quit" are commands here'
  elseif line:find("^[^#]") then
    cause = take(tally, line)
  end
  if cause then leave_out(tally, tally.typed, cause) end
  store:set(draft("tally"), tally)
  ask("")
  return nil
end

---What to do with a paste that ended early. Unless its player broke off, it is saved as far as it got.
---@param cause string
---@return fun(realm: IdleRealm)
function paste.ending(cause) return cause == "cancelled" and discard or save end

return paste
