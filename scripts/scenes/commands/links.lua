-- The commands, and the links on #0 that lead to them. A link matches whole aliases, so each switch is one.
local links = {}

---A command whose module is loaded only when it runs.
---@param module string
---@param name string Also the module's function.
---@param usage string?
---@param help string
---@param ... string Its other names.
---@return Command
local function command(module, name, usage, help, ...)
  local function run(args) return require("commands." .. module)[name](args) end
  return { name = name, aliases = { ... }, usage = usage, help = help, run = run }
end

local COMMANDS = {
  command("running", "start", "[TITLE]", "Starts logging this room."),
  command("running", "stop", "[N]", "Stops the log.", "end"),
  command("running", "resume", "[N]", "Host: goes on with it, in this room.", "restart"),
  command("running", "title", "TEXT", "Names it."),
  command("running", "location", "TEXT", "Says where it is set, for its readers."),
  command("running", "summary", "TEXT", "Says what happens in it."),
  command("reading", "info", "[N]", 'Shows who is in it. So does "scene".'),
  command("reading", "list", "[mine|shared] [N]", 'Lists scenes from N down. Also "scenes".'),
  command("reading", "log", "[N][=LINE]", "Shows a page of the log.", "read"),
  command("reading", "more", nil, "Shows the next page."),
  command("reading", "catchup", "[N]", "Shows what you missed."),
  command("reading", "repose", "[COUNT]", "Shows the last few lines.", "last"),
  command("turns", "order", "[N]", "Shows whose turn it is.", "turn"),
  command("turns", "join", "[N]", "Takes part here, as a pose does."),
  command("turns", "skip", "[NAME]", "Passes your turn, or another's.", "pass"),
  command("turns", "drop", "[NAME]", "Takes you, or another, out of the order.", "leave"),
  command("turns", "nudge", "[on|off]", "Tells you when your turn comes, or not."),
  command("mending", "replace", "TEXT", "Rewrites your last pose.", "mend"),
  command("mending", "typo", "OLD=NEW", "Changes some words in it."),
  command("mending", "undo", "[N]", "Withdraws it.", "withdraw"),
  command("sharing", "share", "[N]", "Agrees to publish it as it stands.", "publish"),
  command("sharing", "unshare", "[N]", "Declines, or takes that back.", "unpublish"),
  command("turns", "invite", "NAME", "Host: lets a latecomer read it all."),
  command("turns", "remove", "NAME", "Host: keeps no more of someone's lines.", "uninvite"),
  command("keeping", "delete", "[N]", "Host: deletes it."),
  command("keeping", "keep", "[N]", "Saves it from being deleted."),
}

local HELP_NOTE = 'N is a scene\'s number; before a TEXT, NAME or COUNT, write "N=". Without it, you mean the scene in '
  .. 'this room, or else your last. "scene/start", "scene #start" and "+scene start" all work.'

local OTHER_NAMES = "scenes;+scenes;scenes/all;scenes/shared;scenes/published;+scenes/all;+scenes/shared;"
  .. "+scenes/published;repose;pose/order;pose/skip;pose/drop;pose/nudge"

---@param stem string
---@return string
local function switches(stem)
  local names = { stem, stem .. "/help" }
  for _, entry in ipairs(COMMANDS) do
    for _, name in ipairs { entry.name, unpack(entry.aliases or {}) } do
      names[#names + 1] = stem .. "/" .. name
    end
  end
  return table.concat(names, ";")
end

function links.ensure()
  local root = require("checks").root()
  local manifest = require "package" --[[@as Manifest]]
  for key, name in pairs { scene = switches("scene"), plus = switches("+scene"), others = OTHER_NAMES } do
    pkg.ensure(key, "link", {
      name = name,
      description = manifest.help,
      location = root,
      destinations = { script },
      properties = { ["_/private"] = "yes" },
    })
  end
end

---@param e Event
function links.run(e)
  local commands = require("commands").new(COMMANDS, "scene")
  local line = require("rules.typed").line(e.command, e.args)
  local use = { command = "scene", verb = "scene", args = line } --[[@as any]]
  commands:run(use)
  if line:lower():match("^%S*") == "help" then print(text.wrap(HELP_NOTE)) end
end

return links
