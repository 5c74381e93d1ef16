-- A hero's status panel. It is up while the player stands where heroes idle, logged in or not.
local panel = require "panel"

local status = {}

local NAME = "IdleRPG"

---@param realm IdleRealm
---@param hero IdleHero
---@param player Object
local function show(realm, hero, player)
  local paused = hero.presence == "online" and realm.state.paused ~= nil
  -- stylua: ignore
  panel.show(player, NAME, {
    name = hero.name, class = hero.class, level = hero.level, clock = realm:clock(hero),
    alignment = hero.alignment, items = hero.sum, status = hero.presence,
  }, {
    title = paused and "Idle RPG (paused)" or "Idle RPG",
    { "name", "Hero" },
    { "class", "Class" },
    { "level", "Level" },
    { "clock", "Next level", countdown = hero.presence == "online" and not paused },
    { "items", "Item sum" },
    { "alignment", "Alignment" },
    { "status", "Status" },
  })
end

---@param realm IdleRealm
---@param hero IdleHero
---@param exists boolean
local function update(realm, hero, exists)
  local player = hero.player and world.get(hero.player)
  if not player or not player.connected then return end
  local wanted = exists and (hero.presence == "online" or require("state.area").holds(player))
  if wanted then
    show(realm, hero, player)
  elseif hero.has_panel then -- or else it might be another realm's that goes
    panel.hide(player, NAME)
  end
  hero.has_panel = wanted or nil
end

---Brings up to date the panel of each hero that this run has changed or deleted.
---@param realm IdleRealm
function status.send(realm)
  for _, hero in ipairs(realm.heroes.deleted) do
    update(realm, hero, false)
  end
  for _, hero in ipairs(realm.heroes:changed()) do
    update(realm, hero, true)
  end
end

return status
