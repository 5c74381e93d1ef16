-- Challenging another player, and answering. A bet takes a question of each side, since only a player's own "yes" puts
-- a stake in the purse. The world moves on while a question waits, so its handler checks everything again.
local challenges = require "state.challenges"
local format = require "format"
local match = require "match"
local parse = require "parse"
local ring = require "state.ring"
local things = require "state.things"

local commands = {}

local HIGHEST_BET = 1000000

---@param amount integer
---@return string
local function pennies(amount) return format.count(amount, "penny", "pennies") end

---The arena's owner can lead any link to a command, so an answer counts only if the player meant it.
---@param e Event
local function check_typed(e)
  if e.signal then refuse("A signal can't answer or withdraw a challenge for a player.") end
end

local function check_in_person()
  if me.type ~= "player" then refuse("A puppet can't make or answer a challenge. Do it in person.") end
end

---@param bet integer
local function check_funds(bet)
  if me.pennies < bet then refuse("You can't stake ", pennies(bet), ": you have ", pennies(me.pennies), ".") end
end

---Who fights whom, and for what: "Kay vs Bors, for 5 pennies each".
---@param challenge ArenaChallenge
---@return Text
local function billing(challenge)
  local stakes = challenge.bet and { ", for ", pennies(challenge.bet), " each" } or ""
  return { challenge.units[1], " vs ", challenge.units[2], stakes }
end

---@param challenge ArenaChallenge
local function offer(challenge)
  challenges.check(challenge)
  challenges.offer(challenge)
  local time, rival = format.duration(challenges.LIFETIME), challenge.to
  print("You challenge ", rival, ": ", billing(challenge), ". It stands for ", time, ', or until you "withdraw".')
  local answers = { text.command("accept " .. me.name), " or ", text.command("decline " .. me.name) }
  rival:tell(me, " challenges you, to the death: ", billing(challenge), ".\n", challenge.terms)
  rival:tell("Type ", answers, " in ", things.room(), " within ", time, ".")
end

---What "fight" does when one of the units is another player's.
---@param pair ArenaUnit[]
---@param rival Object
---@param typed_bet string?
function commands.challenge(pair, rival, typed_bet)
  check_in_person()
  if not typed_bet then return offer(challenges.draft(pair, rival)) end
  local bet = parse.integer(typed_bet) or 0
  if bet < 1 or bet > HIGHEST_BET then
    refuse('"', typed_bet, '" is not a bet. Give a whole number of pennies from 1 to ', format.number(HIGHEST_BET), ".")
  end
  if me:flag("guest") or rival:flag("guest") then refuse("A guest can't bet. Leave the bet out.") end
  check_funds(bet)
  local challenge = challenges.draft(pair, rival, bet)
  challenges.check(challenge)
  local question = { "Challenge ", rival, ": ", billing(challenge), "?\n", challenge.terms }
  me:ask(question, "staked_offer", { stake = bet, data = challenge })
end

---The challenger has said yes. A refusal here, as in any stake's handler, gives the stake back.
---@param e Event
function commands.staked_offer(e) offer(e.data) end

---@param challenge ArenaChallenge
---@return string ...
local function names(challenge)
  local a, b = unpack(challenge.units)
  return challenge.from.name, a.valid and a.name or nil, b.valid and b.name or nil
end

---The challenge to `me` from the player or with the unit that they name. With just one open, they need name nothing.
---@param typed string
---@return ArenaChallenge
local function find_challenge(typed)
  check_in_person()
  local mine = {}
  for _, challenge in ipairs(challenges.list()) do
    if challenge.to == me and challenge.from.valid then mine[#mine + 1] = challenge end
  end
  if #mine == 0 then refuse("No challenge to you is open.") end
  if typed == "" and #mine > 1 then refuse('Several players challenge you. Name one; "challenges" lists them.') end
  if typed == "" then return mine[1] end
  return match.one(typed, mine, { what = "challenger", names = names })
end

---@param args string
---@param e Event
function commands.accept(args, e)
  check_typed(e)
  local challenge = find_challenge(args)
  local flaw = challenges.flaw(challenge)
  if flaw then return challenges.cancel(challenge, flaw) end
  ring.check_idle()
  -- A link of another name may be a trap, so it asks first.
  if not challenge.bet and e.verb == "accept" then return challenges.fight(challenge) end
  local question = { "Accept the challenge from ", challenge.from, ": ", billing(challenge), "?\n", challenge.terms }
  if not challenge.bet then return require("confirm").ask(question, "confirmed_answer", challenge) end
  check_funds(challenge.bet)
  me:ask(question, "confirmed_answer", { stake = challenge.bet, data = challenge, dropped = "tidy" })
end

---The rival has said yes.
---@param e Event
function commands.confirmed_answer(e)
  if not e.data.bet then require("confirm").check(e) end
  local challenge = challenges.by(e.data.from)
  if not challenge or challenge.number ~= e.data.number then
    return refuse("That challenge is off, so you stake nothing.")
  end
  local flaw = challenges.flaw(challenge)
  if flaw then refuse("You stake nothing, as ", flaw, ".") end
  challenges.fight(challenge)
  challenges.tidy()
end

---@param args string
---@param e Event
function commands.decline(args, e)
  check_typed(e)
  challenges.cancel(find_challenge(args), { me, " declines" })
end

---@param e Event
function commands.withdraw(_, e)
  check_typed(e)
  local challenge = challenges.by(me.owner)
  if not challenge then return refuse("You have no challenge open.") end
  challenges.cancel(challenge, { me, " withdraws it" })
end

function commands.challenges()
  challenges.tidy()
  local count = 0
  for _, challenge in ipairs(challenges.list()) do
    if challenge.from == me or challenge.to == me then
      count = count + 1
      local left = format.duration(challenges.seconds_left(challenge))
      print(challenge.from, " challenges ", challenge.to, ": ", billing(challenge), " (", left, " left).")
      print(challenge.terms)
    end
  end
  if count == 0 then print('No challenge from you or to you is open. Make one with "fight YOURS=THEIRS".') end
end

return commands
