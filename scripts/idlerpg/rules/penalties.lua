-- What it costs a hero to do anything but idle.
local format = require "format"
local news = require "rules.news"
local formulas = require "rules.formulas"

local penalties = {}

---Adds a penalty to a hero's clock and tells its player. It fails the hero's quest.
---@param realm IdleRealm
---@param hero IdleHero
---@param kind string One of formulas.PENALTIES.
---@param base? integer For talking, the number of characters.
function penalties.charge(realm, hero, kind, base)
  if realm.state.paused then return end
  local penalty = formulas.penalty_kind(kind)
  local seconds = formulas.penalty(realm.settings, assert(base or penalty.base), hero.level)
  local reason = penalty.reason:format(realm:extent())
  realm:shift(hero, seconds)
  hero.penalties[kind] = (hero.penalties[kind] or 0) + seconds
  news.notify(
    realm,
    hero,
    ("A penalty of %s is added to your clock for %s."):format(format.clock(seconds), reason),
    ("Next level in %s."):format(format.clock(realm:clock(hero)))
  )
  if realm.state.quest and kind ~= "quest" then require("rules.quests").fail(realm, hero) end
end

return penalties
