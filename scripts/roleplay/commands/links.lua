-- The links on #0: one for each command, whose description is its help.
local links = {}

-- Each is a module under commands/, and the key of its link.
local COMMANDS = "ws status wf laston wa find pinfo morph away smell wizzes meet follow ride spoof ooc roll"

---@param key string
---@param root Object
local function ensure(key, root)
  local command = require("commands." .. key) --[[@as RoleplayCommand]]
  pkg.ensure(key, "link", {
    name = table.concat(command.names, ";"),
    description = require("screens.help").description(command),
    location = root,
    destinations = { script },
    properties = command.is_private and { ["_/private"] = "yes" } or nil,
  })
end

function links.ensure()
  local root = require("checks").root()
  for key in COMMANDS:gmatch("%a+") do
    ensure(key, root)
  end
end

---@param e Event
function links.run(e)
  local key = e.link.key
  if not key then refuse('That link is not one of the roleplay commands. "help roleplay" lists them.') end
  require("commands.options").run(require("commands." .. key), e)
end

return links
