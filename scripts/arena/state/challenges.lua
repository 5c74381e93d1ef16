-- Open challenges, and their stakes. A challenge is a record in the store and not a question, so it outlasts a restart
-- and never takes a line that its rival meant for something else.
-- Stores:  challenges/<challenger's id>; offered, a count of them all; unanswered/<challenger's id>/<rival's id>
local battles = require "rules.battles"
local dice = require "rules.dice"
local format = require "format"
local ring = require "state.ring"
local sheets = require "screens.sheets"
local things = require "state.things"
local units = require "rules.units"

---@class ArenaChallenge
---@field number? integer Tells it from a later one by the same player. It has none until it is offered.
---@field from Object
---@field to Object
---@field units Object[] In the order named.
---@field keepers Object[] Of each unit.
---@field terms string All that decides the battle, as both players read it.
---@field bet? integer

local challenges = {}

challenges.LIFETIME = 300 -- seconds
local MOST_OPEN = 50
local MOST_UNANSWERED = 5 -- from one player to another, until LIFETIME passes with no more

---Where a player's challenge is stored, which is also the key of the timer that ends it.
---@param challenger Object
---@return string
local function path(challenger) return "challenges/" .. challenger.id end

---@param challenge ArenaChallenge
---@return string
local function unanswered_path(challenge) return "unanswered/" .. challenge.from.id .. "/" .. challenge.to.id end

---@param challenge ArenaChallenge
---@return ArenaUnit[]
local function read_pair(challenge)
  return { things.read_unit(challenge.units[1]), things.read_unit(challenge.units[2]) }
end

---@param challenger Object
---@return ArenaChallenge?
function challenges.by(challenger) return store:get(path(challenger)) end

---@return ArenaChallenge[]
function challenges.list()
  local list = {}
  for i, id in ipairs(store:keys("challenges")) do
    list[i] = store:get("challenges/" .. id)
  end
  return list
end

---@param challenge ArenaChallenge
---@return number
function challenges.seconds_left(challenge) return timer.left(path(challenge.from)) or 0 end

---Why a challenge no longer stands as it was put, if it does not.
---@param challenge ArenaChallenge
---@return string?
function challenges.flaw(challenge)
  if challenge.number and challenges.seconds_left(challenge) <= 0 then return "its time ran out" end
  for i, thing in ipairs(challenge.units) do
    local stands = things.is_present(thing) and things.is_unit(thing) and things.keeper(thing) == challenge.keepers[i]
    if not stands then return "one of its units is gone" end
    if ring.is_fighting(thing) then return thing.name .. " is in another battle" end
  end
  if sheets.terms(read_pair(challenge)) ~= challenge.terms then return "one of its units has changed" end
  return nil
end

---A challenge from `me`, yet to be offered.
---@param pair ArenaUnit[]
---@param rival Object
---@param bet? integer
---@return ArenaChallenge
function challenges.draft(pair, rival, bet)
  -- Only @set makes such units. If their battle could pass a run's limits, the loser might count on that to undo it.
  if battles.most_turns(pair) > battles.LONGEST or math.max(#pair[1].items, #pair[2].items) > units.MOST_HELD then
    refuse("Those two could fight for too long, or hold too much, for a challenge. Pick other units.")
  end
  local challenge = { from = me, to = rival, units = {}, keepers = {}, terms = sheets.terms(pair), bet = bet }
  for i, unit in ipairs(pair) do
    challenge.units[i], challenge.keepers[i] = unit.thing, things.keeper(unit.thing)
  end
  return challenge
end

---Refuses unless `me` may offer a challenge now.
---@param challenge ArenaChallenge
function challenges.check(challenge)
  local flaw, unanswered = challenges.flaw(challenge), unanswered_path(challenge)
  if flaw then refuse("You can't make that challenge: ", flaw, ".") end
  if me.muted then refuse("You are muted, so you can't challenge anyone.") end
  if challenges.by(me) then refuse('Your last challenge is still open. Take it back with "withdraw".') end
  if #store:keys("challenges") >= MOST_OPEN then refuse("Too many challenges are open here. Try again shortly.") end
  if timer.left(unanswered) and store:get(unanswered, 0) >= MOST_UNANSWERED then
    local wait = format.duration(timer.left(unanswered) or 0)
    refuse(challenge.to, " has taken up none of your last ", MOST_UNANSWERED, " challenges. Try again in ", wait, ".")
  end
  if not challenge.to.connected or challenge.to:flag("dark") or challenge.to:ignores(me) then
    refuse(challenge.to, " can't be asked just now, and no unit fights without its keeper's consent. Try again later.")
  end
end

---Opens a challenge that has passed the check, and whose stake is in the purse.
---@param challenge ArenaChallenge
function challenges.offer(challenge)
  local key, unanswered = path(challenge.from), unanswered_path(challenge)
  challenge.number = store:add("offered", 1)
  store:set(key, challenge)
  timer.after(challenges.LIFETIME, "tidy", { key = key })
  store:add(unanswered, 1)
  timer.after(challenges.LIFETIME, "forget", { key = unanswered })
end

---Clears a count of unanswered challenges, whose path is the key of this timer.
---@param e Event
function challenges.forget(e) store:set(e.key, nil) end

---@param challenge ArenaChallenge
local function remove(challenge)
  store:set(path(challenge.from), nil)
  timer.cancel(path(challenge.from))
end

---Ends a challenge with no battle, tells both players why, and gives the stake back.
---@param challenge ArenaChallenge
---@param reason Text
function challenges.cancel(challenge, reason)
  remove(challenge)
  local from, to = challenge.from, challenge.to
  if from.valid then
    if challenge.bet then pkg.pay(from, challenge.bet, from) end
    from:tell("Your challenge is off: ", reason, ".", challenge.bet and " You have your stake back." or "")
  end
  if to.valid then to:tell("The challenge from ", from.valid and from or "a lost player", " is off: ", reason, ".") end
end

---Cancels each challenge that no longer stands.
function challenges.tidy()
  for _, challenge in ipairs(challenges.list()) do
    local flaw = challenges.flaw(challenge)
    if flaw then challenges.cancel(challenge, flaw) end
  end
end

---Starts the battle of a challenge that stands, and whose stakes are both in the purse.
---
---The seed is drawn only now, when neither side can back out. It decides the whole battle, so the pot is paid in this
---same command, and the turns only tell how it was won. A pot that waited for the last turn could be kept from the
---winner by an installer who paused or removed the arena.
---@param challenge ArenaChallenge
function challenges.fight(challenge)
  remove(challenge)
  store:set(unanswered_path(challenge), nil)
  timer.cancel(unanswered_path(challenge))
  ring.challenge(read_pair(challenge), math.random(dice.HIGHEST_SEED), challenge.keepers, challenge.bet)
  if not challenge.bet then return end
  local winner = ring.foresee()
  pkg.pay(winner, challenge.bet, challenge.from)
  pkg.pay(winner, challenge.bet, challenge.to)
end

return challenges
