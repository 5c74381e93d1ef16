-- A realm's settings: their defaults and ranges, and .irpg.conf.
local parse = require "parse"

local settings = {}

local YEAR = 365 * 86400
local BOOLEANS = { on = true, yes = true, ["1"] = true, off = false, no = false, ["0"] = false }

---@class IdleSettings
---@field rpbase integer
---@field rpstep number
---@field rppenstep number
---@field limitpen integer
---@field splitwait integer
---@field self_clock integer
---@field mapx integer
---@field mapy integer
---@field noscale boolean
---@field silentmode integer
---@field top_period integer
---@field chal_period integer
---@field itemdbfile boolean
---@field rpitembase integer
---@field quest_min_level integer
---@field quest_min_login integer

---@class IdleSetting
---@field key string
---@field kind "time"|"whole"|"factor"|"switch"|"file"
---@field default any
---@field least number
---@field most number
---@field help string

settings.WIDEST_MAP = 10000

---@return IdleSetting
local function setting(key, kind, default, least, most, help)
  return { key = key, kind = kind, default = default, least = least, most = most, help = help }
end

settings.ALL = {
  setting("rpbase", "time", 600, 1, YEAR, "Seconds to reach level 1"),
  setting("rpstep", "factor", 1.16, 1, 100, "How much longer each level takes"),
  setting("rppenstep", "factor", 1.14, 1, 100, "How penalties grow with each level"),
  setting("limitpen", "time", 604800, 0, 100 * YEAR, "The largest penalty; 0 for no cap"),
  setting("splitwait", "time", 900, 0, YEAR, "Seconds to return from a dropped link"),
  setting("self_clock", "time", 3, 1, 60, "Seconds in a tick"),
  setting("mapx", "whole", 500, 1, settings.WIDEST_MAP, "The map's width"),
  setting("mapy", "whole", 500, 1, settings.WIDEST_MAP, "The map's height"),
  setting("noscale", "switch", false, 0, 0, "Events ignore how many are online"),
  setting("silentmode", "whole", 0, 0, 3, "Mutes 1 the room, 2 notices, 3 both"),
  setting("top_period", "time", 36000, 0, YEAR, "Seconds between top threes; 0 for none"),
  setting("chal_period", "time", 3600, 0, YEAR, "Seconds between challenges; 0 for none"),
  setting("itemdbfile", "file", false, 0, 0, "Unwanted items lie on the map"),
  setting("rpitembase", "time", nil, 0, YEAR, "How slowly they decay; 0 for never"),
  setting("quest_min_level", "whole", 40, 0, 9999, "The level that a quester needs"),
  setting("quest_min_login", "time", 36000, 0, YEAR, "Seconds logged in that a quester needs"),
}

---@param key string
---@return IdleSetting?
function settings.named(key)
  for _, one in ipairs(settings.ALL) do
    if one.key == key:lower() then return one end
  end
  return nil
end

local NUMBERS = {
  time = { parse.duration, "whole seconds (or a time like 10m, 2h or 1d)" },
  whole = { parse.integer, "a whole number" },
  factor = { function(s) return s:find("^[%d.]+$") and tonumber(s) end, "a number" },
}

---@param one IdleSetting
---@param written string
---@return any value Nil if it is not allowed.
---@return string? cause
function settings.parse(one, written)
  local switch = BOOLEANS[written:lower()]
  if one.kind == "file" then return written ~= "" and switch ~= false end
  if one.kind == "switch" then return switch, switch == nil and one.key .. " must be on or off" or nil end
  local read, wanted = unpack(NUMBERS[one.kind])
  local n = read(written)
  if n and one.kind == "time" and math.abs(n - math.floor(n + 0.5)) < 1e-6 then n = math.floor(n + 0.5) end
  if n and n >= one.least and n <= one.most and (one.kind == "factor" or n % 1 == 0) then return n end
  return nil, ("%s must be %s from %d to %d"):format(one.key, wanted, one.least, one.most)
end

---A setting's value as it would be typed.
---@param value any
---@return string
function settings.written(value) return value == true and "on" or value == false and "off" or tostring(value) end

---Reads a line of .irpg.conf.
---@param line string
---@return string? key In lower case. It may be no setting's.
---@return any value Nil if there is none to use.
---@return string? cause
function settings.read_line(line)
  local key, written = line:lower():match("^([%w_]+)%f[%s=%z] *=? *(.*)$")
  local one = key and settings.named(key)
  if not one or written == "" then return key end
  return key, settings.parse(one, (written:gsub(" +#.*", "")))
end

---Whether a key is one that the IRC bots are known to have, and this game has no use for.
---@param key string
---@return boolean
function settings.is_for_bots(key)
  local keys = pkg.cache("bot settings", function()
    local known = {}
    for word in (pkg.read("data/bot_settings.txt") or ""):gsub("#[^\n]*", ""):gmatch("%S+") do
      known[word] = true
    end
    return known
  end)
  return keys[key] == true
end

---Reads .irpg.conf.
---@param file string
---@param lines string[]
---@param warnings string[]
---@return table<string, any> values
---@return string[] ignored The keys that only an IRC bot needs, once each.
function settings.read(file, lines, warnings)
  local textfile = require "rules.theme.textfile"
  local values, ignored, seen = {}, {}, {}
  textfile.each(file, lines, warnings, function(line)
    local key, value, cause = settings.read_line(line)
    if not key then return textfile.quote(line) .. " is not a key, a space and a value" end
    if not settings.named(key) and not seen[key] then
      seen[key], ignored[#ignored + 1] = true, key
    end
    if value ~= nil then values[key] = value end
    return cause
  end)
  return values, ignored
end

---The settings in force: a realm's own, then its theme's, then the defaults.
---@param own table<string, any>
---@param themed table<string, any>
---@return IdleSettings
function settings.merge(own, themed)
  local merged = {}
  for _, one in ipairs(settings.ALL) do
    local value = own[one.key]
    if value == nil then value = themed[one.key] end
    if value == nil then value = one.default end
    merged[one.key] = value
  end
  merged.rpitembase = merged.rpitembase or merged.rpbase
  return merged
end

return settings
