-- Scenes as they are kept. The cast lies apart, so that a list or a login need not read it.
--
-- Stores:  count, the last number given out
--          scenes/<scene> and casts/<scene>
--          rooms/<room>, the scene that runs there
--          waiting/<player>/scenes/<scene>, what they are to be reminded of at login
local cast = require "rules.cast"
local lists = require "state.lists"
local usage = require "state.usage"

local scenes = {}

---@class SceneDetail
---@field text string
---@field by integer

---@class SceneHead
---@field id integer
---@field keeper integer The player whose limits it counts against.
---@field room integer? Where it runs. It is nil once it has stopped.
---@field details table<"title"|"location"|"summary", SceneDetail?>
---@field started integer
---@field active integer When it last gained a line, stopped, or was kept longer.
---@field lines integer
---@field bytes integer
---@field places integer The last place given out in the pose order.
---@field turn integer? Whose turn it is.
---@field edition integer It rises with every change to what would be published, and consent is to one edition.
---@field asker integer? Who first agreed to this edition.
---@field published integer? When it was published.
---@field deletion integer? When it is to be deleted, once the cast has been given notice.
---@field warned boolean? Whether the room has been told that it is nearly full.

---@class Scene: SceneHead
---@field cast SceneMember[]

---@param id integer
---@return SceneHead?
function scenes.head(id) return store:get("scenes/" .. id) end

---@param id integer?
---@return Scene?
function scenes.get(id)
  local scene = id and store:get("scenes/" .. id)
  if scene then scene.cast = store:get("casts/" .. id) end
  return scene
end

---The number of the scene that runs in a room.
---@param room Object|{ id: integer }
---@return integer?
function scenes.in_room(room) return store:get("rooms/" .. room.id) end

---A scene with no cast, which has yet to run anywhere.
---@param keeper Object
---@return Scene
function scenes.new(keeper)
  local time = math.floor(now())
  ---@type Scene
  local scene = {
    id = store:add("count", 1),
    keeper = keeper.id,
    details = {},
    started = time,
    active = time,
    lines = 0,
    bytes = 0,
    places = 0,
    edition = 1,
    cast = {},
  }
  usage.count(scene, 1)
  return scene
end

---@param scene Scene
---@param member SceneMember
---@return "turn"|"deletion"|"consent"|nil
local function reminder(scene, member)
  if scene.turn == member.id then return "turn" end
  if scene.deletion and not member.removed then return "deletion" end
  local is_asked = scene.asker and not scene.published and not member.declined and member.agreed ~= scene.edition
  return is_asked and cast.has_say(scene, member) and "consent" or nil
end

---Writes a scene, with whose turn it now is.
---@param scene Scene
---@return Object? next_up The player to whom the turn has just passed.
function scenes.save(scene)
  local before, members = scene.turn, scene.cast
  scene.turn = cast.turn(scene)
  for _, member in ipairs(members) do
    if world.get(member.id) then
      store:set("waiting/" .. member.id .. "/scenes/" .. scene.id, reminder(scene, member))
    end
  end
  store:set("casts/" .. scene.id, members)
  scene.cast = nil
  store:set("scenes/" .. scene.id, scene)
  scene.cast = members
  return scene.turn ~= before and scene.turn and world.get(scene.turn) or nil
end

---@param scene Scene
---@param room Object
function scenes.open(scene, room)
  scene.room, scene.active, scene.deletion, scene.warned = room.id, math.floor(now()), nil, nil
  usage.add(scene.keeper, "running", 1)
  store:set("rooms/" .. room.id, scene.id)
  watch(room, room)
end

---@param scene Scene
function scenes.close(scene)
  local room = world.get(assert(scene.room))
  if room then unwatch(room) end
  store:set("rooms/" .. scene.room, nil)
  usage.add(scene.keeper, "running", -1)
  scene.room, scene.active = nil, math.floor(now())
end

---@param scene Scene
---@param published boolean
function scenes.set_published(scene, published)
  scene.active = math.floor(now())
  scene.published = published and scene.active or nil
  if published then scene.deletion = nil end
  lists.set("published", scene.id, published)
end

---Removes a scene that has stopped.
---@param scene Scene
function scenes.delete(scene)
  usage.count(scene, -1)
  lists.set("published", scene.id, false)
  for _, member in ipairs(scene.cast) do
    lists.set(member.id, scene.id, false)
    store:set("waiting/" .. member.id .. "/scenes/" .. scene.id, nil)
  end
  store:set("scenes/" .. scene.id, nil)
  store:set("casts/" .. scene.id, nil)
  require("state.log").erase(scene.id)
end

return scenes
