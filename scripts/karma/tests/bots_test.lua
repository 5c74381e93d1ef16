-- Whole games, played through the commands.
local fixtures = require "tests.fixtures"
local powerups = require "rules.powerups"

local MINUTE = 60

---Types what each "Next:" line says, and waits when it says to. Returns the seconds that the missions took.
local function follow_advice(t, player, thinking, most_commands)
  local started, screen = t:now(), player:type "status"
  for _ = 1, most_commands do
    local step = t:matches(screen, "Next: ([^\n]+)")
    if step:find "^wait " then
      t:advance(require("parse").duration(step:match "^wait (.-) for "))
      step = "status"
    end
    t:advance(thinking)
    screen = player:type(step)
    t:lacks(screen, "You can't")
    if screen:find("Mission complete", 1, true) and player:type("missions"):find("All that is left", 1, true) then
      return t:now() - started
    end
  end
  error("the missions are not done:\n" .. player:type("missions", "status"))
end

test("following the advice completes our missions in about an hour", function(t)
  local ann = fixtures.office(t)
  local minutes = follow_advice(t, ann, 7, 2000) / MINUTE
  t:near(minutes, 60, 15)
  print(math.floor(minutes), " minutes, at 7 seconds a command")
  t:contains(ann:type "missions", "18 of 18")
end)

test("following the advice completes the real missions", function(t)
  fixtures.use_real(t)
  local ann = fixtures.office(t)
  -- A slow player, so that action points are seldom waited for.
  follow_advice(t, ann, 2 * MINUTE, 3000)
  t:contains(ann:type "missions", "19 of 19")
end)

local AMOUNTS = { "1", "1", "2", "all", "max", "0", "-1", "1.5", "1e9", "nan", "inf", "0x2", ("9"):rep(20) }
local NAMES = { "all", "all", "all", "pete", "vic", "dave", "quiz", "shell", "shell:2", "trevor", "motors", "income" }
local ODD_NAMES = { "apology", "cashier", "torch for shell:1", "glasston", "%s", "e", ":0", "for for for", "[", "" }
local POWERUPS = { "flyers", "bonus", "nephew", "lawyer in quiz", "flyers from quiz", "invite", "in", "pop" }

local function pick(list) return list[math.random(#list)] end

local function random_line()
  return pick {
    "charge " .. pick(NAMES),
    "charge " .. pick(NAMES),
    "collect " .. pick(NAMES),
    "collect all",
    "buy " .. pick(NAMES),
    pick { "buy ", "charge ", "collect ", "shop ", "tokens ", "ranking " } .. pick(ODD_NAMES),
    "integrate " .. pick(AMOUNTS),
    pick { "install ", "sell " } .. pick(POWERUPS),
    "slots quiz " .. pick { "ad ", "upgrade ", "team ", "x " } .. pick(AMOUNTS),
  }
end

---What a player is owed, reckoned from the states before and after a command and not from its output.
local function entitlement(before, after, time)
  local entries, cash, profiles = require("data.ruleset").load().entries, 0, 0
  for id, perp in ipairs(after.perps) do
    local old = before.perps[id] or {}
    if not before.perps[id] then profiles = profiles + (entries[perp.gestalt].profileset_size or 0) end
    if old.charge and not perp.charge then
      assert(old.charge.ends <= time, "collected early")
      cash, profiles = cash + (old.charge.cash or 0), profiles + (old.charge.set and old.charge.set.size or 0)
    elseif old.charge then
      assert(old.charge.ends == perp.charge.ends and old.charge.cash == perp.charge.cash, "a charge was rerolled")
      assert(not old.charge.set or old.charge.set.size == perp.charge.set.size, "a yield was rerolled")
    end
    for _, offer in ipairs(old.powerups and entries[perp.gestalt].powerups or {}) do
      local sold = powerups.has(old, offer.gestalt) and not powerups.has(perp, offer.gestalt)
      cash = cash + (sold and math.floor(offer.price * 0.75) or 0)
    end
  end
  for gestalt, progress in pairs(after.missions) do
    local newly_done = progress.done and not (before.missions[gestalt] or {}).done
    for _, reward in ipairs(newly_done and entries[gestalt].rewards or {}) do
      cash = cash + (reward.target == "cash_value" and reward.amount or 0)
      profiles = profiles + (reward.target == "collect_amount" and reward.amount or 0)
    end
  end
  return cash, profiles
end

local function stock(game)
  local total = game.profiles
  for _, set in ipairs(game.queue or {}) do
    total = total + set.size
  end
  return total
end

local function check_step(t, before, after, line)
  local cash, profiles = entitlement(before, after, t:now() * 1000 + 0.5)
  t:equal(after.cash - before.cash + after.spent - before.spent, cash, line)
  t:ok(stock(after) - stock(before) <= profiles, line)
  t:ok(after.cash >= 0 and after.cash % 1 == 0 and after.spent >= before.spent and after.ap >= 0, line)
  t:ok(math.abs(after.karma) <= 100 and after.profiles <= after.capacity, line)
  for token, amount in pairs(json.decode(after.packed_tokens)) do
    t:ok(amount >= 0 and amount <= 100, token)
  end
end

for seed = 1, rounds(1, 3) do
  test("random play makes nothing from nothing, seed " .. seed, function(t)
    local ann, game = fixtures.office(t)
    t:seed(seed)
    fixtures.grant(game, ann, { cash = 1500 * seed, xp = 60 * seed, karma = 40 - 30 * seed })
    ann:type "office"
    local before = fixtures.saved(game, ann)
    for step = 1, 400 do
      if step % 150 == 0 then t:restart(math.random(0, 60)) end
      if math.random(25) == 1 then
        ann:drop()
        ann:connect()
      end
      t:advance(pick { 0, 0, 1, 7, 30 })
      local line = random_line()
      ann:type(line)
      local after = fixtures.saved(game, ann)
      check_step(t, before, after, line)
      t:equal(ann:get "~karma/value", after.karma)
      t:equal(#ann.location:contents "thing", #after.perps)
      before = after
    end
    t:ok(#before.perps > 8 and before.profiles > 10000, "the game was really played")
  end)
end
