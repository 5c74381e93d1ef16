-- Arrivals, departures, logins and removals.
local limits = require "data.limits"
local notices = require "screens.notices"
local scenes = require "state.scenes"
local told = require "state.told"

local presence = {}

---Tells a player, or a puppet's owner, if a room is logged.
---@param body Object
---@param room Object
function presence.arrive(body, room)
  local id, is_puppet = scenes.in_room(room), told.is_puppet(body)
  if not id or not is_puppet and body.type ~= "player" then return end
  body.owner:tell(notices.logged(is_puppet and body or nil))
  told.note(assert(scenes.head(id)), body)
end

---@param body Object
---@param room Object
function presence.leave(body, room)
  local id = scenes.in_room(room)
  if id then told.forget(id, body) end
end

---@param player Object
---@param scene SceneHead
---@param reminder string
local function remind(player, scene, reminder)
  if reminder == "turn" then
    notices.turn(scene, player)
    player:tell(notices.line(notices.hint("scene catchup " .. scene.id), " shows what you missed."))
  elseif reminder == "deletion" then
    player:tell(notices.line(notices.deletion(scene)))
  elseif not require("rules.cast").is_ignored(player, scene.asker) then
    local hint = notices.hint("scene " .. scene.id)
    player:tell(
      notices.line("You are asked to agree to publish scene ", notices.label(scene, player), ". See ", hint, ".")
    )
  end
end

---@param player Object
function presence.connect(player)
  presence.arrive(player, player.location)
  for _, puppet in ipairs(told.puppets(player)) do
    presence.arrive(puppet, puppet.location)
  end
  local path = "waiting/" .. player.id .. "/scenes/"
  local ids = store:keys(path)
  for i = #ids, math.max(1, #ids - limits.AT_LOGIN + 1), -1 do
    remind(player, assert(scenes.head(ids[i] --[[@as integer]])), store:get(path .. ids[i]))
  end
  if #ids > limits.AT_LOGIN then
    player:tell(notices.line(#ids - limits.AT_LOGIN, " more wait for you. See ", notices.hint("scenes"), "."))
  end
end

---A player or a logged room is gone. A player's lines stay, and each cast finds out as it is read.
---@param id integer
function presence.remove(id)
  local scene = scenes.get(scenes.in_room { id = id })
  if scene then
    return require("commands.lifetime").finish(scene, nil, "Scene ", scene.id, " has stopped, as its room is gone.")
  end
  for number, reminder in pairs(store:get("waiting/" .. id .. "/scenes", {})) do
    if reminder == "turn" then require("commands.changes").save(assert(scenes.get(tonumber(number)))) end
  end
  store:set("waiting/" .. id, nil)
  store:set("players/" .. id, nil)
  require("state.lists").forget(id)
  require("checks").forget(id)
end

return presence
