-- Keeping what a logged room hears. Whoever's line is not kept is told why.
local changes = require "commands.changes"
local limits = require "data.limits"
local log = require "state.log"
local notices = require "screens.notices"
local scenes = require "state.scenes"
local stretches = require "rules.stretches"
local told = require "state.told"
local usage = require "state.usage"

local recording = {}

local KINDS = { say = "say", pose = "pose" }
local CHANNELS = { spoof = "spoof", roll = "roll" }

---Refuses a line that is too long, or comes too fast.
---@param line SceneLine
---@param player Object
function recording.check(line, player)
  if #line.words > limits.POSE_BYTES then refuse("A pose can have at most ", limits.POSE_BYTES / 1024, " KB.") end
  if log.paragraphs(line) > limits.POSE_LINES then refuse("A pose can have at most ", limits.POSE_LINES, " lines.") end
  require("checks").pace(limits.LINE_RATE, 1 + math.floor(#line.words / limits.LINE_RATE_BYTES), player)
end

---Whether a member hears a room now, in person or through their puppet.
---@param member SceneMember
---@param room integer?
---@return boolean
function recording.hears(member, room)
  local player, puppet = world.get(member.id), member.body and world.get(member.body)
  if not player or not player.connected then return false end
  return player.location.id == room or puppet ~= nil and puppet.owner == player and puppet.location.id == room
end

---Notes who may read the newest line, and who has missed it. Outside the pose order, one reads only what one heard.
---@param scene Scene
---@param writer SceneMember
local function note_readers(scene, writer)
  for _, member in ipairs(scene.cast) do
    local hears = member == writer or recording.hears(member, scene.room)
    if member.removed or not hears and not member.place then
      stretches.close(member.reads, scene.lines - 1)
    else
      stretches.open(member.reads, scene.lines)
      if not hears and (not member.missed or member.missed < (member.last or 0)) then member.missed = scene.lines end
    end
  end
end

---@param scene Scene
---@param room Object
---@param speaker Object
---@param line SceneLine
---@param since integer
local function keep(scene, room, speaker, line, since)
  local player = speaker.owner
  local member = changes.take_part(scene, player, room, since)
  recording.check(line, player)
  local fullness, limit = usage.fullness(scene, 1, log.size(line))
  if fullness > 1 then
    room:tell(notices.line("That line was not kept: ", limit, ". Go on with ", notices.hint("scene start"), "."))
    return require("commands.lifetime").finish(scene, nil, "Scene ", scene.id, " is full, and has stopped.")
  end
  if fullness >= limits.NEARLY_FULL and not scene.warned then
    scene.warned = true
    room:tell(notices.line("The log is nearly full: ", limit, ". Stop it soon, and start another."))
  end
  log.put(scene, member, scene.lines + 1, line)
  member.body, scene.active = line.puppet and speaker.id or nil, line.time
  if line.kind ~= "roll" then
    member.last = scene.lines
    require("rules.cast").send_to_back(scene, member)
  end
  note_readers(scene, member)
  changes.revise(scene)
  changes.save(scene, player)
end

---A roll loses its tag, such as "<Roll>", since the log gives it one of its own.
---@param kind string
---@param e Event
---@return string
local function words_of(kind, e)
  if kind == "pose" then return log.pose_words(e.who, e.text) end
  return kind == "roll" and e.text:match("^<%a+> (.*)$") or e.text
end

---@param e Event
function recording.hear(e)
  local kind, speaker, room = KINDS[e.kind] or CHANNELS[e.channel or ""], e.who, e.this
  local player = speaker.owner
  if not kind or speaker ~= player and not (told.is_puppet(speaker) and player.connected) then return end
  local scene = scenes.get(scenes.in_room(room))
  if not scene then return end
  local since = told.since(scene, speaker)
  if not since then require("commands.presence").arrive(speaker, room) end
  local kept, why = attempt(function()
    if player:flag("dark") then refuse("You are DARK, and the log would give you away.") end
    if not since then refuse("You had not been told of the log.") end
    ---@type SceneLine
    local line = {
      kind = kind,
      by = player.id,
      name = speaker.name,
      words = words_of(kind, e),
      time = math.floor(now()),
      puppet = speaker ~= player or nil,
    }
    keep(scene, room, speaker, line, since --[[@as integer]])
  end)
  if not kept then player:tell(notices.line("That line was not kept. ", why)) end
end

return recording
