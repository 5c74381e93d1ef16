-- Which scene and which member a command means, and whether `me` may act on them. Each refuses, or gives its answer.
local cast = require "rules.cast"
local checks = require "checks"
local limits = require "data.limits"
local scenes = require "state.scenes"
local typed = require "rules.typed"

local choosing = {}

---The same words whether the scene is another's or does not exist.
---@param id integer
function choosing.refuse_unknown(id)
  refuse("You took part in no scene ", id, '. "scenes" lists yours, and "scenes shared" those published.')
end

---The number typed; or else the scene in this room; or else the last that `me` took part in.
---@param number integer?
---@return integer
function choosing.id(number)
  local id = number or scenes.in_room(here)
  if id then return id end
  id = store:get("players/" .. me.id .. "/latest")
  id = id and scenes.head(id) and id or require("state.lists").page(me.id, 1)[1]
  return id or refuse('There is no scene here, and you have none. "scene start" begins one.')
end

---An argument that is a scene's number or nothing.
---@param args string
---@return integer?
function choosing.number(args)
  if args == "" then return nil end
  return typed.number(args) or refuse('A scene goes by its number, such as 12. "scenes" lists yours.')
end

---A scene that `me` takes part in.
---@param number integer?
---@return Scene
---@return SceneMember
function choosing.mine(number)
  local scene = scenes.get(choosing.id(number))
  local member = scene and cast.find(scene, me.id)
  if not member and number then choosing.refuse_unknown(number) end
  if not member then refuse('You have not taken part in the scene here. Pose, or type "scene join".') end
  return assert(scene), assert(member)
end

---A scene that `me` takes part in and has not been removed from.
---@param number integer?
---@return Scene
---@return SceneMember
function choosing.active(number)
  local scene, member = choosing.mine(number)
  if member.removed then refuse("The host has removed you from scene ", scene.id, ", so you can't do that.") end
  return scene, member
end

---@param scene Scene
function choosing.check_running(scene)
  if not scene.room then refuse("Scene ", scene.id, ' has stopped. Its host can go on with "scene resume".') end
end

---A scene that `me` is the host of.
---@param number integer?
---@param action string Completes "Only the host can ...".
---@return Scene
function choosing.hosted(number, action)
  local scene = choosing.mine(number)
  if cast.host(scene) ~= me then refuse("Only the host of scene ", scene.id, " can ", action, ".") end
  return scene
end

---Any scene, if `me` is a wizard, for a command that shows nothing of it. That is audited.
---@param number integer?
---@return Scene?
function choosing.as_wizard(number)
  local scene = me.wizard and scenes.get(choosing.id(number)) or nil
  if scene and cast.host(scene) ~= me then world.audit() end
  return scene
end

---One of the cast, by the start of their name.
---@param scene Scene
---@param name string
---@return SceneMember
function choosing.member(scene, name)
  local wanted = name:lower() == "me" and me.name or name:gsub("^%*", "")
  return require("match").one(wanted, scene.cast, { names = cast.name, what = "player in the scene" })
end

---For a command that others are told of. Guests may use it too.
---@param action string Completes "You can't ...".
function choosing.check_heard(action)
  if me.muted then refuse("You are muted, so you can't ", action, " until that ends.") end
  checks.pace(limits.CHANGE_RATE)
end

return choosing
