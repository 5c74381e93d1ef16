-- The map of the realm, whole or near the player's hero.
local arguments = require "commands.arguments"

local COLUMNS, ROWS = 60, 20
local MOST_NAMED = 20

---Where places fall on the grid. A column plus a row is an index into the marks; either is false if off the grid.
---@class IdleProjection
---@field columns table<integer, integer|false> By x.
---@field rows table<integer, integer|false> By y.

---A table that works each entry out once, as thousands of things may share a few hundred coordinates.
---@param size integer The grid's, along this axis.
---@param stride integer
---@param position fun(coordinate: integer): integer
---@return table<integer, integer|false>
local function axis(size, stride, position)
  return setmetatable({}, {
    __index = function(known, coordinate)
      local at = position(coordinate)
      local offset = at >= 0 and at < size and at * stride
      known[coordinate] = offset
      return offset
    end,
  })
end

---@param settings IdleSettings
---@return IdleProjection
local function whole(settings)
  return {
    columns = axis(COLUMNS, 1, function(x) return math.floor(x * COLUMNS / settings.mapx) end),
    rows = axis(ROWS, COLUMNS, function(y) return math.floor(y * ROWS / settings.mapy) end),
  }
end

---The shorter way from one coordinate to another, on a map that wraps.
---@param from integer
---@param to integer
---@param size integer
---@return integer
local function way(from, to, size)
  local half = math.floor(size / 2)
  return (to - from + half) % size - half
end

---@param settings IdleSettings
---@param centre_x integer
---@param centre_y integer
---@return IdleProjection
local function around(settings, centre_x, centre_y)
  return {
    columns = axis(COLUMNS, 1, function(x) return COLUMNS / 2 + way(centre_x, x, settings.mapx) end),
    rows = axis(ROWS, COLUMNS, function(y) return ROWS / 2 + way(centre_y, y, settings.mapy) end),
  }
end

---@param name string
---@return string
local function initial(name)
  local first = text.sub(name, 1, 1)
  return #first <= 2 and first:upper() or "?" -- a longer character may be two columns wide
end

---@param marks table<integer, string> By row * COLUMNS + column + 1.
---@return Span
local function framed(marks)
  local rule = "+" .. ("-"):rep(COLUMNS) .. "+"
  local lines = { rule }
  for row = 0, ROWS - 1 do
    lines[row + 2] = "|" .. table.concat(marks, "", row * COLUMNS + 1, (row + 1) * COLUMNS) .. "|"
  end
  lines[ROWS + 2] = rule
  return text.pre(table.concat(lines, "\n"), "A map. The places of the heroes on it follow.")
end

---@alias IdlePen fun(x: integer, y: integer, mark: string): integer? Marks a place, and gives its index if it shows.

---Marks the online heroes and the player's own, and returns the legend.
---@param realm IdleRealm
---@param put IdlePen
---@param own IdleHero?
---@return string
local function draw_heroes(realm, put, own)
  local roster, taken, legend, shown = realm.roster, {}, {}, own and 1 or 0
  if own then legend[1] = ("%s [%d,%d]"):format(own.name, realm:place(own)) end
  for i, id in ipairs(roster.ids) do
    local x, y = roster.x[i], roster.y[i]
    local at = not (own and own.id == id) and put(x, y, "*")
    if at then
      local name = realm.heroes:field(id, "name")
      if not taken[-at] then put(x, y, initial(name)) end
      taken[-at], shown = true, shown + 1
      if shown <= MOST_NAMED then legend[shown] = ("%s [%d,%d]"):format(name, x, y) end
    end
  end
  if own then
    local x, y = realm:place(own)
    put(x, y, "@")
  end
  if shown == 0 then return "No hero is online." end
  return table.concat(legend, ", ") .. (shown > MOST_NAMED and ", and " .. shown - MOST_NAMED .. " more" or "")
end

---@param realm IdleRealm
---@param projection IdleProjection
---@param own IdleHero?
local function draw(realm, projection, own)
  local marks, columns, rows = {}, projection.columns, projection.rows
  for i = 1, COLUMNS * ROWS do
    marks[i] = " "
  end
  ---@type IdlePen
  local function put(x, y, mark)
    local column = columns[x]
    local row = column and rows[y]
    if not row then return nil end
    marks[row + column + 1] = mark
    return row + column + 1
  end
  local ground, quest = realm:ground(), realm.state.quest
  if ground then ground:each(put, ".") end
  for stage = 1, quest and quest.points and 2 or 0 do
    local x, y = require("rules.quests").point(realm, stage)
    put(x, y, tostring(stage))
  end
  local legend = draw_heroes(realm, put, own)
  print(framed(marks))
  print(text.decoration("@ you   * several heroes   1 2 quest points   . lying item"))
  print(legend)
end

---@param realm IdleRealm
---@param args string
---@return false?
local function map(realm, args)
  local settings, near = realm.settings, args:lower() == "near"
  if args ~= "" and not near then return false end
  local id = near and arguments.own(realm) or realm.heroes.id_of(me)
  local own = id and realm.heroes:view(id)
  if own and near then
    print(text.style(("The realm around [%d,%d]"):format(realm:place(own)), "heading"))
    draw(realm, around(settings, realm:place(own)), own)
  else
    print(text.style(("The realm, %d by %d"):format(settings.mapx, settings.mapy), "heading"))
    draw(realm, whole(settings), own)
  end
end

---@type IdleCommand[]
local commands =
  { { name = "map", link = "map", usage = "[near]", help = "The realm, or what is near you.", run = map } }

return { commands = commands }
