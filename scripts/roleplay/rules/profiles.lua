-- What `me` may read of another's state and of what they have written about themselves.
local format = require "format"
local limits = require "data.limits"
local players = require "rules.players"
local properties = require "rules.properties"

local profiles = {
  AWAY = "_prefs/away/away",
  AWAY_MESSAGE = "_prefs/away/message",
  AWAY_SINCE = "_prefs/away/awayat",
  OLD_AWAY = "_page/away",
  OLD_AWAY_MESSAGE = "_page/awaymsg",
  NOT_FROM_AFAR = "_prefs/ws/object",
  -- The properties that ws lists, and how much of each.
  BASICS = { status = limits.STATUS, sex = limits.SEX, species = limits.SPECIES },
}

---A line from a property, or "" if whoever wrote it is muted or ignored.
---@param object Object
---@param path string
---@param most integer
---@return string
function profiles.line(object, path, most)
  local line = properties.line(object, path, most)
  return line ~= "" and players.reaches(object, me) and line or ""
end

---Status, sex and species. They are empty if the player keeps them from those who cannot see them.
---@param who Object A player or a puppet.
---@param is_near? boolean Whether they are known to be in sight.
---@return table<string, string>
function profiles.basics(who, is_near)
  local is_open = is_near
    or who == me
    or not properties.is_yes(who, profiles.NOT_FROM_AFAR)
    or who.location == here and me:sees(who)
  if not (is_open and players.reaches(who, me)) then return { status = "", sex = "", species = "" } end
  return {
    status = who:get_text("status", limits.STATUS),
    sex = who:get_text("sex", limits.SEX),
    species = who:get_text("species", limits.SPECIES),
  }
end

---@param player Object
---@return boolean
function profiles.is_away(player)
  return properties.is_yes(player, profiles.AWAY) or properties.is_yes(player, profiles.OLD_AWAY)
end

---"away", "5m idle" or "", for a player who is known to be awake.
---@param player Object
---@param idle_after? number The seconds of idleness that are worth telling.
---@return string
function profiles.absence(player, idle_after)
  if profiles.is_away(player) then return "away" end
  local idle = player.idle or 0
  return idle > (idle_after or limits.IDLE_SECONDS) and format.duration(idle):match("^%S+") .. " idle" or ""
end

return profiles
