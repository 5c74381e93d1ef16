-- What befalls heroes by chance. Each event returns what hindered it, if it could not happen.
local dice = require "rules.dice"
local format = require "format"
local news = require "rules.news"
local macros = require "rules.theme.macros"
local itemnames = require "rules.theme.itemnames"
local formulas = require "rules.formulas"

local events = {}

local NOBODY = "no hero is online"
local ITEM_ODDS = 10

---@param realm IdleRealm
---@param alignment string
---@return integer[] ids
local function aligned(realm, alignment)
  return realm:online_where("alignment", function(value) return value == alignment end)
end

---@param realm IdleRealm
---@return IdleHero?
local function anyone(realm) return realm.roster.ids[1] and realm.heroes:edit(dice.pick(realm.roster.ids)) end

---@param realm IdleRealm
---@return string? hindrance
function events.hand_of_god(realm)
  local hero = anyone(realm)
  if not hero then return NOBODY end
  local kind = not dice.one_in(5)
  local seconds = formulas.share(realm:clock(hero), math.random(5, 75))
  realm:shift(hero, kind and -seconds or seconds)
  news.announce(
    realm,
    { hero },
    realm:theme():narrate(kind and "W" or "L", hero),
    ("%s %s level %d."):format(format.clock(seconds), kind and "toward" or "from", hero.level + 1),
    news.clock(realm, hero)
  )
  return nil
end

---Improves or damages an item, if the theme has a text for that.
---@param realm IdleRealm
---@param hero IdleHero
---@param kind boolean
---@return boolean done
local function alter_item(realm, hero, kind)
  local theme, field, slots = realm:theme(), kind and "godsend" or "calamity", {}
  for i, slot in ipairs(theme.slots) do
    if slot[field] then slots[#slots + 1] = i - 1 end
  end
  if #slots == 0 then return false end
  local item = realm.heroes.item(hero, dice.pick(slots))
  local slot = theme.slots[item.slot + 1]
  item.level = math.min(math.floor(item.level * (kind and 11 or 9) / 10), formulas.TOP_LEVEL)
  realm.heroes:equip(hero, item)
  local story = macros.narrate(slot[field], hero, itemnames.type_values(slot))
  local effect = kind and "%s's %s gains 10%% in effectiveness, and is now level %d."
    or "%s's %s loses 10%% of its effectiveness, and is now level %d."
  news.announce(
    realm,
    { hero },
    story:find("[.!]$") and story or story .. "!",
    effect:format(hero.name, slot.name, item.level)
  )
  return true
end

---@param realm IdleRealm
---@param kind boolean
---@return string? hindrance
local function luck(realm, kind)
  local hero = anyone(realm)
  if not hero then return NOBODY end
  if dice.one_in(ITEM_ODDS) and alter_item(realm, hero, kind) then return nil end
  local story = news.sentence(realm:theme():narrate(kind and "G" or "C", hero))
  local verdict = kind and "A godsend!" or "A calamity!"
  news.announce(realm, { hero }, story, verdict, news.shift_share(realm, hero, math.random(5, 12), kind))
  return nil
end

---@param realm IdleRealm
---@return string? hindrance
function events.godsend(realm) return luck(realm, true) end

---@param realm IdleRealm
---@return string? hindrance
function events.calamity(realm) return luck(realm, false) end

---@param realm IdleRealm
---@return string? hindrance
function events.team(realm) return require("rules.fights").team_battle(realm) end

---@param realm IdleRealm
---@return string? hindrance
function events.goodness(realm)
  local good = aligned(realm, "good")
  if #good < 2 then return "goodness takes two good heroes online" end
  local pair, gain = dice.sample(good, 2), math.random(5, 12)
  local first, second = realm.heroes:edit(pair[1]), realm.heroes:edit(pair[2])
  news.announce_each(
    realm,
    { first, second },
    news.sentence(realm:theme():say("H", { first, second }, { gain = gain })),
    {
      news.shift_share(realm, first, gain, true),
      news.shift_share(realm, second, gain, true),
    }
  )
  return nil
end

---@param realm IdleRealm
---@param hero IdleHero
local function forsake(realm, hero)
  local seconds = formulas.share(realm:clock(hero), math.random(1, 5))
  local duration = format.clock(seconds)
  local story = news.sentence(realm:theme():narrate("E", hero, { duration = duration }))
  local change = news.shift(realm, hero, seconds, false)
  news.announce(realm, { hero }, story, story:find(duration, 1, true) and news.clock(realm, hero) or change)
end

---@param realm IdleRealm
---@return string? hindrance
function events.evilness(realm)
  local evil = aligned(realm, "evil")
  if #evil == 0 then return "evilness takes an evil hero online" end
  local thief = realm.heroes:edit(dice.pick(evil))
  if dice.one_in(2) then return forsake(realm, thief) end
  local good = aligned(realm, "good")
  if #good == 0 then return thief.name .. " went out to steal, but no good hero is online to rob" end
  local victim = realm.heroes:edit(dice.pick(good))
  local theft = require("rules.fights").steal(realm, thief, victim)
  if theft then return news.announce(realm, { thief, victim }, "Under cover of darkness,", theft) end
  news.notify(realm, thief, ("You crept up to steal from %s, but yours was better anyway."):format(victim.name))
  return nil
end

return events
