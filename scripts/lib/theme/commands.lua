-- The "theme" command of a game.
local changes = require "theme.changes"
local parse = require "parse"
local saved = require "theme.saved"
local screens = require "theme.screens"

local commands = {}

---@param game Theme
---@param lines string[]
---@param mending boolean?
local function keep(game, lines, mending)
  local kept, problem = attempt(saved.keep, game, lines, mending)
  if not kept then refuse("The theme is unchanged. ", problem) end
end

---@param game Theme
---@param line string
local function change(game, line)
  local verb, args = changes.split(line)
  -- A whole reset reads nothing of the old theme, so that it works whatever is wrong with that.
  local whole = verb == "reset" and args == ""
  local mending = verb == "reset" and not whole and saved.outcome(game).problem ~= nil
  local tree = changes.replay(game.options, whole and {} or saved.lines())
  tree.matching = "starts"
  local changed = changes.apply(tree, line)
  tree:settle()
  keep(game, tree:lines(), mending)
  print(screens.done(verb --[[@as string]], changed))
  if whole then print('"', game.options.command, ' undo" brings your changes back.') end
end

---@param game Theme
local function undo(game)
  local lines = saved.previous()
  if not lines then return refuse("The theme has never been changed, so there is nothing to undo.") end
  keep(game, lines)
  print('The theme is as it was before its last change. "', game.options.command, ' undo" again restores it.')
end

---@param game Theme
---@param args string
function commands.run(game, args)
  local command = game.options.command
  if not me:controls(script) then
    refuse(
      "Only ",
      script.owner,
      ', who runs this game, can theme it. "@install ',
      pkg.name,
      '" makes one of your own.'
    )
  end
  if me ~= script.owner then world.audit() end
  local line = text.clean((parse.trim(args):gsub("\t", " ")))
  local word, rest = parse.first(line:lower())
  if word == "help" then return print(screens.help(command)) end
  if word == "edit" and rest == "" then return require("theme.editor").open(game) end
  if word == "undo" and rest == "" then
    undo(game)
  elseif changes.split(line) then
    change(game, line)
  else
    local tree = changes.replay(game.options, saved.lines())
    tree.matching = "starts"
    if word == "list" then return screens.list(tree, command) end
    screens.show(tree:find(word == "show" and rest or line), command)
  end
  local trouble = saved.trouble(game)
  if trouble then print(text.style(trouble, "notice")) end
end

return commands
