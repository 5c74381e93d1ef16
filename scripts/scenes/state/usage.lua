-- How much is kept, for each keeper and in all. It is counted as it changes, so no check walks the scenes.
--
-- Stores:  usage/<player or "all">/<"scenes", "running" or "bytes">
local format = require "format"
local limits = require "data.limits"

local usage = {}

local KB, MB = 1024, 1024 * 1024

---@alias SceneMeasure "scenes"|"running"|"bytes"

---@param whose integer|"all"
---@param what SceneMeasure
---@return integer
local function used(whose, what) return store:get("usage/" .. whose .. "/" .. what, 0) end

---@param keeper integer
---@param what SceneMeasure
---@param amount integer
function usage.add(keeper, what, amount)
  for _, whose in ipairs { keeper, "all" } do
    local path = "usage/" .. whose .. "/" .. what
    if store:add(path, amount) == 0 then store:set(path, nil) end
  end
end

---Counts a whole scene for its keeper, or with -1 takes it off.
---@param scene SceneHead
---@param sign 1|-1
function usage.count(scene, sign)
  usage.add(scene.keeper, "scenes", sign)
  usage.add(scene.keeper, "bytes", sign * scene.bytes)
  if scene.room then usage.add(scene.keeper, "running", sign) end
end

---How full a scene would be with more in it, by the nearest of its limits. Over 1, that does not fit.
---@param scene SceneHead
---@param lines integer
---@param bytes integer
---@return number fullness
---@return string limit
function usage.fullness(scene, lines, bytes)
  local measures = {
    { (scene.lines + lines) / limits.LINES, "a scene holds %s lines", limits.LINES },
    { (scene.bytes + bytes) / limits.BYTES, "a scene holds %s KB", limits.BYTES / KB },
    { (used(scene.keeper, "bytes") + bytes) / limits.BYTES_EACH, "a host's scenes hold %s MB", limits.BYTES_EACH / MB },
    { (used("all", "bytes") + bytes) / limits.STORE_BYTES, "the world's scenes hold %s MB", limits.STORE_BYTES / MB },
  }
  local nearest = measures[1]
  for _, measure in ipairs(measures) do
    if measure[1] > nearest[1] then nearest = measure end
  end
  return nearest[1], nearest[2]:format(format.number(nearest[3]))
end

---Refuses unless `me` has room to keep one more scene.
---@param bytes integer Its size.
function usage.check_keeping(bytes)
  local hint = '. "scenes" lists them, and "scene delete NUMBER" makes room.'
  if used(me.id, "scenes") >= limits.SCENES_EACH then
    refuse("You host the limit of ", limits.SCENES_EACH, " scenes", hint)
  elseif used(me.id, "bytes") + bytes >= limits.BYTES_EACH * limits.NEARLY_FULL then
    refuse("The scenes that you host are too near the limit of ", limits.BYTES_EACH / MB, " MB", hint)
  end
end

---Refuses unless the world has room for a new scene.
function usage.check_store()
  if used("all", "scenes") >= limits.SCENES or used("all", "bytes") >= limits.STORE_BYTES * limits.NEARLY_FULL then
    local size = format.number(limits.SCENES) .. " scenes and " .. limits.STORE_BYTES / MB .. " MB"
    refuse("No scene was started: the world keeps at most ", size, ". Ask a wizard to make room.")
  end
end

---Refuses unless one more of a keeper's scenes may run.
---@param keeper integer
function usage.check_running(keeper)
  if used(keeper, "running") < limits.RUNNING_EACH then return end
  refuse("A host may have ", limits.RUNNING_EACH, ' scenes running at once. End one with "scene stop NUMBER" first.')
end

return usage
