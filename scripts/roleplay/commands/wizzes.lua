-- wizzes: the staff, and which of them can help now.
local limits = require "data.limits"
local lists = require "screens.lists"
local players = require "rules.players"
local profiles = require "rules.profiles"
local properties = require "rules.properties"
local roster = require "state.staff_list"

---@param player Object
---@return string state
---@return string rank Those who can help soonest sort first.
local function state_of(player)
  if not me.sees_who then return "", "0" end
  if not players.is_awake(player, me) then return "asleep", "3" end
  if properties.is_yes(player, roster.OFF_DUTY) then return "off duty", "2" end
  local absence = profiles.absence(player)
  if absence ~= "" then return "on duty, " .. absence, "1" end
  return "on duty", "0"
end

---@param player Object
---@return string
local function role_of(player)
  if player:flag("wizard") then return "wizard" end
  return #player.powers > 0 and "staff" or "helper"
end

local function show()
  local staff, rows = roster.list(), {}
  if #staff == 0 then return print("No one is listed as staff.") end
  lists.sort(staff, function(player) return select(2, state_of(player)) .. text.lower(player) end)
  for i = 1, math.min(#staff, limits.ROWS) do
    local player = staff[i]
    rows[i] = { player, role_of(player), (state_of(player)), profiles.line(player, roster.SKILLS, limits.SKILLS) }
  end
  lists.print(rows, { "Name", "Role", "State", "Ask about" })
  lists.print_rest(#rows, #staff)
end

---@param path string
---@param value string?
local function set_own(path, value)
  for _, player in ipairs(roster.list()) do
    if player == me then return properties.set(path, value) end
  end
  refuse("Only those whom wizzes lists can set that.")
end

---@param is_on boolean
---@return fun()
local function duty(is_on)
  return function()
    set_own(roster.OFF_DUTY, not is_on and "yes" or nil)
    print(is_on and "You are on duty." or "You are off duty.")
  end
end

---@param args string
local function set_skills(args)
  require("checks").length(args, limits.SKILLS, "That")
  set_own(roster.SKILLS, args)
  print(args == "" and "Your skills are cleared." or "Your skills are set.")
end

---@param is_listed boolean
---@return fun(args: string)
local function listing(is_listed)
  return function(args)
    if not me.wizard then refuse("Only wizards can change who is listed.") end
    local player = players.named(args)
    if is_listed and player:flag("guest") then refuse("A guest cannot be listed.") end
    if is_listed and #roster.list() >= limits.ROWS then
      refuse("The list holds ", limits.ROWS, ". Remove someone first.")
    end
    world.audit()
    roster.set(player, is_listed)
    print(player, is_listed and " is listed. That gives no powers." or " is not listed. That takes no powers away.")
  end
end

---@type RoleplayCommand
return {
  names = { "wizzes", "wizards" },
  summary = "Lists the wizards and other staff, and which of them are on duty.",
  run = function(args) return args == "" and show() end,
  forms = {
    { help = "Lists them." },
    { option = "off", aliases = { "offduty" }, help = "Staff: goes off duty; #on comes back.", run = duty(false) },
    { option = "on", aliases = { "onduty" }, run = duty(true) },
    { option = "skills", usage = "[TEXT]", help = "Staff: says what to ask you about.", run = set_skills },
    { option = "add", usage = "NAME", help = "Wizards: lists a helper who has no powers.", run = listing(true) },
    { option = "remove", usage = "NAME", help = "Wizards: takes anyone off the list.", run = listing(false) },
  },
}
