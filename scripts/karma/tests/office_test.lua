-- The game as players meet it in the world.
local fixtures = require "tests.fixtures"

local RICH = { cash = 100000, xp = 2000, ap = 30 }

local function adjust(amount)
  local data = '{ player = world.player("Ann"), amount = ' .. amount .. ', reason = "Fate." }'
  return '@lua return world.find("$karma"):call("adjust", ' .. data .. ")"
end

test("a newcomer is led from the tower to a first sale", function(t)
  t:install "karma"
  local ann = t:player "Ann"
  t:contains(ann:type "look tower", "office", "Start your own")
  t:contains(ann:type "office", "Ann's office", "Adviser: ", "Mission: First Post", "Next: charge Postman Pete")
  t:contains(
    ann:type "look",
    "Database",
    "`- Mudwick",
    "`- Aunt Gladys",
    "`- Postman Pete (contact): idle",
    "Contents:"
  )
  t:contains(ann:type "charge POST", "ready in 15s", "Next: wait 15s")
  t:contains(ann:type "look pete", "under Aunt Gladys", "strong lamp", "Parcels 80%", "charging, 15s left")
  t:contains(ann:type "collect pete", "not ready for another 15s")
  t:advance(15)
  t:contains(ann:type "collect all", "Mission complete: First Post", "Next: integrate")
  t:contains(ann:type "collect pete", "charge it first")
  t:contains(ann:type "look database", "6,000 people by name", "1. ", "from Postman Pete")
  t:contains(ann:type "integrate", "You shake the parcels", "You buy Trevor", "Next: charge Double Glazing Dave")
  t:lacks(ann:type "tokens", "From Mudwick")
end)

test("the shop says why each offer is locked", function(t)
  local ann = fixtures.office(t)
  t:matches(ann:type "shop", "Vic the Valet[^\n]*needs level 2")
  t:contains(ann:type "buy vic", "You can't buy Vic the Valet: it needs level 2.")
  t:contains(ann:type "buy brenda", "only through Rex Sterling")
  t:contains(ann:type "buy gladys", "you have it already")
  t:contains(ann:type "buy flyers", "install Flyers")
  t:contains(ann:type "buy unicorn", 'nothing called "unicorn"')
end)

test("an ambiguous name or parent lists the choices", function(t)
  local ann, game = fixtures.office(t)
  fixtures.grant(game, ann, RICH)
  t:contains(ann:type "buy p", "Prudence (prudence)", "Postman Pete (postman)")
  t:contains(ann:type("buy shell", "buy shell", "buy quiz"), "buy Biscuit Quiz for shell:1", "for shell:2")
  t:contains(ann:type "buy quiz for shell:3", "you have 2")
  t:contains(ann:type "buy quiz for gladys", "only through Nothing To See Ltd")
  t:contains(ann:type "buy quiz for shell:2", "You buy Biscuit Quiz", "Everyone is a digestive")
end)

test("a title may hold the word that a command is cut at", function(t)
  fixtures.use_real(t)
  local ann, game = fixtures.office(t)
  fixtures.grant(game, ann, RICH)
  ann:type("buy proxy001", "buy sweep")
  t:contains(ann:type "install distribute in malls in sweep", "You install Distribute in malls in Sweepstakes")
  t:contains(ann:type "sell distribute in malls", "for $67")
end)

test("powerups need a free slot, and slots a sensible count", function(t)
  local ann, game = fixtures.office(t)
  fixtures.grant(game, ann, RICH)
  ann:type("buy shell", "buy quiz", "install flyers")
  t:contains(ann:type "install pop-up in quiz", 'no ad slot is free. Add one with "slots Biscuit Quiz ad 1"')
  local before = fixtures.saved(game, ann)
  for _, count in ipairs { "0", "-1", "1.5", "3", "1e9", "nan", ("9"):rep(20) } do
    t:contains(ann:type("slots quiz ad " .. count), "from 1 to 2")
  end
  t:contains(ann:type "sell pop-up from quiz", "not installed")
  t:equal(fixtures.saved(game, ann), before)
  t:contains(ann:type("slots biscuit quiz ads 2", "install pop-up"), "2 ad slots", "for $80", "You install")
end)

test("all works in order, and stops where the cash runs out", function(t)
  local ann, game = fixtures.office(t)
  fixtures.grant(game, ann, { cash = 200, xp = 20 })
  t:contains(ann:type("buy vic", "charge all"), "You charge Postman Pete", "Stopped at Vic the Valet: it costs $60")
  t:equal(fixtures.saved(game, ann).cash, 20)
end)

test("a connected owner is told once, anywhere, and others on their next visit", function(t)
  local ann, game = fixtures.office(t)
  ann:type("charge pete", "out")
  t:restart(5)
  t:advance(10)
  t:contains(ann:heard(), "Postman Pete is ready in your office.")
  t:lacks(ann:type "office", "is ready")
  ann:type("collect pete", "charge pete", "out")
  ann:quit()
  t:advance(3600)
  t:equal(game:timers(), 0)
  t:lacks(ann:connect(), "is ready")
  t:contains(ann:type "office", "Postman Pete is ready")
end)

test("visitors look and talk, but work nothing, and private shuts them out", function(t)
  local ann, game = fixtures.office(t)
  local bob, before = t:player "Bob", fixtures.saved(game, ann)
  t:contains(bob:type "visit ann", "Ann's office", "Postman Pete", "You are visiting")
  for _, line in ipairs { "charge pete", "buy trevor", "integrate", "private", "restart" } do
    t:contains(bob:type(line), "work nothing")
  end
  t:equal(fixtures.saved(game, ann), before)
  ann:type "private"
  t:equal(bob.location, t.room)
  t:contains(bob:type "visit ann", "private")
  ann:type "@set me=jump_ok"
  ann:type "@set me=link_ok"
  bob:type("@action drop in=me", "@link drop in=*Ann", "drop in")
  t:equal(bob.location, t.room)
  ann:type "private"
  t:contains(bob:type "visit Ann", "Ann's office")
  t:contains(ann:type "visit bob", "Bob has no office")
end)

test("a builder cannot carry off, copy or destroy a perp", function(t)
  local ann = fixtures.office(t)
  local pete, office, objects = t:find "Postman Pete", ann.location, t:objects()
  local ref = "#" .. pete.id
  for _, line in ipairs { "get %s", "@teleport %s=me", "@recycle %s", "@clone %s", "@chown %s", "@name %s=Mine" } do
    ann:type(line:format(ref))
  end
  t:equal(t:objects(), objects)
  ann:type("@action fetch=me", "@link fetch=" .. ref, "fetch")
  t.wizard:type("@set " .. ref .. "=link_ok")
  ann:type("@link fetch=" .. ref, "fetch")
  t:script_errors(function() ann:type("@lua world.get(" .. pete.id .. "):move(me)") end)
  t:equal({ pete.location, pete.name, pete.owner }, { office, "Postman Pete", t.wizard })
end)

test("what goes missing is rebuilt", function(t)
  local ann = fixtures.office(t)
  t.wizard:type("@recycle #" .. t:find("Postman Pete").id)
  ann:type "status"
  t:equal(t:find("Postman Pete").location, ann.location)
  t.wizard:type("@recycle #" .. ann.location.id)
  t:contains(ann:type "office", "Contents:", "Postman Pete")
end)

test("karma opens the roof garden or the back room", function(t)
  local ann = fixtures.office(t)
  local bob = t:player "Bob"
  t:contains(bob:type("roof garden", "back room"), "karma of 25 or more", "karma below 0")
  ann:type "out"
  for _, case in ipairs { { -5, 25, "good" }, { -1, 24, "neutral" }, { -24, 0, "neutral" }, { -500, -100, "bad" } } do
    t.wizard:type(adjust(case[1]))
    t:contains(ann:heard(), "Fate.")
    t:equal(ann:get "~karma", { value = case[2], standing = case[3] })
    for door, standing in pairs { ["roof garden"] = "good", ["back room"] = "bad" } do
      ann:type(door)
      t:equal(ann.location ~= t.room, standing == case[3], door)
      ann:type "out"
    end
  end
end)

test("a builder can lock a door on karma, but cannot set or fake it", function(t)
  local ann, game = fixtures.office(t)
  ann:type("out", "@create halo", "@set halo=~karma/standing:bad", "@set me=~karma/standing:bad", "@set me=~karma:")
  t:script_errors(function() ann:type '@lua me:set("~karma/value", 100)' end)
  t:contains(ann:type(adjust(50)), "Only a wizard")
  ann:type("@action sneak=me", "@link sneak=#" .. t:find("The Back Room").id, "sneak")
  ann:type("@link sneak=#" .. t:find("back room;backroom;back").id, "sneak", "back room")
  t:equal({ ann.location, ann:get "~karma/value", fixtures.saved(game, ann).karma }, { t.room, 30, 30 })
  ann:type("@action pray=me", "@link pray=nil", "@success pray=Heard.", "@lock pray=~karma/standing:good")
  t:contains(ann:type "pray", "Heard.")
  t:contains(t.wizard:type(adjust "1.5"), "WHOLE_NUMBER")
end)

test("restart asks first, then erases the empire and resets karma", function(t)
  local ann, game = fixtures.office(t)
  local objects = t:objects()
  fixtures.grant(game, ann, { cash = 9000, xp = 500, karma = -40 })
  ann:type("buy vic", "charge vic", "restart", "no")
  t:equal(ann:get "~karma/standing", "bad")
  t:contains(ann:type("restart", "yes"), "Mission: First Post")
  t:equal(
    { ann:get "~karma/value", fixtures.saved(game, ann).cash, t:objects(), game:timers() },
    { 30, 250, objects, 0 }
  )
end)

test("uninstalling leaves no trace", function(t)
  local objects = t:objects()
  local ann = fixtures.office(t)
  t.wizard:type("@uninstall karma", "yes")
  t:equal({ ann:get "~karma", t.room:get "_reg/karma" }, {})
  t:equal({ ann.location, t:objects() }, { t.room, objects + 1 })
end)

test("a deleted player's office goes too", function(t)
  local game = t:install "karma"
  local objects = t:objects()
  t:player("Ann"):type("office", "charge pete")
  t.wizard:type "@toad Ann"
  t:equal({ t:objects(), game:timers(), game.store:keys "games" }, { objects, 0, {} })
end)

test("only the owner or a wizard sets the speed, which divides times", function(t)
  local ann = fixtures.office(t)
  t:contains(ann:type "speed 5", "not allowed")
  t:contains(t.wizard:type("speed 0", "speed 1e9", "speed 100001"), "above 0", "above 0", "above 0")
  t.wizard:type "speed 5"
  t:contains(ann:type("charge pete", "status"), "ready in 3s", "7/8, next in 2s")
  t.wizard:type "@set tower=speed:15"
  t:contains(t.wizard:type "speed", "The speed is 15.")
end)

test("rankings show the top 50 and the asker's own place", function(t)
  local ann, game = fixtures.office(t)
  for i = 1, 51 do
    local rival = t:player("Rival" .. i)
    rival:type "office"
    fixtures.grant(game, rival, { cash = 1000 + i })
  end
  local table = ann:type "ranking cash"
  t:contains(table, "Rival51", "1,051", "Rival2 ", "You are number 52 of 52, with 250.")
  t:lacks(table, "1,001")
  t:contains(ann:type("charge pete", "ranking spent"), "You are number 1 of 52, with 30.")
end)

test("every screen of a full real empire ends with the next step", function(t)
  fixtures.use_real(t)
  local ann, game = fixtures.office(t)
  game:run(fixtures.max_out, ann)
  local lines = "status,shop,shop sweep,shop token055,image,missions,tokens,tokens email,rules,look bank"
  for line in lines:gmatch "[^,]+" do
    t:matches(ann:type(line), "Next: [^\n]+%s*$")
  end
end)

test("tables, figures and instructions fit 80 columns", function(t)
  fixtures.use_real(t)
  local game, ann = t:install "karma", t:player("Ann", { width = 80 })
  ann:type "office"
  local screens = ann:type("shop", "image", "rules", "ranking")
  game:run(fixtures.max_out, ann)
  screens = screens .. "\n" .. ann:type("office", "status", "shop sweep", "shop preventive", "tokens")
  for line in screens:gmatch "[^\n]+" do
    t:ok(text.len(line) <= 80, line)
  end
end)

test("a guest character can visit, but gets no office", function(t)
  local ann = fixtures.office(t)
  local guest = t:player("Gus", { flags = { "guest" } })
  t:contains(guest:type "office", "only to players with a name of their own")
  guest:type "visit ann"
  t:equal({ guest.location, guest:get "~karma" }, { ann.location })
end)

test("a newcomer's wrong guesses are told what would work", function(t)
  local ann = fixtures.office(t)
  t:contains(ann:type "sell data", '"charge" a client')
  t:contains(ann:type "charge gladys", "You can't charge Aunt Gladys", "shop Aunt Gladys")
  t:contains(ann:type "charge nobody", 'called "nobody"')
  t:contains(ann:type("charge pete", "collect all"), "Nothing is ready. Postman Pete has 15s left.")
  t:equal(ann:type("tokens"):find "erived", nil)
end)
