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
  local rules = require("datafile").load()
  require("ledger").new_edition()
  require("district").build(rules, require("repertoire").LIST)
  if not me then return end
  for _, warning in ipairs(rules.warnings) do
    print("Warning: ", warning)
  end
  print("The way to ", rules.title, " is open. Type ", text.command("trade"), " to play.")
end

---@param e Event
function on.use(e) require("repertoire").run(e) end

---The lock on every link between two rooms of the district.
---@return boolean
---@return Text?
function on.lock()
  local foe = require("ledger").foe_of(me)
  if foe then return false, require("hints").cornered(foe) end
  return true
end

---@param e Event
---@return Text?
function on.look(e)
  local rules, displays = require("datafile").load(), require "displays"
  if e.this.key == "gate" then return displays.gate(rules) end
  local place = require("district").place(rules, e.this)
  return place and displays.place(rules, place, require("ledger").exists(me))
end

---@param e Event
function on.arrive(e)
  -- Events wait for the end of the command, by when a link with several destinations may have taken them further.
  if e.this == e.to and e.who.type == "player" and e.who.location == e.to then require("turns").arrive(e.who) end
end

---@param e Event
function on.connect(e) require("turns").remind(e.who) end

---@param e Event
function on.resign(e)
  require("confirm").check(e)
  require("turns").resign(e.data)
end

---@param e Event
function on.recycle(e) require("ledger").erase(e.who) end
