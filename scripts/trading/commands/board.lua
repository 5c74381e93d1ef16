-- The bulletins, which every board of a district shares. They outlive the runs that paid for them.
local format = require "format"
local parse = require "parse"
local current_rules = require "state.current_rules"
local stores = require "commands.stores"
local turns = require "commands.turns"

local board = {}

local KEPT = 25

---@class TradingBulletin
---@field number integer It never changes, so the owner cannot delete the wrong one.
---@field author string
---@field text string

---@return TradingBulletin[] bulletins Newest first.
local function bulletins() return store:get("bulletins/list", {}) end

function board.read()
  if require("state.saved_runs").foe_of(me) then turns.free_play() end
  local rules, list = current_rules.load(), bulletins()
  print(text.style(#list > 0 and "Bulletins, newest first" or "The board is bare.", "heading"))
  for _, bulletin in ipairs(list) do
    print(bulletin.number, ". ", text.style(bulletin.author, "player"), ": ", bulletin.text)
  end
  local length = format.count(rules.bulletin_length, "character")
  print(
    text.style("post TEXT", "command"),
    " adds one of up to ",
    length,
    ", for ",
    format.number(rules.bulletin_cost),
    "."
  )
  if me:controls(script) then print(text.style("unpost NUMBER", "command"), " takes one down.") end
end

---@param args string
function board.post(args)
  local play, message = turns.free_play(), parse.trim(text.clean(args))
  local rules, length = play.rules, text.len(message)
  stores.need("bulletins")
  if me.muted then refuse("You are muted, so you can't post a bulletin.") end
  if length < 1 or length > rules.bulletin_length then
    refuse(
      "A bulletin is 1 to ",
      rules.bulletin_length,
      " characters long, and that has ",
      length,
      ". You paid nothing."
    )
  end
  if play.run.cash < rules.bulletin_cost then
    refuse(
      "A bulletin costs ",
      format.number(rules.bulletin_cost),
      ", and you have ",
      format.number(play.run.cash),
      "."
    )
  end
  play.run.cash = play.run.cash - rules.bulletin_cost
  local list = bulletins()
  table.insert(list, 1, { number = store:add("bulletins/posted", 1), author = me.name, text = message })
  list[KEPT + 1] = nil
  store:set("bulletins/list", list)
  print(
    "You pay ",
    format.number(rules.bulletin_cost),
    " and pin up your bulletin. ",
    text.command("read"),
    " shows it."
  )
  turns.conclude(me, play)
end

---@param args string
function board.unpost(args)
  if not me:controls(script) then refuse("Only the game's owner, ", script.owner, ", can take a bulletin down.") end
  world.audit()
  local list, number = bulletins(), parse.integer(args)
  for i, bulletin in ipairs(list) do
    if bulletin.number == number then
      table.remove(list, i)
      store:set("bulletins/list", list)
      return print("You take down bulletin ", number, ", by ", bulletin.author, ".")
    end
  end
  refuse("No bulletin has that number. Type ", text.command("read"), " to see them.")
end

return board
