local dice = require "rules.dice"
local formulas = require "rules.formulas"
local settings = require "rules.theme.settings"

local DEFAULTS = settings.merge({}, {})

test("levels take longer and longer, then a day more each", function(t)
  local want = { [0] = 600, 696, 807, [10] = 2646, [25] = 24524, [40] = 227232, [60] = 4422120, [61] = 4508520 }
  want[70] = 5286120
  for level, seconds in pairs(want) do
    t:equal(formulas.time_to_level(DEFAULTS, level), seconds, "level " .. level)
  end
end)

test("penalties grow with the level, up to the cap", function(t)
  local rows = { { 200, 1, 228 }, { 20, 10, 74 }, { 11, 10, 40 }, { 30, 25, 793 }, { 250, 40, 47220 } }
  for _, row in ipairs(rows) do
    t:equal(formulas.penalty(DEFAULTS, row[1], row[2]), row[3])
  end
  t:equal(formulas.penalty(DEFAULTS, 250, 60), 604800)
  t:equal(formulas.penalty(settings.merge({ limitpen = 0 }, {}), 250, 60), 648979)
end)

test("the steepest settings still give a clock that can be stored", function(t)
  local steep = settings.merge({ rpstep = 100, rppenstep = 100, limitpen = 0 }, {})
  t:equal(formulas.time_to_level(steep, 60), formulas.LONGEST_CLOCK)
  t:equal(formulas.penalty(steep, 20, 9999), formulas.LONGEST_CLOCK)
end)

test("alignment, stakes and ferocity", function(t)
  t:equal(
    { formulas.strength(99, "good"), formulas.strength(99, "neutral"), formulas.strength(99, "evil") },
    { 108, 99, 89 }
  )
  t:equal({ formulas.stake(true, 10), formulas.stake(true, 43), formulas.stake(true) }, { 7, 10, 20 })
  t:equal({ formulas.stake(false, 55), formulas.stake(false, 70), formulas.stake(false) }, { 7, 10, 10 })
  t:equal({ formulas.critical_odds("good", true), formulas.critical_odds("evil", true) }, { 50, 20 })
  t:equal(formulas.critical_odds("evil", false), 35)
  t:equal({ formulas.roll(0), formulas.roll(1) }, { 0, 0 })
  for gap, grade in pairs({ [0] = 0, [1] = 1, [2] = 1, [3] = 2, [2186] = 7, [2187] = 8, [99999] = 8 }) do
    t:equal(formulas.ferocity(gap), grade)
  end
end)

test("a find's level is the highest of 1.5 L tries", function(t)
  local draws, seen, none_above = 6000, {}, 1
  for _ = 1, draws do
    local level = formulas.find_level(4)
    seen[level] = (seen[level] or 0) + 1
  end
  t:equal(seen[7], nil)
  for level = 6, 2, -1 do
    local chance = 1 / 1.4 ^ (level / 4)
    t:near(seen[level] / draws, none_above * chance, 0.025, "level " .. level)
    none_above = none_above * (1 - chance)
  end
  t:equal(formulas.find_level(1), 1)
end)

test("a unique needs the level, luck of 1 in 40, and to beat what is held", function(t)
  local crown = { hero_level = 2, base = 50, range = 25, slot = 1, letter = "a" }
  local function uniques(level, held)
    local count = 0
    for _ = 1, 4000 do
      local items = { slots = { { name = "hat" }, { name = "sock" } }, uniques = { crown } }
      local item = formulas.find(items, level, function() return held end)
      if item.letter == "a" then
        count = count + 1
        t:ok(item.slot == 1 and item.level >= 50 and item.level <= 74)
      end
    end
    return count
  end
  t:near(uniques(2, 0), 100, 35)
  t:equal(uniques(1, 0), 0)
  t:equal(uniques(2, 74), 0)
end)

test("a lying item of level v loses a level after v units", function(t)
  for level = 1, 400 do
    t:equal(formulas.level_left(formulas.lifespan(level)), level)
    t:equal(formulas.level_left(formulas.lifespan(level) - level + 0.01), level)
    t:equal(formulas.level_left(formulas.lifespan(level) - level), level - 1)
  end
end)

test("a sample has no repeats and favours nobody", function(t)
  local seen = { 0, 0, 0, 0, 0 }
  for _ = 1, 2000 do
    local a, b, c = unpack(dice.sample({ 1, 2, 3, 4, 5 }, 3))
    t:ok(a ~= b and b ~= c and a ~= c)
    seen[c] = seen[c] + 1
  end
  for _, count in ipairs(seen) do
    t:near(count, 400, 70)
  end
end)

test("successes and drifts have the mean and spread of single steps", function(t)
  local successes, squares = 0, 0
  for _ = 1, 4000 do
    local dx, dy = dice.drift(600)
    successes, squares = successes + dice.successes(3, 0.25), squares + dx ^ 2 + dy ^ 2
  end
  t:near(successes / 4000, 0.75, 0.05)
  t:near(squares / 8000, 600 * 2 / 3, 25)
  t:equal({ dice.successes(7, 0), dice.successes(7, 1) }, { 0, 7 })
end)
