-- A scene's start and end, and the one timer that stops it when it is abandoned and deletes it when it is old.
local changes = require "commands.changes"
local format = require "format"
local limits = require "data.limits"
local notices = require "screens.notices"
local scenes = require "state.scenes"
local told = require "state.told"

local lifetime = {}

---When a scene stops, is given notice or is deleted, if nothing happens first. A published one stays.
---@param scene SceneHead
---@return number?
local function deadline(scene)
  if scene.room then return scene.active + limits.STOPS_AFTER end
  return scene.deletion or not scene.published and scene.active + limits.KEPT_FOR - limits.DELETION_NOTICE or nil
end

---Sets the timer. Whatever only puts the deadline off need not call this, as the timer looks again when it fires.
---@param scene SceneHead
function lifetime.schedule(scene)
  local wait = math.max(0, (deadline(scene) or now() + limits.KEPT_FOR - limits.DELETION_NOTICE) - now())
  timer.after(wait, "review", { key = "review/" .. scene.id, data = scene.id })
end

---Starts logging a room, and tells all who are there.
---@param scene Scene
---@param room Object
function lifetime.begin(scene, room)
  scenes.open(scene, room)
  local present = {}
  for i, player in ipairs(world.online_in(room)) do
    present[i] = player.id
  end
  told.start(scene, present)
  local puppets = 0
  for _, thing in ipairs(room:contents("thing")) do
    if puppets < limits.PUPPETS_AT_START and told.is_puppet(thing) then
      puppets = puppets + 1
      told.note(scene, thing)
    end
  end
  room:tell(notices.logged())
  lifetime.schedule(scene)
end

---@param scene Scene
function lifetime.stop(scene)
  local room = world.get(assert(scene.room))
  if room then room:tell(notices.line("This room is no longer logged.")) end
  told.clear(scene)
  scenes.close(scene)
end

---@param scene Scene
function lifetime.delete(scene)
  if scene.room then lifetime.stop(scene) end
  scenes.delete(scene)
  timer.cancel("review/" .. scene.id)
end

---Stops and saves a scene, or deletes it if it has no lines.
---@param scene Scene
---@param by Object?
---@param ... Text What the cast is told.
function lifetime.finish(scene, by, ...)
  lifetime.stop(scene)
  notices.tell_cast(scene, by, ...)
  if scene.lines == 0 then return lifetime.delete(scene) end
  changes.save(scene, by)
end

---Warns the cast that a scene is to be deleted, and saves it.
---@param scene Scene
function lifetime.give_notice(scene)
  scene.deletion = math.floor(now()) + limits.DELETION_NOTICE
  notices.tell_cast(scene, nil, notices.deletion(scene))
  changes.save(scene)
  lifetime.schedule(scene)
end

---@param id integer
function lifetime.review(id)
  local scene = scenes.get(id)
  if not scene then return end
  if (deadline(scene) or math.huge) > now() then return lifetime.schedule(scene) end
  if scene.deletion then return lifetime.delete(scene) end
  if not scene.room then return lifetime.give_notice(scene) end
  lifetime.finish(scene, nil, "Scene ", id, " has stopped, after ", format.duration(limits.STOPS_AFTER), " of silence.")
  if scene.lines > 0 then lifetime.schedule(scene) end
end

return lifetime
