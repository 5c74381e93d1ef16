-- Which of those whom `me` watches are connected.
local lists = require "screens.lists"
local properties = require "rules.properties"
local watching = require "rules.watching"

local watched = {}

---@param awake Object[]
function watched.print(awake)
  local with_idle, names = properties.is_yes(me, watching.IDLE), {}
  for i, player in ipairs(lists.sort(awake, text.lower)) do
    local absence = with_idle and require("rules.profiles").absence(player) or ""
    names[i] = absence == "" and player.name or player.name .. " (" .. absence .. ")"
  end
  lists.say(text.style("Online from your watch list: ", "notice"), table.concat(names, ", "), ".")
end

return watched
