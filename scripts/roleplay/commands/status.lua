-- status: the word or two that ws shows beside a name.
local limits = require "data.limits"
local properties = require "rules.properties"

local STATUS = "status"

local function clear()
  properties.set(STATUS, nil)
  print("Your status is cleared.")
end

---The bare word only shows it, since players type the same in the games.
local function show()
  local status = properties.line(me, STATUS, limits.STATUS)
  if status == "" then return print('You have no status. "status IC" sets one, for ws to show.') end
  print('Your status is "', status, '". "status #clear" clears it.')
end

---@param args string
local function run(args)
  if args == "" then return show() end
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
    { help = "Shows it." },
    { option = "clear", help = "Clears it.", run = clear },
  },
  notes = "Where a game has a status of its own, the word is the game's.",
}
