-- A world for the tests: Ann and Bob are in Ann's room, Attic, and Cat is outside.
local stage = {}

-- Stands in for the commands that narrate, so that these tests need no other package.
local NARRATOR = [[function on.use(e) me:speak(e.verb, here, text.paragraphs(e.args)) end]]

---@class SceneStage
---@field scenes TestObject
---@field attic TestObject
---@field ann TestPlayer
---@field bob TestPlayer
---@field cat TestPlayer

---@param t Test
---@param limits? string Lua that changes the table `limits`. If it changes a rate, rates are in force.
---@return SceneStage
function stage.empty(t, limits)
  local changed = "local limits = (function() %s end)() %s return limits"
  local files = { ["data/limits.lua"] = changed:format(pkg.read "data/limits.lua", limits or "") }
  if limits and limits:find("RATE") then
    files["init.lua"] = "world.throttled = function() return true end " .. pkg.read "init.lua"
  end
  local scenes = t:install("scenes", { files = files })
  t:link("spoof;roll;ooc", t:script("narrator.lua", { source = NARRATOR, wizard = true }))
  local ann, bob, cat =
    t:player("Ann", { flags = { "builder" } }), t:player("Bob", { flags = { "builder" } }), t:player("Cat")
  ann:type("@dig Attic")
  local attic = t:find("Attic")
  t.wizard:type("@open up=#" .. attic.id, "@action down=#" .. attic.id)
  t.wizard:type("@link #" .. t:find("down").id .. "=#0")
  ann:type("up")
  bob:type("up")
  return { scenes = scenes, attic = attic, ann = ann, bob = bob, cat = cat }
end

---Ann has started scene 1, "The Storm", and she and Bob have posed once each.
---@param t Test
---@param limits? string
---@return SceneStage
function stage.playing(t, limits)
  local s = stage.empty(t, limits)
  s.ann:type("scene start The Storm", ":lights a candle.")
  s.bob:type(":shuts the window.")
  s.ann:heard()
  s.cat:heard()
  return s
end

---Gives Bob a puppet, Parrot, where he stands.
---@param s SceneStage
function stage.puppet(s)
  s.bob:type("@create Parrot==parrot", "@set Parrot=ZOMBIE", "@set Parrot=XFORCIBLE", "@flock Parrot=me", "drop Parrot")
end

return stage
