-- How reports look. What anyone typed stays in the right-hand column of a table, or for a screen reader in the
-- sentence that its label starts, so it cannot pass for a heading or for the server's record.
local format = require "format"
local reports = require "state.reports"

local screens = {}

---A player's name today. One who is gone is marked, so that nobody who takes the name passes for them.
---@param person StaffPerson
---@return string
local function name_of(person)
  local player = world.get(person.id)
  return player and player.name or person.name .. " (removed)"
end

---@param person StaffPerson
---@return string
local function identity(person)
  local player = world.get(person.id)
  if not player then return ("%s(#%d), since removed"):format(person.name, person.id) end
  return ("%s(#%d)"):format(player.name, person.id) .. (player.name ~= person.name and ", then " .. person.name or "")
end

---@param time number
---@return string
local function moment(time) return format.date(time):sub(6) end

---@param report StaffReport
---@return string
local function state_of(report)
  if report.closed then return "closed by " .. name_of(report.closed) end
  return report.claimed and "claimed by " .. name_of(report.claimed) or "waiting"
end

---@param numbers integer[]
---@return Span
function screens.list(numbers)
  local rows = {}
  for i, number in ipairs(numbers) do
    local report = assert(reports.get(number))
    local handler = report.closed or report.claimed
    rows[i] = {
      text.command(tostring(number), "@reports " .. number),
      format.date(report.time):sub(6, 10),
      name_of(report.by),
      report.about and name_of(report.about) or "",
      handler and name_of(handler) or "",
      report.gist,
    }
  end
  return text.table(rows, { { title = "No.", align = "right" }, "Day", "From", "About", "Staff", "Begins" })
end

---@param report StaffReport
local function show_record(report)
  local record = reports.record(report)
  if not record then return end
  local whose = " what " .. report.by.name .. " received from " .. report.about.name
  if #record.lines == 0 then return print(text.style("The server had no record of" .. whose .. ".", "heading")) end
  print(text.style("The server's record of" .. whose .. ":", "heading"))
  if record.left_out > 0 then print("There was no room for ", format.count(record.left_out, "earlier line"), ".") end
  local rows = {}
  for i, line in ipairs(record.lines) do
    rows[i] = { moment(line.time) .. " " .. line.channel, line.text }
  end
  print(text.table(rows))
  print(text.style("End of the server's record.", "heading"))
end

local LABELS = { words = "Typed by ", note = "Note by ", reply = "Reply by " }

---A report as staff read it.
---@param report StaffReport
function screens.show(report)
  print(text.style((report.about and "Report " or "Gripe ") .. report.number .. ", " .. state_of(report), "heading"))
  print("From ", identity(report.by), ", ", format.date(report.time), " UTC")
  if report.about then print("About ", identity(report.about)) end
  local rows = {}
  for i, entry in ipairs(reports.entries(report)) do
    rows[i] = { moment(entry.time) .. " " .. LABELS[entry.kind] .. entry.by.name, entry.text }
  end
  if #rows > 0 then print(text.table(rows)) end
  show_record(report)
end

---A report as `me`, who made it, reads it: with no notes, no names of staff and no record.
---@param report StaffReport
function screens.show_own(report)
  local state = report.closed and "closed" or report.claimed and "being looked into" or "waiting for the staff"
  local what = report.about and "Report " .. report.number .. " about " .. report.about.name
    or "Gripe " .. report.number
  print(text.style(what .. ", " .. format.date(report.time):sub(1, 10) .. ": " .. state, "heading"))
  local rows = {}
  for _, entry in ipairs(reports.entries(report)) do
    local author = world.get(entry.by.id)
    if entry.kind == "words" or entry.kind == "reply" and not (author and me:ignores(author)) then
      rows[#rows + 1] = { entry.kind == "words" and "You:" or "Staff:", entry.text }
    end
  end
  if #rows > 0 then print(text.table(rows)) end
end

return screens
