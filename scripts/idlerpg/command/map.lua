-- The map of the realm, whole or near the player's hero.
local lookup = require "command.lookup"

local COLUMNS, ROWS = 60, 20
local MOST_NAMED = 20

---Gives the grid position of a place, counted from 0. It may be off the grid.
---@alias IdleProjection fun(x: integer, y: integer): integer, integer

---@param settings IdleSettings
---@return IdleProjection
local function whole(settings)
  return function(x, y) return math.floor(x * COLUMNS / settings.mapx), math.floor(y * ROWS / settings.mapy) end
end

---The shorter way from one coordinate to another, on a map that wraps.
---@param from integer
---@param to integer
---@param size integer
---@return integer
local function offset(from, to, size)
  local half = math.floor(size / 2)
  return (to - from + half) % size - half
end

---@param settings IdleSettings
---@param centre_x integer
---@param centre_y integer
---@return IdleProjection
local function around(settings, centre_x, centre_y)
  return function(x, y)
    return COLUMNS / 2 + offset(centre_x, x, settings.mapx), ROWS / 2 + offset(centre_y, y, settings.mapy)
  end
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

---@param realm IdleRealm
---@param project IdleProjection
---@param own IdleHero?
local function draw(realm, project, own)
  local marks, taken, legend, shown = {}, {}, {}, 0
  for i = 1, COLUMNS * ROWS do
    marks[i] = " "
  end
  ---@return integer? index
  local function put(x, y, mark)
    local column, row = project(x, y)
    if column < 0 or column >= COLUMNS or row < 0 or row >= ROWS then return nil end
    marks[row * COLUMNS + column + 1] = mark
    return row * COLUMNS + column + 1
  end
  local ground, roster = realm:ground(), realm.roster
  if ground then ground:each(function(x, y) put(x, y, ".") end) end
  for stage = 1, realm.state.quest and realm.state.quest.points and 2 or 0 do
    local x, y = require("game.quests").point(realm, stage)
    put(x, y, tostring(stage))
  end
  if own then legend[1] = ("%s [%d,%d]"):format(own.name, realm:place(own)) end
  for i, id in ipairs(roster.ids) do
    local at = not (own and own.id == id) and put(roster.x[i], roster.y[i], "*")
    if at then
      local name = realm.heroes:field(id, "name")
      if not taken[-at] then marks[at] = initial(name) end
      taken[-at], shown = true, shown + 1
      if #legend < MOST_NAMED then legend[#legend + 1] = ("%s [%d,%d]"):format(name, roster.x[i], roster.y[i]) end
    end
  end
  if own then
    local x, y = realm:place(own)
    put(x, y, "@")
    shown = shown + 1
  end
  print(framed(marks))
  print(text.decoration("@ you   * several heroes   1 2 quest points   . lying item"))
  local more = shown > #legend and ", and " .. shown - #legend .. " more" or ""
  print(#legend > 0 and table.concat(legend, ", ") .. more or "No hero is online.")
end

---@param realm IdleRealm
---@param args string
---@return false?
local function map(realm, args)
  local settings, near = realm.settings, args:lower() == "near"
  if args ~= "" and not near then return false end
  local id = near and lookup.own(realm) or realm.heroes.id_of(me)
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
