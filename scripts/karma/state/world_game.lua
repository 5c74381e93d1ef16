-- The world's game: the one install, a wizard's, that is registered as $karma and copies karma onto players.
local resources = require "rules.resources"

local world_game = {}

local PROPERTY, REGISTRY = "~karma", "_reg/karma"
-- A wizard who does not control #0 cannot register it, and bears this mark instead.
local MARK = "~karma_game"

---@param object Object
---@param path string
---@return Object?
local function install_at(object, path)
  local install = object:get(path)
  return type(install) == "userdata" and install.valid and install or nil
end

---@return Object
local function root() return assert(world.get(0)) end

---@return boolean
function world_game.is_this()
  return script.wizard and (install_at(root(), REGISTRY) or install_at(script.owner, MARK)) == script
end

---@return boolean
local function is_marked_on_a_wizard()
  local players = world.players()
  while #players > 0 do
    for _, player in ipairs(players) do
      if player.wizard and install_at(player, MARK) then return true end
    end
    players = world.players(players[#players])
  end
  return false
end

---Copies a player's karma onto them, or with none takes it off. Call it only in the world's game.
---@param player Object?
---@param karma integer?
function world_game.publish(player, karma)
  if not (player and script:controls(player)) then return end -- no other wizard may write on #1
  if not karma then return player:set(PROPERTY, nil) end
  player:set(PROPERTY .. "/value", karma)
  player:set(PROPERTY .. "/standing", resources.standing(karma))
end

---Makes this the world's game, if it has wizard powers and the world has none.
function world_game.claim()
  if not script.wizard or install_at(root(), REGISTRY) or is_marked_on_a_wizard() then return end
  if script:controls(root()) then
    root():set(REGISTRY, script)
  else
    script.owner:set(MARK, script)
  end
  for _, id in ipairs(store:keys("games")) do
    world_game.publish(world.get(id), store:get("games/" .. id .. "/karma"))
  end
end

---Takes back what the install wrote on objects that are not its own.
function world_game.withdraw()
  for _, id in ipairs(world_game.is_this() and store:keys("games") or {}) do
    world_game.publish(world.get(id), nil)
  end
  if root():get(REGISTRY) == script and script:controls(root()) then root():set(REGISTRY, nil) end
  if script.wizard and script.owner:get(MARK) == script then script.owner:set(MARK, nil) end
end

return world_game
