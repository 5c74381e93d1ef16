-- A battle, turn by turn. Like units.lua it works on plain tables, and returns its report for the caller to show.
local dice = require "rules.dice"
local units = require "rules.units"

---One side of a bout, before its stats are rolled.
---@class ArenaEntrant
---@field name string
---@field kind ArenaUnitKind
---@field kit table<"equip"|"use"|"hold", ArenaItemKind[]> What it is handed.

---All that decides a battle. Playing one twice gives the same words twice, whatever the theme is by then.
---@class ArenaCard
---@field number integer
---@field seed integer
---@field entrants? ArenaEntrant[] The two of a bout,
---@field units? ArenaUnit[] or else two units as they began.

---@class ArenaBattle
---@field dice ArenaDice
---@field fighters ArenaUnit[] The one who starts is first.
---@field turns integer How many have been taken.

local battles = {}

battles.LONGEST = 5000 -- turns: as many as one run plays at once, to settle a bet or show a replay

---@param unit ArenaUnit
---@return string
local function introduce(unit) return unit.name .. ": " .. units.stats(unit) .. "." end

---@param unit ArenaUnit
---@param kit table<string, ArenaItemKind[]>
---@param report string[]
local function outfit(unit, kit, report)
  for _, action in ipairs { "equip", "use", "hold" } do
    for _, kind in ipairs(kit[action]) do
      local item = { kind = kind }
      local given = units.give(unit, item)
      report[#report + 1] = action == "hold" and given or units[action](unit, item)
    end
  end
end

---Sets a battle up. It takes over the card's units, and changes them as it goes.
---@param card ArenaCard
---@return ArenaBattle battle
---@return string[] report
function battles.open(card)
  local rolls, fighters = dice.new(card.seed), {}
  local report = { ("Battle %d begins, with seed %d."):format(card.number, card.seed) }
  for i = 1, 2 do
    if card.entrants then
      fighters[i] = units.new(card.entrants[i].name, card.entrants[i].kind, rolls)
    else
      fighters[i] = card.units[i]
      units.roll_tie(fighters[i], rolls)
    end
    report[#report + 1] = introduce(fighters[i])
  end
  for i, entrant in ipairs(card.entrants or {}) do
    outfit(fighters[i], entrant.kit, report)
  end
  table.sort(fighters, units.goes_before)
  report[#report + 1] = fighters[1].name .. " starts."
  return { dice = rolls, fighters = fighters, turns = 0 }, report
end

---Takes the next turn.
---@param battle ArenaBattle
---@return string report
function battles.turn(battle)
  local unit, target = battle.fighters[1], battle.fighters[2]
  if battle.turns % 2 == 1 then
    unit, target = target, unit
  end
  battle.turns = battle.turns + 1

  local attacks, usable = units.attacks(unit), units.usable(unit)
  local attack = attacks[dice.roll(battle.dice, 1, #attacks + (usable and 1 or 0))]
  if usable and not attack then return units.use(unit, usable) end

  local damage = math.max(1, unit.str + attack.bonus - units.defense(target))
  target.hp = math.max(0, target.hp - damage)
  return ("%s %s %s for %d damage (%d Hp left)."):format(unit.name, attack.verb, target.name, damage, target.hp)
end

---The winner, or nil while both live.
---@param battle ArenaBattle
---@return ArenaUnit?
function battles.winner(battle)
  local a, b = battle.fighters[1], battle.fighters[2]
  return a.hp == 0 and b or b.hp == 0 and a or nil
end

---Takes all the turns that are left, and gives the winner.
---@param battle ArenaBattle
---@return ArenaUnit
function battles.play_out(battle)
  while not battles.winner(battle) do
    battles.turn(battle)
  end
  return assert(battles.winner(battle))
end

---The most turns that two units could take, which is when every attack does 1 damage.
---@param pair ArenaUnit[]
---@return integer
function battles.most_turns(pair)
  local weakest = math.huge
  for _, unit in ipairs(pair) do
    local hp = unit.hp
    for _, item in ipairs(unit.items) do
      hp = hp + (item.kind.heals or 0)
    end
    weakest = math.min(weakest, hp)
  end
  return 2 * (weakest + #pair[1].items + #pair[2].items)
end

---The last line of a battle's report.
---@param battle ArenaBattle
---@return string
function battles.verdict(battle)
  local winner = battles.winner(battle)
  if not winner then return "The battle is called off: a fighter is gone." end
  return ("%s wins on turn %d with %d Hp."):format(winner.name, battle.turns, winner.hp)
end

return battles
