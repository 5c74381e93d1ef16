-- The three links on #0. A link matches whole aliases, so each switch is an alias of its own.
local links = {}

---@class SocialFamily
---@field module string It returns the commands.
---@field help string The command that lists them.
---@field stem? string How most of their names start.
---@field short? string Another way to type the stem.
---@field is_private? boolean Whether no stranger's link may hear its commands.
---@field description string

---@type table<string, SocialFamily>
local FAMILIES = {
  mail = {
    module = "commands.mail",
    help = "@mail/help",
    stem = "@mail",
    short = "mail",
    is_private = true,
    description = [[
Mail reaches players whether or not they are connected. "mail" works too.
  @mail Ann Bob=Supper/Come at six.   sends it; the subject is optional
  @mail Ann=Tea and//or cake?         "//" is a slash that ends no subject
  @mail                               lists your messages
  @mail 2                             reads one; so do 2-5, unread and all
  @mail/reply 2=Gladly.               answers it
  @mail/clear 2                       deletes it
"@mail/help" lists every switch.]],
  },
  channels = {
    module = "commands.channels",
    help = "@channel/help",
    stem = "@channel",
    short = "@chan",
    is_private = true,
    description = [[
Channels carry talk across the world, to those who join. "@chan" works too.
  @channel                 lists them
  @channel/on Public       joins one, and /off leaves
  +pub Hello.              speaks, as does @chat Public=Hello.
  @channel/recall Public   shows what was said
  addcom pub=Public        lets you speak with "pub Hello."
"@channel/help" lists every switch.]],
  },
  boards = {
    module = "commands.boards",
    help = "+bbhelp",
    description = [[
Bulletin boards keep posts for everyone to read.
  +bbread                        lists the boards
  +bbread 1                      lists the posts on one
  +bbread 1/3                    reads a post; +bbnew reads the next unread
  +bbpost 1/Picnic=On Sunday.    posts
  +bbjoin 1                      has you told of new posts
"+bbhelp" lists every command.]],
  },
}

---@param family SocialFamily
---@return Commands
local function commands_of(family)
  local commands = require("commands").new { unpack(require(family.module)) }
  table.insert(commands.list, {
    name = family.help,
    help = "Shows this list.",
    run = function(_, e) print(commands:help(e)) end,
  })
  return commands
end

---Swaps one stem for another, in a name that is the stem or one of its switches.
---@param name string
---@param from string?
---@param to string?
---@return string?
local function restemmed(name, from, to)
  local stem, switch = name:match("^([^/]*)(.*)$")
  return stem == from and to .. switch or nil
end

---@param family SocialFamily
---@return string
local function link_name(family)
  local names = {}
  for _, command in ipairs(commands_of(family).list) do
    for _, name in ipairs { command.name, unpack(command.aliases or {}) } do
      names[#names + 1] = name
      names[#names + 1] = restemmed(name, family.stem, family.short)
    end
  end
  return table.concat(names, ";")
end

function links.ensure()
  local root = require("checks").root()
  for _, key in ipairs { "mail", "channels", "boards" } do
    pkg.ensure(key, "link", {
      name = link_name(FAMILIES[key]),
      description = FAMILIES[key].description,
      location = root,
      destinations = { script },
      properties = FAMILIES[key].is_private and { ["_/private"] = "yes" } or nil,
    })
  end
end

---Runs the command, if the link is one of the three.
---@param e Event
---@return boolean
function links.run(e)
  local family = FAMILIES[e.link.key or ""]
  if not family then return false end
  if family == FAMILIES.mail then require("commands.checks").resident("use mail") end
  e.command = restemmed(e.command, family.short, family.stem) or e.command
  commands_of(family):run(e)
  return true
end

return links
