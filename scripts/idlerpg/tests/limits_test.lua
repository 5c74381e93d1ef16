-- Limits, at their edge and beyond. The largest themes, saves and realms are tested with their topics.
local kit = require "tests.kit"

test("a class and a reason are counted in characters", function(t)
  local realm = kit.realm(t, { "Ann" })
  for _, over in ipairs({ 1, 3000 }) do
    t:contains(realm.ann:type("irpg newclass " .. ("é"):rep(30 + over)), "1 to 30 characters")
    t:contains(realm:admin("pause " .. ("é"):rep(200 + over)), "200 characters")
  end
  realm.ann:type("irpg newclass " .. ("é"):rep(30))
  t:equal(realm:hero("Ann").class, ("é"):rep(30))
  t:contains(realm:admin("pause " .. ("é"):rep(200)), "has paused")
end)

test("the realm advances 366 days at a time", function(t)
  local realm = kit.realm(t)
  t:contains(realm:admin("advance 99999d"), "366 days")
  t:contains(realm:admin("advance 366d"), "Advancing")
end)

test("top lists 50 heroes", function(t)
  local realm = kit.crowd(t, 60)
  t:equal(kit.count(realm:admin("top 49"), "Tester"), 49)
  t:equal(kit.count(realm:admin("top 99999"), "Tester"), 50)
end)

test("the ground holds the 2,000 newest items", function(t)
  local realm = kit.realm(t)
  local function drop(first, last)
    return realm.script:run(function(from, to)
      local ground = require("state.ground").load(require("state.realm").open())
      for x = from, to do
        ground:drop({ slot = 1, letter = "a", level = 9 }, x, 0)
      end
      ground:save()
      return { count = #ground.cells, oldest = -1 - ground.cells[1] }
    end, first, last)
  end
  drop(1, 1000)
  t:equal(drop(1001, 2000), { count = 2000, oldest = 1 })
  t:equal(drop(2001, 2200), { count = 2000, oldest = 201 })
end)

test("a theme's first 20 warnings are listed, and the rest counted", function(t)
  local realm = kit.realm(t)
  for bad, more in pairs({ [20] = 0, [500] = 1 }) do
    t:files("idlerpg", { ["data/themes/trial/events.txt"] = ("G %{a\n"):rep(bad) })
    t.wizard:type("@reload idlerpg")
    local report = realm:admin("theme trial")
    t:equal({ kit.count(report, "events.txt:"), kit.count(report, "more bad lines") }, { 20, more })
  end
end)

test("the map names 20 heroes", function(t) t:contains(kit.crowd(t, 50):admin("map"), "and 30 more") end)
