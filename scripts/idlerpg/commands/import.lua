-- Making heroes from an old bot's save, in slices.
local format = require "format"
local formulas = require "rules.formulas"
local savefile = require "rules.savefile"

local import = {}

local LARGEST_FILE = 1000 * 1000
local MOST_REPORTED = 20
-- A save of the usual size is read at once, so that the admin's next command finds all of it.
local UNSLICED_LINES = 200

---@class IdleImport
---@field path string
---@field by integer The player to tell.
---@field line integer The next to read.
---@field imported integer
---@field skipped integer
---@field plain integer Uniques that became ordinary.
---@field notes string[]

---@param realm IdleRealm
---@param job IdleImport
---@param saved IdleSavedHero
local function adopt(realm, job, saved)
  local hero = realm.heroes:create(saved.name, text.sub(saved.class, 1, formulas.LONGEST_CLASS))
  for field in ("level clock idled x y created last_login alignment gender penalties"):gmatch("%S+") do
    hero[field] = saved[field]
  end
  hero.last_seen = saved.last_login
  for i, item in ipairs(saved.items) do
    local known = realm:theme():unique(item.slot, item.letter)
    if item.letter ~= "" and not known then job.plain = job.plain + 1 end
    hero.items[i] = item.level .. (known and item.letter or "")
  end
  realm.heroes:add_up(hero)
  job.imported = job.imported + 1
end

---@param realm IdleRealm
---@param job IdleImport
---@param line string
---@return string? note
local function read_row(realm, job, line)
  if line:find("^%s*$") or line:find("^%s*#") then return nil end
  local saved, cause = savefile.parse(line)
  if saved and realm.heroes.id_named(saved.name) then cause = "there is already a hero called " .. saved.name end
  if realm.state.heroes >= realm.heroes.MOST then cause = "the realm is full" end
  if not saved or cause then
    job.skipped = job.skipped + 1
    return "skipped: " .. cause
  end
  adopt(realm, job, saved)
  return text.len(saved.class) > formulas.LONGEST_CLASS and "the class was cut to 30 characters" or nil
end

---@param job IdleImport
local function report(job)
  local player = world.get(job.by)
  if not player then return end
  for _, note in ipairs(job.notes) do
    player:tell(note)
  end
  if #job.notes == MOST_REPORTED then player:tell("Only the first ", MOST_REPORTED, " are listed.") end
  local heroes, rows = format.count(job.imported, "hero", "heroes"), format.count(job.skipped, "row")
  player:tell("Imported ", heroes, " and skipped ", rows, ".")
  if job.plain > 0 then
    player:tell(format.count(job.plain, "unique"), " became ordinary, as the theme has no such letter for the slot.")
  end
  if job.imported > 0 then player:tell('Hand each to a player with "irpg assign HERO=PLAYER".') end
end

---Goes on with the import that is under way.
---@param realm IdleRealm
function import.resume(realm)
  local job = store:get("import") ---@type IdleImport
  local lines = pkg.cache("save " .. job.path, function() return pkg.lines(job.path) or {} end)
  while lines[job.line] do
    local note = read_row(realm, job, lines[job.line])
    if note and #job.notes < MOST_REPORTED then
      table.insert(job.notes, ("%s:%d: %s"):format(text.clean(job.path:match("[^/]*$")), job.line, note))
    end
    job.line = job.line + 1
    if job.line > UNSLICED_LINES and should_yield() then
      timer.after(0, "import", { key = "import" })
      return store:set("import", job)
    end
  end
  store:set("import", nil)
  report(job)
end

---@param realm IdleRealm
---@param path string A file of the package.
function import.start(realm, path)
  if timer.left("import") then refuse("An import is still under way. Wait for its report.") end
  if #pkg.read(path) > LARGEST_FILE then refuse("Nothing was imported: a save may be 1 MB at most. Split the file.") end
  local job = { path = path, by = me.id, line = 1, imported = 0, skipped = 0, plain = 0, notes = {} }
  store:set("import", job)
  import.resume(realm)
end

return import
