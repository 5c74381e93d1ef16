-- Links, facts and signals: what a builder can do with the game.
local kit = require "tests.kit"

local FACTS = { "hero", "level", "class", "alignment", "items", "idling", "questing" }

local function facts_of(realm, player)
  return realm.script:run(function(names, who)
    local found = {}
    for _, name in ipairs(names) do
      found[name] = pkg.find("idol"):fact(name, who)
    end
    return found
  end, FACTS, player)
end

-- Wires a signal to a script that keeps the name of each player for whom it is sent.
local function record(realm, name)
  local t = realm.t
  local source = 'function on.use() store:set("log", store:get("log", "") .. me.name .. " ") end'
  local script = t:script(name .. ".lua", { source = source, owner = realm.olga })
  realm.olga:type("@when idol." .. name .. "=#" .. t:link("on_" .. name, script, t:find("Woods")).id)
  return function()
    local names = {}
    for word in script.store:get("log", ""):gmatch("%S+") do
      names[#names + 1] = word
    end
    table.sort(names)
    return table.concat(names, " ")
  end
end

test("each command works through a metalink, a new name or a new alias", function(t)
  local realm, ann = kit.town(t), t:player("Ann")
  realm.olga:type("@action enlist=here", "@link enlist=register", "@name gear=kit", "@name align=align;side")
  realm.olga:type("@name irpg=pub", "@action ask=here", "@link ask=pub")
  t:contains(ann:type("inn!", "enlist Old Soak", "kit Ann", "side good"), "the Old Soak", "Ann's items", "now good")
  t:contains(ann:type("pub top 1", "ask status Ann", "ask"), "Old Soak", "Alignment: good", " register CLASS")
  for _, name in ipairs({ "whoami", "status", "quest", "top", "map", "logout", "login", "gender", "newclass" }) do
    local args = ({ gender = " f", newclass = " Poet" })[name] or ""
    realm.olga:type("@name " .. name .. "=old_" .. name, "@action new_" .. name .. "=here")
    realm.olga:type(("@link new_%s=old_%s"):format(name, name))
    t:lacks(ann:type("new_" .. name .. args), "What it does", "Usage", "Huh?", "There is no new")
  end
  t:equal({ realm:hero("Ann").class, realm:hero("Ann").penalties }, { "Poet", { logout = 20 } })
end)

test("from another room a link reports and rules, but cannot start a clock", function(t)
  local realm = kit.town(t, { "Ann" })
  realm.olga:type("woods!", "@action oracle=here", "@link oracle=#" .. t:find("irpg").id)
  t:contains(realm.olga:type("oracle hog"), "level 1.", "Ann reaches")
  t:contains(realm.ann:type("logout", "woods!", "oracle whoami", "oracle login"), "You are Ann", "player in Inn")
  t:contains(realm.olga:type("oracle edit", "G won", "."), "1 line added")
end)

test("facts hold for online and offline heroes, and are nil without one", function(t)
  local realm = kit.town(t, { "Ann" })
  realm:set("Ann", { level = 5, items = 2 })
  realm.ann:type("align evil")
  local want =
    { hero = true, level = 5, class = "Tester", alignment = "evil", items = 20, idling = true, questing = false }
  t:equal(facts_of(realm, realm.ann), want)
  realm.ann:quit()
  want.idling = false
  t:equal(facts_of(realm, realm.ann), want)
  t:equal(facts_of(realm, realm.olga), {})
end)

test("a door opens at a hero's level", function(t)
  local realm = kit.town(t, { "Ann" })
  realm.olga:type("@open door=#" .. t:find("Square").id, "@lock door=idol.level>=5")
  realm:set("Ann", { level = 4 })
  t:lacks(realm.ann:type("door") .. realm.olga:type("door"), "Square")
  realm:set("Ann", { level = 5 })
  t:contains(realm.ann:type("door"), "Square")
end)

test("level_up comes once for each level, in real time and in an advance", function(t)
  local realm = kit.town(t)
  local registered, levels = record(realm, "registered"), record(realm, "level_up")
  t:player("Ann"):type("inn!", "register Tester")
  t:advance(600)
  t:equal({ registered(), levels() }, { "Ann", "Ann" })
  realm:admin("advance 1d")
  t:ok(realm:hero("Ann").level > 15)
  t:equal(kit.count(levels(), "Ann"), realm:hero("Ann").level)
end)

test("fights, quests, uniques and penance are signalled to each hero in them", function(t)
  local realm, logs = kit.town(t, kit.PARTY), {}
  for name in ("fight_won fight_lost quest_started quest_done quest_failed unique_found level_down"):gmatch("%S+") do
    logs[name] = record(realm, name)
  end
  local first, second = t:matches(realm:admin("brawl"), "(%a+) %[0/0%] brawled with (%a+)")
  t:equal({ logs.fight_won(), logs.fight_lost() }, { first, second })
  realm:set("Bob", { level = 1, clock = 1e6 })
  realm:admin("trigger penance", "set quest_min_level=0", "set quest_min_login=0", "theme blank", "newquest")
  t:equal({ logs.level_down(), logs.quest_started() }, { "Bob", "Ann Bob Cat Dan" })
  t:equal(facts_of(realm, realm.ann).questing, true)
  realm.ann:type("say oops")
  t:equal({ logs.quest_failed(), logs.quest_done() }, { "Ann Bob Cat Dan", "" })
  realm:admin("line Q1 wait", "line item0: n=mug", "line unique: u=0 b=999 r=1 t=0 s=a d=Yard", "newquest")
  realm:admin("set rpstep=1", "set quest_min_level=9999", "advance 1d")
  t:equal(logs.quest_done(), "Ann Bob Cat Dan")
  t:contains(realm:admin("gear " .. t:matches(logs.unique_found(), "%a+")), "Yard")
end)

test("what a @when does to a hero costs nothing, even if the hero's own command set it off", function(t)
  local realm = kit.town(t, { "Ann" })
  realm.olga:type("register Landlady", "@open eject=#" .. t:find("Woods").id, "@osuccess eject=is thrown out.")
  realm.olga:type("@when idol.level_up=eject", "irpg advance 600")
  for _, name in ipairs({ "Ann", "Olga" }) do
    local hero = realm:hero(name)
    t:equal({ hero.presence, hero.penalties, t:find(name).location }, { "offline", {}, t:find("Woods") }, name)
  end
end)

test("help finds the game by each of its names", function(t)
  for _, name in ipairs({ "idle", "irpg", "idlerpg" }) do
    t:contains(t.wizard:type("help " .. name), "doing nothing", "register CLASS")
  end
  t:contains(t.wizard:type("help games"), "idlerpg")
end)
