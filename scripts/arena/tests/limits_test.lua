-- Limits, at their edge and beyond.

test("a unit's name is counted in characters", function(t)
  t:install("arena")
  local ann = t:player("Ann")
  t:contains(ann:type("recruit person=" .. ("é"):rep(4000)), "at most 30")
  t:contains(ann:type("recruit person=" .. ("é"):rep(30)), "You recruit")
end)

test("the last 20 results are kept", function(t)
  t:install("arena")
  t.wizard:type("@set herald=pace:0")
  local function fight(bouts)
    for _ = 1, bouts do
      t.wizard:type("bout 1")
    end
  end
  fight(20)
  t:contains(t.wizard:type("replay 1"), "wins")
  fight(20)
  t:lacks(t.wizard:type("replay 20"), "wins")
  t:contains(t.wizard:type("replay 21"), "wins")
end)

test("a turn takes an hour at most", function(t)
  t:install("arena")
  t.wizard:type("@set herald=pace:999999999", "bout 1")
  t:advance(3599)
  t:lacks(t.wizard:heard(), "damage")
  t:advance(1)
  t:contains(t.wizard:heard(), "damage")
end)

test("potions take a unit one potion past its rolled Hp, and no further", function(t)
  t:install("arena")
  local ann = t:player("Ann")
  ann:type("recruit knight=Kay")
  local kay = t:find("Kay")
  local rolled = kay:get("hp")
  ann:type("forge potion", "arm kay=potion", "use kay=potion")
  t:contains(ann:type("forge potion", "arm kay=potion", "use kay=potion"), "can gain no more")
  t:equal({ kay:get("hp"), #kay:contents() }, { rolled + 10, 1 })
  kay:set("hp", rolled + 7)
  t:contains(ann:type("use kay=potion"), "(" .. rolled + 10 .. " Hp now)")
end)

test("nor do potions drunk in battle after battle build Hp up", function(t)
  t:install("arena")
  t.wizard:type("@set herald=pace:0")
  local ann = t:player("Ann")
  ann:type("recruit knight=Kay")
  local kay, heard = t:find("Kay"), ""
  local rolled = kay:get("hp")
  for seed = 1, 8 do
    for _ = 1, 6 do
      ann:type("forge potion", "arm kay=potion")
    end
    heard = heard .. ann:type("recruit person=Dummy", "fight kay=dummy " .. seed, "dismiss dummy")
    t:ok(kay:get("hp") <= rolled + 10, "after battle " .. seed)
  end
  t:contains(heard, "Kay settles back to " .. rolled + 10 .. " Hp.")
end)

test("a unit holds six items, whoever forged them", function(t)
  t:install("arena")
  local ann, bob = t:player("Ann"), t:player("Bob")
  ann:type("recruit knight=Kay")
  for _ = 1, 6 do
    bob:type("forge potion", "drop potion")
    ann:type("get potion", "arm kay=potion")
  end
  t:contains(ann:type("forge sword", "arm kay=sword"), "holds 6 items")
  t:contains(ann:type("dismiss potion", "arm kay=sword"), "You dismiss", "is given")
end)

test("a puppet's units and items count as its owner's", function(t)
  t:install("arena")
  local ann = t:player("Ann", { flags = { "builder" } })
  ann:type("@create doll", "drop doll", "@set doll=X", "@set doll=Z", "@flock doll=me", "recruit person=One")
  ann:type("@force doll=recruit person=Two", "@force doll=recruit person=Three")
  t:equal({ t:find("Two"):get("keeper"), t:find("Three") }, { ann.id })
end)
