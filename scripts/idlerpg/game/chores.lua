-- Work on one hero out of many, which IdleRealm:defer put off. The hero may have changed since.

---@type table<string, fun(realm: IdleRealm, hero: IdleHero)>
local chores = {}

function chores.wrath(realm, hero) require("game.penalties").charge(realm, hero, "quest") end

function chores.penance(realm, hero) require("game.levels").penance(realm, hero) end

function chores.add_up(realm, hero) realm.heroes:add_up(hero) end

function chores.delete(realm, hero)
  if hero.presence == "offline" then realm.heroes:delete(hero) end
end

return chores
