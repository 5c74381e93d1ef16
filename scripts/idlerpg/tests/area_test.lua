-- Idling anywhere under a parent room.
local kit = require "tests.kit"

local function town(t, names)
  local realm = kit.town(t, names)
  t:contains(realm:admin("area Town"), "anywhere in Town")
  return realm
end

local function number(t, name) return "#" .. t:find(name).id end

test("with no area, the room next door is outside", function(t)
  local realm = kit.town(t, { "Ann" })
  t:contains(realm.ann:type("square!", "whoami"), "leaving the room", "Huh?")
end)

test("an area must be the owner's, hold the idol's room, and be chosen by the owner", function(t)
  local realm = kit.town(t, { "Ann" })
  t:contains(realm:admin("area #0"), "not a room of Olga's")
  t:contains(realm:admin("area " .. number(t, "Woods")), "Inn is not under Woods", "@teleport")
  t:contains(realm:admin("area idol", "area Moon"), "No one room", "No one room")
  realm:admin("mkadmin Ann")
  t:contains(realm.ann:type("irpg area Town", "irpg area"), "Only Olga", "idle in Inn.")
  t:contains(realm:admin("area $town", "area here", "area off"), "anywhere in Town", "anywhere in Inn", "in Inn.")
end)

test("in the area walking is free, the clock runs and talk costs; leaving it is leaving", function(t)
  local realm = town(t, { "Ann" })
  t.wizard:type("@tune idle_timeout=5m")
  t:lacks(realm.ann:type("square!", "town!", "inn!", "square!"), "penalty")
  t:advance(360)
  t:equal({ realm.ann.connected, realm:standing("Ann") }, { true, { "online", 240 } })
  realm.ann:type("say hello", "inn!", "say hi")
  t:equal(realm:hero("Ann").penalties, { talk = 7 })
  t:contains(realm.ann:type("square!", "woods!"), "00:03:20", "leaving the area", "anywhere in Town")
  t:equal(realm:standing("Ann"), { "offline", 447 })
  t:lacks(realm.ann:type("square!", "say free"), "penalty")
end)

test("an exit's messages are free, but those of a link that goes nowhere are talk", function(t)
  local realm = town(t, { "Ann" })
  realm.olga:type("@open out=" .. number(t, "Square"), "@osuccess out=strolls off.", "@odrop out=strolls in.")
  realm.olga:type("square!", "@action wave=here", "@link wave=nil", "@osuccess wave=waves.")
  realm.olga:type("@success here=Pigeons scatter.", "@osuccess here=startles the pigeons.")
  t:lacks(realm.ann:type("out"), "penalty")
  t:contains(realm.olga:heard(), "strolls in", "startles")
  t:contains(realm.ann:type("wave"), "00:00:06", "for talking")
end)

test("a hero hears their own news once, wherever they are, and no one else's", function(t)
  local realm = town(t, { "Ann", "Bob" })
  realm.olga:type("@set $town=ABODE")
  local carl = t:player("Carl", { flags = { "builder" }, pennies = 100 })
  carl:type("@dig Flat=" .. number(t, "Town"))
  t:link("flat!", t:find("Flat"))
  realm.ann:type("flat!")
  realm.bob:heard()
  t:advance(600)
  local heard = realm.ann:heard()
  t:equal({ kit.count(heard, "Ann, the Tester, has"), kit.count(heard, "You found") }, { 1, 1 })
  t:lacks(heard, "Bob, the Tester, has", "pages")
  t:equal(kit.count(realm.bob:heard(), "Bob, the Tester, has"), 1)
end)

test("the game's commands reach all over the area, and hide no others", function(t)
  local realm, ann = kit.town(t), t:player("Ann")
  realm.olga:type("town!", "@action logout=here", "@link logout=nil", "@success logout=Mine.", "inn!")
  t:contains(realm:admin("area Town"), "already answer to logout")
  t:equal(kit.count(ann:type("square!", "register Stroller"), "Welcome Ann"), 1)
  t:contains(ann:type("whoami", "irpg gear", "logout", "status"), "level 0 Stroller", "ring", "Mine.", "Huh?")
  t:lacks(ann:type("look"), "irpg")
  realm.olga:type("@lock login=me", "square!")
  t:contains(realm:admin("push Ann 5"), "has pushed Ann")
  t:contains(ann:type("irpg logout", "login"), "Olga has locked it")
  realm:admin("area off")
  t:contains(ann:type("irpg"), "Huh?")
end)

test("another game can be played in the area", function(t)
  local realm = town(t, { "Ann" })
  realm.olga:type("square!")
  local before = t:objects()
  t:install("trading", { by = realm.olga })
  for id = before, t:objects() do
    local room = t:find(id)
    if room and room.kind == "room" and room.location == t.room then
      realm.olga:type("@teleport #" .. id .. "=$town")
    end
  end
  t:lacks(realm.ann:type("square!", "trade short", "status", "map"), "Tester", "The realm")
  t:ok(realm.ann.location ~= t:find("Square"), "the run has moved her")
  t:equal(realm:standing("Ann"), { "online", 600 })
end)

test("connecting in the area resumes, after a drop, a QUIT or a restart", function(t)
  local realm = town(t, { "Ann" })
  t.wizard:type("@tune idle_timeout=5m")
  realm.ann:type("square!")
  realm.ann:drop()
  t:contains(realm.ann:connect(), "at no cost")
  realm.ann:quit()
  t:contains(realm.ann:connect(), "is now online")
  t:restart()
  t:advance(360)
  t:contains(realm.ann:type("say hi"), "for talking")
end)

test("narrowing the area logs out those outside it at no cost", function(t)
  local realm = town(t, { "Ann", "Bob", "Cat" })
  realm.ann:type("square!")
  realm.cat:type("square!")
  realm.cat:drop()
  realm:admin("area off")
  t:contains(realm.ann:heard(), "offline at no cost")
  for name, presence in pairs({ Ann = "offline", Bob = "online", Cat = "offline" }) do
    t:equal(realm:standing(name), { presence, 600 }, name)
  end
end)

for change, lines in pairs({
  ["her room is moved out"] = { "@teleport SQUARE=#0" },
  ["the idol's room is moved out"] = { "@teleport INN=#0" },
  ["the area is given away"] = { "@chown TOWN=Wizard" },
  ["the area is recycled"] = { "@recycle TOWN", "yes" },
}) do
  test("a hero goes offline at no cost when " .. change, function(t)
    local realm = town(t, { "Ann", "Bob" })
    realm.ann:type("square!")
    for _, line in ipairs(lines) do
      t.wizard:type((line:gsub("%u%u+", function(name) return number(t, name:sub(1, 1) .. name:sub(2):lower()) end)))
    end
    t:lacks(realm.ann:type("say hello"), "penalty")
    t:advance(3)
    t:equal({ realm:standing("Ann"), realm:standing("Bob") }, { { "offline", 600 }, { "online", 597 } })
    t:contains(realm.ann:type("irpg"), "Huh?")
  end)
end

test("a hero idles in a vehicle until it drives out of the area", function(t)
  local realm = town(t, { "Ann" })
  realm.olga:type("@create cart", "@set cart=VEHICLE", "drop cart", "@action board=cart", "@link board=cart")
  realm.ann:type("board")
  t:equal(realm.ann.location, t:find("cart"))
  t:advance(3)
  t:equal(realm:standing("Ann"), { "online", 597 })
  realm.olga:type("@teleport cart=" .. number(t, "Woods"))
  t:advance(3)
  t:equal(realm:standing("Ann"), { "offline", 597 })
end)

test("an area holds more heroes than a builder's scripts may watch, and each is checked in turn", function(t)
  local realm, players = kit.town(t), {}
  realm:admin("silent 3")
  for i = 1, 110 do
    players[i] = t:player("H" .. i)
    players[i]:type("inn!", "register Tester")
  end
  realm:admin("area Town")
  for _, player in ipairs(players) do
    player:type("square!")
  end
  t:contains(realm:admin("info"), "110 online")
  realm.olga:type("@teleport " .. number(t, "Square") .. "=" .. number(t, "Woods"))
  t:advance(30)
  t:contains(realm:admin("info"), "with 0 online")
end)

test("however heroes and rooms move, only those inside idle, and only walking out is charged", function(t)
  local realm, seed, walked_out = town(t, { "Ann" }), 7, 0
  local function pick(list)
    seed = seed * 16807 % 2147483647
    return list[seed % #list + 1]
  end
  local function is_inside()
    local top, room = realm:state().area, realm.ann.location
    return room.name == "Inn" or (top ~= nil and (room.id == top or room.location.id == top))
  end
  local square = "@teleport " .. number(t, "Square") .. "="
  local moves = {
    function()
      local was_online = realm:hero("Ann").presence == "online"
      realm.ann:type(pick({ "inn!", "town!", "square!", "woods!" }))
      if was_online and not is_inside() then walked_out = walked_out + 1 end
    end,
    function() realm.ann:type("login") end,
    function() realm:admin(pick({ "area Town", "area Town", "area here", "area off" })) end,
    function() realm.olga:type(square .. pick({ "$town", number(t, "Woods") })) end,
    function() t.wizard:type("@teleport *Ann=" .. number(t, pick({ "Inn", "Square", "Woods" }))) end,
  }
  realm:admin("set rppenstep=1")
  for step = 1, 300 do
    pick(moves)()
    t:advance(3)
    local hero = realm:hero("Ann")
    t:ok(hero.presence == "offline" or is_inside(), "step " .. step)
    t:equal(hero.penalties, { part = walked_out > 0 and 200 * walked_out or nil }, "step " .. step)
  end
  t:ok(walked_out > 0)
end)
