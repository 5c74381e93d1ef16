-- How following and riding are told.
local limits = require "data.limits"
local modes = require "data.ride_modes"
local players = require "rules.players"
local properties = require "rules.properties"

local screen = {}

local LONGEST_NAME = 30

---A puppet's name comes after its owner's, so that it cannot pass for a player.
---@param who Object
---@return string
function screen.name(who)
  return who.type == "player" and who.name or who.owner.name .. "'s puppet " .. text.sub(who.name, 1, LONGEST_NAME)
end

---@param leader Object
---@return string
local function chosen_mode(leader) return properties.line(leader, "RIDE/_mode", LONGEST_NAME):lower() end

---@param leader Object
---@param style string
---@return RideMode
function screen.mode(leader, style) return style == "ride" and modes[chosen_mode(leader)] or modes[style] end

---A carrier's own wording of something that they do, if any. What a rider does is never the carrier's to word.
---@param leader Object
---@param style string
---@param key string Such as "_ridermsg".
---@param riders string What %l stands for.
---@return string?
function screen.custom(leader, style, key, riders)
  local mode = style == "ride" and not leader.owner.muted and chosen_mode(leader):match("^%w[%w_-]*$")
  local written = mode and properties.line(leader, "RIDE/" .. mode .. "/" .. key, limits.RIDE_MESSAGE)
  if not written or written == "" then return nil end
  local literal = riders:gsub("%%", "%%%%")
  return text.pronouns(leader, (written:gsub("%%(.)", { l = literal, L = literal })))
end

---@param who Object
---@param action string
---@return string
function screen.pose(who, action)
  return who.type == "player" and text.pose(who, action) or screen.name(who) .. " " .. action
end

---Tells one of a pair about the other, unless the other is hidden or ignored.
---@param reader Object
---@param other Object
---@param ... Text
function screen.tell(reader, other, ...)
  if not players.is_hidden(other, reader) and not reader.owner:ignores(other) then reader:tell(...) end
end

---Tells the rest of a room what a leader and those with them do.
---@param room Object
---@param involved Object[]
---@param line string?
function screen.tell_others(room, involved, line)
  for _, reader in ipairs(line and world.online_in(room) or {}) do
    local hears = true
    for _, who in ipairs(involved) do
      hears = hears and reader ~= who and players.reaches(who, reader) and not players.is_hidden(who, reader)
    end
    if hears then reader:tell(line) end
  end
end

---Tells both that one has stopped going along with the other.
---@param follower Object
---@param leader Object
---@param style string
---@param why? string For the follower.
function screen.ended(follower, leader, style, why)
  local doing = screen.mode(leader, style).doing
  if not players.is_hidden(leader, follower) then
    follower:tell(why and why .. "\n" or "", "You are no longer ", doing, " ", screen.name(leader), ".")
  end
  screen.tell(leader, follower, screen.name(follower), " is no longer ", doing, " you.")
end

return screen
