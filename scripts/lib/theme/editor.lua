-- "theme edit": many changes, typed or pasted, that are checked as one. They are kept until they pass.
--
-- Stores:  theme/drafts/<player id>, a ThemeDraft
local changes = require "theme.changes"
local format = require "format"
local parse = require "parse"
local saved = require "theme.saved"

local editor = {}

local MOST_PROBLEMS = 10
local PATIENCE = 60 * 60
local BYTE_ORDER_MARK = "\239\187\191"
-- A whole theme must paste back, with its first line of "reset" and some corrections.
local MOST_LINES, MOST_BYTES = saved.MOST_CHANGES + 100, saved.MOST_BYTES + 16 * 1024
local HELP = 'Type or paste changes, one to a line: "set PATH=VALUE", "add SECTION ID", "remove PATH" or "reset PATH". '
  .. 'Then "." or ".save" checks and saves them. Also: .list, .delete N[-M], .clear, .quit'

---@class ThemeDraft
---@field lines string[]
---@field count integer
---@field bytes integer
---@field cut? boolean Whether lines were turned away for lack of room.

---@param field? string
---@return string
local function path(field) return "theme/drafts/" .. me.id .. "/" .. (field or "") end

---@return string[]
local function lines()
  local all = {}
  for number = 1, store:get(path "count", 0) do
    all[number] = store:get(path("lines/" .. number))
  end
  return all
end

---@param kept string[]
local function replace(kept)
  local draft = kept[1] and { lines = kept, count = #kept, bytes = #table.concat(kept) } or nil
  store:set("theme/drafts/" .. me.id, draft)
end

---@param game Theme
---@return string[] problems
local function try_save(game)
  local draft, problems = lines(), {}
  local tree = changes.replay(game.options, draft[1] == "reset" and {} or saved.lines())
  tree.matching = "names"
  for number, line in ipairs(draft) do
    local fits, problem = attempt(changes.apply, tree, line)
    if not fits then problems[#problems + 1] = "Line " .. number .. ": " .. problem end
    if #problems == MOST_PROBLEMS then break end
  end
  if problems[1] then return problems end
  local _, problem = attempt(function()
    tree:settle()
    saved.keep(game, tree:lines())
  end)
  return { problem }
end

---The editor's own commands. Each returns true if it closes the editor.
---@type table<string, fun(game: Theme, args: string): boolean?>
local DOTS = {}

function DOTS.save(game)
  local count = store:get(path "count", 0)
  if count == 0 then return DOTS.quit(game, "") end
  local problems = store:get(path "cut") and { "Some lines did not fit. Delete what you can spare." } or try_save(game)
  if problems[1] then
    print(text.style({ "The theme is unchanged.\n", table.concat(problems, "\n") }, "refusal"))
    print('Your lines are kept. Add or ".delete N" some and ".save" again, or ".list", ".clear" or ".quit".')
    return false
  end
  if me ~= script.owner then world.audit() end
  replace {}
  print("Saved ", format.count(count, "line"), " to the theme.")
  return true
end

function DOTS.quit(game)
  local kept = store:get(path "count") and ' "' .. game.options.command .. ' edit" has your unsaved lines.' or ""
  print("The theme is unchanged.", kept)
  return true
end

function DOTS.list()
  for number, line in ipairs(lines()) do
    print(number, ": ", line)
  end
  if not store:get(path "count") then print("There are no lines yet.") end
end

function DOTS.delete(_, args)
  local left, right = parse.split(args, "-")
  local first, last, draft, kept = parse.integer(left), parse.integer(right or left), lines(), {}
  if not first or not last or not draft[first] or not draft[last] or first > last then
    refuse('Give a line or a range from ".list", as in ".delete 3" or ".delete 3-5".')
  end
  for number, line in ipairs(draft) do
    if number < first or number > last then kept[#kept + 1] = line end
  end
  replace(kept)
  print("Deleted ", format.count(last - first + 1, "line"), ".")
end

function DOTS.clear()
  replace {}
  print("Your unsaved lines are gone.")
end

function DOTS.help() print(HELP) end

---@param game Theme
---@param line string
local function append(game, line)
  -- Commands that were written for the prompt paste just as well.
  for _, prefix in ipairs { game.options.command .. " ", "theme " } do
    if line:sub(1, #prefix):lower() == prefix then line = parse.trim(line:sub(#prefix + 1)) end
  end
  if line == "" or line:find("^#") or line:lower() == "edit" then return end
  if store:get(path "count", 0) >= MOST_LINES or store:get(path "bytes", 0) + #line > MOST_BYTES then
    if not store:get(path "cut") then print("That is more than a theme can hold. Further lines are left out.") end
    return store:set(path "cut", true)
  end
  local number = store:add(path "count", 1)
  store:add(path "bytes", #line)
  store:set(path("lines/" .. number), line)
  if not changes.split(line) then
    print(
      "Line ",
      number,
      ' is no change to the theme. ".delete ',
      number,
      '" drops it, and ".quit" leaves the editor.'
    )
  end
end

---@param game Theme
local function ask(game) me:ask("", game.options.handler or "theme_line", { raw = true, timeout = PATIENCE }) end

---@param game Theme
function editor.open(game)
  for _, id in ipairs(store:keys("theme/drafts")) do
    local writer = world.get(tonumber(id) --[[@as integer]])
    if not writer or not writer:controls(script) then store:set("theme/drafts/" .. id, nil) end
  end
  print(HELP)
  local count = store:get(path "count")
  if count then print("You have ", format.count(count, "unsaved line"), ' from before. ".clear" drops them.') end
  ask(game)
end

---@param game Theme
---@param typed string
function editor.answer(game, typed)
  if not me:controls(script) then return print("You no longer control this game, so the theme is unchanged.") end
  local line = parse.trim(text.clean((typed:gsub("^" .. BYTE_ORDER_MARK, ""):gsub("\t", " "))))
  local word, args = parse.first(line == "." and ".save" or line)
  if line:sub(1, 1) == "." then
    local run = DOTS[word:sub(2):lower()] or refuse("The editor has .save, .list, .delete, .clear, .quit and .help.")
    if run(game, args) then return end
  else
    append(game, line)
  end
  ask(game)
end

return editor
