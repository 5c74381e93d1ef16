-- The trading game: a district of real rooms, in which every walk is a day. Its rules are those of Wars, a descendant
-- of dopewars.
--
-- Set up:  @install trading, then trade
-- Stores:  runs/<player id>, a TradingRun; scores/full and scores/short; bulletins; edition; serial; reported
--
-- This file is all that the server calls. The others are, in the order to read them:
--   data                                               the whole game; replace it to make another
--   ruleset, loader, fields, streets, words            reading and checking it
--   runs, goods, gear, days, fights, callbacks         the rules, on plain tables
--   saves, district                                    the store and the objects
--   verbs, turns, market, stores, board                what players do
--   screens, overviews, news, advice                   what they read

function on.install()
  local rules = require("ruleset").load()
  require("saves").new_edition()
  require("district").build(rules, require("verbs").LIST)
  if not me then return end
  for _, warning in ipairs(rules.warnings) do
    print("Warning: ", warning)
  end
  print("The way to ", rules.title, " is open. Type ", text.command("trade"), " to play.")
end

---@param e Event
function on.use(e) require("verbs").run(e) end

---The lock on every link between two rooms of the district.
---@return boolean
---@return Text?
function on.lock()
  local foe = require("saves").foe_of(me)
  if foe then return false, require("advice").cornered(foe) end
  return true
end

---@param e Event
---@return Text?
function on.look(e)
  local rules, screens = require("ruleset").load(), require "screens"
  if e.this.key == "gate" then return screens.gate(rules) end
  local place = require("district").place(rules, e.this)
  return place and screens.place(rules, place, require("saves").exists(me))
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
function on.recycle(e) require("saves").erase(e.who) end
