-- Players selling each other profiles.
local fixtures = require "tests.fixtures"

local DAY = 24 * 60 * 60

local function queue(game, player) return fixtures.saved(game, player).queue or {} end

---Ann has a set, and Bob has earned 200.
local function market(t, game)
  game = game or t:install "karma"
  local ann, bob = fixtures.dealer(t, game, "Ann"), fixtures.dealer(t, game, "Bob")
  fixtures.collect(t, ann)
  fixtures.grant(game, bob, { earned = 200 })
  return ann, bob, game
end

local function stock_up(game, player, count)
  local sets = {}
  for i = 1, count do
    sets[i] = { source = "postman", title = "Postman Pete", size = 100 + i, tokens = '{"name":100}' }
  end
  fixtures.grant(game, player, { queue = sets })
end

for kind, install in pairs {
  ["the world's game"] = function(t) return t:install "karma" end,
  ["a builder's game"] = function(t) return (select(2, fixtures.builders_game(t))) end,
} do
  test("a sale moves the price and the set, and nothing else, in " .. kind, function(t)
    local ann, bob, game = market(t, install(t))
    local seller, buyer = fixtures.saved(game, ann), fixtures.saved(game, bob)
    t:contains(ann:type "offer to Bob for $70", "You offer Bob ", "from Postman Pete for $70", "withdraw 1")
    t:contains(bob:heard(), "Ann offers you ", "accept 1 or decline 1")
    t:contains(ann:type "integrate", "no profiles are waiting")
    t:restart(60)
    t:contains(bob:type("status", "offers"), "1 to answer", "Offer 1: Ann offers", "Parcels 80%", "up to $200")
    t:contains(bob:type "accept 1", "You buy ", "from Ann")
    t:contains(ann:heard(), "Bob buys your")
    buyer.queue, seller.queue = seller.queue, buyer.queue
    seller.cash, seller.earned, seller.traded = seller.cash + 70, 70, true
    buyer.cash, buyer.earned, buyer.traded = buyer.cash - 70, 130, true
    t:equal({ fixtures.saved(game, ann), fixtures.saved(game, bob) }, { seller, buyer })
    t:contains(bob:type("accept 1", "integrate"), "no open offer", "You integrate")
    t:equal(game:timers(), 0)
  end)

  test("nothing comes from someone ignored or muted, in " .. kind, function(t)
    local ann, bob = market(t, install(t))
    bob:type "@ignore Ann"
    t:lacks(ann:type "offer to Bob for 5", "ignor")
    t:equal(bob:heard(), "")
    t:contains(bob:type("offers", "accept 1"), "You have no offers", "no open offer")
    ann:type "withdraw"
    bob:type "@unignore Ann"
    t.wizard:type "@mute Ann=1h"
    t:contains(ann:type "offer to Bob for 5", "You are muted")
  end)
end

for ending, finish in pairs {
  ["is declined"] = function(_, _, bob) bob:type "decline ann" end,
  ["is withdrawn"] = function(_, ann) ann:type "withdraw 1" end,
  ["runs out"] = function(t) t:advance(DAY) end,
  ["runs out while the server is down"] = function(t)
    t:restart(DAY)
    t:advance(0)
  end,
  ["loses its buyer to a restart"] = function(_, _, bob) bob:type("restart", "yes") end,
  ["loses its buyer to a wizard"] = function(t) t.wizard:type "@toad Bob" end,
} do
  test("a set goes back when its offer " .. ending, function(t)
    local ann, bob, game = market(t)
    local before = fixtures.saved(game, ann)
    ann:type "offer pete to bob for 70"
    finish(t, ann, bob)
    t:equal({ fixtures.saved(game, ann), game.store:keys "offers/open", game:timers() }, { before, {}, 0 })
  end)
end

test("an offer goes with its seller's empire", function(t)
  local ann, bob, game = market(t)
  ann:type("offer bob 70", "restart", "yes")
  t:contains(bob:type "accept 1", "no open offer")
  t:equal(queue(game, ann), {})
  fixtures.collect(t, ann)
  t:contains(ann:type "offer Bob=70", "withdraw 2")
  t.wizard:type "@toad Ann"
  t:contains(bob:type "accept 2", "no open offer")
  t:equal({ game.store:get "offers", game:timers() }, { { count = 2 }, 0 })
end)

test("a seller who is away is paid, and a buyer who was away is reminded", function(t)
  local ann, bob, game = market(t)
  bob:quit()
  ann:type "offer to Bob for 70"
  ann:quit()
  t:contains(bob:connect(), "You have 1 offer to answer")
  bob:type "accept 1"
  t:equal(fixtures.saved(game, ann).cash, 330)
end)

test("without its number an offer is confirmed, so that a swap cannot raise the price", function(t)
  local ann, bob, game = market(t)
  ann:type "offer to Bob for 5"
  t:contains(bob:type "accept", "for $5 from Ann?")
  ann:type("withdraw", "offer to Bob for 200")
  t:contains(bob:type("yes", "accept ann", "no"), "no open offer", "for $200 from Ann?")
  t:equal(fixtures.saved(game, bob).cash, 250)
  t:contains(bob:type("accept", "yes"), "You buy")
end)

test("a bad offer is refused with its cause, and changes nothing", function(t)
  local ann, bob, game = market(t)
  t:player "Cat"
  local before = fixtures.saved(game, ann)
  for _, price in ipairs { "0", "-5", "1.5", "1e3", "nan", "all", "$", ("9"):rep(13) } do
    t:contains(ann:type("offer to Bob for " .. price), "price must be a whole number")
  end
  for line, cause in pairs {
    ["offer"] = "Usage",
    ["offer 50"] = "Usage",
    ["offer to Ann for 5"] = "yourself",
    ["offer to Cat for 5"] = "Cat has no office",
    ["offer to Zed for 5"] = "no player called",
    ["offer 300 to Bob for 5"] = "sold whole",
    ["withdraw 1"] = "no open offer",
  } do
    t:contains(ann:type(line), cause)
  end
  t:equal(fixtures.saved(game, ann), before)
  t:contains(bob:type "offer to Ann for 5", "no profiles waiting")
  ann:type "offer 1 to Bob for 5"
  t:contains(ann:type "accept 1", "no open offer")
  t:contains(bob:type "withdraw 1", "no open offer")
end)

test("offers are limited in number and rate, and a queue in length", function(t)
  -- The test server lifts rates, so the package is told otherwise.
  t:files("karma", { ["init.lua"] = "world.throttled = function() return true end\n" .. pkg.read "init.lua" })
  local ann, bob, game = market(t)
  stock_up(game, ann, 9)
  for _ = 1, 5 do
    ann:type "offer to Bob for 1"
  end
  t:contains(ann:type "offer to Bob for 1", "5 offers open")
  t:contains(bob:type("accept", "accept all"), "5 offers fit", "one at a time")
  for i = 1, 4 do
    local rival = fixtures.dealer(t, game, "Rival" .. i)
    stock_up(game, rival, 5)
    for _ = 1, 5 do
      t:contains(rival:type "offer to Bob for 1", i < 4 and "You offer" or "20 offers to answer")
    end
  end
  stock_up(game, bob, 100)
  t:contains(bob:type "accept 1", "queue is full")
  bob:type "decline all"
  t:equal(#queue(game, ann), 9)
  for _ = 1, 5 do
    ann:type("offer to Bob for 1", "withdraw")
  end
  t:contains(ann:type "offer to Bob for 1", "You are making offers too fast. Try again in 30s.")
  t:advance(30)
  t:contains(ann:type "offer to Bob for 1", "You offer")
  t:contains(ann:type "offer to Bob for 1", "too fast")
  t.wizard:type "@set *Ann=WIZARD"
  t:contains(ann:type "offer to Bob for 1", "You offer") -- no rate holds for a wizard
end)

test("what an empire is given cannot be passed on", function(t)
  local ann, bob, game = market(t)
  fixtures.grant(game, bob, { earned = 0 })
  fixtures.follow_until(t, bob, "Mission complete: ")
  ann:type "offer to Bob for 1"
  t:contains(bob:type "accept 1", "only what you have earned, which is $0")
  fixtures.follow_until(t, bob, "You collect $")
  t:contains(bob:type "accept 1", "You buy")
  fixtures.grant(game, ann, { cash = 9000, xp = 400 })
  t:contains(ann:type("buy glasston", "offer glasston to Bob for 1"), "only profiles from a contact or a project")
end)

test("restarting an empire that has traded stops trade for a day, however often it is done", function(t)
  local ann, bob, game = market(t)
  ann:type "offer to Bob for 200"
  t:contains(bob:type("accept 1", "restart", "yes", "restart", "yes"), "for a day", "again in 1d")
  fixtures.collect(t, ann)
  fixtures.collect(t, bob)
  fixtures.grant(game, bob, { earned = 200 })
  t:advance(DAY - 60)
  ann:type "offer to Bob for 200"
  t:contains(bob:type("accept 2", "offer to Ann for 1"), "for another 30s", "for another 30s")
  t:advance(30)
  t:contains(bob:type "accept 2", "You buy")
end)

---All the cash, and all the profiles that wait in queues and offers.
local function totals(game)
  local cash, profiles = 0, 0
  for _, saved in pairs(game.store:get "games") do
    cash = cash + saved.cash
    for _, set in ipairs(saved.queue or {}) do
      profiles = profiles + set.size
    end
  end
  for _, number in ipairs(game.store:keys "offers/open") do
    profiles = profiles + game.store:get("offers/open/" .. number .. "/set/size")
  end
  return { cash = cash, profiles = profiles }
end

local function pick(list) return list[math.random(#list)] end

local function random_line(game)
  local recent = pick { 99, unpack(game.store:keys "offers/open") }
  local offer = ("offer %s to %s for %s"):format(
    pick { "", "", "1", "2", "pete" },
    pick { "Ann", "Bob", "Cat" },
    pick { "1", "7", "7", "40", "40", "90", "300", "-3", "1.5" }
  )
  local answer = pick { "accept ", "accept ", "accept ", "decline ", "withdraw " }
  return pick { offer, offer, answer .. recent, answer .. recent, answer .. pick { "", "all", "ann" }, "yes" }
end

local function three_dealers(t)
  local game, players = t:install "karma", {}
  for i, name in ipairs { "Ann", "Bob", "Cat" } do
    players[i] = fixtures.dealer(t, game, name)
    stock_up(game, players[i], 4)
    fixtures.grant(game, players[i], { earned = 100 })
  end
  return game, players
end

local function progress(game, player)
  local saved = fixtures.saved(game, player)
  return { saved.xp, saved.karma, saved.spent, saved.ap, saved.missions }
end

for seed = 1, rounds(1, 3) do
  test("random trade conserves cash and profiles, and advances nobody, seed " .. seed, function(t)
    local game, players = three_dealers(t)
    local before, start, sales = totals(game), progress(game, players[1]), 0
    t:seed(seed)
    for step = 1, 250 do
      if step % 100 == 0 then t:restart(pick { 5, DAY }) end
      t:advance(pick { 0, 30, 30, 3000 })
      local player, line = pick(players), random_line(game)
      if player:type(line):find "You buy" then sales = sales + 1 end
      t:equal(totals(game), before, line)
      t:equal(progress(game, player), start, line)
      t:ok(fixtures.saved(game, player).cash >= 150, line)
    end
    t:advance(DAY)
    t:equal({ totals(game), game.store:keys "offers/open" }, { before, {} })
    t:ok(sales >= 5, "they really traded")
  end)

  test("no restarts let a player gain more than clients have paid, seed " .. seed, function(t)
    local game, players = three_dealers(t)
    local ann, paid_by_clients, restarts = players[1], 200, 0
    t:seed(seed)
    for _ = 1, 80 do
      local helper = players[math.random(2, 3)]
      t:advance(pick { 30, 30, DAY })
      local screen =
        helper:type(pick { "restart", "charge all", "charge all", "collect all", "collect all", "integrate" }, "yes")
      if screen:find "You shred" then restarts = restarts + 1 end
      for amount in screen:gmatch "You collect %$(%d+)" do
        paid_by_clients = paid_by_clients + amount
      end
      stock_up(game, ann, 1)
      ann:type(("offer to %s for %d"):format(helper.name, pick { 10, 100, 250 }))
      helper:type("accept " .. game.store:get("offers/count", 0))
      ann:type "withdraw all"
      t:ok(fixtures.saved(game, ann).cash - 250 <= paid_by_clients)
    end
    t:ok(restarts > 3 and fixtures.saved(game, ann).cash > 250, "they really restarted and traded")
  end)
end
