-- The admin commands for the lines that a realm lays over its theme.
local format = require "format"
local ownlines = require "rules.theme.ownlines"
local parse = require "parse"
local settings = require "rules.theme.settings"

local lines = {}

---Puts new lines in force.
---@param realm IdleRealm
---@param own string[]
local function save(realm, own)
  store:set("lines", own)
  require("state.install").conform(realm)
end

---@param realm IdleRealm
local function print_misfits(realm)
  for _, misfit in ipairs(require("screens.theme").misfits(realm)) do
    print(misfit)
  end
end

---Checks a typed line, and stores it at a place in the list.
---@param realm IdleRealm
---@param own string[]
---@param number integer
---@param typed string
local function put(realm, own, number, typed)
  local key = typed:match("^[%w_]*")
  if settings.named(key) then refuse('That is a setting. Change it with "irpg set ', key, '=VALUE".') end
  own[number] = typed
  local cause = ownlines.fault(typed) or ownlines.excess(#own, ownlines.bytes(own))
  if not cause then
    save(realm, own)
    cause = realm:theme():misfit(number)
  end
  if cause then refuse("That line was not added: ", cause, ".") end
  local doubt = ownlines.doubt(typed)
  if doubt then print("Note: ", doubt, ".") end
end

---@param own string[]
---@param number integer
local function check_number(own, number)
  if not own[number] then refuse("There is no line ", number, '. "irpg lines" lists them.') end
end

---@param realm IdleRealm
---@param args string
local function add(realm, args)
  local own, typed = store:get("lines", {}), require("rules.theme.textfile").clean(args)
  put(realm, own, #own + 1, typed)
  print("Added as line ", #own, ": ", typed)
end

---@param realm IdleRealm
---@param args string
---@return false?
local function replace(realm, args)
  local digits, typed = require("rules.theme.textfile").clean(args):match("^(%d+) *[=. ] *(.+)$")
  local own, number = store:get("lines", {}), parse.integer(digits or "")
  if not number then return false end
  check_number(own, number)
  put(realm, own, number, typed)
  print("Line ", number, " is now: ", typed)
  print_misfits(realm)
end

---@param realm IdleRealm
---@param args string
---@return false?
local function remove(realm, args)
  local from, to = parse.split(args, "-")
  local own, first, last = store:get("lines", {}), parse.integer(from), parse.integer(to or from)
  if not first or not last or last < first then return false end
  check_number(own, first)
  check_number(own, last)
  for number = first, last do
    print("Removed line ", number, ": ", table.remove(own, first))
  end
  save(realm, own)
  print_misfits(realm)
end

---@param realm IdleRealm
local function list_numbered(realm)
  local own, causes = store:get("lines", {}), {}
  if #own == 0 then print('This realm has no lines of its own. Add one, such as "irpg line G found a penny".') end
  for _, misfit in ipairs(realm:theme().misfits) do
    causes[misfit.number] = text.style(" (skipped: " .. misfit.cause .. ")", "refusal")
  end
  for number, written in ipairs(own) do
    print(number, ". ", written, causes[number] or "")
  end
end

---Shows the realm's own lines and settings as "irpg edit" reads them. They are never wrapped, which would split them.
---@param realm IdleRealm
function lines.list_to_paste(realm)
  local own, chosen = store:get("lines", {}), store:get("settings", {})
  for _, one in ipairs(settings.ALL) do
    if chosen[one.key] ~= nil then own[#own + 1] = one.key .. " " .. settings.written(chosen[one.key]) end
  end
  local heading = '# What this realm lays over the theme %s. "irpg edit" takes it back.'
  print(text.pre(heading:format(realm.files.name)))
  for _, line in ipairs(own) do
    print(text.pre(line))
  end
end

---Removes the realm's own lines and settings. It lists them first, as nothing else could bring them back.
---@param realm IdleRealm
function lines.reset(realm)
  local count, chosen = #store:keys("lines"), #store:keys("settings")
  if count + chosen > 0 then lines.list_to_paste(realm) end
  store:set("settings", nil)
  save(realm, {})
  print_misfits(realm)
  print("Removed the realm's own ", format.count(count, "line"), " and ", format.count(chosen, "setting"), ".")
  print(require("screens.theme").progress(realm))
end

---@type IdleCommand[]
lines.commands = {
  { name = "line", usage = "TEXT", help = "Adds a theme line to this realm.", run = add },
  {
    name = "edit",
    help = "Takes many lines, or whole files, pasted.",
    run = function(realm) require("commands.paste").start(realm) end,
  },
  { name = "lines", help = "Lists this realm's own lines.", run = list_numbered },
  { name = "replace", usage = "N TEXT", help = "Rewrites one of them.", run = replace },
  { name = "unline", usage = "N[-M]", help = "Removes some of them.", run = remove },
}

return lines
