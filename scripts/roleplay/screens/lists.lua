-- The parts that lists of players share.
local format = require "format"

local lists = {}

-- The spaces that text.table puts between columns, and the characters below which none is cut.
local GAP, NARROWEST = 2, 8

---Cuts the widest cells, so that each row takes one line if the window allows.
---@param rows string[][]
---@param titles string[]
---@param first integer The first column that may be cut.
function lists.fit(rows, titles, first)
  local widths, excess = {}, 1 - GAP - me.width
  for column, title in ipairs(titles) do
    local widest = 0
    for _, row in ipairs(rows) do
      if #row[column] > widest then widest = math.max(widest, text.len(row[column])) end
    end
    widths[column] = widest
    if widest > 0 then excess = excess + math.max(widest, #title) + GAP end
  end
  if excess <= 0 then return end
  for _ = 1, excess do
    local widest = first
    for column = first + 1, #titles do
      if widths[column] > widths[widest] then widest = column end
    end
    if widths[widest] <= NARROWEST then break end
    widths[widest] = widths[widest] - 1
  end
  for _, row in ipairs(rows) do
    for column = first, #titles do
      if #row[column] > widths[column] then row[column] = format.shorten(row[column], widths[column]) end
    end
  end
end

---Prints a table without its empty columns.
---@param rows Text[][]
---@param columns (string|Column)[]
function lists.print(rows, columns)
  for column = #columns, 1, -1 do
    local is_empty = true
    for _, row in ipairs(rows) do
      is_empty = row[column] == ""
      if not is_empty then break end
    end
    if is_empty then
      table.remove(columns, column)
      for _, row in ipairs(rows) do
        table.remove(row, column)
      end
    end
  end
  print(text.table(rows, columns))
end

---Says how many rows were left out, if any were.
---@param shown integer
---@param all integer
---@param advice? string
function lists.print_rest(shown, all, advice)
  if all <= shown then return end
  lists.say("That is ", shown, " of ", format.number(all), ".", advice and " " .. advice or "")
end

---Prints a sentence that may be long, broken between words.
---@param ... Text
function lists.say(...) print(text.wrap({ ... }, me.width - 1)) end

---Sorts by a key that is worked out once for each entry.
---@generic T
---@param entries T[]
---@param key fun(entry: T): string|number
---@return T[] entries
function lists.sort(entries, key)
  local keys = {}
  for _, entry in ipairs(entries) do
    keys[entry] = key(entry)
  end
  table.sort(entries, function(a, b) return keys[a] < keys[b] end)
  return entries
end

---Names in a sentence, in alphabetical order.
---@param players Object[]
---@return string
function lists.names(players)
  local names = {}
  for i, player in ipairs(lists.sort({ unpack(players) }, text.lower)) do
    names[i] = player.name
  end
  return format.list(names)
end

return lists
