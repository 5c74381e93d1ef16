-- Work on one hero out of many, which IdleRealm:defer put off. The hero may have changed since.

---@type table<string, fun(realm: IdleRealm, hero: IdleHero)>
local deferred = {}

function deferred.wrath(realm, hero) require("rules.penalties").charge(realm, hero, "quest") end

function deferred.penance(realm, hero) require("rules.levels").penance(realm, hero) end

function deferred.add_up(realm, hero) realm.heroes:add_up(hero) end

function deferred.check_place(realm, hero) require("rules.presence").check_place(realm, hero) end

-- Being opened for change is all that it takes to be sent a new panel.
function deferred.resend() end

function deferred.delete(realm, hero)
  if hero.presence == "offline" then realm.heroes:delete(hero) end
end

return deferred
