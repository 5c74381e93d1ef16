-- Who is listed as staff: the wizards and holders of powers, and those whom a wizard has added or taken off.
--
-- Stores:  roster/<player>, true if added and false if taken off
local roster = { OFF_DUTY = "_prefs/wizzes/offduty?", SKILLS = "_prefs/wizzes/skills" }

-- Where Fuzzball's program keeps its list, on its own link.
local IMPORTED = "_staff/minimumwage"

---@return Object[]
function roster.list()
  local listed, seen = {}, {}
  for _, player in ipairs(world.staff()) do
    seen[player] = true
    if store:get("roster/" .. player.id, true) then listed[#listed + 1] = player end
  end
  for _, id in ipairs(store:keys("roster")) do
    local player = world.get(id)
    if player and not seen[player] and store:get("roster/" .. id) then listed[#listed + 1] = player end
  end
  return listed
end

---@param player Object
---@param is_listed boolean
function roster.set(player, is_listed) store:set("roster/" .. player.id, is_listed) end

---@param id integer A player who was removed.
function roster.forget(id) store:set("roster/" .. id, nil) end

---Takes over the list of an imported world, with each member's duty and skills.
function roster.adopt()
  for _, link in ipairs(assert(world.get(0)):links()) do
    local is_theirs = link.owner:flag("wizard") and (";" .. link.name:lower() .. ";"):find(";wizzes;", 1, true)
    for _, player in ipairs(is_theirs and require("rules.properties").players(link, IMPORTED) or {}) do
      roster.set(player, true)
      for name, path in pairs { ["offduty?"] = roster.OFF_DUTY, skills = roster.SKILLS } do
        local old = player:get_text("_staff/#" .. link.id .. "/" .. name)
        if old ~= "" then attempt(player.set, player, path, old) end -- #1 is closed to other wizards
      end
    end
  end
end

return roster
