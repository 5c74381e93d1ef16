-- The admin commands for a realm's theme, own lines, settings and old saves.
local folder = require "rules.theme.folder"
local format = require "format"
local parse = require "parse"
local settings = require "rules.theme.settings"

local themes = {}

local MOST_LINES, LONGEST_LINE = 200, 1000
local MOST_WARNINGS = 20
local SILENCES = { "nothing is muted", "the room is muted", "private notices are muted", "both are muted" }

---@param realm IdleRealm
local function conform(realm) require("state.install").conform(realm) end

---The theme's name and what it holds.
---@param realm IdleRealm
---@return string
function themes.summary(realm)
  local theme, kinds, total, described = realm:theme(), {}, 0, 0
  for _, tag in ipairs(require("rules.theme.eventfile").TAGS) do
    local count = #theme:lines({ tag })
    if count > 0 then kinds[#kinds + 1] = tag .. " " .. count end
    total = total + count
  end
  for _, slot in ipairs(theme.slots) do
    if slot.levels then described = described + 1 end
  end
  return ("Theme: %s, with %s, %s, %s and %s%s."):format(
    realm.files.name,
    format.count(#theme.slots, "item"),
    format.count(described, "levels line"),
    format.count(#theme.uniques, "unique"),
    format.count(total, "event line"),
    total > 0 and " (" .. table.concat(kinds, ", ") .. ")" or ""
  )
end

---@param files IdleFolder
---@return string[] lines
local function warnings(files)
  local lines = {}
  for i = 1, math.min(#files.warnings, MOST_WARNINGS) do
    lines[i] = "Skipped " .. files.warnings[i] .. "."
  end
  if #files.warnings > MOST_WARNINGS then
    lines[#lines + 1] = ("Skipped %d more bad lines."):format(#files.warnings - MOST_WARNINGS)
  end
  return lines
end

---How the theme in force loaded.
---@param realm IdleRealm
---@return string
local function report(realm)
  local files, lines = realm.files, warnings(realm.files)
  if files.broken then
    lines[#lines + 1] = ("The theme %s is refused: %s. Its old items stay in force."):format(files.name, files.broken)
  end
  for number = 1, #store:keys("lines") do
    local cause = realm:theme().misfits[number]
    if cause then lines[#lines + 1] = ("Skipped this realm's line %d: %s."):format(number, cause) end
  end
  if #files.ignored > 0 then lines[#lines + 1] = "Ignored settings: " .. table.concat(files.ignored, ", ") .. "." end
  lines[#lines + 1] = themes.summary(realm)
  return table.concat(lines, "\n")
end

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
---@param args string
local function theme(realm, args)
  local names = folder.names()
  if args == "" then
    print(report(realm))
    return print("Themes: ", table.concat(names, ", "), '. Switch with "irpg theme NAME".')
  end
  local files = folder.load(require("match").one(args, names, { what = "theme" }))
  if files.broken then
    local lines = warnings(files)
    lines[#lines + 1] = ("The theme %s is refused: %s."):format(files.name, files.broken)
    refuse(table.concat(lines, "\n"), " The theme is still ", realm.files.name, ".")
  end
  store:set("theme", files.name)
  conform(realm)
  print(report(realm))
end

---@param realm IdleRealm
---@param args string
local function line(realm, args)
  local lines, typed = store:get("lines", {}), require("rules.theme.textfile").clean(args)
  if #lines >= MOST_LINES then
    refuse("A realm holds ", MOST_LINES, ' lines of its own. Remove one with "irpg unline N".')
  end
  if #typed > LONGEST_LINE then refuse("That line was not added: it may be ", LONGEST_LINE, " bytes long at most.") end
  local key = typed:match("^[%w_]*")
  if settings.named(key) then refuse('That is a setting. Change it with "irpg set ', key, '=VALUE".') end
  local cause = not require("rules.theme.itemfile").meant(typed)
    and select(2, require("rules.theme.eventfile").check(typed))
  lines[#lines + 1] = typed
  store:set("lines", lines)
  conform(realm)
  cause = cause or realm:theme().misfits[#lines]
  if cause then refuse("That line was not added: ", cause, ".") end
  print("Added as line ", #lines, ": ", typed)
end

---@param realm IdleRealm
local function list_lines(realm)
  local lines = store:get("lines", {})
  if #lines == 0 then print('This realm has no lines of its own. Add one, such as "irpg line G found a penny".') end
  for number, written in ipairs(lines) do
    local cause = realm:theme().misfits[number]
    print(number, ". ", written, cause and text.style(" (skipped: " .. cause .. ")", "refusal") or "")
  end
end

---@param realm IdleRealm
---@param args string
---@return false?
local function unline(realm, args)
  local number, lines = parse.integer(args), store:get("lines", {})
  if not number then return false end
  if not lines[number] then refuse("There is no line ", args, '. "irpg lines" lists them.') end
  print("Removed line ", number, ": ", table.remove(lines, number))
  store:set("lines", lines)
  conform(realm)
end

---@param value any
---@return string
local function shown(value) return value == true and "on" or value == false and "off" or tostring(value) end

---@param realm IdleRealm
local function config(realm)
  local rows, own = {}, store:get("settings", {})
  for i, one in ipairs(settings.ALL) do
    local origin = own[one.key] ~= nil and "set" or realm.files.settings[one.key] ~= nil and "theme" or "default"
    rows[i] = { one.key, shown(realm.settings[one.key]), origin, one.help }
  end
  print(text.table(rows, { "Key", "Value", "From", "Meaning" }))
  print('"irpg set KEY=VALUE" changes one; "irpg set KEY=default" undoes that.')
end

---@param realm IdleRealm
---@param args string
---@return false?
local function set(realm, args)
  local key, written = parse.split(args)
  if not written then return false end
  local one = settings.named(key)
  if not one then return refuse('There is no setting called "', key, '". "irpg config" lists them.') end
  local value, cause
  if written:lower() ~= "default" and (written ~= "" or one.kind == "file") then
    value, cause = settings.parse(one, written)
  end
  if cause then refuse("Nothing was changed: ", cause, ".") end
  store:set("settings/" .. one.key, value)
  conform(realm)
  print(one.key, " is now ", shown(realm.settings[one.key]), ".")
end

---@param realm IdleRealm
---@param args string
---@return false?
local function silent(realm, args)
  if not args:find("^[0-3]$") then return false end
  store:set("settings/silentmode", tonumber(args))
  print("Silent mode ", args, ": ", SILENCES[args + 1], ".")
  realm:reread()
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
  { name = "theme", usage = "[NAME]", help = "Lists the themes, or switches.", run = theme },
  { name = "rehash", help = "Rereads the theme's files.", run = rehash },
  { name = "line", usage = "TEXT", help = "Adds a theme line to this realm.", run = line },
  { name = "lines", help = "Lists this realm's own lines.", run = list_lines },
  { name = "unline", usage = "N", help = "Removes one of them.", run = unline },
  { name = "config", help = "Lists the settings.", run = config },
  { name = "set", usage = "KEY=VALUE", help = "Changes a setting.", run = set },
  { name = "silent", usage = "0..3", help = "Mutes: 1 room, 2 notices, 3 both.", run = silent },
  { name = "import", usage = "FILE", help = "Reads an IRC bot's irpg.db.", run = import },
}

return themes
