-- The latest spoofs and rolls of each room, which only those who saw them may look up. A kind is "spoof" or "roll".
--
-- Stores:  recent/KIND/ROOM/count and recent/KIND/ROOM/SLOT, a ring of entries, until a timer removes them;
--          recent/seen/PLAYER, the rooms where they last saw one, as " 12 34 "
local limits = require "data.limits"

local recent = {}

---@class RecentEntry
---@field time number
---@field author integer The player, who may have used a puppet.
---@field name string The author's name at the time.
---@field text string
---@field witnesses string Players' numbers, as " 12 34 ".

---@param kind string
---@param room integer|string
---@return string
local function ring(kind, room) return "recent/" .. kind .. "/" .. room end

---@param player integer
local function note_room(player)
  local path, room = "recent/seen/" .. player, " " .. here.id .. " "
  local rooms = store:get(path, " ")
  if rooms:sub(1, #room) == room then return end
  local earlier = rooms:gsub(room, " ")
  store:set(path, room .. earlier:match("^ (" .. ("%d* ?"):rep(limits.RECENT_ROOMS - 1) .. ")"))
end

---Records what `me` has just shown the room.
---@param kind string
---@param shown string
---@param reached Object[] The players who saw it.
function recent.add(kind, shown, reached)
  local path, ids = ring(kind, here.id), { me.owner.id }
  for i, player in ipairs(reached) do
    ids[i + 1] = player.id
  end
  ---@type table
  local entry = {
    time = now(),
    author = me.owner.id,
    name = me.owner.name,
    text = text.clean(text.sub(shown, 1, limits.RECENT_LENGTH)),
    witnesses = " " .. table.concat(ids, " ") .. " ",
  }
  store:set(path .. "/" .. store:add(path .. "/count", 1) % limits.RECENT + 1, entry)
  for i = 1, math.min(#ids, limits.RECENT_WITNESSES) do
    note_room(ids[i])
  end
  timer.after(limits.RECENT_SECONDS, "recent_lapses", { key = path, data = path })
end

---What a player saw, here and in the last rooms where they saw any, oldest first.
---@param kind string
---@param player Object
---@return RecentEntry[]
function recent.seen_by(kind, player)
  local seen, done, witness = {}, {}, " " .. player.id .. " "
  for room in (here.id .. store:get("recent/seen/" .. player.id, "")):gmatch("%d+") do
    local count = not done[room] and store:get(ring(kind, room) .. "/count") or 0
    done[room] = true
    for n = math.max(1, count - limits.RECENT + 1), count do
      local entry = store:get(ring(kind, room) .. "/" .. n % limits.RECENT + 1) --[[@as RecentEntry]]
      local is_fresh = entry.time > now() - limits.RECENT_SECONDS
      if is_fresh and entry.witnesses:find(witness, 1, true) then seen[#seen + 1] = entry end
    end
  end
  table.sort(seen, function(a, b) return a.time < b.time end)
  return seen
end

return recent
