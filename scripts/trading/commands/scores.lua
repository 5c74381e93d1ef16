-- The scores command.
local daily = require "state.daily"
local format = require "format"
local parse = require "parse"
local records = require "state.records"
local scores = require "scores"

local score_command = {}

local n = format.number

---@param list TradingScoreList
local function show(list)
  local rows, title, marked = {}, text.style("Best " .. list.name, "heading"), false
  for rank, entry in ipairs(scores.list(list.path)) do
    local name = entry.name .. (entry.rules_changed and " *" or "")
    rows[rank] = { rank, name, n(entry.score), entry.day, entry.level, entry.message }
    if entry.rules_changed then marked = true end
  end
  if #rows == 0 then return print(title, ": none yet.") end
  local columns = { { title = "#", align = "right" }, "Trader" }
  for _, heading in ipairs { "Score", "Day", "Level" } do
    columns[#columns + 1] = { title = heading, align = "right" }
  end
  columns[#columns + 1] = "Ending"
  print(title, text.table(rows, columns))
  if marked then print("* The game was changed after that date's first run began, and before this one ended.") end
end

---@param typed string
---@return integer date
local function listed_date(typed)
  local today = daily.today()
  if typed == "" or typed == "today" then return today end
  if typed == "yesterday" then return today - 1 end
  local oldest = today - daily.DATES_LISTED + 1
  for date = oldest, today do
    if daily.name(date) == typed then return date end
  end
  refuse(
    "There are daily lists from ",
    daily.name(oldest),
    " to ",
    daily.name(today),
    '. Give one of those dates, or "yesterday".'
  )
  return today
end

---@param args string
---@return false?
function score_command.run(args)
  local word, rest = parse.first(args:lower())
  local lists = ({
    [""] = { records.FULL, records.SHORT, records.daily_list(daily.today()) },
    full = { records.FULL },
    short = { records.SHORT },
  })[args:lower()]
  if word == "daily" then lists = { records.daily_list(listed_date(rest)) } end
  if not lists then return false end
  for _, list in ipairs(lists) do
    show(list)
  end
  local short, today = text.command("trade short"), text.command("trade daily")
  print("Type ", short, ", ", today, " or ", text.command("trade"), " to play.")
  return nil
end

return score_command
