-- The admin commands for a realm's settings.
local parse = require "parse"
local settings = require "rules.theme.settings"

local SILENCES = { "nothing is muted", "the room is muted", "private notices are muted", "both are muted" }

---@param realm IdleRealm
local function config(realm)
  local rows, own = {}, store:get("settings", {})
  for i, one in ipairs(settings.ALL) do
    local origin = own[one.key] ~= nil and "set" or realm.files.settings[one.key] ~= nil and "theme" or "default"
    rows[i] = { one.key, settings.written(realm.settings[one.key]), origin, one.help }
  end
  print(text.table(rows, { "Key", "Value", "From", "Meaning" }))
  print('"irpg set KEY=VALUE" changes one; "irpg set KEY=default" undoes that.')
end

---@param realm IdleRealm
---@param args string
---@return false?
local function set(realm, args)
  local key, written = parse.split(args)
  if not written then return false end
  local one = settings.named(key)
  if not one then return refuse('There is no setting called "', key, '". "irpg config" lists them.') end
  local value, cause
  if written:lower() ~= "default" and (written ~= "" or one.kind == "file") then
    value, cause = settings.parse(one, written)
  end
  if cause then refuse("Nothing was changed: ", cause, ".") end
  store:set("settings/" .. one.key, value)
  require("state.install").conform(realm)
  print(one.key, " is now ", settings.written(realm.settings[one.key]), ".")
end

---@param realm IdleRealm
---@param args string
---@return false?
local function silent(realm, args)
  if not args:find("^[0-3]$") then return false end
  store:set("settings/silentmode", tonumber(args))
  print("Silent mode ", args, ": ", SILENCES[args + 1], ".")
  realm:reread()
end

---@type IdleCommand[]
local commands = {
  { name = "config", help = "Lists the settings.", run = config },
  { name = "set", usage = "KEY=VALUE", help = "Changes a setting.", run = set },
  { name = "silent", usage = "0..3", help = "Mutes: 1 room, 2 notices, 3 both.", run = silent },
}

return { commands = commands }
