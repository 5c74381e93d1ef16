-- Deleting a scene, and saving it from that. What others wrote is never deleted by a host without notice.
local cast = require "rules.cast"
local changes = require "commands.changes"
local checks = require "checks"
local choosing = require "commands.choosing"
local confirm = require "confirm"
local lifetime = require "commands.lifetime"
local limits = require "data.limits"
local notices = require "screens.notices"
local usage = require "state.usage"

local keeping = {}

---@param number integer?
---@return Scene
local function deletable(number) return choosing.as_wizard(number) or choosing.hosted(number, "delete it") end

---Whether the cast must be given notice. A wizard's deletion of another's scene gives none.
---@param scene Scene
---@return boolean
local function needs_notice(scene)
  if cast.host(scene) ~= me then return false end
  for _, member in ipairs(scene.cast) do
    if member.id ~= me.id and member.lines > 0 and not member.removed and world.get(member.id) then return true end
  end
  return false
end

---@param args string
function keeping.delete(args)
  local scene = deletable(choosing.number(args))
  if not needs_notice(scene) then
    return confirm.ask({ "Delete scene ", scene.id, " for good?" }, "delete_answer", scene.id)
  end
  if scene.deletion then return print(notices.line(notices.deletion(scene))) end
  checks.pace(limits.CHANGE_RATE)
  print("Others wrote in scene ", scene.id, " too, so they have time to take it over.")
  if scene.room then lifetime.stop(scene) end
  lifetime.give_notice(scene)
end

---@param e Event
function keeping.answer(e)
  confirm.check(e)
  local scene = deletable(e.data)
  if needs_notice(scene) then refuse("Someone else has written in scene ", scene.id, " since, so it stays.") end
  notices.tell_cast(scene, me, "Scene ", scene.id, " has been deleted.")
  lifetime.delete(scene)
  print("Scene ", scene.id, " is deleted.")
end

---@param args string
function keeping.keep(args)
  local scene = choosing.active(choosing.number(args))
  checks.resident("keep a scene")
  checks.pace(limits.CHANGE_RATE)
  if scene.room or scene.published and not scene.deletion then
    refuse("Scene ", scene.id, " is not due to be deleted.")
  end
  if scene.deletion and scene.keeper ~= me.id then
    usage.check_keeping(scene.bytes)
    usage.count(scene, -1)
    scene.keeper = me.id
    usage.count(scene, 1)
    notices.tell_cast(scene, me, notices.actor(), " keeps scene ", scene.id, ", and is now its host.")
    print("You are now the host of scene ", scene.id, ".")
  end
  scene.deletion, scene.active = nil, math.floor(now())
  print("Scene ", scene.id, " is kept ", require("screens.overview").kept(scene), ".")
  changes.save(scene, me)
  lifetime.schedule(scene)
end

return keeping
