-- Lists of scenes, which are read newest first. They are kept by hundreds, so that a page never costs a whole list.
--
-- Stores:  lists/<player or "published">/<hundred>/<scene>
local lists = {}

local GROUP = 100

---@param list integer|"published"
---@param id integer
---@param present boolean
function lists.set(list, id, present)
  store:set("lists/" .. list .. "/" .. math.floor(id / GROUP) .. "/" .. id, present or nil)
end

---@param list integer|"published"
---@param count integer
---@param from? integer The highest number wanted.
---@return integer[] ids
---@return integer? next Where the next page starts.
function lists.page(list, count, from)
  local ids, groups = {}, store:keys("lists/" .. list)
  for g = #groups, 1, -1 do
    local names = (not from or tonumber(groups[g]) * GROUP <= from) and store:keys("lists/" .. list .. "/" .. groups[g])
    for i = names and #names or 0, 1, -1 do
      local id = tonumber(names and names[i]) --[[@as integer]]
      if not from or id <= from then
        if #ids == count then return ids, id end
        ids[#ids + 1] = id
      end
    end
  end
  return ids, nil
end

---@param player integer
function lists.forget(player) store:set("lists/" .. player, nil) end

return lists
