-- The links on #0. A link matches whole aliases, so each switch is an alias of its own.
local links = {}

---@class StaffFamily
---@field module string It returns the commands, or with `book` a function that makes them.
---@field book? string
---@field power? string What it takes. Its link is locked, so that help lists it for those alone.
---@field is_public? boolean Whether a stranger's link may hear or hide its commands.
---@field description string

local ORDER = { "news", "rules", "info", "gripe", "report", "pages", "applications", "reports" }

---@type table<string, StaffFamily>
local FAMILIES = {
  news = {
    module = "commands.reading",
    book = "news",
    is_public = true,
    description = [[
The staff's news. You are told at login if there is any that you have not read.
  news            shows what you have not read, or else lists it all
  news 3          shows one item, as does its title
  news/list       lists it all
  news/catchup    counts it all as read
"+news" works too, where a game has taken the word. Staff: see "help @pages".]],
  },
  rules = {
    module = "commands.reading",
    book = "rules",
    is_public = true,
    description = [[
The rules of this world.
  rules           shows them
  rules 3         shows one, as does its title
  rules/list      lists their titles
"+rules" works too, where a game has taken the word. Staff: see "help @pages".]],
  },
  info = {
    module = "commands.reading",
    book = "help",
    is_public = true,
    description = [[
The pages of help that the staff have written. "help TITLE" shows one too.
  info            lists them
  info 3          shows one, as does its title or the start of it
Staff: see "help @pages".]],
  },
  gripe = {
    module = "commands.griping",
    description = [[
Tells the staff of a problem, even if you are a guest or muted.
  gripe The well is stuck.    sends it; %r starts a new paragraph
  gripe                       shows what you have sent, and any replies
For trouble with a player, "help @report".]],
  },
  report = {
    module = "commands.reporting",
    description = [[
Tells the staff of a player, who is never told of it. They also get the server's
own record of what you have lately received from that player, pages and the
mail that you have opened included.
  @report Bob=He won't stop.    sends it; the reason is optional
  @report                       shows what you have sent, and any replies
  @report/add 7=And again.      adds to a report or a gripe of yours
Report soon, as the record is short and a restart clears it. "@ignore Bob"
keeps you from hearing more.]],
  },
  pages = {
    module = "commands.writing",
    power = "pages",
    description = [[
Writes news, rules and help pages. Put "news", "rules" or "help" before the "/".
  news/write Fair=On Sunday.       makes or replaces a page; %r is a new line
  news/write Fair                  takes lines that you paste, up to a "."
  news/append Fair=Bring a hat.    adds a line
  news/replace Fair=Sun=Mon        mends words, and leaves it read
  news/rename Fair=The fair        gives it another title
  news/move Fair=1                 gives it another place
  news/remove Fair                 removes it
  news/undo                        takes back the last change
  @pages                           lists every page, and who wrote it
A page's number does for its title.]],
  },
  applications = {
    module = "commands.applications",
    power = "approve",
    description = [[
Visitors can "apply" at the welcome screen while registration is closed.
  @applications                   lists those who wait; "@apps" works too
  @applications Ann               shows what one wrote
  @approve Ann Bob                makes the characters
  @decline Ann Bob=Not just now.  turns them down; they are shown the reason
  @applications/question TEXT     sets what applicants are asked]],
  },
  reports = {
    module = "commands.queue",
    power = "reports",
    description = [[
The queue of gripes and reports. You never see one that is about you.
  @reports                       lists the open ones, and /closed the others
  @reports 7                     shows one
  @reports/claim 7               says that it is yours, and /unclaim ends that
  @reports/note 7=Warned him.    adds a note that only staff read
  @reports/reply 7=We're on it.  answers the reporter, as "Staff"
  @reports/close 7 9=Thank you.  closes them; the reply is optional
  @reports/reopen 7              opens one again]],
  },
}

---@param family StaffFamily
---@return Commands
local function commands_of(family)
  local module = require(family.module)
  local list = family.book and module(family.book) or { unpack(module) }
  list[#list + 1] = { name = list[1].name .. "/help", run = function() print(family.description) end }
  return require("commands").new(list)
end

---@param family StaffFamily
---@return string
local function link_name(family)
  local names = {}
  for _, command in ipairs(commands_of(family).list) do
    names[#names + 1] = table.concat({ command.name, unpack(command.aliases or {}) }, ";")
  end
  return table.concat(names, ";")
end

function links.ensure()
  local root = require("checks").root()
  for _, key in ipairs(ORDER) do
    local family = FAMILIES[key]
    pkg.ensure(key, "link", {
      name = link_name(family),
      description = family.description,
      location = root,
      destinations = { script },
      lock = family.power and script,
      properties = not family.is_public and { ["_/private"] = "yes" } or nil,
    })
  end
end

---Whether `me` has the power that a link takes.
---@param link Object
---@return boolean
---@return string? reason
function links.admits(link)
  local family = FAMILIES[link.key or ""]
  if not family or not family.power or me:has_power(family.power) then return family ~= nil end
  local hint = family.power == "reports" and ' "@report" shows your own.' or ""
  return false, ("That is for staff with the power %s.%s"):format(family.power, hint)
end

---@param e Event
function links.run(e)
  if me.type ~= "player" then refuse("Only players can use that.") end
  local admitted, reason = links.admits(e.link) -- asked again, as a wizard may have changed the lock
  if not admitted then refuse(reason or 'That link is not one of the staff commands. "help staff" lists them.') end
  local family = FAMILIES[e.link.key]
  local commands = commands_of(family)
  local option, rest = e.args:match("^#(%a+)%s*(.*)$") -- Fuzzball's way to write a switch
  local switch = option and commands:named(commands.list[1].name .. "/" .. option:lower())
  if switch then
    e.command, e.verb, e.args = switch.name, switch.name, rest
  end
  if family.power then world.audit() end
  commands:run(e)
end

return links
