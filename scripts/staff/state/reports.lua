-- The queue of gripes and reports. One that is about a member of staff does not exist for them.
--
-- Stores:  reports/all/<number>/head, entries and record
--          reports/open/<number> and closed/<number>: whom it is about, or 0
--          reports/closings, a count; reports/closing/<count>, the number that was closed then
--          reports/by/<player>/<number>, "open" or "closed"
--          reports/kinds/<kind>, how many are open; reports/last, the last number given out
local limits = require "data.limits"

local reports = {}

---A player as they were, so that they can be told from whoever has the name later.
---@class StaffPerson
---@field id integer
---@field name string

---@class StaffReport
---@field number integer
---@field time number
---@field by StaffPerson
---@field about? StaffPerson A gripe is about nobody.
---@field gist string The start of the reporter's words.
---@field kind? string The reporter's, in limits.OPEN_BY_KIND.
---@field claimed? StaffPerson
---@field closed? StaffPerson
---@field closing? integer

---@class StaffEntry
---@field kind "words"|"note"|"reply" The reporter's words, a note among staff, or a reply to the reporter.
---@field by StaffPerson
---@field time number
---@field text string

---@class StaffRecord
---@field lines { time: number, channel: string, text: string }[]
---@field left_out integer How many earlier lines there was no room for.

---@param ... string|integer
---@return string
local function path(...) return table.concat({ "reports", ... }, "/") end

---@param player Object
---@return StaffPerson
function reports.person(player) return { id = player.id, name = player.name } end

---@param number integer|string
---@return StaffReport?
function reports.get(number) return store:get(path("all", number, "head")) end

---@param report StaffReport
function reports.save(report) store:set(path("all", report.number, "head"), report) end

---@param report StaffReport
---@param player Object
---@return boolean
function reports.is_about(report, player) return report.about ~= nil and report.about.id == player.id end

---The numbers of those that a member of staff may read, oldest first.
---@param state "open"|"closed"
---@param reader Object
---@return integer[]
function reports.numbers(state, reader)
  local numbers, id = {}, reader.id
  for number, about in pairs(store:get(path(state), {})) do
    if about ~= id then numbers[#numbers + 1] = tonumber(number) end
  end
  table.sort(numbers)
  return numbers
end

---The numbers of a player's own, oldest first.
---@param id integer
---@param state "open"|"closed"
---@return integer[]
function reports.made_by(id, state)
  local numbers = {}
  for _, number in ipairs(store:keys(path("by", id))) do
    if store:get(path("by", id, number)) == state then numbers[#numbers + 1] = tonumber(number) end
  end
  return numbers
end

---@param report StaffReport
---@param state "open"|"closed"
---@param is_in boolean
local function index(report, state, is_in)
  store:set(path(state, report.number), is_in and (report.about and report.about.id or 0) or nil)
  if world.get(report.by.id) then store:set(path("by", report.by.id, report.number), is_in and state or nil) end
  if state == "open" and report.kind then store:add(path("kinds", report.kind), is_in and 1 or -1) end
end

---@param player Object
---@return string?
local function kind_of(player)
  if player:flag("guest") then return "guests" end
  return now() - (player.created or 0) < limits.NEWCOMER_SECONDS and "newcomers" or nil
end

---@return boolean
function reports.is_full() return #store:keys(path("open")) >= limits.OPEN end

---Whether the queue, and the part of it for players like this one, can take another.
---@param player Object
---@return boolean
function reports.has_room_for(player)
  local kind = kind_of(player)
  return not reports.is_full() and not (kind and store:get(path("kinds", kind), 0) >= limits.OPEN_BY_KIND[kind])
end

---Numbers skip at random, or a gap would tell a member of staff that a report is about them.
---@return integer
local function next_number()
  local step = 1
  while store:get(path("last")) and math.random(2) == 1 do
    step = step + 1
  end
  return store:add(path("last"), step)
end

---Opens one from `me`.
---@param about Object?
---@param gist string
---@param record StaffRecord?
---@return StaffReport
function reports.open(about, gist, record)
  local report = {
    number = next_number(),
    time = now(),
    by = reports.person(me),
    about = about and reports.person(about),
    gist = gist,
    kind = kind_of(me),
  }
  reports.save(report)
  store:set(path("all", report.number, "record"), record and json.encode(record))
  index(report, "open", true)
  return report
end

---@param report StaffReport
---@return StaffRecord?
function reports.record(report)
  local stored = store:get(path("all", report.number, "record"))
  return stored and json.decode(stored)
end

---@param report StaffReport
---@return StaffEntry[]
function reports.entries(report)
  local entries = {}
  for i in ipairs(store:keys(path("all", report.number, "entries"))) do
    entries[i] = json.decode(store:get(path("all", report.number, "entries", i)))
  end
  return entries
end

---Adds an entry by `me`, if there is room. The reporter and the staff each have their own, so neither crowds the other.
---@param report StaffReport
---@param kind "words"|"note"|"reply"
---@param words string
---@return boolean added
function reports.add(report, kind, words)
  local entries, own = reports.entries(report), 0
  for _, entry in ipairs(entries) do
    if (entry.kind == "words") == (kind == "words") then own = own + 1 end
  end
  if own >= (kind == "words" and 1 + limits.ADDITIONS or limits.STAFF_ENTRIES) then return false end
  local entry = { kind = kind, by = reports.person(me), time = now(), text = words }
  store:set(path("all", report.number, "entries", #entries + 1), json.encode(entry))
  return true
end

---Closes one for `me`, and forgets the one that was closed so many closings ago.
---@param report StaffReport
function reports.close(report)
  index(report, "open", false)
  index(report, "closed", true)
  report.closed, report.closing = reports.person(me), store:add(path("closings"), 1)
  reports.save(report)
  store:set(path("closing", report.closing), report.number)
  local outdated = path("closing", math.max(report.closing - limits.CLOSED, 0))
  local oldest = reports.get(store:get(outdated, 0))
  if oldest then
    index(oldest, "closed", false)
    store:set(path("all", oldest.number), nil)
    store:set(outdated, nil)
  end
end

---@param report StaffReport
function reports.reopen(report)
  index(report, "closed", false)
  index(report, "open", true)
  store:set(path("closing", report.closing), nil)
  report.closed, report.closing = nil, nil
  reports.save(report)
end

---Their reports stay in the queue.
---@param id integer A player who was removed.
function reports.forget(id) store:set(path("by", id), nil) end

return reports
