-- Figures worked out with Data Dealer's own formulas, on its English ruleset.
local database = require "rules.database"
local fixtures = require "tests.fixtures"
local formulas = require "rules.formulas"
local powerups = require "rules.powerups"
local purchases = require "rules.purchases"
local resources = require "rules.resources"
local workers = require "rules.workers"

local MARGIN = 0.000001

local function real_play(t, owned, figures)
  fixtures.use_real(t)
  return fixtures.play(owned, figures)
end

local function integrate(play, gestalt, size)
  local source = play.rules.entries[gestalt]
  database.enqueue(play, database.new_set(source, size, database.add_shares({}, source.tokens)))
  play.events = {}
  database.integrate(play, 1)
  return play.events[1].merge
end

local function work(play, gestalt)
  local worker = workers.of(play, gestalt)[1]
  workers.charge(play, worker)
  workers.collect(play, worker)
end

test("the real ruleset loads whole, with no warnings", function(t)
  local rules = real_play(t).rules
  t:equal(rules.counts, {
    DatabasePerp = 1,
    CityPerp = 2,
    AgentPerp = 4,
    ContactPerp = 11,
    ProxyPerp = 4,
    ProjectPerp = 9,
    PusherPerp = 3,
    ClientPerp = 10,
    StoryPerp = 6,
    TokenPerp = 146,
    AdPowerup = 22,
    UpgradePowerup = 67,
    TeamMemberPowerup = 18,
    Mission = 19,
    Karmalauter = 10,
    Karmalizer = 9,
  })
  t:equal({ #rules.levels, #rules.kinds.origin, #rules.derivable, #rules.buyable }, { 60, 22, 9, 3 })
  t:equal(rules.warnings, {})
  t:equal(rules.entries.client016.income_base, 0)
  t:equal(rules.entries.contact008.title, "Lennon Che Ramirez")
end)

test("action points come back by whole intervals", function(t)
  local play = real_play(t, {}, { ap = 2 })
  play.now = 250000
  t:equal({ resources.ap(play), resources.ap_wait(play) }, { 4, 110 })
  resources.pay(play, 0, 1)
  t:equal({ resources.ap(play), resources.ap_wait(play) }, { 3, 110 }, "spending keeps the part-served interval")
  play.now = 3600000
  t:equal(resources.ap(play), 6)
end)

test("a yield is within 5% of the amount", function(t)
  local play = real_play(t, { "contact035" })
  for u, size in pairs { [0] = 1045, [0.5] = 1100, [0.8] = 1133 } do
    fixtures.draw(play, u)
    work(play, "contact035")
    t:equal(table.remove(play.game.queue).size, size)
  end
end)

test("the first merges, and the income after them", function(t)
  local play = real_play(t, { "city002" })
  local game, client = play.game, play.rules.entries.client007
  t:equal(game.capacity, 2915919)
  t:equal(database.income(play, client), 584)
  t:equal(integrate(play, "city002", 100000).duplicates, 0)
  t:equal(game.profiles, 100000)
  t:equal(
    game.tokens,
    { token001 = 100, token002 = 100, token003 = 100, token004 = 100, token005 = 100, origin001 = 100 }
  )
  t:equal(integrate(play, "contact035", 1100).duplicates, 28)
  t:equal({ game.profiles, game.tokens.token001 }, { 101072, 100 })
  t:near(game.tokens.token008, 1.074482, MARGIN)
  t:near(game.tokens.origin001, 98.939370, MARGIN)
  t:equal(database.income(play, client), 590)
end)

test("a crowded database takes mostly duplicates", function(t)
  local play = real_play(t, { "city002" }, { profiles = 2000000, tokens = { token006 = 20, token017 = 40 } })
  local merge = integrate(play, "project001", 3600)
  t:equal({ merge.new, merge.duplicates }, { 1818, 1782 })
  t:near(play.game.tokens.token006, 20.040598, MARGIN)
  t:near(play.game.tokens.token017, 39.963673, MARGIN)

  play = fixtures.play({ "city002" }, { profiles = 2915000, tokens = { token017 = 40 } })
  merge = integrate(play, "contact001", 3300)
  t:equal({ merge.new, merge.duplicates }, { 1, 3299 })
  t:near(play.game.tokens.token017, 40.033973, MARGIN)
end)

test("bad karma cuts income, and good karma adds nothing", function(t)
  local tokens = { origin001 = 80, token001 = 100, token002 = 100, token003 = 100, token004 = 100 }
  tokens.token084, tokens.token132 = 60, 25
  local play = real_play(t, { "city002" }, { profiles = 2000000, tokens = tokens })
  for karma, income in pairs { [50] = 671, [0] = 671, [-40] = 536, [-100] = 335 } do
    play.game.karma = karma
    t:equal(database.income(play, play.rules.entries.client007), income)
  end
end)

test("deriving counts only new data, and is diluted by growth", function(t)
  local function figures() return { profiles = 500000, tokens = { token055 = 0, token014 = 40, token015 = 30 } } end
  local play = real_play(t, { "city002" }, figures())
  for _ = 1, 2 do
    work(play, "token055")
    t:near(play.game.tokens.token055, 32.724992, MARGIN)
  end

  play = fixtures.play({ "city002" }, figures())
  local worker = workers.of(play, "token055")[1]
  workers.charge(play, worker)
  play.game.profiles = 625000
  workers.collect(play, worker)
  t:near(play.game.tokens.token055, 26.179994, MARGIN)

  play = fixtures.play({ "city002" }, { profiles = 104000, tokens = { token007 = 3, token001 = 100 } })
  work(play, "token007")
  t:near(play.game.tokens.token007 - 3, 73.004069, MARGIN)
end)

local function project_with(t, installed, karma)
  local play = real_play(t, { "project001" }, { cash = 10000, xp = 5000, karma = karma })
  local project = play.owned.project001[1]
  for _, gestalt in ipairs(installed) do
    local offer = assert(powerups.offer(play, project, gestalt))
    t:equal(powerups.obstacle(play, project, offer), nil)
    powerups.install(play, project, offer)
  end
  return play, project
end

test("powerups change a project's figures, and slots have a limit", function(t)
  local play, project = project_with(t, { "upgrade001", "ad002", "teammember020" })
  t:equal(play.game.spent, 360)
  t:equal({ powerups.figures(play, project) }, { 307, 4240, 2 })
  powerups.sell(play, project, assert(powerups.offer(play, project, "ad002")))
  t:equal({ play.game.cash, play.game.spent }, { 10000 - 360 + 67, 360 })
  t:ok(powerups.slot_obstacle(play, project, "ad", 5))
  t:equal(powerups.slot_obstacle(play, project, "ad", 4), nil)
  powerups.buy_slots(play, project, "ad", 4)
  t:equal(play.game.spent, 400)
end)

test("a negative risk gains karma, up to 100", function(t)
  local play, project = project_with(t, { "upgrade008", "teammember043", "teammember044" }, 98)
  t:equal(select(3, powerups.figures(play, project)), -4)
  work(play, "project001")
  t:equal(play.game.karma, 100)
end)

test("scandals go by karma and by the level before the collect", function(t)
  t:near(formulas.scandal_chance(-25), 0.476190, MARGIN)
  fixtures.use_real(t)
  local function collect(xp, ...)
    local play = fixtures.play({ "project001" }, { karma = -23, xp = xp })
    fixtures.draw(play, 0.5, ...)
    work(play, "project001")
    return play, play.events[#play.events]
  end
  local promoted = collect(79, 0)
  t:equal({ promoted.game.karma, promoted.level.number }, { -25, 5 })
  t:equal(collect(81, 0.4762).game.karma, -25)
  for i, want in ipairs { { "karma010", -30 }, { "karma013", -28 }, { "karma014", -29 }, { "karma018", -27 } } do
    local play, event = collect(81, 0.4761, (i - 0.5) / 4)
    t:equal({ event.entry.gestalt, play.game.karma }, want)
  end
  local play = fixtures.play({}, { karma = -30, xp = 81 })
  purchases.buy(play, { entry = play.rules.entries.karma001 })
  t:equal({ play.game.cash, play.game.karma }, { 50, -25 })
end)

test("the opening, as a player types it", function(t)
  fixtures.use_real(t)
  t:install "karma"
  local ann = t:player "Ann"
  local function step(line, want)
    t:rolls { 0.5, 0.5 }
    local reply = ann:type(line)
    local status = ann:gmcp "Game.Karma"
    t:equal({ status.cash, status.xp, status.level, status.ap, status.karma }, want, line)
    return reply
  end
  t:contains(step("office", { 300, 5, 1, 5, 50 }), "as a Big Brother.", "Little Rock", "Next: charge Jessica Seno")
  step("charge contact035", { 240, 6, 1, 5, 50 })
  t:advance(30)
  step("collect jess", { 240, 9, 1, 4, 49 })
  t:contains(step("integrate", { 260, 13, 2, 8, 49 }), "1,072 new, 28 duplicates")
  step("charge client007", { 760, 16, 2, 7, 49 })
  t:advance(60)
  step("collect car", { 1350, 17, 2, 6, 49 })
end)
