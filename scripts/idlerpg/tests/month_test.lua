local kit = require "tests.kit"

local DAYS = rounds(5, 30)
local MARKED =
  "C CALAMITY\nG GODSEND\nW HAND\nL HAND\nH GOODNESS\nE FORSAKEN\nQ1 sit\nQ2 9 9 90 90 roam\nQS WON\nQF FAILED"

local function check_rate(t, heard, word, mean) t:near(kit.count(heard, word), mean, 3.5 * math.sqrt(mean), word) end

test("fifty heroes, over days, have each event at its rate, and quests won and failed", function(t)
  local names = {}
  for i = 1, 50 do
    names[i] = "H" .. i
  end
  local realm = kit.realm(t, names, { ["events.txt"] = MARKED, ["items.txt"] = "item0: n=hat" })
  realm:set({ unpack(names, 1, 20) }, { alignment = "good" })
  realm:set({ unpack(names, 21, 40) }, { alignment = "evil" })
  local hurried = DAYS < 30 -- too few for quests to come often by themselves
  if hurried then realm:admin("set quest_min_level=0") end
  local heard, thefts = "", 0
  for day = 1, DAYS do
    heard = heard .. realm:admin("advance 1d")
    if hurried and day % 2 == 0 then realm:admin("newquest") end
    local quest = realm:state().quest
    if quest and day % 2 == 0 then realm["h" .. quest.party[1]]:type("say oops") end
    heard = heard .. t.wizard:heard()
    for _, name in ipairs(names) do
      thefts = thefts + kit.count(realm[name:lower()]:heard(), "yours was better")
    end
  end
  check_rate(t, heard, "HAND", 50 * DAYS / 20)
  check_rate(t, heard, "team battle", 50 * DAYS / 24)
  check_rate(t, heard, "CALAMITY", 50 * DAYS / 8)
  check_rate(t, heard, "GODSEND", 50 * DAYS / 4)
  check_rate(t, heard, "GOODNESS", 20 * DAYS / 12)
  check_rate(t, heard, "FORSAKEN", 20 * DAYS / 8 / 2)
  check_rate(t, heard .. ("cover of darkness"):rep(thefts), "cover of darkness", 20 * DAYS / 8 / 2)
  check_rate(t, heard, "ran into", DAYS * 86400 * 49 / 2 / 500 ^ 2)
  t:equal(kit.count(heard, "top idlers"), DAYS * 24 / 10)
  t:contains(heard, "WON")
  t:contains(heard, "FAILED")
  t:equal(realm:state().time, DAYS * 86400)
end)

test("noscale gives flat rates, whoever is online", function(t)
  local realm = kit.realm(t, { "Ann" }, { ["events.txt"] = MARKED, ["items.txt"] = "item0: n=hat" })
  local days = rounds(3, 15)
  local heard = realm:admin("set noscale=on", "advance " .. days .. "d")
  check_rate(t, heard, "HAND", days * 86400 / 3 / 4000)
  check_rate(t, heard, "CALAMITY", days * 86400 / 3 / 4000)
  check_rate(t, heard, "GODSEND", days * 86400 / 3 / 2000)
end)
