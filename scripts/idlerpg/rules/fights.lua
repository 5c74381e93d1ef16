-- Challenges, collisions, brawls and team battles.
local dice = require "rules.dice"
local news = require "rules.news"
local formulas = require "rules.formulas"

local fights = {}

local THIEF_LEVEL, THEFT_ODDS = 20, 25
local VETERAN_LEVEL, VETERAN_SHARE = 45, 0.15
local TEAM_SIZE, TEAM_STAKE = 3, 20

-- By formulas.ferocity, from 0.
-- stylua: ignore
local WINS = {
  "won a standoff by blinking last", "won by a whisker", "won on points", "won handily", "won with style",
  "won by a mile", "won without waking up", "won so hard that it echoed", "won so utterly that maps were redrawn",
}
-- stylua: ignore
local LOSSES = {
  "lost a standoff", "lost by a whisker", "lost on points", "lost soundly", "lost face as well as the fight",
  "lost by a mile", "lost before sitting up", "lost so hard that it echoed", "lost so utterly that it is now a proverb",
}

---@class IdleSide
---@field name string
---@field strength integer
---@field heroes IdleHero[]

---@param hero IdleHero
---@return IdleSide
local function side_of(hero)
  return { name = hero.name, strength = formulas.strength(hero.sum, hero.alignment), heroes = { hero } }
end

---Rolls for both sides, and signals the outcome.
---@param realm IdleRealm
---@param attacker IdleSide
---@param verb string
---@param defender IdleSide
---@return boolean won
---@return string story
local function clash(realm, attacker, verb, defender)
  local mine, theirs = formulas.roll(attacker.strength), formulas.roll(defender.strength)
  local won = mine >= theirs
  realm:signal(won and "fight_won" or "fight_lost", unpack(attacker.heroes))
  realm:signal(won and "fight_lost" or "fight_won", unpack(defender.heroes))
  local outcome = (won and WINS or LOSSES)[formulas.ferocity(math.abs(mine - theirs)) + 1]
  local story = "%s [%d/%d] %s %s [%d/%d] and %s!"
  return won,
    story:format(attacker.name, mine, attacker.strength, verb, defender.name, theirs, defender.strength, outcome)
end

---Swaps a random slot's items if the victim's is better.
---@param realm IdleRealm
---@param thief IdleHero
---@param victim IdleHero
---@return string? story
function fights.steal(realm, thief, victim)
  local theme, heroes = realm:theme(), realm.heroes
  local prize = heroes.item(victim, math.random(0, #theme.slots - 1))
  if prize.level <= heroes.item(thief, prize.slot).level then return nil end
  local castoff = heroes:equip(thief, prize)
  heroes:equip(victim, castoff)
  local story = "%s steals %s from %s, and leaves %s in its place!"
  return story:format(thief.name, theme:label(prize, victim), victim.name, theme:label(castoff, thief))
end

---@param realm IdleRealm
---@param attacker IdleHero
---@param defender IdleHero
---@param is_challenge boolean
local function duel(realm, attacker, defender, is_challenge)
  local won, story = clash(realm, side_of(attacker), is_challenge and "challenged" or "ran into", side_of(defender))
  local both = { attacker, defender }
  news.announce(realm, both, story, news.shift_share(realm, attacker, formulas.stake(won, defender.level), won))
  if not won then return end
  if dice.one_in(formulas.critical_odds(attacker.alignment, is_challenge)) then
    local strike = ("%s has dealt %s a critical strike!"):format(attacker.name, defender.name)
    news.announce(realm, both, strike, news.shift_share(realm, defender, math.random(5, 24), false))
  elseif attacker.level >= THIEF_LEVEL and dice.one_in(THEFT_ODDS) then
    local theft = fights.steal(realm, attacker, defender)
    if theft then news.announce(realm, both, theft) end
  end
end

---@param realm IdleRealm
---@param newcomer integer
---@param resident integer
function fights.collide(realm, newcomer, resident)
  duel(realm, realm.heroes:edit(newcomer), realm.heroes:edit(resident), false)
end

---An online hero challenges another, or the realm, which takes the hero's own place in the draw.
---@param realm IdleRealm
---@param hero IdleHero
function fights.challenge(realm, hero)
  if #realm.roster.ids < 2 then return end
  local opponent = dice.pick(realm.roster.ids)
  if opponent ~= hero.id then return duel(realm, hero, realm.heroes:edit(opponent), true) end
  local whole_realm = { name = "the realm", strength = realm.heroes:best_sum() + 1, heroes = {} }
  local won, story = clash(realm, side_of(hero), "challenged", whole_realm)
  news.announce(realm, { hero }, story, news.shift_share(realm, hero, formulas.stake(won), won))
end

---Sends a veteran into a challenge, if there are enough of them.
---@param realm IdleRealm
function fights.veterans(realm)
  local veterans = realm:online_where("level", function(level) return level >= VETERAN_LEVEL end)
  if #veterans > VETERAN_SHARE * #realm.roster.ids then
    fights.challenge(realm, realm.heroes:edit(dice.pick(veterans)))
  end
end

---@param realm IdleRealm
---@param kindly boolean Whether the winner gains, rather than the loser suffers.
---@return string? hindrance
function fights.brawl(realm, kindly)
  if #realm.roster.ids < 2 then return "it takes two online heroes" end
  local pair = dice.sample(realm.roster.ids, 2)
  local attacker, defender = realm.heroes:edit(pair[1]), realm.heroes:edit(pair[2])
  local won, story = clash(realm, side_of(attacker), "brawled with", side_of(defender))
  local affected, other = attacker, defender
  if won ~= kindly then
    affected, other = defender, attacker
  end
  local change = news.shift_share(realm, affected, formulas.stake(true, other.level), kindly)
  news.announce(realm, { attacker, defender }, story, change)
  return nil
end

---@param heroes IdleHero[]
---@return IdleSide
local function team_of(heroes)
  local strength = 0
  for _, hero in ipairs(heroes) do
    strength = strength + side_of(hero).strength
  end
  return { name = news.names(heroes), strength = strength, heroes = heroes }
end

---@param realm IdleRealm
---@return string? hindrance
function fights.team_battle(realm)
  if #realm.roster.ids < 2 * TEAM_SIZE then return "a team battle takes six online heroes" end
  local first, second, smallest = {}, {}, math.huge
  local six = dice.sample(realm.roster.ids, 2 * TEAM_SIZE)
  for i = 1, TEAM_SIZE do
    first[i], second[i] = realm.heroes:edit(six[i]), realm.heroes:view(six[TEAM_SIZE + i])
    smallest = math.min(smallest, realm:clock(first[i]))
  end
  local won, story = clash(realm, team_of(first), "fought a team battle against", team_of(second))
  local changes = {}
  for i, hero in ipairs(first) do
    changes[i] = news.shift(realm, hero, formulas.share(smallest, TEAM_STAKE), won)
  end
  news.announce_each(realm, { first[1], first[2], first[3], unpack(second) }, story, changes)
  return nil
end

return fights
