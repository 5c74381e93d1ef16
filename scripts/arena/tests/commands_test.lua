-- The arena as players meet it, on a real server.

local WHOLE_BOUT = 200 -- seconds

local function arena(t, pace)
  local script = t:install("arena")
  if pace then t.wizard:type("@set herald=pace:" .. pace) end
  return t:player("Ann"), t:player("Bob"), script
end

test("the herald lists the commands", function(t)
  local ann = arena(t)
  t:contains(ann:type("look herald"), "bout [even] [SEED]", "replay NUMBER")
end)

test("the room hears a turn every two seconds, and the things keep up", function(t)
  local ann, bob, script = arena(t)
  t:lacks(ann:type("bout 1"), "damage")
  t:contains(bob:heard(), "seed 1.", "The Knight: Str 4, Def 2, Dex 10, Hp 16.", "The Knight starts.")
  t:advance(2)
  t:equal(bob:heard(), "The Knight kicks The Enemy Knight for 2 damage (16 Hp left).")
  t:equal(t:find("The Enemy Knight"):get("hp"), 16)
  t:contains(
    bob:type("look The Knight"),
    "Str 4, Def 7, Dex 10, Hp 26",
    "Left hand: Basic Sword\nRight hand: empty\nBody: Basic Armor",
    "Attacks: Punch, Kick, Slice"
  )
  local potion = t:find("Basic Healing Potion")
  t:equal(potion.location, t:find("The Knight"))
  t:advance(4)
  t:equal(potion.valid, false)
  t:contains(bob:type("bout"), "already under way")
  t:advance(WHOLE_BOUT)
  t:contains(bob:heard(), "The Knight wins on turn 15 with 29 Hp.")
  t:contains(bob:type("look The Enemy Knight"), "Hp 0 (dead)")
  t:equal(script:timers(), 0)
end)

test("a restart resumes at the next turn, and a replay is word for word", function(t)
  local ann, bob = arena(t)
  local heard = { ann:type("bout even 42") }
  t:advance(11)
  heard[2] = ann:heard()
  t:restart()
  t:advance(WHOLE_BOUT)
  heard[3] = t:matches(ann:heard(), "The [%a ]+ for %d+ damage.*")
  t:contains(heard[3], "The Knight wins on turn 33 with 8 Hp.")
  bob:heard()
  local objects = t:objects()
  t:equal(ann:type("replay 1"), table.concat(heard, "\n"))
  t:equal({ bob:heard(), t:objects() }, { "", objects })
end)

test("many bouts leave no more objects than one, and the last 20 results", function(t)
  local ann = arena(t, 0)
  t:contains(ann:type("bout 2015"), "The Knight wins on turn 14 with 38 Hp.")
  local objects = t:objects()
  for _ = 2, 25 do
    ann:type("bout 2015")
  end
  t:equal(t:objects(), objects)
  local _, listed = ann:type("results"):gsub("2015 +The Knight", "")
  t:equal(listed, 20)
  t:contains(ann:type("replay 5"), "not on record")
  t:contains(ann:type("replay 6"), "Battle 6 begins")
end)

test("a bout with no seed says which it picked", function(t)
  local ann = arena(t, 0)
  t:rolls { 42 }
  t:contains(ann:type("bout EVEN"), "seed 42.", "turn 33")
end)

test("players arm their own units and fight, and the winner keeps its wounds", function(t)
  local ann, bob = arena(t, 0)
  ann:type("recruit knight=Sir Kay", "forge sword", "forge potion", "arm kay=sword", "arm kay=potion")
  t:contains(ann:type("equip kay=sword"), "Sir Kay equips a Basic Sword (left hand).")
  t:matches(ann:type("armory"), "Basic Sword +Sir Kay +left hand")
  local kay = t:find("Sir Kay")
  local hp = kay:get("hp")
  ann:type("use kay=potion")
  t:equal({ kay:get("hp"), #kay:contents() }, { hp + 10, 1 })

  bob:type("recruit person=Agent 47")
  bob:type("fight agent=kay")
  t:rolls { 7 }
  local report = ann:type("accept")
  t:contains(report, "seed 7.")
  t:equal(kay:get("hp"), tonumber(t:matches(report, "Sir Kay wins on turn %d+ with (%d+) Hp")))
  t:contains(bob:type("fight kay=Agent 47"), "Agent 47 is dead.")
  t:contains(ann:type("unequip kay=sword"), "unequips")
  t:equal(ann:type("replay 1"), report)

  ann:type("bout")
  t:equal({ t:find("Agent 47"), kay.valid }, { nil, true })
end)

test("the roster is in order of Dex, then of the tie-breaker", function(t)
  local ann, bob = arena(t)
  ann:type("recruit person=Slow", "recruit person=Lucky")
  bob:type("recruit person=Quick")
  for name, stats in pairs { Slow = { 5, 1 }, Lucky = { 5, 2 }, Quick = { 9, 1 } } do
    t:find(name):set("dex", stats[1])
    t:find(name):set("tie", stats[2])
  end
  t:contains(ann:type("roster"), "Quick", "Lucky", "Slow")
end)

test("a player has two units and six items, wherever they are", function(t)
  local ann = arena(t)
  ann:type("recruit person=One", "recruit person=Two")
  t:contains(ann:type("recruit person=Three"), "already have 2 units")
  for _ = 1, 6 do
    ann:type("forge sword", "arm one=sword")
  end
  t:contains(ann:type("forge sword"), "already have 6 items")
  t:contains(ann:type("equip one=sword", "equip one=sword", "equip one=sword"), "left", "right", "no empty slot")
  ann:type("dismiss one")
  t:contains(ann:type("armory", "recruit person=Three"), "no items", "You recruit Three")
end)

test("a refusal says why, and changes nothing", function(t)
  local ann, bob = arena(t)
  ann:type("recruit knight=Kay", "forge sword", "forge armor")
  bob:type("recruit knight=Bors", "recruit knight=Tor")
  local objects = t:objects()
  for _, case in ipairs {
    { "bout 0", "not a seed" },
    { "bout even 2147483647", "not a seed" },
    { "bout 1.5", "not a seed" },
    { "bout odd", "Usage: bout" },
    { "recruit knight", "Usage: recruit" },
    { "recruit dragon=Smaug", "Try person or knight." },
    { "recruit person=bors", "is taken" },
    { "recruit person=the knight", "is taken" },
    { "recruit person=" .. ("x"):rep(31), "at most 30" },
    { "recruit person=here", "name" },
    { "forge axe", 'no item called "axe"' },
    { "arm bors=sword", "not yours" },
    { "arm kay=potion", "You carry no" },
    { "arm kay=basic", "Basic Sword or Basic Armor" },
    { "equip kay=sword", "holds no" },
    { "dismiss bors", "not yours" },
    { "dismiss herald", "no unit or item" },
    { "fight kay=kay", "itself" },
    { "fight bors=tor", "must be yours" },
    { "fight kay=bors -1", "not a seed" },
    { "fight kay=nobody", 'no unit called "nobody"' },
    { "fight kay=bors for 0", "not a bet" },
    { "fight kay=bors for all", "not a bet" },
    { "fight kay=bors for 1000001", "from 1 to 1,000,000" },
    { "fight kay=bors for 1000000", "You can't stake" },
    { "accept", "No challenge" },
    { "decline", "No challenge" },
    { "withdraw", "no challenge" },
    { "describe kay", "Usage: describe" },
    { "describe bors=Weedy.", "not yours" },
    { "describe kay=" .. ("é"):rep(501), "at most 500" },
    { "arena theme set stats/hp=1", "Only Wizard" },
    { "replay one", "Usage: replay" },
  } do
    t:contains(ann:type(case[1]), case[2])
  end
  t:equal(t:objects(), objects)
end)

test("nobody can carry off or change a fighter or its items", function(t)
  local ann, bob = arena(t)
  ann:type("recruit knight=Kay", "forge sword", "forge potion", "arm kay=sword")
  bob:type("recruit knight=Bors", "fight bors=kay")
  ann:type("accept")
  local kay, sword = t:find("Kay"), t:find("Basic Sword")
  for _, line in ipairs { "arm kay=potion", "equip kay=sword", "dismiss kay", "dismiss sword" } do
    t:contains(ann:type(line), "Kay is fighting")
  end
  ann:type("get Kay", "get Kay=sword", "get sword from Kay")
  t:contains(t.wizard:type("get Kay"), "waves you back")
  t:equal({ kay.location, sword.location }, { t.room, kay })
end)

for way, lines in pairs {
  destroyed = { "@recycle The Knight", "yes" },
  ["moved away"] = { "@teleport The Knight=me" },
} do
  test("a battle is called off when a fighter is " .. way, function(t)
    local ann, _, script = arena(t)
    ann:type("bout 1")
    t:advance(2)
    t.wizard:type(unpack(lines))
    t:advance(2)
    t:contains(ann:heard(), "called off")
    t:equal(script:timers(), 0)
    t:contains(ann:type("results", "replay 1"), "(called off)", "(16 Hp left).\nThe battle is called off")
    ann:type("bout 1")
    local _, swords = ann:type("armory"):gsub("Basic Sword", "")
    t:equal(swords, 1)
  end)
end

test("the herald's owner needs no wizard, and can dismiss any unit", function(t)
  local owner, ann = t:player("Owen", { flags = { "builder" } }), t:player("Ann")
  local yard = t:matches(owner:type("@dig Yard"), "#%d+")
  t.wizard:type("@teleport *Owen=" .. yard, "@teleport *Ann=" .. yard)
  t:install("arena", { by = owner })
  ann:type("recruit knight=Kay", "forge sword", "arm kay=sword", "bout 1")
  t:advance(WHOLE_BOUT)
  t:contains(ann:heard(), "wins on turn 15")
  t:equal(t:find("Basic Sword").owner, owner)
  t:contains(owner:type("dismiss kay", "dismiss enemy", "roster"), "You dismiss Kay.", "You dismiss The Enemy Knight.")
end)

test("properties set to nonsense break nothing", function(t)
  local ann = arena(t, "soon")
  ann:type("recruit knight=Kay", "recruit knight=Bors")
  t.wizard:type("@set Kay=str:lots", "@set Kay=hp:3")
  t:contains(ann:type("fight kay=bors"), "Kay: Str 0", "Hp 3.")
  t:advance(2)
  t:matches(ann:heard(), "^[^\n]+ damage")
end)

test("a very long battle is played in slices", function(t)
  local ann = arena(t, 0)
  ann:type("recruit person=Kay", "recruit person=Bors")
  for _, name in ipairs { "Kay", "Bors" } do
    t.wizard:type("@set " .. name .. "=hp:3000", "@set " .. name .. "=def:9")
  end
  t:contains(ann:type("fight kay=bors"), "wins on turn 5999 with 1 Hp")
  t:contains(ann:type("replay 1"), "too many to replay")
end)

test("a battle whose timer was cancelled goes on after the next command", function(t)
  local ann, _, script = arena(t)
  ann:type("bout 1")
  t.wizard:type("@cancel #" .. script.id)
  t:equal(script:timers(), 0)
  ann:type("roster")
  t:advance(WHOLE_BOUT)
  t:contains(ann:heard(), "wins on turn 15")
end)

test("a keeper describes their unit, in words that stay text", function(t)
  local ann, bob = arena(t)
  local words = "[red]Tall[/] {name:me} %n = proud"
  t.wizard:type("@tune do_mpi_parsing=yes")
  t:contains(ann:type("recruit knight=Kay"), '"describe Kay=TEXT"')
  t:contains(bob:type("look Kay"), "A Knight of the arena.\nStr ")
  t:contains(ann:type("describe kay=" .. words), "You describe Kay.")
  t:contains(bob:type("look Kay"), words .. "\nStr ")
  t.wizard:type("@mute Ann")
  t:contains(ann:type("describe kay=Rude.", "recruit knight=Rude"), "muted", "muted")
  ann:type("describe kay=")
  t:contains(bob:type("look Kay"), "A Knight of the arena.")
end)

test("armour is armor, in every command", function(t)
  local ann = arena(t)
  t:contains(
    ann:type("recruit knight=Kay", "forge armour", "arm kay=Armour", "equip kay=basic armour", "unequip kay=armou"),
    "You forge a Basic Armor",
    "is given a Basic Armor",
    "Kay equips a Basic Armor",
    "Kay unequips a Basic Armor"
  )
  t:contains(ann:type("use kay=armour", "armoury", "dismiss armour"), "can't be used", "Holder", "dismiss Basic Armor")
end)

test("uninstalling leaves nothing behind", function(t)
  local ann = t:player("Ann")
  local objects = t:objects()
  t:install("arena")
  ann:type("recruit knight=Kay", "forge sword", "bout")
  t.wizard:type("@uninstall arena", "yes")
  t:advance(WHOLE_BOUT)
  t:equal(t:objects(), objects)
end)

test("a whole bout", function(t)
  local ann = arena(t, 0)
  t:benchmark(function(i) t:contains(ann:type("bout " .. i), "wins") end)
end)
