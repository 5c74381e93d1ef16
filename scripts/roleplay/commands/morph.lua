-- morph: a player's saved shapes, each kept under _morph/NAME on them.
local checks = require "checks"
local limits = require "data.limits"
local lists = require "screens.lists"
local parse = require "parse"
local properties = require "rules.properties"

local FOLDER, CURRENT, UNSAVED = "_morph", "_prefs/morph/current", "_prefs/morph/unsaved"

-- The parts of a shape, and the property that each is worn in.
local PARTS = {
  desc = "_/de",
  species = "species",
  sex = "sex",
  smell = "_prefs/smell",
  feel = "_prefs/feel",
  taste = "_prefs/taste",
}

---@param name string
---@param part? string
---@return string
local function path_of(name, part) return FOLDER .. "/" .. name .. (part and "/" .. part or "") end

---@return string[]
local function names() return properties.labels(me, FOLDER, limits.MORPHS) end

---@param typed string
---@return string
local function named(typed)
  local saved = names()
  if #saved == 0 then refuse('You have no morphs. "morph #add NAME" saves how you look now.') end
  return require("match").one(text.sub(typed, 1, 30), saved, { what = "morph" })
end

---@return table<string, string> look The parts that `me` wears.
local function worn_look()
  local look = {}
  for part, path in pairs(PARTS) do
    local value = me:get_text(path)
    look[part] = value ~= "" and value or nil
  end
  return look
end

---Whether `me` looks as a morph does.
---@param name string
---@return boolean
local function is_worn(name)
  for part, worn in pairs(PARTS) do
    if me:get_text(worn) ~= me:get_text(path_of(name, part)) then return false end
  end
  return true
end

local function list()
  local rows = {}
  for i, name in ipairs(names()) do
    local species = properties.line(me, path_of(name, "species"), limits.SPECIES)
    local sex = properties.line(me, path_of(name, "sex"), limits.SEX)
    rows[i] = { is_worn(name) and name .. " (worn)" or name, sex, species }
  end
  if #rows == 0 then return print('You have no morphs. "morph #add NAME" saves how you look now.') end
  lists.print(rows, { "Morph", "Sex", "Species" })
end

---@param name string
local function store_worn(name)
  local look = worn_look()
  for part in pairs(PARTS) do
    checks.length(look[part] or "", limits.MORPH_PART, "A morph's " .. (part == "desc" and "description" or part))
    properties.set(path_of(name, part), look[part])
  end
  properties.set(path_of(name, "saved"), math.floor(now())) -- so that even an empty shape is there
end

---@param args string
local function save(args)
  local name = properties.label(args, "A morph's name")
  local is_new = #me:keys(path_of(name)) == 0
  if is_new and #names() == limits.MORPHS then
    refuse("You have the limit of ", limits.MORPHS, ' morphs. "morph #remove NAME" removes one.')
  end
  store_worn(name)
  properties.set(CURRENT, name)
  print(is_new and "Saved" or "Updated", ' the morph "', name, '" from how you look now.')
end

---@param args string
local function update(args)
  local typed = args ~= "" and args or properties.line(me, CURRENT, limits.LABEL)
  if typed == "" then return false end
  save(named(typed))
end

---Puts on the parts in a folder. A look that is in no morph is kept for #undo.
---@param folder string
---@return boolean was_unsaved
local function put_on(folder)
  local before = worn_look()
  local was_unsaved = next(before) ~= nil
  for _, name in ipairs(names()) do
    was_unsaved = was_unsaved and not is_worn(name)
  end
  for part, path in pairs(PARTS) do
    properties.set(path, me:get_text(folder .. "/" .. part))
  end
  if was_unsaved then properties.set(UNSAVED, before) end
  return was_unsaved
end

---@param name string
---@return string
local function pose_of(name)
  local action = properties.line(me, path_of(name, "message"), limits.MESSAGE)
  return text.pose(me, action ~= "" and action or "changes shape.")
end

---@param typed string
---@param is_quiet boolean
local function wear(typed, is_quiet)
  local name = named(typed)
  local was_unsaved = put_on(path_of(name))
  properties.set(CURRENT, name)
  print('You morph into "', name, '".')
  if was_unsaved then print('How you looked was in no morph. "morph #undo" brings it back.') end
  if not (is_quiet or me.muted or me:flag("dark")) then me:speak("morph", here, pose_of(name)) end
end

local function undo()
  if #me:keys(UNSAVED) == 0 then refuse("No morph has replaced a look that you had not saved.") end
  put_on(UNSAVED)
  print('You look as you did before. "morph #add NAME" saves that.')
end

---@param args string
local function show(args)
  local name, rows = named(args), {}
  for _, part in ipairs { "desc", "species", "sex", "smell", "feel", "taste", "message" } do
    local value = text.sub(me:get_text(path_of(name, part)), 1, limits.MORPH_PART)
    if value ~= "" then rows[#rows + 1] = { part .. ":", value } end
  end
  print(text.style({ 'The morph "', name, '"' }, "heading"), #rows > 0 and text.table(rows) or " is empty.")
end

---@param args string
local function set_message(args)
  local typed, action = parse.split(args)
  if not action then return false end
  local name = named(typed)
  action = action:gsub("^:", "")
  checks.length(action, limits.MESSAGE, "A morph's message")
  properties.set(path_of(name, "message"), action)
  lists.say("The room will see: ", pose_of(name))
end

---@param args string
local function remove(args)
  local name = properties.label(args, "A morph's name")
  if #me:keys(path_of(name)) == 0 then refuse('You have no morph called "', name, '". "morph" lists yours.') end
  properties.set(path_of(name), nil)
  -- Or "#update" would take the name for the start of another's, and save over that one.
  if text.lower(properties.line(me, CURRENT, limits.LABEL)) == name then properties.set(CURRENT, nil) end
  print('Removed the morph "', name, '".')
end

---@type RoleplayCommand
return {
  names = { "morph", "qmorph" },
  summary = "Saves your description, species, sex and smell under a name, and changes between such shapes.",
  run = function(args, e)
    if args == "" then return list() end
    wear(args, e.command == "qmorph")
  end,
  forms = {
    { option = "add", aliases = { "save" }, usage = "NAME", help = "Saves how you look now.", run = save },
    { usage = "NAME", help = "Changes into that shape." },
    { verb = "qmorph", usage = "NAME", help = "Does so without telling the room." },
    { option = "quiet", usage = "NAME", run = function(args) wear(args, true) end },
    { option = "list", help = 'Lists your morphs, as does "morph".', run = list },
    { option = "show", aliases = { "view" }, usage = "NAME", help = "Shows what is saved in one.", run = show },
    { option = "update", usage = "[NAME]", help = "Saves over one, or the last you wore.", run = update },
    { option = "message", usage = "NAME=POSE", help = "Sets what the room sees as you change.", run = set_message },
    { option = "undo", help = "Brings back a look that you had not saved.", run = undo },
    { option = "remove", aliases = { "delete" }, usage = "NAME", help = "Removes one.", run = remove },
  },
}
