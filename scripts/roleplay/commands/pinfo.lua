-- pinfo: a page about a character, in fields of the player's choosing.
local checks = require "checks"
local limits = require "data.limits"
local parse = require "parse"
local players = require "rules.players"
local profiles = require "rules.profiles"
local properties = require "rules.properties"

local FOLDER = "_pinfo"
local BASICS = { "species", "sex", "status" }

---@param label string
---@return string
local function title(label) return label:gsub("^[a-z]", string.upper) .. ":" end

---@param player Object
local function show(player)
  local rows, basics = {}, profiles.basics(player)
  for _, label in ipairs(BASICS) do
    if basics[label] ~= "" then rows[#rows + 1] = { title(label), basics[label] } end
  end
  for _, label in ipairs(players.reaches(player, me) and properties.labels(player, FOLDER, limits.FIELDS) or {}) do
    local value = player:get_text(FOLDER .. "/" .. label)
    if value ~= "" then rows[#rows + 1] = { title(label), text.sub(value, 1, limits.FIELD) } end
  end
  if #rows > 0 then return print(text.style({ "About ", player }, "heading"), text.table(rows)) end
  print("There is nothing to show about ", player, ".")
  if player == me then print('Write something with "pinfo #set FIELD=TEXT".') end
end

---@param label string
---@return string path
local function path_of(label) return profiles.BASICS[label] and label or FOLDER .. "/" .. label end

---@param args string
local function clear(args)
  local label = properties.label(args, "A field's name")
  if me:get_text(path_of(label)) == "" then refuse('You have no field "', label, '". "pinfo" shows yours.') end
  properties.set(path_of(label), nil)
  print("Your ", label, " field is cleared.")
end

---@param args string
local function set(args)
  local field, typed = parse.split(args)
  if not typed then
    -- It may be a field's name whose text was forgotten.
    if not args:find(" ") then return false end
    if me:get_text(path_of("about")) ~= "" then
      refuse('That has no FIELD=. To replace your about field, type "pinfo #set about=TEXT".')
    end
    field, typed = "about", args
  end
  if typed == "" then return clear(field) end
  local label = properties.label(field, "A field's name")
  local is_basic = profiles.BASICS[label] ~= nil
  local value = is_basic and typed or text.paragraphs(typed)
  checks.length(value, profiles.BASICS[label] or limits.FIELD, "That field")
  local is_new = not is_basic and me:get_text(path_of(label)) == ""
  if is_new and #properties.labels(me, FOLDER, limits.FIELDS) == limits.FIELDS then
    refuse("You have the limit of ", limits.FIELDS, ' fields. "pinfo #clear FIELD" removes one.')
  end
  properties.set(path_of(label), value)
  print("Your ", label, " field is set.")
end

---@type RoleplayCommand
return {
  names = { "pinfo" },
  summary = "Shows what a player has written about their character.",
  run = function(args) show(args == "" and me or players.named(args)) end,
  forms = {
    { usage = "[NAME]", help = "Shows their page, or yours." },
    {
      option = "set",
      aliases = { "add" },
      usage = "FIELD=TEXT",
      help = "Writes a field: age, hooks, or any other.",
      run = set,
    },
    { option = "clear", aliases = { "remove", "delete" }, usage = "FIELD", help = "Removes one.", run = clear },
  },
  notes = "%r starts a new line. Species, sex and status are those that ws shows.",
}
