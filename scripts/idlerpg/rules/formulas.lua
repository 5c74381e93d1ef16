-- The arithmetic of the game. Nothing here prints or stores.
local dice = require "rules.dice"

local formulas = {}

formulas.SLOTS = 10
formulas.TOP_LEVEL = 9999 -- of an item, and of an imported hero
formulas.LONGEST_CLOCK = 1e12
formulas.LONGEST_CLASS = 30
formulas.WEAR_SLACK = 1e-6 -- decay is a sum of fractions, which may fall just short

---The kinds of penalty, in the order of an old save's columns. A reason may have a place for IdleRealm:extent.
formulas.PENALTIES = {
  { kind = "talk", reason = "talking" },
  { kind = "rename", reason = "changing your name", base = 30 },
  { kind = "part", reason = "leaving the %s", base = 200 },
  { kind = "kick", reason = "being kicked", base = 250 },
  { kind = "quit", reason = "quitting", base = 20 },
  { kind = "quest", reason = "the failed quest", base = 15 },
  { kind = "logout", reason = "logging out", base = 20 },
}

local DAY = 86400
local LAST_STEEP_LEVEL = 60
local UNIQUE_ODDS = 40
local LAST_LIKELY_FIND = 450 -- beyond it, the chance is below what a draw can express
local CRITICAL_ODDS = { good = 50, neutral = 35, evil = 20 }
local TENTHS_OF_STRENGTH = { good = 11, neutral = 10, evil = 9 }

---@class IdleItem
---@field slot integer From 0.
---@field level integer
---@field letter string A unique's, or "".

---@param base number
---@param step number
---@param level integer
---@return integer
local function grown(base, step, level)
  if base == 0 then return 0 end
  return math.floor(math.min(base * step ^ level + 1e-6, formulas.LONGEST_CLOCK))
end

---The seconds from a level to the next.
---@param settings IdleSettings
---@param level integer
---@return integer
function formulas.time_to_level(settings, level)
  local steep = math.min(level, LAST_STEEP_LEVEL)
  return grown(settings.rpbase, settings.rpstep, steep) + DAY * (level - steep)
end

---@param kind string
---@return { kind: string, reason: string, base: integer? }
function formulas.penalty_kind(kind)
  for _, penalty in ipairs(formulas.PENALTIES) do
    if penalty.kind == kind then return penalty end
  end
  error("there is no penalty for " .. kind)
end

---@param settings IdleSettings
---@param base integer
---@param level integer
---@return integer
function formulas.penalty(settings, base, level)
  local seconds = grown(base, settings.rppenstep, level)
  return settings.limitpen > 0 and math.min(seconds, settings.limitpen) or seconds
end

---@param clock integer
---@param percent integer
---@return integer
function formulas.share(clock, percent) return math.floor(math.max(clock, 0) * percent / 100) end

---@param settings IdleSettings
---@param level integer
---@param clock integer
---@return boolean
function formulas.needs_penance(settings, level, clock)
  return level > 0 and clock > 2 * formulas.time_to_level(settings, level)
end

---The level of an ordinary find. The highest success counts, so it tries from the top down.
---@param hero_level integer
---@return integer
function formulas.find_level(hero_level)
  local random = math.random
  for level = math.min(math.floor(1.5 * hero_level), LAST_LIKELY_FIND), 2, -1 do
    if random() * 1.4 ^ (level / 4) < 1 then return level end
  end
  return 1
end

---What a hero finds on gaining a level.
---@param items IdleItems
---@param hero_level integer
---@param held fun(slot: integer): integer The level of the hero's item.
---@return IdleItem
function formulas.find(items, hero_level, held)
  local ordinary = formulas.find_level(hero_level)
  for _, unique in ipairs(items.uniques) do
    if unique.hero_level <= hero_level and dice.one_in(UNIQUE_ODDS) then
      local level = math.min(unique.base + math.random(0, unique.range - 1), formulas.TOP_LEVEL)
      if level >= ordinary and level > held(unique.slot) then
        return { slot = unique.slot, level = level, letter = unique.letter }
      end
    end
  end
  return { slot = math.random(0, #items.slots - 1), level = ordinary, letter = "" }
end

---@param sum integer
---@param alignment string
---@return integer
function formulas.strength(sum, alignment) return math.floor(sum * TENTHS_OF_STRENGTH[alignment] / 10) end

---@param strength integer
---@return integer
function formulas.roll(strength) return strength > 0 and math.random(0, strength - 1) or 0 end

---The percentage of its clock that an attacker wins or loses.
---@param won boolean
---@param opponent_level integer? Nil for the realm.
---@return integer
function formulas.stake(won, opponent_level)
  if not opponent_level then return won and 20 or 10 end
  return math.max(7, math.floor(opponent_level / (won and 4 or 7)))
end

---@param alignment string The attacker's.
---@param in_challenge boolean
---@return integer
function formulas.critical_odds(alignment, in_challenge)
  local side = in_challenge and alignment or "neutral"
  return CRITICAL_ODDS[side]
end

---How fierce a fight was: 0 for equal rolls, and one more at a gap of 1, 3, 9 and so on, up to 8.
---@param gap integer
---@return integer
function formulas.ferocity(gap)
  local grade, step = 0, 1
  while grade < 8 and gap >= step do
    grade, step = grade + 1, step * 3
  end
  return grade
end

---How long a lying item lasts, in units of rpitembase seconds: v of them at each level v.
---@param level integer
---@return number
function formulas.lifespan(level) return level * (level + 1) / 2 end

---The level of a lying item with so much of its lifespan left.
---@param left number
---@return integer
function formulas.level_left(left)
  if left <= formulas.WEAR_SLACK then return 0 end
  return math.ceil((math.sqrt(8 * (left - formulas.WEAR_SLACK) + 1) - 1) / 2)
end

return formulas
