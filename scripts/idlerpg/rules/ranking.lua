-- Who is best: by level, then by the smaller clock, over all heroes.
local format = require "format"
local news = require "rules.news"

local ranking = {}

---Where an entry belongs in a ranked list. It goes below its equals.
---@param best { level: integer, clock: integer }[]
---@param level integer
---@param clock integer
---@return integer
local function place_in(best, level, clock)
  local low, high = 1, #best + 1
  local probe = high - 1 -- most entries belong at the bottom
  while low < high do
    local other = best[probe]
    if level > other.level or (level == other.level and clock < other.clock) then
      high = probe
    else
      low = probe + 1
    end
    probe = math.floor((low + high) / 2)
  end
  return low
end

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
      local clock = running[-id] or heroes:field(id, "clock")
      local place = place_in(best, level, clock)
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
  local best, lines = ranking.best(realm, 3), {}
  for place, hero in ipairs(best) do
    local entry = "#%d %s, the level %d %s, next level in %s."
    lines[place] = entry:format(place, hero.name, hero.level, hero.class, format.clock(realm:clock(hero)))
  end
  news.announce_each(realm, best, "The realm's top idlers:", lines)
end

return ranking
