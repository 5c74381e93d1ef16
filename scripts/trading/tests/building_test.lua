-- The game as building material: links, facts, signals, the panel and help.
local setups = require "tests.setups"

local builder, figures, link = setups.builder, setups.figures, setups.link

local function metalink(player, name, target)
  player:type("@action " .. name .. "=me", "@link " .. name .. "=#" .. target.id)
end

test("commands, stores and streets work through metalinks, with arguments", function(t)
  local bea = builder(t, "Bea", "game.start.cash = 90000")
  metalink(bea, "begin", link(t:find "Haggle End gate", "trade"))
  t:contains(bea:type "begin short", "Day 1 of 31")
  local square, row = bea.location, t:find "Bandage Row"
  metalink(bea, "shop", link(square:contents("thing")[1], "buy"))
  metalink(bea, "stroll", link(square, "row"))
  metalink(bea, "seek", link(square.location, "yard"))
  t:contains(bea:type "shop gossip 2", "You buy 2 Gossip")
  t:contains(bea:type "seek", "Cudgel Yard is not next door")
  metalink(bea, "vault", link(t:find "Mattress Mutual", "bank"))
  metalink(bea, "bags", link(t:find "Emotional Baggage Ltd", "luggage"))
  t:contains(bea:type("vault", "vault deposit 5"), "Mattress Mutual", "You deposit 5")
  t:contains(bea:type "bags buy pocket", "serves only those who stand in Bandage Row")
  t:contains(bea:type("stroll", "bags buy pocket 2"), "Day 2", "You buy 2 Poacher's Pocket")
  t:equal(bea.location, row)
  t:contains(bea:type "seek", "Day 3 of 31, Cudgel Yard")
end)

test("a renamed link or a new alias does what the link did", function(t)
  local bea = builder(t, "Bea", "game.encounters, game.encounter_range = true, { 1, 1 }")
  bea:type("@name trade=play", "play")
  bea:type("@name buy=sell;get me", "@name bank=bank;vault", "@name bookie=status", "@name row=north")
  t:contains(bea:type "get me gossip 2", "You buy 2 Gossip")
  t:contains(bea:type("vault deposit 5", "status repay 5"), "You deposit 5", "You repay 5")
  t:contains(bea:type("row", "square"), "Day 2 of 500, Bandage Row", "looking for a fight")
  t:contains(bea:type("north", "row"), "is in your way", "is in your way")
end)

test("a builder's own link to the script takes a command", function(t)
  local bea, game = builder(t, "Bea")
  metalink(bea, "game", game)
  t:contains(bea:type("game trade short", "game buy gossip 1"), "Day 1 of 31", "You buy 1 Gossip")
end)

local function fact(t, object, player, name)
  return t.wizard:type(("@lua tostring(world.get(%d):fact(%q, world.get(%d)))"):format(object.id, name, player.id))
end

test("the gate and the script offer the facts", function(t)
  local ann, game = setups.calm(t)
  ann:type("deposit 7", "buy gossip 1")
  local during = { trading = true, cash = 4793, bank = 7, debt = 2500, day = 1, life = 100, score = 2500, level = 5 }
  for name, value in pairs(during) do
    t:equal(fact(t, game, ann, name), tostring(value))
    t:equal(fact(t, t:find "Haggle End gate", ann, name), tostring(value))
  end
  t:equal(fact(t, game, ann, "best"), "nil")
  ann:type("resign", "yes", "trade", "park", "resign", "yes")
  game.store:set("scores", nil)
  for name, value in pairs { trading = "false", cash = "nil", score = "nil", best = "2500", victories = "0" } do
    t:equal(fact(t, game, ann, name), value)
  end
end)

test("a door opens for a best score", function(t)
  local bea = builder(t, "Bea")
  bea:type("@dig Club==club", "@open door=$club", "@lock door=gate.best>=2500")
  t:lacks(bea:type "door", "Club")
  t:contains(bea:type("trade", "resign", "yes", "out", "door"), "Club")
end)

test("best is seeded from the lists that version 1 kept", function(t)
  t:files("trading", { ["package.lua"] = 'return { version = 1, summary = "Old." }' })
  local ann, game = setups.calm(t)
  game.store:set("scores", {
    full = { { name = "Gone", score = 900 }, { name = "Ann", score = 70 } },
    short = { { name = "Ann", score = 80 }, { name = "Ann", score = -5 } },
  })
  t:files("trading", { ["package.lua"] = 'return { version = 2, summary = "New." }' })
  t.wizard:type "@reload trading"
  t:equal(fact(t, game, ann, "best"), "80")
end)

local SIGNALS = { "started", "foe_beaten", "retired", "victory", "died", "record" }
local BRAWL = "game.encounters, game.encounter_range, game.npcs = true, 0, { { id = 1, name = 'Rex', %s } }"

for name, case in pairs {
  ["a profit"] = { "game.start.debt, game.start.bank = 0, 10", { "park", "square" }, "started retired victory record" },
  ["no profit"] = { "game.start.debt = 0", { "park", "square" }, "started retired record" },
  ["a win"] = { BRAWL:format "life = 1", { "park", "attack" }, "started foe_beaten" },
  ["a loss"] = { BRAWL:format "life = 999, strength = 999", { "park", "attack" }, "started died record" },
  ["resigning twice"] = { "", { "resign", "yes", "trade short", "resign", "yes" }, "started record started" },
} do
  test("the signals of " .. name, function(t)
    local bea = builder(t, "Bea", "game.short_days = 2 " .. case[1])
    for _, signal in ipairs(SIGNALS) do
      local source = ('function on.use() print("<%s>") end'):format(signal)
      local bell = t:link("bell " .. signal, t:script(signal .. ".lua", { source = source, owner = bea }), bea.location)
      bea:type("@when gate." .. signal .. "=#" .. bell.id)
    end
    local heard = {}
    for signal in bea:type("trade short", unpack(case[2])):gmatch "<([%a_]+)>" do
      heard[#heard + 1] = signal
    end
    t:equal(table.concat(heard, " "), case[3])
  end)
end

test("the panel is up while a trader is in the district, and is kept true", function(t)
  local ann = setups.calm(t)
  t:equal(ann:gmcp("Game.Trading.Panel").rows[1], { key = "day", label = "Day", max = "last_day" })
  local _, sent = ann:gmcp "Game.Trading"
  ann:connect()
  t:ok(select(2, ann:gmcp "Game.Trading") > sent, "a new connection gets it")
  t.wizard:type("trade theme set streets/square/name=Hop Market", "trade theme set title=Hopton")
  t:equal({ figures(ann).place, ann:gmcp("Game.Trading.Panel").title }, { "Hop Market", "Hopton" })
  for _, line in ipairs { "out", "home" } do
    ann:type(line)
    t:equal(figures(ann), {})
    ann:type("trade", "park")
    t:equal(figures(ann).place, "Dither Park")
  end
  ann:type("resign", "yes")
  t:equal(figures(ann), {})
end)

test("help finds the game", function(t)
  local ann = setups.calm(t)
  ann:type "home"
  t:contains(ann:type "help trading", "trade daily", "trade theme")
  t:contains(ann:type "help games", "trading")
end)
