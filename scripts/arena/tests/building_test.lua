-- The arena as building material: links, facts, signals and help.

local WHOLE_BATTLE = 400

test("a link or a new alias reaches each command, with its argument", function(t)
  t:install("arena")
  t.wizard:type("@set herald=pace:0", "@action ring bell=here", "@link ring bell=bout", "@name bout=bout;joust")
  local ann = t:player("Ann")
  t:contains(ann:type("ring bell"), "Battle 1 begins")
  t:contains(ann:type("ring bell even 7"), "Battle 2 begins, with seed 7.", "The Enemy Knight equips")
  t:contains(ann:type("joust 9"), "Battle 3 begins, with seed 9.")
  t.wizard:type("@action pull=here")
  for _, link in ipairs(t:find("herald"):links()) do
    t.wizard:type("@relink pull=#" .. link.id)
    local name = link.name:match("[^;]+")
    if name ~= "bout" then
      t:equal(ann:type("pull x=y"), (ann:type(name .. " x=y"):gsub("^Usage: " .. name, "Usage: pull")))
    end
  end
end)

test("a bell in another room starts the bout in the arena, and tells the ringer", function(t)
  t:install("arena")
  local ann, bob = t:player("Ann"), t:player("Bob")
  local bout, tower = t:find("bout"), t:matches(t.wizard:type("@dig Tower"), "#%d+")
  t.wizard:type("@action ring=" .. tower .. "=bell", "@link $bell=#" .. bout.id, "@teleport *Ann=" .. tower)
  bob:heard()
  t:equal(ann:type("ring even 42"), "Battle 1 begins in " .. t.room.name .. ": even bout.")
  t:advance(WHOLE_BATTLE)
  t:contains(bob:heard(), "seed 42", "damage", "wins on turn 33")
  t:equal(ann:heard(), "The Knight wins on turn 33 with 8 Hp.")
end)

test("no link hides an exit called arena", function(t)
  local yard = t:matches(t.wizard:type("@dig Yard"), "#%d+")
  t.wizard:type("@dig Colosseum==big", "@open arena=$big", "@teleport me=" .. yard)
  t:install("arena")
  t:contains(t.wizard:type("arena kinds", "arena"), "Basic Sword", "Colosseum")
end)

test("each signal comes once, about the right players, and a win opens a door", function(t)
  t:install("arena")
  local ann, bob = t:player("Ann"), t:player("Bob")
  for _, name in ipairs { "battle_begun", "battle_ended", "victory", "defeat" } do
    local source = ('function on.use() print("<%s>") end'):format(name)
    local link = t:link("hear " .. name, t:script(name .. ".lua", { source = source }))
    t.wizard:type("@when herald." .. name .. "=#" .. link.id)
  end
  local function signals(heard) return (heard:gsub("[^<]*<([%a_]+)>[^<]*", "%1 ")) end
  local begun = ann:type("bout 1")
  t:advance(WHOLE_BATTLE)
  t:equal(signals(begun .. ann:heard()), "battle_begun battle_ended ")
  t:lacks(bob:heard(), "<")

  t.wizard:type("@dig Hall of Fame==hall", "@open door=$hall", "@lock door=herald.wins>=1")
  t:lacks(ann:type("door"), "Hall of Fame")
  bob:type("recruit person=Bors")
  ann:type("recruit knight=Kay")
  t:find("Kay"):set("str", 50)
  ann:type("fight kay=bors")
  begun = bob:type("accept")
  t:advance(WHOLE_BATTLE)
  t:equal(signals(ann:heard()), "battle_begun victory battle_ended ")
  t:equal(signals(begun .. bob:heard()), "battle_begun defeat battle_ended ")
  t:lacks(bob:type("door"), "Hall of Fame")
  t:contains(ann:type("door"), "Hall of Fame")
end)

test("bouts that start each other leave time between them, even at a pace of 0", function(t)
  local script = t:install("arena")
  t.wizard:type("@set herald=pace:0", "@when herald.battle_ended=bout", "bout")
  t:advance(10)
  t:equal(script.store:get("count"), 7)
end)

test("a signal accepts no challenge", function(t)
  t:install("arena")
  t.wizard:type("@set herald=pace:0", "@when herald.battle_ended=accept", "recruit knight=Kay")
  local bob = t:player("Bob")
  bob:type("recruit person=Bors")
  t.wizard:type("fight kay=bors")
  t:lacks(bob:type("bout 1"), "Battle 2")
  t:contains(bob:type("accept"), "Battle 2")
end)

test("help finds the arena", function(t)
  t:install("arena")
  t:contains(t:player("Ann"):type("help arena"), "look herald", "fight Kay=Bors for 10")
end)
