-- Who has been told that a room is logged. Nothing is kept of anyone else. The notes lie with each player, so that
-- however many pass through a room, stopping its scene has little to remove.
--
-- Stores:  told/<scene>, the players who have been there since it began or resumed, and the log's next line then
--          players/<player>/told, the scene that they came into or logged into, and its next line then
--          waiting/<player>/puppets/<puppet>, the scene that it stands in, and whether its owner has been told
local limits = require "data.limits"

local told = {}

---Whether it is a thing whose owner hears through it. What other things say is never kept.
---@param thing Object
---@return boolean
function told.is_puppet(thing) return thing.type == "thing" and thing:flag("zombie") and not thing:flag("dark") end

---@param body Object A player or a puppet.
---@return string
local function path(body)
  if body.type == "player" then return "players/" .. body.id .. "/told" end
  return "waiting/" .. body.owner.id .. "/puppets/" .. body.id
end

---Notes a crowd at once.
---@param scene SceneHead
---@param ids integer[]
function told.start(scene, ids)
  local crowd = { players = " " .. table.concat(ids, " ") .. " ", line = scene.lines + 1 }
  store:set("told/" .. scene.id, crowd)
end

---@param id integer A scene.
---@param body Object
function told.forget(id, body)
  store:set(path(body), nil)
  local crowd = "told/" .. id .. "/players"
  local players = store:get(crowd, "")
  local first, last = players:find(" " .. body.id .. " ", 1, true)
  if first then store:set(crowd, players:sub(1, first) .. players:sub(last + 1)) end
end

---Notes that a player has been told, or a puppet's owner if they are awake. Past the limit, a puppet is forgotten.
---@param scene SceneHead
---@param body Object
function told.note(scene, body)
  told.forget(scene.id, body)
  if body.type ~= "player" then
    local puppets = "waiting/" .. body.owner.id .. "/puppets/"
    local ids = store:keys(puppets)
    if #ids >= limits.PUPPETS_EACH then store:set(puppets .. ids[1], nil) end
  end
  local note = { scene = scene.id, line = body.owner.connected and scene.lines + 1 or nil }
  store:set(path(body), note)
end

---A player's puppets that were noted and are still theirs. The others are forgotten.
---@param player Object
---@return Object[]
function told.puppets(player)
  local folder, puppets = "waiting/" .. player.id .. "/puppets/", {}
  for _, id in ipairs(store:keys(folder)) do
    local puppet = world.get(id)
    if puppet and puppet.owner == player and require("state.scenes").in_room(puppet.location) then
      puppets[#puppets + 1] = puppet
    else
      store:set(folder .. id, nil)
    end
  end
  return puppets
end

---The first line that someone is known to have heard, or nil if they have not been told.
---@param scene SceneHead
---@param body Object
---@return integer?
function told.since(scene, body)
  local crowd, note = store:get("told/" .. scene.id), store:get(path(body))
  if crowd.players:find(" " .. body.id .. " ", 1, true) then return crowd.line end
  if not note or note.scene ~= scene.id or (note.line or 0) < crowd.line then return nil end
  return body.type == "player" and note.line or scene.lines + 1 -- a puppet may have been deaf until now
end

---@param scene SceneHead
function told.clear(scene) store:set("told/" .. scene.id, nil) end

return told
