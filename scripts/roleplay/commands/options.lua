-- Running a command whose first word may be a #option, such as "wf #hide". The start of an option's name will do.
local parse = require "parse"

local options = {}

---One way to type a command: a row of its help.
---@class RoleplayForm
---@field option? string In lower case, without the "#". A form with none is run by the command's own `run`.
---@field aliases? string[] The option's other names.
---@field verb? string The name that it is typed with, if not the command's first.
---@field usage? string Its arguments: "NAME [TEXT]". An option's must be given, unless they start with "[".
---@field help? string What it does, in 44 columns or less. Help leaves out a form with none.
---@field run? fun(args: string, e: Event): any Returns false to have the usage line shown and all undone.

---What a module under commands/ returns.
---@class RoleplayCommand
---@field names string[] The aliases of its link.
---@field summary string The first line of its help.
---@field forms RoleplayForm[]
---@field notes? string The end of its help.
---@field run fun(args: string, e: Event): any For a line with no option. It returns false as a form's does.
---@field takes_prose? boolean Whether a first word that is not exactly an option is just text.
---@field reads_option? fun(word: string): boolean Whether a first word is an option that `run` reads for itself.
---@field for_puppets? boolean Whether things may use it too.
---@field is_private? boolean Whether no stranger's link may hear it.

local HELP = { option = "help" }

---The forms that a word names: the one that has it as a name, or else all whose names start with it.
---@param command RoleplayCommand
---@param word string
---@return RoleplayForm[]
local function forms_named(command, word)
  local started = {}
  for _, form in ipairs { HELP, unpack(command.forms) } do
    local starts = false
    for _, name in ipairs { form.option, unpack(form.aliases or {}) } do
      if name == word then return { form } end
      starts = starts or word ~= "" and name:sub(1, #word) == word
    end
    if starts and not command.takes_prose then started[#started + 1] = form end
  end
  return started
end

---@param command RoleplayCommand
---@param typed string The first word.
---@return RoleplayForm?
local function option_of(command, typed)
  if typed:sub(1, 1) ~= "#" or typed:find("^#%d") then return nil end
  if command.reads_option and command.reads_option(typed) then return nil end
  local found = forms_named(command, typed:sub(2):lower())
  if #found == 1 or command.takes_prose then return found[1] end
  local name = command.names[1]
  if #found == 0 then refuse(name, ' has no option "', text.sub(typed, 1, 20), '". "', name, ' #help" lists them.') end
  local choices = {}
  for i, form in ipairs(found) do
    choices[i] = "#" .. form.option
  end
  return refuse('"', typed, '" could be ', require("format").list(choices, "or"), ". Which do you mean?")
end

---@param command RoleplayCommand
---@param e Event
function options.run(command, e)
  if me.type ~= "player" and not command.for_puppets then refuse("Only players can use ", command.names[1], ".") end
  local word, rest = parse.first(e.args)
  local form = option_of(command, word)
  if form == HELP then
    print(require("screens.help").screen(command))
  elseif not form then
    if command.run(e.args, e) == false then refuse(require("screens.help").usage(command)) end
  elseif rest == "" and (form.usage or ""):find("^[^%[]") or form.run(rest, e) == false then
    refuse(require("screens.help").usage(command, form))
  end
end

return options
