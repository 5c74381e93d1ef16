-- The checks that mail, channels and boards share. Each refuses, or does nothing.
--
-- Stores:  pace/<player>/<rate>, the time by which the player will have their whole burst again
local checks = {}

---@param action string Completes "Guests can't ...".
function checks.resident(action)
  if me:flag("guest") then refuse("Guests can't ", action, ". Create a character of your own first.") end
end

---For whatever puts a player's words before others.
---@param action string
function checks.voice(action)
  checks.resident(action)
  if me.muted then refuse("You are muted, so you can't ", action, " until that ends.") end
end

---@param s string
---@param most integer
---@param what string Starts a sentence: "A subject".
function checks.length(s, most, what)
  local length = text.len(s)
  if length <= most then return end
  local format = require "format"
  refuse(what, " can have at most ", format.number(most), " characters, and that has ", format.number(length), ".")
end

---Counts something against a rate. Wizards have none, nor has anyone under --no-throttle.
---@param rate SocialRate
---@param count? integer The default is 1.
function checks.pace(rate, count)
  if me.wizard or not world.throttled() then return end
  local path = "pace/" .. me.id .. "/" .. rate.name
  local rested = math.max(store:get(path, 0), now()) + (count or 1) * rate.seconds
  local wait = rested - now() - rate.burst * rate.seconds
  if wait > 0 then refuse("You are ", rate.doing, " too fast. Try again in ", require("format").duration(wait), ".") end
  store:set(path, rested)
end

---@param id integer A player who was removed.
function checks.forget(id) store:set("pace/" .. id, nil) end

return checks
