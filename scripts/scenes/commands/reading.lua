-- Reading logs and lists. Whoever did not take part is shown only what state/published.lua gives.
--
-- Stores:  players/<player>/more, the scene and line at which their last page ended
local cast = require "rules.cast"
local choosing = require "commands.choosing"
local limits = require "data.limits"
local log = require "state.log"
local notices = require "screens.notices"
local pages = require "screens.pages"
local parse = require "parse"
local published = require "state.published"
local scenes = require "state.scenes"
local stretches = require "rules.stretches"
local typed = require "rules.typed"

local reading = {}

---@return string
local function more_path() return "players/" .. me.id .. "/more" end

---@param scene SceneHead|PublishedHead
---@param from integer
---@param lines SceneLine[]
---@param next integer?
---@param names table<integer, string>
local function show(scene, from, lines, next, names)
  pages.show(scene, from, lines, next, names)
  store:set(more_path(), next and { scene = scene.id, line = next })
end

---Shows a member a page, and notes how far they have caught up.
---@param scene Scene
---@param member SceneMember
---@param from integer
local function show_own(scene, member, from)
  local names = {}
  for _, other in ipairs(scene.cast) do
    names[other.id] = cast.name(other)
  end
  local lines, next = log.page(scene, member.reads, from, function() return true end)
  show(scene, stretches.next(member.reads, from) or from, lines, next, names)
  if member.missed and from <= member.missed and member.missed < (next or math.huge) then
    member.missed = next
    require("commands.changes").save(scene)
  end
end

---@param number integer?
---@param from integer
local function read(number, from)
  local public = published.read(choosing.id(number), from)
  if public then
    local names = {}
    for _, writer in ipairs(public.cast) do
      names[writer.id] = writer.name
    end
    return show(public, from, public.page, public.next, names)
  end
  local scene, member = choosing.mine(number)
  if from == 1 and scene.lines > 0 and (member.reads[1] ~= 1 or #member.reads > 1) then
    print("You can read only the part that you were in. The host can open it all.")
  end
  show_own(scene, member, from)
end

---@param args string
---@return false?
function reading.log(args)
  local left, right = parse.split(args)
  local from = not right and 1 or parse.integer(right or "")
  if not from or from < 1 then return false end
  read(choosing.number(left), from)
end

function reading.more()
  local more = store:get(more_path())
  if not more then refuse('There is no more to read. "scene log" starts from the top.') end
  read(more.scene, more.line)
end

---@param args string
function reading.catchup(args)
  local scene, member = choosing.mine(choosing.number(args))
  if not member.missed then print("You have missed nothing. These are the last lines.") end
  show_own(scene, member, member.missed or stretches.last(member.reads, limits.RECENT_LINES, scene.lines))
end

---@param args string
---@return false?
function reading.repose(args)
  local number, rest = typed.scene_and_text(args)
  local count = parse.integer(rest)
  if rest ~= "" and (not count or count < 1) then return false end
  local scene, member = choosing.mine(number)
  local from = stretches.last(member.reads, count or limits.RECENT_LINES, scene.lines)
  show_own(scene, member, not count and member.missed and math.min(member.missed, from) or from)
end

---@param args string
function reading.info(args)
  local overview, number = require "screens.overview", choosing.number(args)
  local scene = scenes.get(choosing.id(number))
  local member = scene and cast.find(scene, me.id)
  if scene and member then return overview.own(scene, member) end
  if not number then
    print(notices.logged())
    return print("To take part, pose or type ", notices.hint("scene join"), ".")
  end
  local public = published.read(number)
  if not public then return choosing.refuse_unknown(number) end
  overview.public(public)
end

local LISTS = { mine = "mine", all = "mine", shared = "shared", published = "shared" }

---@param args string
---@return false?
function reading.list(args)
  local word, rest = parse.first(args)
  if word == "" or typed.number(word) then
    word, rest = "mine", args
  end
  local list, from = LISTS[word:lower()], typed.number(rest)
  if not list or rest ~= "" and not from then return false end
  local overview = require "screens.overview"
  if list == "shared" then return overview.public_list(published.list(from)) end
  local heads = {}
  local ids, next = require("state.lists").page(me.id, limits.LISTED, from)
  for i, id in ipairs(ids) do
    heads[i] = scenes.head(id)
  end
  overview.own_list(heads, next)
end

return reading
