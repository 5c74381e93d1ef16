local kit = require "tests.kit"

-- A step takes about 50 ns, so this is 9 ms.
local MOST_STEPS = 180000

local function check(t, what, work)
  local cost = t:cost(work)
  t:ok(cost.most_steps < MOST_STEPS, what .. " took " .. cost.most_steps .. " steps in one run")
end

test("five hundred heroes never make one run long", function(t)
  local realm, players = kit.crowd(t, 500)
  check(t, "a tick", function() t:advance(3) end)
  realm:admin("silent 3", "advance 594")
  check(t, "everyone gaining a level at once", function() t:advance(3) end)
  t:equal(realm:hero("H500").level, 1)
  for _ = 1, 4 do
    realm.script:run(function()
      local open = require("state.realm").open()
      for i = 1, 500 do
        open:ground():drop({ slot = i % 10, level = 20, letter = "" }, math.random(0, 499), math.random(0, 499))
      end
      open:save()
    end)
  end
  check(t, "ticks on a littered map", function() t:advance(30) end)
  for _, line in ipairs({ "top", "top 100", "map", "map near", "irpg news 200", "say hello", "logout" }) do
    check(t, line, function() players[1]:type(line) end)
  end
  realm:admin("set quest_min_level=0", "set quest_min_login=0", "newquest")
  check(t, "a failed quest", function() players[realm:state().quest.party[1]]:type("say oops") end)
  t:ok(realm:hero("H500").penalties.quest)
  check(t, "an advance", function() realm:admin("advance 120") end)
  check(t, "a change of theme", function() realm:admin("theme office") end)
end)

test("a realm holds 2,000 heroes online, and can restart with them", function(t)
  local realm = kit.realm(t, { "Ann" })
  realm.ann:type("logout")
  for batch = 0, 3 do
    realm.script:run(function(first)
      local open = require("state.realm").open()
      for i = first, math.min(first + 499, 1999) do
        local hero = open.heroes:create("H" .. i, "Extra")
        hero.presence = "online"
        open.roster:add(hero.id, 1e9, 0, 0)
      end
      open:save()
    end, batch * 500 + 1)
  end
  t:contains(realm.ann:type("login"), "You are logged in")
  t:contains(t.wizard:type("register Late"), "2000 heroes online, which is its limit")
  t:restart()
  t:contains(realm:admin("info"), "1 online and 1999 away")
end)
