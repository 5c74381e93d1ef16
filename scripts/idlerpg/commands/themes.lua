-- The admin commands that choose a realm's theme, and read files from its folder.
local folder = require "rules.theme.folder"

local themes = {}

-- The same words as the other games have after "theme".
---@type table<string, fun(realm: IdleRealm)>
local ACTIONS = {
  edit = function(realm) require("commands.paste").start(realm) end,
  list = function(realm) require("commands.lines").list_to_paste(realm) end,
  reset = function(realm) require("commands.lines").reset(realm) end,
}

---@param realm IdleRealm
---@return string
local function report(realm) return require("screens.theme").report(realm) end

---Reports to the admin who asked for a rehash, or else leaves any trouble in @errors.
---@param realm IdleRealm
function themes.reloaded(realm)
  local asker = world.get(store:get("rehash", -1))
  store:set("rehash", nil)
  timer.cancel("rehashed")
  if asker then return asker:tell(report(realm)) end
  if realm.files.broken or #realm.files.warnings > 0 then warn(report(realm)) end
end

local function rehash()
  if not pkg.reload() then refuse("The files were reread less than a minute ago. Try again shortly.") end
  store:set("rehash", me.id)
  -- Files that changed bring on.install, which reports sooner.
  timer.after(1, "rehashed", { key = "rehashed" })
  print("Rereading the theme.")
end

---@param realm IdleRealm
---@param files IdleFolder
local function switch(realm, files)
  if files.broken then
    local lines = require("screens.theme").skipped(files.warnings)
    lines[#lines + 1] = ("The theme %s is refused: %s."):format(files.name, files.broken)
    refuse(table.concat(lines, "\n"), " The theme is still ", realm.files.name, ".")
  end
  local is_new, own = files.name ~= realm.files.name, #store:keys("lines")
  store:set("theme", files.name)
  require("state.install").conform(realm)
  if is_new and realm.state.quest then require("rules.quests").reword(realm) end
  print(report(realm))
  if own > 0 then print("The realm's own lines still lie over it. ", '"irpg theme reset" removes them.') end
  if files.name == folder.BLANK then
    print('Add to it with "irpg line TEXT", or paste whole files after "irpg edit".')
  end
end

---@param realm IdleRealm
---@param args string
local function theme(realm, args)
  local match, names = require "match", folder.names()
  if args == "" then
    print(report(realm))
    print("Themes: ", table.concat(names, ", "), '. Switch with "irpg theme NAME" or "irpg theme blank".')
    return print('"irpg theme edit", "list" and "reset" are for the realm\'s own lines.')
  end
  local found, action = match.all(args, names), ACTIONS[args:lower()]
  if action and not (found[1] and found[1]:lower() == args:lower()) then return action(realm) end
  -- A folder keeps its short forms, as "b" for beer.
  if #found == 0 or (args:lower() == folder.BLANK and found[1] ~= folder.BLANK) then
    table.insert(names, folder.BLANK)
  end
  switch(realm, folder.load(match.one(args, names, { what = "theme" })))
end

---@param realm IdleRealm
---@param args string
local function import(realm, args)
  local path = folder.path(realm.files.name, args)
  if path then return require("commands.import").start(realm, path) end
  refuse(
    ('There is no file "%s" in the folder idlerpg/data/themes/%s. '):format(args, realm.files.name),
    'Put the save there under --scripts, then type "irpg rehash".'
  )
end

---@type IdleCommand[]
themes.commands = {
  { name = "theme", usage = "[NAME|blank|edit|list|reset]", help = "Shows the theme, or changes it.", run = theme },
  { name = "rehash", help = "Rereads the theme's files.", run = rehash },
  { name = "import", usage = "FILE", help = "Reads an IRC bot's irpg.db.", run = import },
}

return themes
