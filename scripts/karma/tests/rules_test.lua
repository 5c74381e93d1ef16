-- Rules that the vectors leave out, on our own ruleset.
local database = require "rules.database"
local empires = require "rules.empires"
local fixtures = require "tests.fixtures"
local goals = require "rules.goals"
local missions = require "rules.missions"
local powerups = require "rules.powerups"
local purchases = require "rules.purchases"
local resources = require "rules.resources"
local workers = require "rules.workers"

local function rich(owned) return fixtures.play(owned, { cash = 100000, xp = 2000 }) end

local function offer(play, gestalt, place) return purchases.of(play, play.rules.entries[gestalt])[place or 1] end

local function buy(t, play, gestalt, place)
  t:equal(purchases.obstacle(play, offer(play, gestalt, place)), nil, gestalt)
  purchases.buy(play, offer(play, gestalt, place))
end

local function with_ruleset(t, edit) t:files("karma", { ["ruleset.json"] = fixtures.edited(edit) }) end

test("proxies and projects have their limits per city", function(t)
  local play = rich { "mudwick" }
  for _, gestalt in ipairs { "shell", "shell", "quiz", "torch" } do
    buy(t, play, gestalt)
  end
  t:contains(t:ok(purchases.obstacle(play, offer(play, "shell"))), "already")
  t:contains(t:ok(purchases.obstacle(play, offer(play, "mattress", 1))), "full")
  t:contains(t:ok(purchases.obstacle(play, offer(play, "quiz", 2))), "already")
  buy(t, play, "mattress", 2)
end)

test("a pusher needs an interested client, and a client any one provider", function(t)
  local play = rich { "mudwick", "gladys", "trevor" }
  t:contains(t:ok(purchases.obstacle(play, offer(play, "prudence"))), "no client")
  t:contains(t:ok(purchases.obstacle(play, offer(play, "spam"))), "Biscuit Quiz or Cashier Carol")
  buy(t, play, "cashier")
  t:equal(#play.events[1].unlocked, 3)
  buy(t, play, "spam")
  buy(t, play, "prudence")
  t:contains(t:ok(purchases.obstacle(play, offer(play, "insurer"))), "Life Expectancy")
  play.game.tokens.lifespan = 0
  buy(t, play, "insurer")
end)

test("a pusher's own level does not count, and a client with no providers never deals", function(t)
  with_ruleset(t, function(file)
    file.perps.prudence.type_data.required_level = 99
    file.perps.boss.type_data.required_providers = nil
  end)
  local play = rich { "mudwick", "cashier", "torch" }
  buy(t, play, "prudence")
  t:contains(t:ok(purchases.obstacle(play, offer(play, "boss"))), "nothing you could own")
end)

test("a token needs every required token, and enters at 0", function(t)
  local play = rich { "mudwick" }
  play.game.tokens = { weight = 5, groceries = 0 }
  t:contains(t:ok(purchases.obstacle(play, offer(play, "lifespan"))), "needs data on Groceries")
  play.game.tokens.groceries = 0.1
  buy(t, play, "lifespan")
  t:equal(play.game.tokens.lifespan, 0)
  t:contains(t:ok(workers.charge_obstacle(play, workers.of(play, "lifespan")[1])), "empty")
end)

test("an image boost stops at 100, and is refused there", function(t)
  local play = fixtures.play({}, { karma = 98 })
  buy(t, play, "apology")
  t:equal(play.game.karma, 100)
  t:contains(t:ok(purchases.obstacle(play, offer(play, "apology"))), "100 already")
end)

test("several levels at once fill the action points and restart their clock", function(t)
  local play = fixtures.play({}, { ap = 0 })
  play.now = 4000
  resources.add_xp(play, 70)
  t:equal({ play.level.number, resources.ap(play), resources.ap_wait(play) }, { 4, 14, 10 })
  resources.add_xp(play, 1e9)
  t:equal(play.level.number, #play.rules.levels)
end)

test("selling a powerup restores what the cap had cut off, and not a charge under way", function(t)
  with_ruleset(t, function(file) file.powerups.upgrade_pet.type_data.tokens[3] = { gestalt = "email", amount = 50 } end)
  local play = rich { "mudwick", "shell", "quiz" }
  local quiz, worker = play.owned.quiz[1], workers.of(play, "quiz")[1]
  local question = assert(powerups.offer(play, quiz, "upgrade_pet"))
  powerups.install(play, quiz, question)
  workers.charge(play, worker)
  powerups.sell(play, quiz, question)
  t:equal(powerups.tokens(play, quiz), { name = 100, email = 100, from_mudwick = 100 })
  workers.collect(play, worker)
  local brought = json.decode(play.game.queue[1].tokens)
  t:equal({ play.game.queue[1].size, brought.pets, brought.email }, { 1800, 90, 100 })
end)

test("collecting from a client brings no scandal, and a scandal stops at -100", function(t)
  local play = fixtures.play({ "glazing", "postman" }, { karma = -99, xp = 2000 })
  for gestalt, karma in pairs { glazing = -99, postman = -100 } do
    local worker = workers.of(play, gestalt)[1]
    workers.charge(play, worker)
    workers.collect(play, worker)
    t:equal(play.game.karma, karma)
    t:equal(play.events[#play.events].kind == "scandal", gestalt == "postman")
  end
end)

test("a full queue stops collecting, and loses nothing", function(t)
  local play = rich { "mudwick", "postman" }
  local worker = workers.of(play, "postman")[1]
  for _ = 1, database.LONGEST_QUEUE do
    workers.charge(play, worker)
    play.now = play.now + 60000
    t:equal(workers.collect_obstacle(play, worker), nil)
    workers.collect(play, worker)
  end
  workers.charge(play, worker)
  play.now = play.now + 60000
  t:contains(t:ok(workers.collect_obstacle(play, worker)), "queue is full")
  database.integrate(play, 1)
  t:equal(workers.collect_obstacle(play, worker), nil)
end)

test("an office holds a limited number of perps", function(t)
  with_ruleset(t, function(file) file.perps.shell.type_data.max_instances = 10000 end)
  local play = rich { "mudwick" }
  for _ = 3, purchases.MOST_PERPS do
    purchases.buy(play, offer(play, "shell"))
  end
  t:contains(t:ok(purchases.obstacle(play, offer(play, "shell"))), "at most 500")
end)

test("a mission that is met on activation pays at once, profiles too", function(t)
  local play = fixtures.play({ "mudwick", "shell", "quiz" }, { profiles = 20000, tokens = { friends = 10 } })
  play.owned.quiz[1].powerups = " ad_flyers upgrade_pet upgrade_invite "
  fixtures.start_only(play, "growth")
  t:equal({ play.game.missions.growth.done, play.game.cash, play.game.queue[1].size }, { true, 650, 2500 })
  t:equal(json.decode(play.game.queue[1].tokens), { name = 100, email = 100, from_mudwick = 100 })
end)

test("a goal stays met, and only collections since activation count", function(t)
  local play = fixtures.play { "mudwick", "shell", "quiz" }
  goals.count(play, "collect_cash", "spam", 600)
  fixtures.start_only(play, "royalty")
  goals.count(play, "buy_perp", "spam")
  goals.count(play, "collect_cash", "spam", 599)
  missions.settle(play)
  t:equal(play.game.missions.royalty.done, false)
  goals.count(play, "collect_cash", "spam", 1)
  missions.settle(play)
  t:equal(play.game.missions.royalty.done, true)
end)

test("a tutorial skips what is done, and says how to do later what is refused", function(t)
  local play = fixtures.play({ "mudwick" }, { cash = 0, xp = 40 })
  fixtures.start_only(play, "biscuits")
  t:equal({ play.events[2].kind, play.events[2].command }, { "postponed", "buy Nothing To See Ltd" })
  play = fixtures.play { "mudwick", "gladys", "postman" }
  fixtures.start_only(play, "first_post")
  t:equal({ #play.game.perps, play.game.xp }, { 4, 0 })
end)

test("a token is known by its whole gestalt while the tokens are packed", function(t)
  local play = rich()
  local tokens = play.rules.kinds.token
  local first, later, absent = tokens[1], tokens[2], tokens[3]
  local lookalike = json.encode('a"' .. absent.gestalt)
  play.game.tokens = nil
  play.game.packed_tokens = ('{"%s":0,%s:1,"%s":2}'):format(first.gestalt, lookalike, later.gestalt)
  t:equal(
    { empires.knows(play, first), empires.knows(play, later), empires.knows(play, absent) },
    { true, true, false }
  )
end)
