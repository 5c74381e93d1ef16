-- A command's help and usage line, made from its forms.
local help = {}

---@param command RoleplayCommand
---@param form RoleplayForm
---@return string
local function syntax(command, form)
  local option, usage = form.option and " #" .. form.option or "", form.usage and " " .. form.usage or ""
  return (form.verb or command.names[1]) .. option .. usage
end

---@param command RoleplayCommand
---@return string[][] rows How each form is typed, and what it does.
local function rows_of(command)
  local rows = {}
  for _, form in ipairs(command.forms) do
    if form.help then rows[#rows + 1] = { syntax(command, form), form.help } end
  end
  return rows
end

---What #help shows.
---@param command RoleplayCommand
---@return Text
function help.screen(command)
  local rows = {}
  for i, row in ipairs(rows_of(command)) do
    rows[i] = { text.style(row[1], "command"), row[2] }
  end
  local width = me.width - 1
  local notes = command.notes and text.wrap(command.notes, width) or ""
  return { text.wrap(command.summary, width), text.table(rows), notes }
end

---The same as plain text, for the command's link, which is what "help NAME" shows.
---@param command RoleplayCommand
---@return string
function help.description(command)
  local rows, widest = rows_of(command), 0
  for _, row in ipairs(rows) do
    widest = math.max(widest, #row[1])
  end
  local lines = { text.wrap(command.summary) }
  for i, row in ipairs(rows) do
    lines[i + 1] = "  " .. row[1] .. (" "):rep(widest - #row[1] + 2) .. row[2]
  end
  lines[#lines + 1] = command.notes and text.wrap(command.notes)
  return table.concat(lines, "\n")
end

---@param command RoleplayCommand
---@param form? RoleplayForm The default is the first that takes arguments and is no option.
---@return string
function help.usage(command, form)
  for _, plain in ipairs(command.forms) do
    if not form and not plain.option and plain.usage then form = plain end
  end
  return "Usage: " .. syntax(command, form or command.forms[1]) .. '. "' .. command.names[1] .. ' #help" says more.'
end

return help
