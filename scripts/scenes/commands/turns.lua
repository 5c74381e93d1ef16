-- The pose order, and who takes part.
local cast = require "rules.cast"
local changes = require "commands.changes"
local choosing = require "commands.choosing"
local limits = require "data.limits"
local notices = require "screens.notices"
local scenes = require "state.scenes"
local stretches = require "rules.stretches"
local typed = require "rules.typed"

local turns = {}

---@param args string
function turns.order(args)
  local scene = choosing.active(choosing.number(args))
  choosing.check_running(scene)
  require("screens.overview").order(scene)
end

---@param args string
function turns.join(args)
  local id, number = scenes.in_room(here), choosing.number(args)
  if not id or number and number ~= id then refuse("You can join a scene only in the room where it is running.") end
  if me:flag("dark") then refuse("You can't join a scene while you are DARK: it would give you away.") end
  choosing.check_heard("join a scene")
  local scene = assert(scenes.get(id))
  local since = require("state.told").since(scene, me)
  if not since then require("commands.presence").arrive(me, here) end
  local member = changes.take_part(scene, me, here, since or scene.lines + 1)
  if member.place then refuse('You are in the pose order already. "scene order" shows it.') end
  cast.send_to_back(scene, member)
  print("You join scene ", notices.label(scene, me), ".")
  notices.tell_cast(scene, me, me, " joins scene ", scene.id, ".")
  changes.save(scene, me)
end

---Whom "[SCENE=][NAME]" or "SCENE" means in the pose order. With no name, it is `me`.
---@param args string
---@return Scene
---@return SceneMember
local function in_order(args)
  local number, name = typed.scene_and_text(args)
  if typed.number(args) then
    number, name = typed.number(args), ""
  end
  local scene, member = choosing.active(number)
  choosing.check_running(scene)
  member = name ~= "" and choosing.member(scene, name) or member
  if not member.place then
    refuse(member.id == me.id and "You are" or cast.name(member) .. " is", " not in the pose order.")
  end
  return scene, member
end

---@param args string
function turns.skip(args)
  local scene, member = in_order(args)
  choosing.check_heard("skip a turn")
  cast.send_to_back(scene, member)
  local is_own = member.id == me.id
  print(is_own and "You pass" or "You skip " .. cast.name(member), " in scene ", scene.id, ".")
  local did = is_own and " passes" or " skips " .. cast.name(member)
  notices.tell_cast(scene, me, notices.actor(), did, " in scene ", scene.id, ".")
  changes.save(scene, me)
end

---@param args string
function turns.drop(args)
  local scene, member = in_order(args)
  local is_own = member.id == me.id
  if not is_own then choosing.check_heard("drop anyone") end
  member.place = nil
  local whom = is_own and "out" or cast.name(member) .. " out"
  print("You drop ", whom, " of the pose order. A pose, or ", notices.hint("scene join"), ", undoes that.")
  notices.tell_cast(scene, me, notices.actor(), " drops ", whom, " of the pose order of scene ", scene.id, ".")
  changes.save(scene, me)
end

---@param args string
---@return false?
function turns.nudge(args)
  local path, word = "players/" .. me.id .. "/quiet", args:lower()
  if word ~= "" and word ~= "on" and word ~= "off" then return false end
  if word ~= "" then store:set(path, word == "off" or nil) end
  print("You are told that it is your turn ", store:get(path) and "only at login." or "at once, and at login.")
end

---@param args string
---@return false?
function turns.invite(args)
  local number, name = typed.scene_and_text(args)
  if name == "" then return false end
  local scene = choosing.hosted(number, "open its whole log to someone")
  local member = choosing.member(scene, name)
  choosing.check_heard("invite anyone")
  if member.omitted then changes.revise(scene) end
  -- No more than the host can read, since a latecomer may become the host.
  member.reads = stretches.union(member.reads, assert(cast.find(scene, me.id)).reads)
  member.removed, member.omitted = nil, nil
  print(cast.name(member), " can now read all that you can of scene ", scene.id, ".")
  notices.tell_cast(scene, me, notices.actor(), " opens the log of scene ", scene.id, " to ", cast.name(member), ".")
  changes.save(scene, me)
end

---@param args string
---@return false?
function turns.remove(args)
  local number, name = typed.scene_and_text(args)
  if name == "" then return false end
  local scene = choosing.hosted(number, "remove someone")
  local member = choosing.member(scene, name)
  if member.id == me.id then refuse("The host can't be removed from a scene.") end
  choosing.check_heard("remove anyone")
  notices.tell_cast(scene, me, notices.actor(), " removes ", cast.name(member), " from scene ", scene.id, ".")
  print("Nothing more of ", cast.name(member), "'s is kept in scene ", scene.id, ", and they read no further.")
  member.removed, member.place = true, nil
  stretches.close(member.reads, scene.lines)
  if member.bytes >= scene.bytes * limits.SMALL_PART and member.lines > 0 then
    print("They wrote a tenth of it or more, so it still needs their consent.")
  elseif not member.omitted then
    if cast.has_say(scene, member) then changes.revise(scene) end
    member.omitted, member.agreed = true, nil
    cast.drop_details(scene, function(author) return author == member end)
    print("It can be published without them, and without their lines.")
  end
  changes.save(scene, me)
end

return turns
