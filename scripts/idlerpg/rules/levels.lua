-- Gaining a level and finding an item; and losing a level, in penance.
local format = require "format"
local news = require "rules.news"
local macros = require "rules.theme.macros"
local formulas = require "rules.formulas"

local levels = {}

---@param realm IdleRealm
---@param hero IdleHero
---@param item IdleItem
---@return string
local function unique_story(realm, hero, item)
  local theme = realm:theme()
  local unique = assert(theme:unique(item.slot, item.letter))
  local values = require("rules.theme.itemnames").type_values(theme.slots[item.slot + 1])
  values.ulevel = item.level
  local story = ("%s You have found %s %s"):format(
    news.sentence(theme:say_aligned("U", "U", hero)),
    news.sentence(theme:label(item, hero), "!"),
    news.sentence(macros.expand(unique.remark, { hero }, values))
  )
  return (story:gsub(" $", ""))
end

---@param realm IdleRealm
---@param hero IdleHero
local function find_item(realm, hero)
  local theme, heroes = realm:theme(), realm.heroes
  local found = formulas.find(theme, hero.level, function(slot) return heroes.item(hero, slot).level end)
  local held = heroes.item(hero, found.slot)
  local kept = found.level > held.level
  if kept then heroes:equip(hero, found) end
  if found.letter ~= "" then
    realm:signal("unique_found", hero)
    news.notify(realm, hero, unique_story(realm, hero, found))
  else
    local verdict = kept and "You found %s! It replaces %s." or "You found %s, but you already have %s."
    news.notify(realm, hero, verdict:format(theme:label(found, hero), theme:label(held, hero)))
  end
  local ground = realm:ground()
  if ground then ground:drop(kept and held or found, realm:place(hero)) end
end

---@param realm IdleRealm
---@param hero IdleHero An online one whose clock has run out.
function levels.gain(realm, hero)
  hero.level = hero.level + 1
  realm:shift(hero, formulas.time_to_level(realm.settings, hero.level))
  news.announce(
    realm,
    { hero },
    ("%s, the %s, has attained level %d!"):format(hero.name, hero.class, hero.level),
    ("Next level in %s."):format(format.clock(realm:clock(hero)))
  )
  realm:signal("level_up", hero)
  find_item(realm, hero)
  if hero.level >= 25 or math.random(4) == 1 then require("rules.fights").challenge(realm, hero) end
end

---The online heroes whose clocks have run away.
---@param realm IdleRealm
---@return integer[] ids
function levels.penitents(realm)
  local found, roster = {}, realm.roster
  for i, id in ipairs(roster.ids) do
    local clock = roster.due[i] - realm.state.time
    if formulas.needs_penance(realm.settings, realm.heroes:field(id, "level"), clock) then found[#found + 1] = id end
  end
  return found
end

---@param realm IdleRealm
---@param hero IdleHero
function levels.penance(realm, hero)
  local theme, before = realm:theme(), realm:clock(hero)
  if hero.presence ~= "online" or not formulas.needs_penance(realm.settings, hero.level, before) then return end
  local opening = theme:say_aligned("P", "PA", hero)
  hero.level = hero.level - 1
  local fresh = formulas.time_to_level(realm.settings, hero.level)
  local outcome = news.sentence(theme:say("P", { hero }))
  -- An outcome in lower case goes on with the opening's sentence.
  if not outcome:find("^%l") then opening = news.sentence(opening) end
  realm:signal("level_down", hero)
  news.announce(realm, { hero }, opening, outcome, news.shift(realm, hero, before - fresh, true))
end

return levels
