-- Mending and withdrawing one's last pose. A roll is never a last pose, so it stands as it fell.
local cast = require "rules.cast"
local changes = require "commands.changes"
local choosing = require "commands.choosing"
local limits = require "data.limits"
local log = require "state.log"
local notices = require "screens.notices"
local parse = require "parse"
local recording = require "commands.recording"
local stretches = require "rules.stretches"
local told = require "state.told"
local typed = require "rules.typed"
local usage = require "state.usage"

local mending = {}

---@param scene Scene
---@param member SceneMember
---@return SceneLine
local function last_pose(scene, member)
  local line = member.last and log.get(scene.id, member.last)
  if not line or line.kind == "withdrawn" then
    refuse("You have no last pose in scene ", scene.id, ". A roll, or a pose before the last, stays as it is.")
  end
  return line --[[@as SceneLine]]
end

---Gives a line new words. It keeps its kind, unless they start with : or ; or a quote, or the speaker's name.
---@param line SceneLine
---@param words string
local function reword(line, words)
  local mark, rest = words:match('^([:;"])%s*(.*)$')
  if line.kind == "spoof" then
    line.words = words
  elseif not mark and words:sub(1, #line.name) == line.name and words:find("^[ ',]", #line.name + 1) then
    line.kind, line.words = "pose", log.pose_words(me, parse.trim(words:sub(#line.name + 1)))
  elseif rest == "" then
    refuse('That would leave the pose empty. "scene undo" withdraws it.')
  elseif mark == '"' or not mark and line.kind == "say" then
    line.kind, line.words = "say", rest or words
  else
    line.kind, line.words = "pose", log.pose_words(me, rest or words)
  end
end

---Shows a mended line to those who may read it, and to onlookers who heard it. The rest of the room may have come in
---since, so it is only told that there is a mend, as speech that a script there can refuse.
---@param scene Scene
---@param number integer
---@param line SceneLine
local function announce(scene, number, line)
  local news, in_room, listeners = { me, " mends a pose in scene ", scene.id }, here.id == scene.room, {}
  if in_room and not me:speak("scene", here, notices.line(news, ".")) then refuse("Your pose stays as it was.") end
  for _, member in ipairs(scene.cast) do
    local player = world.get(member.id)
    if player and stretches.next(member.reads, number) == number then
      if not player.connected then member.missed = math.min(member.missed or number, number) end
      listeners[#listeners + 1] = player
    end
  end
  local present = in_room and world.online_in(here) or {}
  for i = 1, math.min(#present, limits.CAST) do
    local since = not cast.find(scene, present[i].id) and told.since(scene, present[i])
    if since and since <= number then listeners[#listeners + 1] = present[i] end
  end
  me:speak("scene", listeners, notices.line(in_room and { me, "'s pose now reads" } or news, ": "), log.text(line))
end

---@param number integer?
---@param change fun(line: SceneLine)
local function mend(number, change)
  local scene, member = choosing.active(number)
  local line = last_pose(scene, member)
  if me:flag("dark") then refuse("You can't mend a pose while you are DARK: it would give you away.") end
  choosing.check_heard("mend a pose")
  local size = log.size(line)
  change(line)
  line.mended = true
  recording.check(line, me)
  local fullness, limit = usage.fullness(scene, 0, log.size(line) - size)
  if fullness > 1 and log.size(line) > size then refuse("There is no room to make that pose longer: ", limit, ".") end
  local last = assert(member.last)
  log.put(scene, member, last, line)
  announce(scene, last, line)
  changes.revise(scene)
  changes.save(scene, me)
end

---@param args string
---@return false?
function mending.replace(args)
  local number, words = typed.scene_and_text(args)
  if words == "" then return false end
  mend(number, function(line) reword(line, text.paragraphs(words)) end)
end

---@param args string
---@return false?
function mending.typo(args)
  if not args:find("=", 1, true) then return mending.replace(args) end
  local number, rest = typed.scene_and_text(args)
  if not rest:find("=", 1, true) then
    number, rest = nil, args
  end
  local old, new = parse.split(rest)
  if old == "" then return false end
  mend(number, function(line)
    local first, last = line.words:find(text.paragraphs(old), 1, true)
    if not first then refuse('Your last pose has no such words. "scene replace TEXT" rewrites all of it.') end
    local words = line.words:sub(1, first - 1) .. text.paragraphs(new or "") .. line.words:sub(last + 1)
    if not words:find("%S") then refuse('That would leave the pose empty. "scene undo" withdraws it.') end
    -- A pose is spaced again, or it could run on from the name and so make that another's.
    line.words = line.kind == "pose" and log.pose_words(me, parse.trim(words)) or words
  end)
end

---@param args string
function mending.undo(args)
  local scene, member = choosing.mine(choosing.number(args))
  local line = last_pose(scene, member)
  line.kind, line.words, line.mended = "withdrawn", "", nil
  log.put(scene, member, assert(member.last), line)
  if member.place and member.place == scene.places then member.place = -scene.places end -- the turn comes back
  print("You withdraw your last pose from scene ", scene.id, ".")
  notices.tell_cast(scene, me, notices.actor(), " withdraws a pose from scene ", scene.id, ".")
  changes.revise(scene)
  changes.save(scene, me)
end

return mending
