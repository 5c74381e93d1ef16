-- The game's rules, tested without a world: these call the modules directly.
local battles = require "rules.battles"
local dice = require "rules.dice"
local units = require "rules.units"

local rules = require("rules.checker").read(require "data.theme")

local function play(bout, seed)
  local battle, report = battles.open { number = 1, seed = seed, entrants = rules.bouts[bout] }
  while not battles.winner(battle) do
    report[#report + 1] = battles.turn(battle)
  end
  report[#report + 1] = battles.verdict(battle)
  return table.concat(report, "\n"), battles.winner(battle)
end

local function knight_with(...)
  local unit = units.new("Kay", rules.units.knight, dice.new(1), { str = 3, def = 2, dex = 7, hp = 20 })
  for _, kind in ipairs { ... } do
    units.give(unit, { kind = rules.items[kind] })
  end
  return unit, unpack(unit.items)
end

local function attack_names(unit)
  local names = {}
  for i, attack in ipairs(units.attacks(unit)) do
    names[i] = attack.name
  end
  return names
end

test("a seed always gives the same bout", function(t)
  t:contains(
    play("standard", 1),
    "The Knight: Str 4, Def 2, Dex 10, Hp 16.",
    "The Enemy Knight: Str 3, Def 4, Dex 6, Hp 18.",
    "The Knight kicks The Enemy Knight for 2 damage (16 Hp left).\n"
      .. "The Enemy Knight kicks The Knight for 1 damage (25 Hp left).\n"
      .. "The Knight uses a Basic Healing Potion (35 Hp now).",
    "The Knight wins on turn 15 with 29 Hp."
  )
  t:contains(
    play("standard", 2015),
    "Str 5, Def 2, Dex 8, Hp 25",
    "Str 4, Def 4, Dex 10, Hp 25",
    "The Enemy Knight starts.",
    "The Knight wins on turn 14 with 38 Hp."
  )
  t:contains(
    play("even", 42),
    "Str 2, Def 3, Dex 10, Hp 25",
    "Str 2, Def 2, Dex 8, Hp 19",
    "The Knight wins on turn 33 with 8 Hp."
  )
end)

test("of seeds 1 to 1000, The Knight wins every standard bout and 505 even ones", function(t)
  local wins = { standard = 0, even = 0 }
  for bout in pairs(wins) do
    for seed = 1, 1000 do
      local _, winner = play(bout, seed)
      if winner.name == "The Knight" then wins[bout] = wins[bout] + 1 end
    end
  end
  t:equal(wins, { standard = 1000, even = 505 })
end)

test("both ends of each stat come up, and nothing beyond", function(t)
  local rolls = dice.new(dice.HIGHEST_SEED)
  for _, stat in ipairs(units.STATS) do
    local low, high = math.huge, 0
    for _ = 1, 300 do
      local value = units.new("Kay", rules.units.person, rolls)[stat]
      low, high = math.min(low, value), math.max(high, value)
    end
    t:equal({ low = low, high = high }, rules.units.person[stat], stat)
  end
end)

test("a unit must have a name", function(t)
  t:fails(function() units.new("", rules.units.person, dice.new(1)) end, "name")
end)

test("equipping takes the first empty slot, and two swords give one Slice", function(t)
  local unit, first, second, third = knight_with("sword", "sword", "sword")
  t:equal(attack_names(unit), { "Punch", "Kick" })
  units.equip(unit, first)
  units.equip(unit, second)
  t:equal({ first.slot, second.slot }, { "left hand", "right hand" })
  t:equal(attack_names(unit), { "Punch", "Kick", "Slice" })
  t:fails(function() units.equip(unit, third) end, "no empty slot")
  units.unequip(unit, first)
  t:equal(attack_names(unit), { "Punch", "Kick", "Slice" })
  units.unequip(unit, second)
  t:equal(attack_names(unit), { "Punch", "Kick" })
end)

test("armor counts only while it is worn", function(t)
  local unit, armor = knight_with("armor")
  t:equal(units.defense(unit), 2)
  units.equip(unit, armor)
  t:equal(units.defense(unit), 7)
  t:fails(function() units.equip(unit, armor) end, "already")
  units.unequip(unit, armor)
  t:equal(units.defense(unit), 2)
end)

test("a potion heals past the starting Hp, once, and fits no slot", function(t)
  local unit, sword, potion = knight_with("sword", "potion")
  t:fails(function() units.equip(unit, potion) end, "fits no slot")
  t:fails(function() units.use(unit, sword) end, "can't be used")
  units.use(unit, potion)
  t:equal({ unit.hp, unit.items }, { 30, { sword } })
end)
