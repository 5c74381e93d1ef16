-- A script's commands as a table, with their usage lines and help.
--
--   local shop = commands.new({
--     { name = "buy", usage = "ITEM", help = "Buys one.", run = function(args) ... end },
--   }, "shop")
--   function on.use(e) shop:run(e) end
--
-- With a link named "shop;buy", both "buy hat" and "shop buy hat" work, and "shop help" lists the commands.
local match = require "match"
local parse = require "parse"

---One command of a script.
---@class Command
---@field name string In lower case.
---@field aliases? string[] Its other names, in lower case.
---@field usage? string Its arguments: "ITEM [COUNT]". One that is not in square brackets must be given.
---@field help? string What it does, for the list that help shows.
---@field allowed? fun(e: Event): boolean Whether `me` may use it. Help leaves out the others.
---@field audited? boolean Whether a wizard's use of it goes in the audit log.
---@field run fun(args: string, e: Event): any Returns false to have the usage line shown and all undone.

---A table of commands, from commands.new.
---@class Commands
---@field list Command[] In the order that help shows them.
---@field prefix string? The link's name that takes the commands as its first word.
local Commands = {}
Commands.__index = Commands

---@param command Command
---@return string ...
local function names(command) return command.name, unpack(command.aliases or {}) end

---How a command is typed.
---@param command Command
---@param prefix string?
---@param name string? A builder's name for it.
---@return string
local function syntax(command, prefix, name)
  return (prefix and prefix .. " " or "") .. (name or command.name) .. (command.usage and " " .. command.usage or "")
end

---The command with exactly this name or alias, in lower case.
---@param word string
---@return Command?
function Commands:named(word)
  for _, command in ipairs(self.list) do
    if command.name == word then return command end
    for _, alias in ipairs(command.aliases or {}) do
      if alias == word then return command end
    end
  end
  return nil
end

---The commands that `me` may use.
---@param e Event
---@return Command[]
function Commands:available(e)
  local open = {}
  for _, command in ipairs(self.list) do
    if not command.allowed or command.allowed(e) then open[#open + 1] = command end
  end
  return open
end

---The commands that `me` may use, as a table to print.
---@param e Event
---@return Span
function Commands:help(e)
  local rows = {}
  for i, command in ipairs(self:available(e)) do
    rows[i] = { text.style(syntax(command, self.prefix), "command"), command.help or "" }
  end
  return text.table(rows, { "Command", "What it does" })
end

---Runs the command that the link which was reached stands for, or else the one that its first argument starts.
---With no argument, or "help", it prints the list. It refuses a command that is unknown, not allowed or lacks its
---arguments.
---@param e Event
function Commands:run(e)
  local reached = e.command or e.verb
  local command = reached ~= self.prefix and self:named(reached)
    or e.verb ~= self.prefix and self:named(e.verb) -- a metalink named for a command may lead to the prefix's link
    or nil
  local args, prefix = e.args, nil
  if not command then
    local word, rest = parse.first(e.args)
    args, prefix = rest, e.verb
    command = self:named(word == "" and "help" or word:lower())
    if not command and (word == "" or word:lower() == "help") then return print(self:help(e)) end
    command = command or match.one(word, self:available(e), { names = names, what = e.verb .. " command" })
  end
  if command.allowed and not command.allowed(e) then refuse('You are not allowed to use "', command.name, '" here.') end
  if command.audited then world.audit() end
  local lacks_arguments = args == "" and command.usage and command.usage:find("^[^%[]")
  if lacks_arguments or command.run(args, e) == false then
    refuse("Usage: ", syntax(command, prefix, not prefix and not self:named(e.verb) and e.verb or nil))
  end
end

local commands = {}

---Makes a table of commands, whose `run` takes the event of `on.use`.
---@param list Command[] In the order that help shows them.
---@param prefix? string The link's name that takes the commands as its first word.
---@return Commands
function commands.new(list, prefix) return setmetatable({ list = list, prefix = prefix }, Commands) end

return commands
