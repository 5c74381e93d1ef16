local stage = require "tests.stage"

local DAY = 24 * 3600

---@param t Test
---@param s SceneStage
local function check_empty(t, s)
  t:advance(0)
  for _, root in ipairs { "scenes", "casts", "lines", "lists", "usage", "rooms", "told", "waiting" } do
    t:equal(s.scenes.store:keys(root), {}, root)
  end
  t:equal(s.scenes:timers(), 0)
end

for name, limits in pairs {
  ["a scene holds 20 lines"] = "limits.LINES = 20",
  ["a scene holds 3 KB"] = "limits.BYTES = 3072",
  ["a host's scenes hold"] = "limits.BYTES_EACH = 3072",
  ["the world's scenes hold"] = "limits.STORE_BYTES = 3072",
} do
  test("the room is warned, and then told of the line that does not fit: " .. name, function(t)
    local s = stage.playing(t, limits)
    for i = 1, 25 do
      s.ann:type(":counts " .. i .. ".")
    end
    local heard = s.bob:heard()
    t:contains(heard, "nearly full: " .. name, "counts", "not kept: " .. name, "no longer logged")
    t:equal(select(2, heard:gsub("nearly full", "")), 1)
    local lost = tonumber(t:matches(heard, "counts (%d+)%.\n[^\n]*not kept"))
    t:contains(s.bob:type("repose 1"), "counts " .. lost - 1 .. ".")
  end)
end

test("one player's scenes are limited, and leave room for others", function(t)
  local s = stage.playing(t, "limits.RUNNING_EACH = 1 limits.SCENES_EACH = 2 limits.SCENES = 3")
  t:contains(s.ann:type("down", "scene start"), "1 scenes running")
  t:contains(s.ann:type("scene stop", "scene start", ":x", "scene stop", "scene start"), "limit of 2 scenes")
  t:contains(s.bob:type("scene start"), "You start")
  t:contains(s.cat:type("scene start"), "the world keeps at most 3")
  t:contains(s.ann:type("scene delete 2", "yes", "scene start"), "is deleted", "You start")
end)

test("a full cast and a flood are told that they are not kept", function(t)
  local s = stage.playing(t, "limits.CAST = 2 limits.LINE_RATE.burst = 3")
  t:contains(s.cat:type("up", "say hi"), "not kept", "no room for you")
  stage.puppet(s)
  s.bob:type("say 1", "say 2")
  t:contains(s.bob:type("@force Parrot=say 3"), "not kept", "too fast")
  t:advance(2)
  t:lacks(s.bob:type("say 4"), "not kept")
end)

test("starting and changing are paced", function(t)
  local s = stage.playing(t, "limits.START_RATE.burst = 1 limits.CHANGE_RATE.burst = 1")
  t:contains(s.bob:type("scene skip", "scene skip"), "You pass", "too fast")
  t:contains(s.ann:type("scene stop", "scene start"), "too fast")
end)

test("an abandoned scene stops, gives notice, and is deleted without a trace", function(t)
  local s = stage.playing(t)
  t:advance(10 * DAY)
  s.ann:type(":stirs.")
  t:advance(13 * DAY)
  t:contains(s.ann:type("scenes"), "running")
  t:advance(DAY)
  t:contains(s.bob:heard(), "no longer logged", "of silence")
  s.bob:quit()
  t:advance(170 * DAY)
  t:contains(s.bob:connect(), "will be deleted in 10d", "scene keep 1")
  t:advance(10 * DAY)
  check_empty(t, s)
end)

test("anyone there may stop a scene that has been silent for three days", function(t)
  local s = stage.playing(t)
  t:advance(3 * DAY)
  t:contains(s.cat:type("up", "scene stop"), "You stop the scene.")
end)

test("a scene with no lines is not kept", function(t)
  local s = stage.empty(t)
  s.ann:type("scene start", "scene stop", "scene start")
  t:advance(14 * DAY)
  check_empty(t, s)
end)

test("a published scene stays, and so does one that is kept", function(t)
  local s = stage.playing(t)
  s.ann:type("scene stop")
  t:advance(170 * DAY)
  t:contains(s.ann:type("scene keep"), "kept until")
  t:advance(170 * DAY)
  s.ann:type("scene share")
  s.bob:type("scene share")
  t:advance(1000 * DAY)
  t:contains(s.cat:type("scene log 1"), "candle")
  s.bob:type("scene unshare")
  t:advance(179 * DAY)
  t:contains(s.ann:type("scene log 1"), "candle")
  t:advance(DAY)
  check_empty(t, s)
end)

test("a host cannot delete what others wrote without notice", function(t)
  local s = stage.playing(t)
  t:contains(s.bob:type("scene delete"), "Only the host")
  s.ann:type("scene delete")
  t:contains(s.bob:heard(), "will be deleted in 14d")
  s.bob:type("scene keep")
  t:advance(20 * DAY)
  t:contains(s.ann:type("scene"), "Host: Bob")
  t:equal(s.scenes.store:keys("usage"), { tostring(s.bob.id), "all" })
  s.bob:type("scene delete")
  t:advance(14 * DAY)
  check_empty(t, s)
end)

test("a long log is erased in slices", function(t)
  local s = stage.empty(t)
  s.ann:type("scene start")
  for _ = 1, 250 do
    s.ann:type(":x")
  end
  t:contains(s.ann:type("scene delete", "no"), "nothing has changed")
  t:equal(t:cost(function() s.ann:type("scene delete", "yes") end).runs, 4)
  check_empty(t, s)
end)

test("lists are read a page at a time", function(t)
  local s = stage.empty(t, "limits.LISTED = 2")
  s.scenes.store:set("count", 98)
  for i = 1, 3 do
    s.ann:type("scene start Part " .. i, ":x", "scene share")
  end
  t:contains(s.ann:type("scenes"), "101", "100", '"scenes mine 99"')
  t:contains(s.cat:type("scenes shared"), "Part 3", "Part 2", '"scenes shared 99"')
  local last = s.cat:type("scenes shared 99")
  t:contains(last, "Part 1")
  t:lacks(last, "Part 2", "older")
end)

test("an empty copy of the limits is not loaded", function(t)
  t:install("scenes")
  t:files("scenes", { ["data/limits.lua"] = "" })
  t:contains(t.wizard:type("@reload scenes"), "data/limits.lua must return a table")
  t:contains(t.wizard:type("scene start"), "You start scene 1")
end)
