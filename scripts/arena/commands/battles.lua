-- Starting a battle, and showing one again.
local battles = require "rules.battles"
local challenge_commands = require "commands.challenges"
local dice = require "rules.dice"
local format = require "format"
local lookup = require "commands.lookup"
local match = require "match"
local parse = require "parse"
local ring = require "state.ring"
local theme = require "state.theme"
local things = require "state.things"

local commands = {}

local LONGEST_REPORT = 900000 -- bytes, a little under what one run may print

---@param typed string
---@return integer
local function parse_seed(typed)
  if typed == "" then return math.random(dice.HIGHEST_SEED) end
  local seed = parse.integer(typed) or 0
  if seed < 1 or seed > dice.HIGHEST_SEED then
    refuse('"', typed, '" is not a seed. Give a whole number from 1 to ', dice.HIGHEST_SEED, ", or none.")
  end
  return seed
end

---@param args string
---@param e Event
function commands.bout(args, e)
  local id, seed = parse.first(args)
  if not id:find("^%a") then
    id, seed = "standard", args
  end
  if not theme:rules().bouts[id:lower()] then return false end
  ring.bout(id:lower(), parse_seed(seed), me.owner, e.signal ~= nil)
end

---Splits what follows the "=" of a fight. A name such as "Agent 47" or "Two for 1" is left whole.
---@param typed string
---@return string name
---@return string seed Or "".
---@return string? bet
local function parse_opponent(typed)
  local name, number = parse.last(typed)
  if name == "" or #match.all(typed, things.list(things.is_unit)) > 0 then return typed, "" end
  local before, word = parse.last(name)
  local is_bet = before ~= "" and (word:lower() == "for" or word:lower() == "bet")
  if is_bet then return before, "", number end
  if number:find("%d") then return name, number end
  return typed, ""
end

---@param args string
function commands.fight(args)
  local first, second = parse.split(args)
  if first == "" or not second or second == "" then return false end
  local name, typed_seed, bet = parse_opponent(second)
  local a, b = lookup.living_unit(first), lookup.living_unit(name)
  if a.thing == b.thing then refuse(a.name, " can't fight itself. Name two different units.") end
  if not things.is_mine(a.thing) and not things.is_mine(b.thing) then
    refuse("One of the two must be yours. Make a unit with ", lookup.recruiting(), ".")
  end
  local seed = typed_seed ~= "" and parse_seed(typed_seed)
  local other = things.is_mine(a.thing) and b or a
  local rival = things.keeper(other.thing)
  if rival and rival ~= me.owner then
    if seed then print('The herald draws the seed of a challenge, so yours is not used. A bet is "for PENNIES".') end
    return challenge_commands.challenge({ a, b }, rival, bet)
  end
  if bet then refuse("There is nobody to bet against. A bet needs another player's unit.") end
  ring.fight({ a, b }, seed or parse_seed(""), me.owner)
end

---@param args string
function commands.replay(args)
  local number = parse.integer(args)
  if not number then return false end
  local result = store:get("results/" .. number)
  if not result then
    refuse("Battle ", number, ' is not on record. "results" lists the last ', ring.RESULTS_KEPT, ".")
  end
  local report = result.turns <= battles.LONGEST and table.concat(ring.replay(result), "\n")
  if not report or #report > LONGEST_REPORT then
    refuse("That battle took ", format.count(result.turns, "turn"), ", too many to replay.")
  end
  print(report)
end

return commands
