-- The reporter's side of the queue, which gripe and @report share. Guests and muted players have it too.
local checks = require "checks"
local format = require "format"
local limits = require "data.limits"
local notices = require "screens.notices"
local reports = require "state.reports"
local unread = require "state.unread"

local filing = {}

local GIST = 24 -- characters of the words that a list shows

---The words of a report, a note or a reply. Runs of spaces go, as they could line a text up to look like another's.
---@param typed string
---@return string
function filing.words(typed)
  checks.length(typed, limits.WORDS, "The text")
  local words = text.paragraphs(typed):gsub("  +", " ")
  if typed ~= "" and not words:find("%S") then refuse("Nothing was sent, as there were no words in that.") end
  return words
end

---The newest lines that `me` has received from a player, as many as a report has room for.
---@param about Object
---@return StaffRecord
local function record_of(about)
  local received, lines, bytes = me:received(about), {}, 0
  for i = #received, math.max(#received - limits.RECORD_LINES + 1, 1), -1 do
    local line = received[i]
    line.text = format.shorten(line.text, limits.RECORD_LINE)
    bytes = bytes + #json.encode(line.text)
    if bytes > limits.RECORD_BYTES then break end
    table.insert(lines, 1, line)
  end
  return { lines = lines, left_out = #received - #lines }
end

---@param about Object?
---@return boolean
local function has_reader(about)
  for _, member in ipairs(world.staff()) do
    if member ~= about and (member:flag("wizard") or member:has_power("reports")) then return true end
  end
  return false
end

---@param report StaffReport
---@param news string
local function tell_staff(report, news)
  notices.tell_staff("reports", news, "@reports " .. report.number, report.about and report.about.id)
end

---@param about Object? Nobody, for a gripe.
---@param typed string
function filing.send(about, typed)
  local words = filing.words(typed)
  if #reports.made_by(me.id, "open") >= limits.OPEN_BY_ONE then
    refuse(
      "Nothing was sent: you have ",
      limits.OPEN_BY_ONE,
      ' open, the limit. "@report/add NUMBER=TEXT" adds to one.'
    )
  end
  if not reports.has_room_for(me) then
    refuse("Nothing was sent: the staff's queue is full. Try again later, or page one of them.")
  end
  checks.pace(limits.REPORT_RATE)
  local report = reports.open(about, format.shorten((words:gsub("%s+", " ")), GIST), about and record_of(about))
  if words ~= "" then reports.add(report, "words", words) end
  local what = about and "report" or "gripe"
  tell_staff(report, ("%s has sent a %s."):format(me.name, what))
  print(
    "Your ",
    what,
    " is with the staff, as number ",
    report.number,
    ". ",
    notices.button("@report"),
    " shows how it stands."
  )
  if not about then return end
  print("It has the server's record of what you lately received from ", about, ".")
  print(about, " is not told of it.")
  if not has_reader(about) then print("As there are no other staff yet, nobody can read it for now.") end
end

---@param typed_number string
---@param typed string
function filing.add(typed_number, typed)
  local report = reports.get(require("parse").integer((typed_number:gsub("^#", ""))) or 0)
  if not report or report.by.id ~= me.id or report.closed then
    return refuse('You have no open report or gripe with that number. "@report" lists yours.')
  end
  checks.pace(limits.REPORT_RATE)
  if not reports.add(report, "words", filing.words(typed)) then
    refuse("Nothing was added: you can add to one ", limits.ADDITIONS, " times. Send a new one instead.")
  end
  tell_staff(report, ("%s has added to number %d."):format(me.name, report.number))
  print("Added to number ", report.number, ".")
end

---Shows those of `me` that are open, and the newest that are closed.
---@param usage string How to send one.
function filing.show_own(usage)
  local closed, open = reports.made_by(me.id, "closed"), reports.made_by(me.id, "open")
  local screens = require "screens.queue"
  for _, numbers in ipairs { { unpack(closed, math.max(#closed - limits.OPEN_BY_ONE + 1, 1)) }, open } do
    for _, number in ipairs(numbers) do
      screens.show_own(assert(reports.get(number)))
    end
  end
  if #closed + #open == 0 then print("You have sent the staff nothing. Usage: ", usage) end
  unread.set_answered(me.id, false)
end

return filing
