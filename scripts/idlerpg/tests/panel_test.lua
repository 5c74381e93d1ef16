-- The status panel.
local kit = require "tests.kit"

-- The clock that a player's panel was last sent, and whether it counts down; or nil if there is no panel.
local function clock(player)
  local data = player:gmcp("Game.IdleRPG")
  if not data or not data.clock then return nil end
  for _, row in ipairs(player:gmcp("Game.IdleRPG.Panel").rows) do
    if row.key == "clock" then return { data.clock, row.countdown } end
  end
end

local function sent(player) return (select(2, player:gmcp("Game.IdleRPG"))) end

test("the panel counts down only while the clock runs", function(t)
  local realm = kit.town(t, { "Ann" })
  t:equal(clock(realm.ann), { 600, true })
  t:equal(realm.ann:gmcp("Game.IdleRPG.Panel").rows[1], { key = "name", label = "Hero" })
  local before = sent(realm.ann)
  t:advance(30)
  t:equal(sent(realm.ann), before, "a quiet tick sends nothing")
  realm:admin("pause")
  t:equal(clock(realm.ann), { 570, false })
  t:advance(30)
  realm:admin("pause")
  t:equal(clock(realm.ann), { 570, true })
  realm.ann:type("logout")
  t:equal(clock(realm.ann), { 590, false })
end)

test("the panel follows every change to the clock", function(t)
  local realm = kit.town(t, { "Ann" })
  realm.ann:type("say hello")
  t:equal(clock(realm.ann), { 605, true })
  for _, line in ipairs({ "push Ann 5", "advance 1", "advance 100", "hog", "event", "advance 2h" }) do
    realm:admin(line)
    t:equal(clock(realm.ann), { realm:hero("Ann").clock, true }, line)
  end
end)

test("the panel is sent again after the script has been paused", function(t)
  local realm = kit.town(t, { "Ann" })
  realm.olga:type("@set #" .. realm.script.id .. "=QUELL")
  t:advance(60)
  realm.olga:type("@set #" .. realm.script.id .. "=!QUELL")
  t:advance(3)
  t:equal(clock(realm.ann), { realm:hero("Ann").clock, true })
end)

test("each new connection gets the panel", function(t)
  local realm = kit.town(t, { "Ann" })
  t:advance(30)
  realm.ann:connect()
  t:equal(clock(realm.ann), { 570, true })
  t:advance(30)
  t:restart()
  t:equal(clock(realm.ann), { 540, true })
end)

test("the panel goes when its player leaves or the hero ends", function(t)
  local realm = kit.town(t, { "Ann", "Bob" })
  realm:admin("area Town")
  realm.ann:type("square!")
  t:equal(clock(realm.ann), { 600, true })
  realm.ann:type("woods!")
  t:equal(clock(realm.ann), nil)
  realm.ann:connect()
  t:equal(clock(realm.ann), nil)
  realm.ann:type("square!")
  t:equal(clock(realm.ann), { 800, false })
  realm.ann:type("irpg removeme yes")
  realm.bob:type("logout")
  realm:admin("delold 0")
  t:equal({ clock(realm.ann), clock(realm.bob) }, {})
end)
