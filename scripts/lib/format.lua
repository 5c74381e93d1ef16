-- Numbers, times and lists as players read them.
local format = {}

local MINUTE, HOUR, DAY = 60, 3600, 86400
local UNITS = { { "d", DAY }, { "h", HOUR }, { "m", MINUTE }, { "s", 1 } }

---A number with commas: 1234567 is "1,234,567".
---@param n number
---@param decimals? integer The default is 0.
---@return string
function format.number(n, decimals)
  local digits = (decimals and "%." .. decimals .. "f" or "%.0f"):format(n > 0 and n or 0 - n)
  local whole_digits = #digits - (decimals and decimals > 0 and decimals + 1 or 0)
  for cut = whole_digits - 3, 1, -3 do
    digits = digits:sub(1, cut) .. "," .. digits:sub(cut + 1)
  end
  return n < 0 and digits:find("[1-9]") and "-" .. digits or digits
end

---A number and its noun: "1 day", "2,000 days".
---@param n number
---@param singular string
---@param plural? string The default adds an s.
---@return string
function format.count(n, singular, plural)
  return format.number(n) .. " " .. (n == 1 and singular or plural or singular .. "s")
end

---Words in a sentence: "A", "A and B", "A, B and C".
---@param words string[]
---@param conjunction? string The default is "and".
---@return string
function format.list(words, conjunction)
  if #words < 2 then return words[1] or "" end
  return table.concat(words, ", ", 1, #words - 1) .. " " .. (conjunction or "and") .. " " .. words[#words]
end

---A text cut to so many characters, the last three of which are then "...".
---@param s string
---@param most integer At least 3.
---@return string
function format.shorten(s, most) return text.len(s) > most and text.sub(s, 1, most - 3) .. "..." or s end

---A length of time in its two largest units, rounded up to the second: "45s", "2m 5s", "3d 4h".
---@param seconds number
---@return string
function format.duration(seconds)
  local left = math.max(0, math.ceil(seconds))
  for i, unit in ipairs(UNITS) do
    if left >= unit[2] then
      local words = format.number(math.floor(left / unit[2])) .. unit[1]
      local smaller = UNITS[i + 1]
      local rest = smaller and math.floor(left % unit[2] / smaller[2]) or 0
      return rest > 0 and words .. " " .. rest .. smaller[1] or words
    end
  end
  return "0s"
end

---@param seconds integer Less than a day.
---@return string
local function time_of_day(seconds)
  return ("%02d:%02d:%02d"):format(math.floor(seconds / HOUR), math.floor(seconds % HOUR / MINUTE), seconds % MINUTE)
end

---A length of time in full: "1 day, 02:03:04".
---@param seconds number
---@return string
function format.clock(seconds)
  local whole = math.max(0, math.floor(seconds))
  local days = math.floor(whole / DAY)
  return ("%d %s, %s"):format(days, days == 1 and "day" or "days", time_of_day(whole % DAY))
end

---@param year integer
---@return integer
local function days_in_february(year) return year % 4 == 0 and (year % 100 ~= 0 or year % 400 == 0) and 29 or 28 end

---The days from the start of 1970 to the start of a year.
---@param year integer
---@return integer
local function days_before(year)
  local past, DAYS_BEFORE_1970 = year - 1, 719162
  return 365 * past + math.floor(past / 4) - math.floor(past / 100) + math.floor(past / 400) - DAYS_BEFORE_1970
end

---A time from now() as a date in UTC: "2026-03-01 14:05".
---@param time number
---@return string
function format.date(time)
  local whole = math.max(0, math.floor(time))
  local days = math.floor(whole / DAY)
  local year = 1970 + math.floor(days / 366) -- never too late, and for centuries at most a year early
  while days >= days_before(year + 1) do
    year = year + 1
  end
  local month, day = 1, days - days_before(year)
  local lengths = { 31, days_in_february(year), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 }
  while day >= lengths[month] do
    day = day - lengths[month]
    month = month + 1
  end
  return ("%d-%02d-%02d %s"):format(year, month, day + 1, time_of_day(whole % DAY):sub(1, 5))
end

return format
