-- What follows from a change to a scene, whoever or whatever made it.
--
-- Stores:  players/<player>/quiet, if they have turned nudges off
--          players/<player>/latest, the scene that they last took part in
local cast = require "rules.cast"
local notices = require "screens.notices"
local scenes = require "state.scenes"

local changes = {}

---Saves a scene, and tells whoever's turn it has become.
---@param scene Scene
---@param by Object? Who made the change.
function changes.save(scene, by)
  local player = scenes.save(scene)
  if player and not store:get("players/" .. player.id .. "/quiet") and not (by and player:ignores(by)) then
    notices.turn(scene, player)
  end
end

---Takes a player into the cast, to read from a line on.
---@param scene Scene
---@param player Object
---@param room Object
---@param since integer
---@return SceneMember
function changes.take_part(scene, player, room, since)
  local member = cast.enter(scene, player)
  if member.removed then refuse("The host has removed you from the scene here.") end
  member.name, member.room_name = player.name, text.sub(room.name, 1, require("data.limits").DETAILS.location)
  require("rules.stretches").open(member.reads, since)
  require("state.lists").set(player.id, scene.id, true)
  store:set("players/" .. player.id .. "/latest", scene.id)
  return member
end

---Starts a new edition, to which nobody has agreed.
---@param scene Scene
function changes.revise(scene)
  if scene.published then
    scenes.set_published(scene, false)
    notices.tell_cast(scene, nil, "Scene ", scene.id, " has changed, so it is private until all agree again.")
  elseif scene.asker then
    notices.tell_cast(scene, nil, "Scene ", scene.id, " has changed, so all must agree afresh to publish it.")
  end
  scene.edition, scene.asker = scene.edition + 1, nil
end

return changes
