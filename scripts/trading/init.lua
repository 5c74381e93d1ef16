-- The trading game: a district of real rooms, in which every walk is a day. Its rules are those of Wars, a descendant
-- of dopewars.
--
-- Set up:  @install trading, then trade
-- Stores:  runs, scores, players, daily and built (see state/); theme; bulletins; edition; serial; reported
--
-- This file is all that the server calls. The others are, in the order to read them:
--   data/game.lua   the whole game; replace it to make another
--   rules/          checking that data, and playing by it on plain tables
--   state/          the store and the objects
--   commands/       what players do
--   screens/        what they read

signals.started = "A player starts a run."
signals.foe_beaten = "A trader wins a fight."
signals.retired = "A trader lives to the end of a run."
signals.victory = "A trader retires with a score above what they started with."
signals.died = "A foe, the bookie or an event ends a run."
signals.record = "A run takes first place on a score list."

---Makes a fact of a figure that a run keeps as it is.
---@param field string
---@return fun(e: Event): integer?
local function kept(field)
  return function(e) return require("state.saved_runs").peek(e.who, field) end
end

---Makes a fact of a figure that depends on the rules.
---@param name string
---@return fun(e: Event): integer?
local function derived(name)
  return function(e)
    local play = require("state.saved_runs").open(e.who)
    return play and require("rules.figures").BY_NAME[name](play)
  end
end

facts.cash = kept "cash"
facts.bank = kept "bank"
facts.debt = kept "debt"
facts.day = kept "day"
facts.life = derived "life"
facts.score = derived "score"
facts.level = derived "level"

function facts.trading(e) return require("state.saved_runs").exists(e.who) end

function facts.best(e) return require("state.records").get(e.who, "best") end

function facts.victories(e) return require("state.records").get(e.who, "victories") or 0 end

---@param e Event
function on.install(e) require("commands.setup").install(e.from) end

---@param e Event
function on.use(e) require("commands.routing").run(e) end

---The lock on every link between two rooms of the district.
---@return boolean
---@return Text?
function on.lock()
  local foe = require("state.saved_runs").foe_of(me)
  if foe then return false, require("screens.footer").cornered(foe) end
  return true
end

---@param e Event
---@return Text?
function on.look(e)
  local rules, guides = require("state.current_rules").load(), require "screens.guides"
  if e.this.key == "gate" then return guides.gate(rules) end
  local place = require("state.district").place(rules, e.this)
  return place and guides.place(rules, place, require("state.saved_runs").exists(me))
end

---@param e Event
function on.arrive(e)
  -- Events wait for the end of the command, by when a link with several destinations may have taken them further.
  if e.this == e.to and e.who.type == "player" and e.who.location == e.to then
    require("commands.turns").arrive(e.who)
  end
end

---@param e Event
function on.leave(e)
  if e.this == e.from and e.who.type == "player" then require("commands.turns").leave(e.who) end
end

---@param e Event
function on.connect(e) require("commands.turns").remind(e.who) end

---@param e Event
function on.rename(e) require("commands.setup").follow_name(e.who, e.by) end

---@param e Event
function on.recycle(e)
  require("state.saved_runs").erase(e.who)
  require("state.records").erase(e.who)
end

---@param e Event
function on.resign(e)
  require("confirm").check(e)
  require("commands.turns").resign(e.data)
end

---@param e Event
function on.theme_line(e) require("state.current_rules").theme:answer(e) end

---@param e Event
function on.refresh(e) require("commands.setup").refresh_panels(e.data) end
