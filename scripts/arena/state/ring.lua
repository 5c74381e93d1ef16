-- The battle in the room, and the record of past ones. No Lua variable lasts from one turn to the next: each turn
-- reads the battle from the store, plays it on, writes it back and sets a timer. That is all a restart needs.
-- Stores:  count, of the battles begun; card and battle, the one under way; results/<number>, the last 20
local battles = require "rules.battles"
local format = require "format"
local records = require "state.records"
local theme = require "state.theme"
local things = require "state.things"

---A card, with what the ring adds to it.
---@class ArenaResult: ArenaCard
---@field title string
---@field players? Object[] Who called it; or for a challenge, the keeper of each of its units.
---@field challenge? boolean
---@field bet? integer What each of the two staked.
---@field turns? integer
---@field winner? string There is none if the battle was called off.

local ring = {}

ring.RESULTS_KEPT = 20
ring.DEFAULT_PACE = 2
local SLOWEST_PACE = 3600

---The seconds between turns.
---@return number
local function pace()
  local herald = pkg.find("herald")
  local seconds = herald and tonumber(herald:get("pace", ring.DEFAULT_PACE))
  return seconds and seconds >= 0 and math.min(seconds, SLOWEST_PACE) or ring.DEFAULT_PACE
end

---@param least? number Seconds.
local function await_turn(least) timer.after(math.max(pace(), least or 0), "turn", { key = "turn" }) end

---Tells the arena, and those of a battle's players who are somewhere else.
---@param card ArenaResult
---@param line Text
local function announce(card, line)
  things.room():tell(line)
  for _, player in ipairs(card.players or {}) do
    if player.valid and player.location ~= things.room() then player:tell(line) end
  end
end

---@param name string
---@param card ArenaResult
local function signal_players(name, card)
  for _, player in ipairs(card.players or {}) do
    if player.valid then signal(name, player) end
  end
end

---The players of a challenge, the keeper of the winning unit first.
---@param card ArenaResult
---@param winner ArenaUnit
---@return Object, Object
local function winner_and_loser(card, winner)
  if winner.thing == card.units[1].thing then return card.players[1], card.players[2] end
  return card.players[2], card.players[1]
end

---Only a challenge counts for a player. A win over a unit of one's own, or of a bout, can be had at will.
---@param card ArenaResult
---@param unit ArenaUnit The one left standing.
local function score(card, unit)
  local winner, loser = winner_and_loser(card, unit)
  if winner.valid then
    if card.bet then announce(card, { winner, " takes the pot of ", format.number(2 * card.bet), " pennies." }) end
    records.add(winner, "wins")
    signal("victory", winner)
  end
  if loser.valid then
    records.add(loser, "losses")
    signal("defeat", loser)
  end
end

---Takes back the Hp that potions added beyond a unit's ceiling, or battle after battle would build it up.
---@param before ArenaUnit As it began the battle.
local function wear_off(before)
  local keeper = before.thing.valid and things.keeper(before.thing)
  if not keeper then return end
  local most = math.max(before.hp, things.most_hp(before))
  if things.read_unit(before.thing).hp <= most then return end
  before.thing:set("hp", most)
  keeper:tell(before.name, " settles back to ", most, " Hp.")
end

---@param battle ArenaBattle
local function finish(battle)
  local result, winner = store:get("card"), battles.winner(battle)
  result.turns, result.winner = battle.turns, winner and winner.name
  store:set("results/" .. result.number, result)
  store:set("results/" .. (result.number - ring.RESULTS_KEPT), nil)
  store:set("card", nil)
  store:set("battle", nil)
  timer.cancel("turn")
  announce(result, text.style(battles.verdict(battle), "bold"))
  if winner and result.challenge then score(result, winner) end
  for _, unit in ipairs(result.units or {}) do
    wear_off(unit)
  end
  signal_players("battle_ended", result)
end

---A battle ends when a fighter is destroyed or moved away, but a challenge plays on: nobody gets out of losing.
---@return boolean
local function is_called_off()
  if store:get("card/challenge") then return false end
  for _, place in ipairs(store:keys("battle/fighters")) do
    if not things.is_present(store:get("battle/fighters/" .. place .. "/thing")) then return true end
  end
  return false
end

---Catches up with what was done behind the arena's back: a thing recycled or moved, or the timer cancelled.
function ring.tidy()
  things.destroy_all(things.is_orphan)
  if is_called_off() then return finish(store:get("battle")) end
  if store:get("card/number") and not timer.left("turn") then await_turn() end
end

---Plays one turn, or with a pace of 0 as many as one run should.
function ring.play()
  local battle, seconds = store:get("battle"), pace()
  if not battle or is_called_off() then return ring.tidy() end
  repeat
    things.room():tell(battles.turn(battle))
  until seconds > 0 or battles.winner(battle) or should_yield()
  for _, unit in ipairs(battle.fighters) do
    things.write_unit(unit)
  end
  if battles.winner(battle) then return finish(battle) end
  store:set("battle", battle)
  await_turn()
end

---Skips to the end of a challenge, so that its players learn how it went before the arena is removed.
function ring.close()
  if not store:get("card/challenge") then return end
  local battle = store:get("battle")
  battles.play_out(battle)
  finish(battle)
end

---Refuses while a battle is under way.
function ring.check_idle()
  if store:get("card/number") then refuse("A battle is already under way here. Wait for it to end.") end
end

---Clears away the dead, numbers a card and opens its battle.
---@param card table An ArenaResult, but for its number.
local function open(card)
  ring.check_idle()
  things.destroy_all(things.is_unit, things.is_dead)
  card.number = store:add("count", 1)
  card.title = card.title or card.units[1].name .. " vs " .. card.units[2].name
  store:set("card", card) -- a copy, before the battle changes the units
  local battle, report = battles.open(card)
  for _, unit in ipairs(card.entrants and battle.fighters or {}) do
    things.make_unit(unit)
  end
  store:set("battle", battle)
  things.room():tell(table.concat(report, "\n"))
  for _, player in ipairs(card.players) do
    if player.location ~= things.room() then
      player:tell("Battle ", card.number, " begins in ", things.room(), ": ", card.title, ".")
    end
  end
  signal_players("battle_begun", card)
  await_turn()
end

---@param thing Object
---@return boolean
local function is_from_a_bout(thing) return thing:get("keeper") == nil end

---Starts a bout between two new units, in place of those of the last.
---@param id string One of the theme's bouts.
---@param seed integer
---@param caller? Object
---@param signalled? boolean Whether a @when started it. Then it waits a little, as its own end may start the next.
function ring.bout(id, seed, caller, signalled)
  things.destroy_all(things.is_unit, is_from_a_bout)
  open { seed = seed, entrants = theme:rules().bouts[id], title = id .. " bout", players = { caller } }
  if signalled then return await_turn(ring.DEFAULT_PACE) end
  if pace() == 0 then ring.play() end
end

---Starts a fight that needs nobody else's consent.
---@param pair ArenaUnit[]
---@param seed integer
---@param caller Object
function ring.fight(pair, seed, caller)
  open { seed = seed, units = pair, players = { caller } }
  if pace() == 0 then ring.play() end
end

---Starts an accepted challenge. Its first turn always waits for the timer, since a script chained after "accept" could
---read the fighters' wounds, and undo the command until it liked them.
---@param pair ArenaUnit[]
---@param seed integer
---@param players Object[] The keeper of each.
---@param bet? integer
function ring.challenge(pair, seed, players, bet)
  open { seed = seed, units = pair, players = players, challenge = true, bet = bet }
end

---Who is going to win the challenge under way.
---@return Object
function ring.foresee() return (winner_and_loser(store:get("card"), battles.play_out(store:get("battle")))) end

---@param thing Object
---@return boolean
function ring.is_fighting(thing)
  return store:get("battle/fighters/1/thing") == thing or store:get("battle/fighters/2/thing") == thing
end

---Refuses if a unit, or the unit that holds an item, is fighting.
---@param thing Object
function ring.check_free(thing)
  for _, unit in ipairs { thing, thing.location } do
    if ring.is_fighting(unit) then refuse(unit, " is fighting, and can't be changed until the battle ends.") end
  end
end

---The battles on record, newest first.
---@return ArenaResult[]
function ring.results()
  local results = {}
  for _, number in ipairs(store:keys("results")) do
    table.insert(results, 1, store:get("results/" .. number))
  end
  return results
end

---Fights a past battle again, away from the world.
---@param result ArenaResult
---@return string[] report
function ring.replay(result)
  local battle, report = battles.open(result)
  for _ = 1, result.turns do
    report[#report + 1] = battles.turn(battle)
  end
  report[#report + 1] = battles.verdict(battle)
  return report
end

return ring
