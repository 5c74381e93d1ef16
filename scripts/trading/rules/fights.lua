-- Meeting a foe, trading blows and running away.
local callbacks = require "rules.callbacks"
local runs = require "rules.runs"

local fights = {}

local DIE = 20
local SAMPLES = 10
local DROPPED_SHARE = { low = 5, high = 14 }

---Starts a fight, if it has been quiet for long enough and someone wants one.
---@param play TradingPlay
function fights.look_for_trouble(play)
  local rules = play.rules
  if not rules.encounters or play.run.quiet_days <= runs.roll(rules.encounter_range) then return end
  local eligible = {}
  for _, npc in ipairs(rules.npcs) do
    if callbacks.holds(play, npc) then eligible[#eligible + 1] = npc end
  end
  if #eligible == 0 then return end
  local npc = eligible[math.random(#eligible)]
  local strength, defense, life = runs.roll(npc.strength), runs.roll(npc.defense), runs.roll(npc.life)
  play.run.fight =
    { npc = npc.key, name = npc.name, strength = strength, defense = defense, life = life, max_life = life }
  runs.note(play, "ambush", { foe = npc.name })
end

---@param strength integer
---@param defense integer The target's.
---@param luck number From 0 to 1.
---@return integer
local function harm(strength, defense, luck) return math.max(1, math.ceil(strength * (luck + 0.5) - defense)) end

---@param strength integer
---@param defense integer The target's.
---@return integer damage
local function blow(strength, defense)
  local aim = math.random(DIE)
  if aim + strength <= defense and aim < DIE then return 0 end
  return harm(strength, defense, math.random())
end

---What a blow does on average, misses included.
---@param strength integer
---@param defense integer The target's.
---@return number
function fights.mean_damage(strength, defense)
  local aims_that_land, total = math.max(1, math.min(DIE, DIE + strength - defense)), 0
  for i = 1, SAMPLES do
    total = total + harm(strength, defense, (i - 0.5) / SAMPLES)
  end
  return aims_that_land / DIE * total / SAMPLES
end

---@param play TradingPlay
---@param foe TradingFight
local function suffer_blow(play, foe)
  local run, damage = play.run, blow(foe.strength, runs.stat(play, "defense"))
  run.life = runs.clamp(run.life - damage)
  runs.note(play, "struck", { foe = foe.name, damage = damage })
  if run.life == 0 then runs.finish(run, "fight", "Flattened by " .. foe.name) end
end

---@param play TradingPlay
function fights.attack(play)
  local foe = assert(play.run.fight)
  local damage = blow(runs.stat(play, "strength"), foe.defense)
  foe.life = runs.clamp(foe.life - damage)
  runs.note(play, "strike", { foe = foe.name, damage = damage })
  if foe.life > 0 then return suffer_blow(play, foe) end
  play.run.fight, play.run.quiet_days = nil, 0
  runs.note(play, "foe_beaten", { foe = foe.name })
  callbacks.apply(play, play.rules.by_key.npcs[foe.npc], "rewards")
end

---@param play TradingPlay
function fights.flee(play)
  local run, foe = play.run, assert(play.run.fight)
  if math.random(play.rules.escape_odds) > 1 then
    runs.note(play, "caught", { foe = foe.name })
    return suffer_blow(play, foe)
  end
  local dropped = math.floor(run.cash / runs.roll(DROPPED_SHARE))
  run.cash, run.fight, run.quiet_days = run.cash - dropped, nil, 0
  runs.note(play, "escape", { foe = foe.name, dropped = dropped })
end

return fights
