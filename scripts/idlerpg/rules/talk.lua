-- What counts as talking. The room also "hears" a hero when a link or thing tells of them, as with @osuccess. That is
-- talk too, unless it tells of a move, since walking is free.
local talk = {}

local MOMENT = "moment"

---Makes free what a room tells of a hero who has just come in. The timer only marks the end of this command.
function talk.excuse() timer.after(0, MOMENT, { key = MOMENT }) end

---@param hero IdleHero
---@param e Event A speech event.
---@return boolean
function talk.counts(hero, e)
  if hero.presence ~= "online" or e.text == "" or not require("state.area").holds(e.who) then return false end
  if e.kind ~= "other" then return true end
  -- An exit's messages are heard after the move, but before the events that tell of it.
  local place = e.who.location
  return not timer.left(MOMENT) and place ~= nil and place.id == hero.room
end

return talk
