-- The lines that one player may read: a list of first and last line numbers in turn. If the last stretch has no end,
-- it goes on with the log.
local limits = require "data.limits"

local stretches = {}

---Reads on from a line. Past the limit, the oldest stretch is given up: joining two would show what lies between.
---@param list integer[]
---@param first integer
function stretches.open(list, first)
  if #list % 2 == 1 then return end
  if #list > 0 and first <= list[#list] + 1 then
    list[#list] = nil
    return
  end
  if #list == 2 * limits.STRETCHES then
    table.remove(list, 1)
    table.remove(list, 1)
  end
  list[#list + 1] = first
end

---Reads no further than a line.
---@param list integer[]
---@param last integer
function stretches.close(list, last)
  if #list % 2 == 0 then return end
  if last < list[#list] then
    list[#list] = nil
  else
    list[#list + 1] = last
  end
end

---The lines that are in either list.
---@param a integer[]
---@param b integer[]
---@return integer[]
function stretches.union(a, b)
  local all, union = {}, {}
  for _, list in ipairs { a, b } do
    for i = 1, #list, 2 do
      all[#all + 1] = { first = list[i], last = list[i + 1] or math.huge }
    end
  end
  table.sort(all, function(x, y) return x.first < y.first end)
  local reached = 0
  for _, stretch in ipairs(all) do
    if stretch.last > reached then
      reached = stretch.last
      stretches.open(union, stretch.first)
      if reached < math.huge then stretches.close(union, reached) end
    end
  end
  return union
end

---The first line from this one on that may be read.
---@param list integer[]
---@param line integer
---@return integer?
function stretches.next(list, line)
  for i = 1, #list, 2 do
    if line <= (list[i + 1] or line) then return math.max(line, list[i]) end
  end
  return nil
end

---Where the last few lines that may be read begin.
---@param list integer[]
---@param count integer
---@param lines integer How many the log has.
---@return integer
function stretches.last(list, count, lines)
  for i = #list - (#list + 1) % 2, 1, -2 do
    local last = list[i + 1] or lines
    if last - list[i] + 1 >= count then return last - count + 1 end
    count = count - (last - list[i] + 1)
  end
  return 1
end

return stretches
