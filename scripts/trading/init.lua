-- The trading game: a district of real rooms, in which every walk is a day. Its rules are those of Wars, a descendant
-- of dopewars.
--
-- Set up:  @install trading, then trade
-- Stores:  runs/<player id>, a TradingRun; scores/full and scores/short; bulletins; edition; serial; reported
--
-- This file is all that the server calls. The others are, in the order to read them:
--   data                                          the whole game; replace it to make another
--   datafile, checker, fields, streets, words     reading and checking it
--   runs, goods, gear, days, fights, callbacks    the rules, on plain tables
--   ledger, district                              the store and the objects
--   repertoire, turns, market, stores, board      what players do
--   displays, guides, news, hints                 what they read

function on.install()
  local rules = require("rules/game_file").load()
  require("state/saved_runs").new_edition()
  require("state/district").build(rules, require("commands/list").COMMANDS)
  if not me then return end
  for _, warning in ipairs(rules.warnings) do
    print("Warning: ", warning)
  end
  print("The way to ", rules.title, " is open. Type ", text.command("trade"), " to play.")
end

---@param e Event
function on.use(e) require("commands/list").run(e) end

---The lock on every link between two rooms of the district.
---@return boolean
---@return Text?
function on.lock()
  local foe = require("state/saved_runs").foe_of(me)
  if foe then return false, require("screens/footer").cornered(foe) end
  return true
end

---@param e Event
---@return Text?
function on.look(e)
  local rules, trader = require("rules/game_file").load(), require "screens/trader"
  if e.this.key == "gate" then return trader.gate(rules) end
  local place = require("state/district").place(rules, e.this)
  return place and trader.place(rules, place, require("state/saved_runs").exists(me))
end

---@param e Event
function on.arrive(e)
  -- Events wait for the end of the command, by when a link with several destinations may have taken them further.
  if e.this == e.to and e.who.type == "player" and e.who.location == e.to then
    require("commands/turns").arrive(e.who)
  end
end

---@param e Event
function on.connect(e) require("commands/turns").remind(e.who) end

---@param e Event
function on.resign(e)
  require("confirm").check(e)
  require("commands/turns").resign(e.data)
end

---@param e Event
function on.recycle(e) require("state/saved_runs").erase(e.who) end
