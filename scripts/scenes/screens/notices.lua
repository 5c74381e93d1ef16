-- What players are told without having asked.
local cast = require "rules.cast"

local notices = {}

---@param ... Text
---@return Span
function notices.line(...) return text.style({ "[Scene] ", ... }, "notice") end

---A command to type, in quotes.
---@param line string
---@return Text
function notices.hint(line) return { '"', text.command(line), '"' } end

---A title, a location or a summary, unless the reader ignores whoever wrote it.
---@param scene SceneHead|PublishedHead
---@param name "title"|"location"|"summary"
---@param reader Object
---@return string?
function notices.detail(scene, name, reader)
  local detail = scene.details[name]
  return detail and not cast.is_ignored(reader, detail.by) and detail.text or nil
end

---A scene's number and title.
---@param scene SceneHead|PublishedHead
---@param reader Object
---@return string
function notices.label(scene, reader)
  local title = notices.detail(scene, "title", reader)
  return scene.id .. (title and " (" .. title .. ")" or "")
end

---Where a published scene is on the web, if there are such pages.
---@param id integer
---@return string?
function notices.web_address(id)
  return require("data.web").SERVED and world.web_url() .. "/pkg/" .. pkg.name .. "/" .. id or nil
end

---That a room is logged. Strangers read it, so it names no title and nobody.
---@param puppet? Object
---@return Span
function notices.logged(puppet)
  return notices.line(
    puppet and { "Your puppet ", puppet, " is in a room that is logged" } or "This room is logged",
    ": poses, speech and rolls are kept.\n[Scene] Pages, whispers and ooc never are. See ",
    notices.hint("help scene"),
    "."
  )
end

---@param scene SceneHead
---@param player Object
function notices.turn(scene, player)
  local words = "It is your turn in scene " .. notices.label(scene, player) .. "."
  player:tell(notices.line(words))
  player:gmcp("Scene.Alert", { text = words })
end

---@param scene SceneHead
---@return Text
function notices.deletion(scene)
  local left = require("format").duration(scene.deletion - now())
  return {
    "Scene ",
    scene.id,
    " will be deleted in ",
    left,
    ". ",
    notices.hint("scene keep " .. scene.id),
    " saves it.",
  }
end

---How `me` is named to others.
---@return string
function notices.actor() return me:flag("dark") and "Someone" or me.name end

---Tells those who take part, wherever they are.
---@param scene Scene
---@param by Object? Who did it. They are left out, as are those who ignore them.
---@param ... Text
function notices.tell_cast(scene, by, ...)
  local line = notices.line(...)
  for _, member in ipairs(scene.cast) do
    local player = world.get(member.id)
    local is_due = player and player ~= by and (not member.removed or cast.has_say(scene, member))
    if player and is_due and not (by and player:ignores(by)) then player:tell(line) end
  end
end

return notices
