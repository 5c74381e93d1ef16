local stage = require "tests.stage"
local stretches = require "rules.stretches"
local typed = require "rules.typed"

---@generic T
---@param list T[]
---@return T
local function pick(list) return list[math.random(#list)] end

test("stretches agree with a plain set of lines", function(t)
  math.randomseed(1)
  local LINES = 16
  local function random_reader()
    local list, set = {}, {}
    for line = 1, LINES do
      set[line] = math.random(2) == 1
      if set[line] then
        stretches.open(list, line)
      else
        stretches.close(list, line - 1)
      end
    end
    return list, set
  end
  for _ = 1, 200 do
    local a, in_a = random_reader()
    local b, in_b = random_reader()
    local union, after = stretches.union(a, b), 0
    for line = LINES, 1, -1 do
      t:equal(stretches.next(a, line) == line, in_a[line])
      t:equal(stretches.next(union, line) == line, in_a[line] or in_b[line])
      if in_a[line] then
        after = after + 1
        t:equal(stretches.last(a, after, LINES), line)
      end
    end
  end
end)

test("past the limit of stretches the oldest is lost, and no gap opens", function(t)
  local list = {}
  for line = 1, 41, 2 do
    stretches.open(list, line)
    stretches.close(list, line)
  end
  t:equal({ stretches.next(list, 1), stretches.next(list, 24), #list }, { 23, 25, 20 })
end)

test("any jumble of arguments is taken apart without loss", function(t)
  math.randomseed(2)
  for _ = 1, 500 do
    local args = ""
    for _ = 1, math.random(0, 6) do
      args = args .. pick { "#", "=", "1", "99999999999999999", " ", "/", "%", "é", "log", "[" }
    end
    local number, rest = typed.scene_and_text(args)
    t:ok(number and args:find(rest, 1, true) or rest == args, args)
    t:equal(typed.line("+scene/log", args), typed.line("scene", "#log " .. args))
  end
end)

local SCENE_COMMANDS =
  "start stop resume join skip drop undo share share unshare keep delete catchup log more info list"
local ACTS =
  { "up", "up", "down", ":poses.", ":poses.", "say hi", "roll 4", "scene replace :mends.", "scene title T", "yes" }
for name in SCENE_COMMANDS:gmatch("%S+") do
  ACTS[#ACTS + 1] = "scene " .. name
end
for _, name in ipairs { "invite", "remove", "drop" } do
  ACTS[#ACTS + 1] = "scene " .. name .. " Bob"
end

---Runs as the package. It gives what is wrong with the store, if anything.
---@return string?
local function audit()
  local log, scenes, total = require "state.log", require "state.scenes", 0
  for _, id in ipairs(store:keys("scenes")) do
    local scene, bytes = assert(scenes.get(tonumber(id))), 0
    for number = 1, scene.lines do
      bytes = bytes + log.size(log.get(scene.id, number))
    end
    if bytes ~= scene.bytes then return "its size is miscounted" end
    if scene.room and scenes.in_room { id = scene.room } ~= scene.id then return "its room has lost it" end
    if scene.published and (scene.room or #require("rules.cast").awaited(scene) > 0) then return "it lacks consent" end
    if scene.lines > 0 and (require("state.published").read(scene.id) ~= nil) ~= (scene.published ~= nil) then
      return "it is public"
    end
    total = total + bytes
  end
  return total ~= store:get("usage/all/bytes", 0) and "the total is miscounted" or nil
end

for seed = 1, rounds(1, 3) do
  test("random play keeps the books, and publishes nothing without consent: " .. seed, function(t)
    math.randomseed(seed)
    local s = stage.playing(t, "limits.LINES = 30")
    for step = 1, 300 do
      local player, act = pick { s.ann, s.bob, s.cat }, pick(ACTS)
      player:type(act)
      if step % 25 == 0 then t:advance(pick { 600, 4 * 86400, 90 * 86400 }) end
      t:equal(s.scenes:run(audit), nil, act)
    end
  end)
end
