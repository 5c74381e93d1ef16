-- Checks on `me` before a command does its work. Each refuses, or does nothing.
--
--   checks.voice("post")
--   checks.pace({ name = "post", burst = 10, seconds = 60, doing = "posting" })
--
-- checks.pace keeps pace/PLAYER/RATE in the store: the time by which the player will have their whole burst again.
local checks = {}

---How often a player may do something.
---@class Rate
---@field name string Its name in the store.
---@field burst integer How many may come at once.
---@field seconds number After that, the time that each must wait.
---@field doing string Completes "You are ... too fast".

---Refuses a guest.
---@param action string Completes "Guests can't ...".
function checks.resident(action)
  if me:flag("guest") then refuse("Guests can't ", action, ". Create a character of your own first.") end
end

---Refuses a guest or a muted player. It is for whatever puts a player's words before others.
---@param action string Completes "You can't ...".
function checks.voice(action)
  checks.resident(action)
  if me.muted then refuse("You are muted, so you can't ", action, " until that ends.") end
end

---Refuses a text that has too many characters.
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
---@param rate Rate
---@param count? integer The default is 1.
---@param player? Object Whose rate it is, such as a puppet's owner. The default is `me`.
function checks.pace(rate, count, player)
  player = player or me
  if player.wizard or not world.throttled() then return end
  local path = "pace/" .. player.id .. "/" .. rate.name
  local rested = math.max(store:get(path, 0), now()) + (count or 1) * rate.seconds
  local wait = rested - now() - rate.burst * rate.seconds
  if wait > 0 then refuse("You are ", rate.doing, " too fast. Try again in ", require("format").duration(wait), ".") end
  store:set(path, rested)
end

---For on.install of a package whose commands work everywhere. It refuses unless the install's owner controls room #0.
---@return Object root
function checks.root()
  local root = assert(world.get(0))
  if not script.owner:controls(root) then
    refuse("Nothing was installed: ", pkg.name, " puts its commands on room #0, so ", root.owner, " must install it.")
  end
  return root
end

---Drops what checks.pace keeps for a player who was removed.
---@param id integer
function checks.forget(id) store:set("pace/" .. id, nil) end

return checks
