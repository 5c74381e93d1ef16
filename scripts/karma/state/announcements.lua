-- Sends the signals for what has just happened in a game. init.lua declares them.
local resources = require "rules.resources"

local announcements = {}

---@param player Object
---@param play KarmaPlay
---@param karma_before integer? A new empire has none.
function announcements.signal(player, play, karma_before)
  if not karma_before then signal("empire_started", player) end
  local accomplished = false
  for _, event in ipairs(play.events) do
    if event.kind == "level" then
      for _ = event.from + 1, event.level.number do
        signal("level_up", player)
      end
    elseif event.kind == "scandal" then
      signal("scandal", player)
    elseif event.kind == "accomplished" then
      accomplished = true
      signal("mission_done", player)
    end
  end
  if accomplished and require("rules.goals").completed(play) == #play.rules.kinds.mission then
    signal("all_missions_done", player)
  end
  local standing = resources.standing(play.game.karma)
  if karma_before and resources.standing(karma_before) ~= standing then signal("turned_" .. standing, player) end
end

return announcements
