-- What a scene is, who is in it and whose turn it is; and lists of scenes.
local cast = require "rules.cast"
local format = require "format"
local limits = require "data.limits"
local notices = require "screens.notices"

local overview = {}

-- A title is cut to this in a list, so that a row fits 80 columns.
local TITLE_WIDTH = 36

---@param time number
---@return string
local function day(time) return format.date(time):sub(1, 10) end

---@param label string
---@param value Text?
local function field(label, value)
  if value and value ~= "" then print(text.wrap { text.style(label .. ": ", "quiet"), value }) end
end

---@param members SceneMember[]
---@return string
local function named(members) return format.list(cast.names(members)) end

---@param scene SceneHead|PublishedHead
local function heading(scene)
  print(text.style({ "Scene ", notices.label(scene, me) }, "heading"))
  local summary = notices.detail(scene, "summary", me)
  field("Summary", summary and text.continued("summary", summary))
  field("Location", notices.detail(scene, "location", me))
  field("Started", day(scene.started))
  field("Lines", format.number(scene.lines))
end

---How long a stopped scene is kept.
---@param scene SceneHead
---@return string
function overview.kept(scene)
  if scene.published and not scene.deletion then return "for good" end
  return "until " .. day(scene.deletion or scene.active + limits.KEPT_FOR)
end

---@param scene Scene
function overview.order(scene)
  local names = {}
  for i, member in ipairs(cast.order(scene)) do
    local player = assert(world.get(member.id))
    local seems_asleep = player ~= me and me.sees_who and (not player.connected or player:flag("dark"))
    names[i] = player.name .. (seems_asleep and " (asleep)" or "")
  end
  field("Pose order", #names > 0 and table.concat(names, ", ") or "nobody yet")
  local player = scene.turn and world.get(scene.turn)
  if player and #names > 1 then print("It is ", player == me and "your" or player.name .. "'s", " turn.") end
end

---@param scene Scene
local function publishing(scene)
  field("Left out of what is published", named(cast.left_out(scene)))
  if scene.published then
    field("Published", { day(scene.published), ", for anyone to read" })
    return field("On the web", notices.web_address(scene.id))
  end
  if not scene.asker then
    return field("Private", { "until all agree, with ", notices.hint("scene share " .. scene.id) })
  end
  local share, unshare = notices.hint("scene share " .. scene.id), notices.hint("scene unshare " .. scene.id)
  field("Agreed to publish", named(cast.agreed(scene)))
  field("Yet to agree", named(cast.awaited(scene)))
  print("It is private. ", share, " agrees, and ", unshare, " declines.")
end

---@param scene Scene
---@param member SceneMember `me`
function overview.own(scene, member)
  heading(scene)
  local members, removed = {}, {}
  for _, other in ipairs(scene.cast) do
    table.insert(other.removed and removed or members, other)
  end
  field("Room", member.room_name)
  field("Host", cast.host(scene))
  field("Cast", named(members))
  field("Removed", named(removed))
  if scene.room then
    if not member.removed then overview.order(scene) end
  else
    field("Stopped", { "kept ", overview.kept(scene) })
  end
  publishing(scene)
  if member.missed then print("You have missed some of it: ", notices.hint("scene catchup " .. scene.id), ".") end
end

---@param scene PublishedScene
function overview.public(scene)
  heading(scene)
  local names = {}
  for i, writer in ipairs(scene.cast) do
    names[i] = writer.name
  end
  field("Cast", format.list(names))
  field("Published", { day(scene.published), scene.is_whole and "" or ", with some lines left out" })
  field("On the web", notices.web_address(scene.id))
  print("Read it with ", notices.hint("scene log " .. scene.id), ".")
end

---@param scene SceneHead
---@return string
local function state(scene)
  if scene.room then return scene.turn == me.id and "your turn" or "running" end
  return scene.deletion and "to be deleted" or scene.published and "published" or "stopped"
end

---@param heads (SceneHead|PublishedHead)[]
---@param next integer?
---@param list "mine"|"shared"
local function show_list(heads, next, list)
  local rows = {}
  for i, scene in ipairs(heads) do
    local title = format.shorten(notices.detail(scene, "title", me) or "(untitled)", TITLE_WIDTH)
    local number = text.command(tostring(scene.id), "scene " .. scene.id)
    rows[i] = {
      number,
      title,
      day(scene.started),
      scene.lines,
      list == "mine" and state(scene --[[@as SceneHead]]) or nil,
    }
  end
  local columns = { { title = "Scene", align = "right" }, "Title", "Started", { title = "Lines", align = "right" } }
  columns[5] = list == "mine" and "State" or nil
  print(text.table(rows, columns))
  if next then print("For older ones, type ", notices.hint("scenes " .. list .. " " .. next), ".") end
end

---@param heads SceneHead[]
---@param next integer?
function overview.own_list(heads, next)
  if #heads > 0 then return show_list(heads, next, "mine") end
  print("You have no scenes to list. ", notices.hint("scenes shared"), " lists those published.")
end

---@param heads PublishedHead[]
---@param next integer?
function overview.public_list(heads, next)
  if #heads > 0 then return show_list(heads, next, "shared") end
  print("There are no published scenes to list.")
end

return overview
