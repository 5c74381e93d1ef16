-- Starting, stopping and naming a scene.
local cast = require "rules.cast"
local changes = require "commands.changes"
local checks = require "checks"
local choosing = require "commands.choosing"
local format = require "format"
local lifetime = require "commands.lifetime"
local limits = require "data.limits"
local notices = require "screens.notices"
local scenes = require "state.scenes"
local usage = require "state.usage"

local running = {}

local SETTING, SETTING_LENGTH = "_scenes", 10
local NO = { no = true, n = true, off = true, ["false"] = true, ["0"] = true }

---The nearest room with the setting decides.
---@param room Object
---@return boolean
local function allows_scenes(room)
  while room do
    local setting = room:get_text(SETTING, SETTING_LENGTH)
    if setting ~= "" then return not NO[setting:lower()] end
    room = room.location
  end
  return true
end

---@param action string
local function check_room(action)
  checks.voice(action)
  if me:flag("dark") then refuse("You can't ", action, " while you are DARK: it would give you away.") end
  if here.type ~= "room" then refuse("A scene needs a room, and you are inside a thing.") end
  if scenes.in_room(here) then refuse('A scene is running here already. Pose, or type "scene join", to take part.') end
  if not allows_scenes(here) and not me:controls(here) then
    refuse("This room is closed to scenes, but for its owner's. They can open it with \"@set here=", SETTING, ':yes".')
  end
  checks.pace(limits.START_RATE)
end

---@param scene Scene
---@param name "title"|"location"|"summary"
---@param words string
local function set_detail(scene, name, words)
  checks.length(words, limits.DETAILS[name], "A " .. name)
  scene.details[name] = words ~= "" and { text = words, by = me.id } or nil
end

---@param title string
function running.start(title)
  check_room("start a scene")
  usage.check_running(me.id)
  usage.check_keeping(0)
  usage.check_store()
  local scene = scenes.new(me)
  set_detail(scene, "title", title)
  cast.send_to_back(scene, changes.take_part(scene, me, here, 1))
  print("You start scene ", notices.label(scene, me), ".")
  lifetime.begin(scene, here)
  changes.save(scene, me)
end

---@param args string
function running.resume(args)
  local scene = choosing.hosted(choosing.number(args), "resume it")
  if scene.room then refuse("Scene ", scene.id, " is running already.") end
  if scene.published then refuse("Scene ", scene.id, ' is published. Type "scene unshare ', scene.id, '" first.') end
  check_room("resume a scene")
  usage.check_running(scene.keeper)
  local fullness, limit = usage.fullness(scene, 1, 0)
  if fullness > 1 then refuse("Scene ", scene.id, " is full: ", limit, '. Go on with "scene start".') end
  changes.take_part(scene, me, here, scene.lines + 1)
  print("You resume scene ", notices.label(scene, me), " here.")
  notices.tell_cast(scene, me, me, " resumes scene ", scene.id, ".")
  lifetime.begin(scene, here)
  changes.save(scene, me)
end

---The scene in this room, if `me` may stop it without having taken part.
---@return Scene?
local function stoppable_here()
  local scene = scenes.get(scenes.in_room(here))
  return scene and (me:controls(here) or now() >= scene.active + limits.OPEN_TO_STOP_AFTER) and scene or nil
end

---@param args string
function running.stop(args)
  local number = choosing.number(args)
  local scene = choosing.as_wizard(number) or not number and stoppable_here() or choosing.active(number)
  choosing.check_running(scene)
  lifetime.finish(scene, me, notices.actor(), " stops scene ", scene.id, ".")
  if not cast.find(scene, me.id) then return print("You stop the scene.") end
  if scene.lines == 0 then return print("You stop scene ", scene.id, ". It had no lines, so nothing is kept.") end
  local kept = format.count(limits.KEPT_FOR / (24 * 60 * 60), "day")
  local share = notices.hint("scene share " .. scene.id)
  print("You stop scene ", scene.id, ". It is kept for ", kept, ", or for good once it is published.")
  print("To agree to that, type ", share, ".")
end

---@param name "title"|"location"|"summary"
---@param args string
local function change_detail(name, args)
  local number, words = require("rules.typed").scene_and_text(args)
  local scene = choosing.active(number)
  choosing.check_heard("change a scene's " .. name)
  if name == "summary" then words = require("parse").trim(text.paragraphs(words)) end
  set_detail(scene, name, words)
  local change =
    { " the ", name, " of scene ", scene.id, words == "" and "." or { " to: ", text.continued(name, words) } }
  print("You ", words == "" and "clear" or "set", change)
  notices.tell_cast(scene, me, notices.actor(), words == "" and " clears" or " sets", change)
  changes.revise(scene)
  changes.save(scene, me)
end

---@param args string
function running.title(args) change_detail("title", args) end

---@param args string
function running.location(args) change_detail("location", args) end

---@param args string
function running.summary(args) change_detail("summary", args) end

return running
