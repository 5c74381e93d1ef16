-- What happens when a player connects or is removed. A login writes nothing.
local unread = require "state.unread"

local presence = {}

---@param player Object
---@param count integer
---@param noun string
---@param sentence string With %s for the count and the noun.
---@param command string
local function mention(player, count, noun, sentence, command)
  if count == 0 then return end
  require("screens.notices").tell(player, sentence:format(require("format").count(count, noun)), command)
end

---@param player Object
function presence.connect(player)
  mention(player, select(2, unread.editions(player.id)), "unread news item", "You have %s.", "news")
  if unread.answered(player.id) then
    require("screens.notices").tell(player, "The staff have answered you.", "@report")
  end
  if player:has_power("approve") then
    mention(player, #world.applications(), "application", "The staff have %s to answer.", "@applications")
  end
  if player:has_power("reports") then
    local open = require("state.reports").numbers("open", player)
    mention(player, #open, "open report", "The staff have %s.", "@reports")
  end
end

---@param id integer
function presence.remove(id)
  for _, module in ipairs { "state.unread", "state.reports", "commands.pasting", "checks" } do
    require(module).forget(id)
  end
end

return presence
