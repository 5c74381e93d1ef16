-- Those who take part in a scene: who leads it, whose turn it is, and whose consent it needs.
local limits = require "data.limits"

local cast = {}

---@class SceneMember
---@field id integer The player's number.
---@field name string Their name when they last wrote.
---@field room_name string? Where they last took part. A scene may go on in a room that is closed to them.
---@field reads integer[] The stretches of the log that they may read.
---@field lines integer How many of theirs the log holds.
---@field bytes integer
---@field body integer? The puppet through which they last took part.
---@field place integer? The lowest is next to pose. It is nil outside the pose order.
---@field last integer? The line of their last pose.
---@field missed integer? The first line that they did not hear, until they catch up.
---@field agreed integer? The edition that they agreed to publish.
---@field declined boolean? Whether they have said no, and so are not reminded.
---@field removed boolean? Whether nothing more of theirs is kept, and they read no further.
---@field omitted boolean? Whether they are also left out of what is published.

---@param scene Scene
---@param id integer
---@return SceneMember?
function cast.find(scene, id)
  for _, member in ipairs(scene.cast) do
    if member.id == id then return member end
  end
  return nil
end

---A member's name today. One who is gone is marked, so that nobody who takes the name passes for them.
---@param member SceneMember
---@return string
function cast.name(member)
  local player = world.get(member.id)
  return player and player.name or member.name .. " (removed)"
end

---@param members SceneMember[]
---@return string[]
function cast.names(members)
  local names = {}
  for i, member in ipairs(members) do
    names[i] = cast.name(member)
  end
  return names
end

---A player's entry, which is made if they have none. It refuses if there is no room.
---@param scene Scene
---@param player Object
---@return SceneMember
function cast.enter(scene, player)
  local member = cast.find(scene, player.id)
  if member then return member end
  local most = player:flag("guest") and limits.GUESTS or limits.CAST
  if #scene.cast >= most then refuse("The scene here has no room for you: ", most, " or more take part already.") end
  member = { id = player.id, name = player.name, reads = {}, lines = 0, bytes = 0 }
  scene.cast[#scene.cast + 1] = member
  return member
end

---The player who leads: the keeper, or once they are gone, the next who took part.
---@param scene Scene
---@return Object?
function cast.host(scene)
  local keeper = world.get(scene.keeper)
  if keeper then return keeper end
  for _, member in ipairs(scene.cast) do
    local player = world.get(member.id)
    if player and not member.removed and not player:flag("guest") then return player end
  end
  return nil
end

---The pose order, with whoever is next first.
---@param scene Scene
---@return SceneMember[]
function cast.order(scene)
  local order = {}
  for _, member in ipairs(scene.cast) do
    if member.place and world.get(member.id) then order[#order + 1] = member end
  end
  table.sort(order, function(a, b) return a.place < b.place end)
  return order
end

---Whose turn it is. One player alone has no turns.
---@param scene Scene
---@return integer?
function cast.turn(scene)
  local order = scene.room and cast.order(scene) or {}
  return #order > 1 and order[1].id or nil
end

---@param scene Scene
---@param member SceneMember
function cast.send_to_back(scene, member)
  scene.places = scene.places + 1
  member.place = scene.places
end

---Whether a member has words in what would be published, and so a say in it.
---@param scene Scene
---@param member SceneMember
---@return boolean
function cast.has_say(scene, member)
  if member.omitted then return false end
  for _, detail in pairs(scene.details) do
    if detail.by == member.id then return true end
  end
  return member.lines > 0
end

---Clears the title, location or summary of those whose words are not to be published.
---@param scene Scene
---@param is_left_out fun(author: SceneMember): boolean
function cast.drop_details(scene, is_left_out)
  for name in pairs(limits.DETAILS) do
    local detail = scene.details[name]
    if detail and is_left_out(assert(cast.find(scene, detail.by))) then scene.details[name] = nil end
  end
end

---Those who have yet to agree to this edition. The lines of one who is gone are left out instead.
---@param scene Scene
---@return SceneMember[]
function cast.awaited(scene)
  local awaited = {}
  for _, member in ipairs(scene.cast) do
    if member.agreed ~= scene.edition and cast.has_say(scene, member) and world.get(member.id) then
      awaited[#awaited + 1] = member
    end
  end
  return awaited
end

---The writers whose lines would not be published: they have not agreed to this edition, and will not be asked.
---@param scene Scene
---@return SceneMember[]
function cast.left_out(scene)
  local left_out = {}
  for _, member in ipairs(scene.cast) do
    local is_unasked = member.omitted or not world.get(member.id)
    if is_unasked and member.lines > 0 and member.agreed ~= scene.edition then left_out[#left_out + 1] = member end
  end
  return left_out
end

---@param scene Scene
---@return SceneMember[]
function cast.agreed(scene)
  local agreed = {}
  for _, member in ipairs(scene.cast) do
    if member.agreed == scene.edition then agreed[#agreed + 1] = member end
  end
  return agreed
end

---@param reader Object
---@param id integer?
---@return boolean
function cast.is_ignored(reader, id)
  local player = id and world.get(id)
  return player ~= nil and reader:ignores(player)
end

return cast
