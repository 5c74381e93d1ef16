-- status: the word or two that ws shows beside a name.
local limits = require "data.limits"
local properties = require "rules.properties"

local STATUS = "status"

---It names what it removes, since the games show something for the same bare word.
local function clear()
  local before = properties.line(me, STATUS, limits.STATUS)
  if before == "" then return print('You have no status. "status IC" sets one, for ws to show.') end
  properties.set(STATUS, nil)
  print('Your status is cleared. It was "', before, '".')
end

---@param args string
local function run(args)
  if args == "" then return clear() end
  require("checks").length(args, limits.STATUS, "A status")
  properties.set(STATUS, args)
  print('Your status is now "', args, '".')
end

---@type RoleplayCommand
return {
  names = { "status", "stat" },
  summary = "Sets the status that ws and pinfo show for you.",
  for_puppets = true,
  run = run,
  forms = {
    { usage = "TEXT", help = "Sets it: IC, OOC, or any word." },
    { help = "Clears it." },
    { option = "clear", run = clear },
  },
  notes = "Where a game has a status of its own, the word is the game's.",
}
