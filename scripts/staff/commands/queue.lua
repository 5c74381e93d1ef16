-- What the holders of the power reports type.
local checks = require "checks"
local filing = require "commands.filing"
local format = require "format"
local limits = require "data.limits"
local notices = require "screens.notices"
local parse = require "parse"
local reports = require "state.reports"
local screens = require "screens.queue"
local unread = require "state.unread"

---The report with a number. It refuses one about `me` just as one that does not exist.
---@param typed string
---@return StaffReport
local function numbered(typed)
  local report = reports.get(parse.integer((typed:gsub("^#", ""))) or 0)
  if not report or reports.is_about(report, me) then
    refuse('There is no report or gripe numbered "', typed, '". "@reports" lists them.')
  end
  return report --[[@as StaffReport]]
end

---@param typed string
---@return StaffReport
local function still_open(typed)
  local report = numbered(typed)
  if report.closed then
    refuse("Number ", report.number, ' is closed. "@reports/reopen ', report.number, '" opens it.')
  end
  return report
end

---Lists the open ones from the oldest, or the closed ones from the newest.
---@param state "open"|"closed"
---@param typed string Which part of a long list.
---@return boolean?
local function list(state, typed)
  local part = typed == "" and 1 or parse.integer(typed)
  if not part or part < 1 then return false end
  local all, shown, first = reports.numbers(state, me), {}, (part - 1) * limits.LISTED
  for i = 1, math.min(limits.LISTED, #all - first) do
    shown[i] = all[state == "open" and first + i or #all + 1 - first - i]
  end
  if #shown == 0 then return print("There are no ", part > 1 and "more " or "", state, " reports or gripes.") end
  print(screens.list(shown))
  print(#all, " ", state, '. "@reports NUMBER" shows one.')
  if first + #shown < #all then print(notices.button(("@reports/%s %d"):format(state, part + 1)), " lists more.") end
end

---@param args string
local function show(args)
  if args == "" then return list("open", "") end
  screens.show(numbered(args))
end

---@param args string
local function claim(args)
  local report = still_open(args)
  local before = report.claimed and report.claimed.id ~= me.id and ", and no longer " .. report.claimed.name .. "'s"
  report.claimed = reports.person(me)
  reports.save(report)
  print("Number ", report.number, " is yours", before or "", ".")
end

---@param args string
local function unclaim(args)
  local report = still_open(args)
  report.claimed = nil
  reports.save(report)
  print("Number ", report.number, " is nobody's now.")
end

---@param report StaffReport
---@param kind "note"|"reply"
---@param typed string
local function add(report, kind, typed)
  checks.voice("write to others")
  if not reports.add(report, kind, filing.words(typed)) then
    refuse("Number ", report.number, " has ", limits.STAFF_ENTRIES, " notes and replies, which is the limit.")
  end
end

---Tells the reporter now, and at each login until they look. `me` is not told whether they are there, or ignore `me`.
---@param report StaffReport
---@param did string
local function tell_reporter(report, did)
  local reporter = world.get(report.by.id)
  if not reporter or reporter:ignores(me) then return end
  unread.set_answered(reporter.id, true)
  local what = report.about and "report" or "gripe"
  notices.tell(reporter, ("The staff have %s your %s, number %d."):format(did, what, report.number), "@report")
end

---@param args string
---@return boolean?
local function note(args)
  local number, words = parse.split(args)
  if not words or words == "" then return false end
  local report = numbered(number)
  add(report, "note", words)
  print("Noted on number ", report.number, ", for staff alone.")
end

---@param args string
---@return boolean?
local function reply(args)
  local number, words = parse.split(args)
  if not words or words == "" then return false end
  local report = numbered(number)
  if not world.get(report.by.id) then refuse(report.by.name, " has been removed, so nobody would read a reply.") end
  add(report, "reply", words)
  tell_reporter(report, "replied to")
  print("Replied to number ", report.number, ".")
end

---@param args string
---@return boolean?
local function close(args)
  local typed, words = parse.split(args)
  local closed = {}
  for number in typed:gmatch("[^%s,]+") do
    if #closed == limits.AT_ONCE then refuse("You can close at most ", limits.AT_ONCE, " at once.") end
    local report = still_open(number)
    if words and words ~= "" then add(report, "reply", words) end
    reports.close(report)
    tell_reporter(report, "closed")
    closed[#closed + 1] = tostring(report.number)
  end
  if #closed == 0 then return false end
  print("Closed ", #closed > 1 and "numbers " or "number ", format.list(closed), ".")
end

---@param args string
local function reopen(args)
  local report = numbered(args)
  if not report.closed then refuse("Number ", report.number, " is open already.") end
  if reports.is_full() then refuse("The queue is full, at ", limits.OPEN, ". Close some first.") end
  reports.reopen(report)
  print("Number ", report.number, " is open again.")
end

---@type Command[]
return {
  { name = "@reports", usage = "[NUMBER]", run = show },
  { name = "@reports/open", usage = "[PART]", run = function(args) return list("open", args) end },
  { name = "@reports/closed", usage = "[PART]", run = function(args) return list("closed", args) end },
  { name = "@reports/claim", usage = "NUMBER", run = claim },
  { name = "@reports/unclaim", usage = "NUMBER", run = unclaim },
  { name = "@reports/note", usage = "NUMBER=TEXT", run = note },
  { name = "@reports/reply", usage = "NUMBER=TEXT", run = reply },
  { name = "@reports/close", usage = "NUMBER [NUMBER...][=REPLY]", run = close },
  { name = "@reports/reopen", usage = "NUMBER", run = reopen },
}
