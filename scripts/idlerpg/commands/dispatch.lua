-- Every command of the idol, and the dispatch to them.
local Realm = require "state.realm"
local commands = require "commands"

local dispatch = {}

---@class IdleCommand
---@field name string
---@field aliases? string[]
---@field usage? string
---@field help string
---@field link? string The name under which it is also a link of its own.
---@field run fun(realm: IdleRealm, args: string): any Returns false to have the usage line shown.

local FOR_PLAYERS = { "commands.hero", "commands.reports", "commands.map" }
local FOR_ADMINS =
  { "commands.events", "commands.admin", "commands.area", "commands.themes", "commands.lines", "commands.settings" }

---@param modules string[]
---@return IdleCommand[]
local function gather(modules)
  local all = {}
  for _, module in ipairs(modules) do
    for _, command in ipairs(require(module).commands) do
      all[#all + 1] = command
    end
  end
  return all
end

---The commands that any player may use.
---@return IdleCommand[]
function dispatch.for_players() return gather(FOR_PLAYERS) end

---@param realm IdleRealm
---@param e Event
function dispatch.run(realm, e)
  if realm.state.area then require("state.area").check_lock(e.link) end
  local bound, is_admin = {}, Realm.is_admin(me)
  for _, modules in ipairs({ FOR_PLAYERS, FOR_ADMINS }) do
    for _, command in ipairs(gather(modules)) do
      bound[#bound + 1] = {
        name = command.name,
        aliases = command.aliases,
        usage = command.usage,
        help = command.help,
        allowed = function() return is_admin or modules == FOR_PLAYERS end,
        audited = modules == FOR_ADMINS,
        run = function(args) return (command.usage or args == "") and command.run(realm, args) end,
      }
    end
  end
  commands.new(bound, "irpg"):run(e)
  require("screens.messages").deliver(realm, me)
end

return dispatch
