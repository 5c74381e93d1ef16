-- Who is best: by level, then by the smaller clock, over all heroes.
local format = require "format"
local herald = require "game.herald"

local ranking = {}

---@param realm IdleRealm
---@param count integer
---@return IdleHero[]
function ranking.best(realm, count)
  local heroes, roster, running, best = realm.heroes, realm.roster, {}, {}
  for i, id in ipairs(roster.ids) do
    running[-id] = roster.due[i] - realm.state.time
  end
  for _, id in ipairs(heroes.ids()) do
    local level, last = heroes:field(id, "level"), best[count]
    if not last or level >= last.level then
      local clock, place = running[-id] or heroes:field(id, "clock"), #best + 1
      local above = best[place - 1]
      while above and (level > above.level or (level == above.level and clock < above.clock)) do
        place = place - 1
        above = best[place - 1]
      end
      if place <= count then
        best[count] = nil
        table.insert(best, place, { id = id, level = level, clock = clock })
      end
    end
  end
  local ranked = {}
  for place, entry in ipairs(best) do
    ranked[place] = heroes:view(entry.id)
  end
  return ranked
end

---@param realm IdleRealm
function ranking.announce(realm)
  local parts = { "The realm's top idlers:" }
  for place, hero in ipairs(ranking.best(realm, 3)) do
    local entry = "#%d %s, the level %d %s, next level in %s."
    parts[place + 1] = entry:format(place, hero.name, hero.level, hero.class, format.clock(realm:clock(hero)))
  end
  herald.announce(realm, unpack(parts))
end

return ranking
