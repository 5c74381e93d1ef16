-- Who is there to hear a channel or a board, found without going through all its members or all who are online.
--
-- An audience holds every member who is connected, and a few who have since left. Those are dropped only once there
-- are many, so a login to a small group writes nothing, and a line to a huge one costs only as much as its listeners.
--
-- Stores:  audience/<group>/<player>
local audience = {}

local MOST_ASLEEP = 50

---@param group string
---@param id integer
---@param present boolean
function audience.set(group, id, present) store:set("audience/" .. group .. "/" .. id, present or nil) end

---@param group string
---@return Object[]
function audience.connected(group)
  local awake, asleep = {}, {}
  for _, id in ipairs(store:keys("audience/" .. group)) do
    local player = world.get(id)
    if player and player.connected then
      awake[#awake + 1] = player
    else
      asleep[#asleep + 1] = id
    end
  end
  if #asleep > MOST_ASLEEP then
    for i = #asleep, 1, -1 do
      audience.set(group, asleep[i], false)
    end
  end
  return awake
end

---@param group string
function audience.disband(group) store:set("audience/" .. group, nil) end

return audience
