-- Agreeing to publish, and taking that back.
local cast = require "rules.cast"
local changes = require "commands.changes"
local choosing = require "commands.choosing"
local format = require "format"
local notices = require "screens.notices"
local scenes = require "state.scenes"

local sharing = {}

---@param scene Scene
---@param member SceneMember
local function check_say(scene, member)
  if not cast.has_say(scene, member) then
    refuse("Nothing of yours would be published with scene ", scene.id, ", so that is for its writers to decide.")
  end
end

---A sentence to add to news of publishing, if anyone's lines are left out.
---@param scene Scene
---@return string
local function omissions(scene)
  local names = cast.names(cast.left_out(scene))
  return #names > 0 and " It leaves out the lines of " .. format.list(names) .. "." or ""
end

---@param scene Scene
local function publish(scene)
  if scene.room then require("commands.lifetime").stop(scene) end
  cast.drop_details(scene, function(member) return member.agreed ~= scene.edition end)
  scenes.set_published(scene, true)
  local news = { "All have agreed: scene ", scene.id, " is published, and anyone can read it.", omissions(scene) }
  local address = notices.web_address(scene.id)
  if address then news[#news + 1] = "\n[Scene] It is on this world's web site too, at " .. address end
  print(notices.line(news))
  notices.tell_cast(scene, me, news)
end

---@param args string
function sharing.share(args)
  local scene, member = choosing.mine(choosing.number(args))
  if scene.published then refuse("Scene ", scene.id, " is published already.") end
  if scene.lines == 0 then refuse("Scene ", scene.id, " has no lines to publish yet.") end
  check_say(scene, member)
  choosing.check_heard("publish a scene")
  local is_news = member.agreed ~= scene.edition
  member.agreed, member.declined, scene.asker = scene.edition, nil, scene.asker or me.id
  local awaited = cast.awaited(scene)
  if #awaited == 0 then
    publish(scene)
  else
    local names = format.list(cast.names(awaited))
    print("You agree to publish scene ", scene.id, " as it stands. It waits for ", names, ".", omissions(scene))
    local on_web = notices.web_address(scene.id) and "Once it is published, anyone can read it on the web."
    if on_web then print(on_web) end
    if scene.room then print("Another pose cancels that. If all agree first, the scene stops.") end
    local hint = notices.hint("scene share " .. scene.id)
    local news = { " agrees to publish scene ", scene.id, ". It waits for ", names, " to type ", hint, "." }
    local warning = on_web and { "\n[Scene] ", on_web } or ""
    if is_news then notices.tell_cast(scene, me, notices.actor(), news, omissions(scene), warning) end
  end
  changes.save(scene, me)
end

---A wizard takes down a scene that is not theirs, and all must agree again.
---@param number integer?
---@return boolean done
local function take_down(number)
  local scene = number and me.wizard and scenes.get(number)
  if not scene or not scene.published or cast.find(scene, me.id) then return false end
  world.audit()
  scenes.set_published(scene, false)
  notices.tell_cast(scene, nil, "A wizard has made scene ", scene.id, " private again.")
  scene.asker = nil
  changes.revise(scene)
  changes.save(scene)
  print("Scene ", scene.id, " is private again.")
  return true
end

---No mute and no rate stands in the way of this.
---@param args string
function sharing.unshare(args)
  local number = choosing.number(args)
  if take_down(number) then return end
  local scene, member = choosing.mine(number)
  check_say(scene, member)
  if member.agreed == scene.edition then
    notices.tell_cast(scene, me, notices.actor(), " no longer agrees to publish scene ", scene.id, ". It is private.")
  end
  if scene.published then scenes.set_published(scene, false) end
  member.agreed, member.declined = nil, true
  if #cast.agreed(scene) == 0 then scene.asker = nil end
  print("You do not agree to publish scene ", scene.id, ". Only those who took part can read it.")
  changes.save(scene, me)
end

return sharing
