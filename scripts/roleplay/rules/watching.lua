-- Who may follow whose comings and goings. The properties are those of Fuzzball's watchfor.
local players = require "rules.players"
local properties = require "rules.properties"

local watching = {
  LIST = "_prefs/wf/list",
  HIDES_FROM = "_prefs/wf/@hide",
  HIDES_FROM_ALL = "_prefs/wf/hide?",
  SHOWS_TO = "_prefs/wf/@show",
  NOTICES = "_prefs/wf/on?",
  AWAY_NOTICES = "_prefs/wf/away?",
  FORMAT = "_prefs/wf/format",
  IDLE = "_prefs/wf/idle?",
}

---Whether a player has chosen to hide from a watcher.
---@param player Object
---@param watcher Object
---@return boolean
function watching.hides(player, watcher)
  if player == watcher then return false end
  return properties.lists(player, watching.HIDES_FROM, watcher)
    or properties.is_yes(player, watching.HIDES_FROM_ALL) and not properties.lists(player, watching.SHOWS_TO, watcher)
end

---Whether a watcher may be told of a player. To be ignored looks the same as to be hidden from.
---@param player Object
---@param watcher Object
---@return boolean
function watching.allowed(player, watcher)
  return not (
    players.is_hidden(player, watcher)
    or player:ignores(watcher)
    or watcher:ignores(player)
    or watching.hides(player, watcher)
  )
end

---Those on a watcher's list whom they may know to be connected.
---@param watcher Object
---@return Object[]
function watching.awake(watcher)
  local awake = {}
  for _, player in ipairs(properties.players(watcher, watching.LIST)) do
    if player.connected and watching.allowed(player, watcher) then awake[#awake + 1] = player end
  end
  return awake
end

return watching
