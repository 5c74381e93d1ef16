-- What it costs a hero to do anything but idle.
local format = require "format"
local herald = require "game.herald"
local rules = require "rules"

local penalties = {}

---Adds a penalty to a hero's clock and tells its player. It fails the hero's quest.
---@param realm IdleRealm
---@param hero IdleHero
---@param kind string One of rules.PENALTIES.
---@param base? integer For talking, the number of characters.
function penalties.charge(realm, hero, kind, base)
  if realm.state.paused then return end
  local penalty = rules.penalty_kind(kind)
  local seconds = rules.penalty(realm.settings, base or penalty.base, hero.level)
  realm:shift(hero, seconds)
  hero.penalties[kind] = (hero.penalties[kind] or 0) + seconds
  herald.notify(
    realm,
    hero,
    ("A penalty of %s is added to your clock for %s."):format(format.clock(seconds), penalty.reason),
    ("Next level in %s."):format(format.clock(realm:clock(hero)))
  )
  if realm.state.quest and kind ~= "quest" then require("game.quests").fail(realm, hero) end
end

return penalties
