-- The admin commands that force events, move time, and try out a theme's texts.
local format = require "format"
local parse = require "parse"

local LONGEST_ADVANCE = 366 * 86400
local HIGHEST_DESCRIBED = 999

---Runs an event, and makes sure that the admin learns how it went.
---@param realm IdleRealm
---@param event fun(realm: IdleRealm): string?
local function force(realm, event)
  local news, before = require "rules.news", realm.state.news
  local hindrance = event(realm)
  if hindrance then refuse("Nothing happened: ", hindrance, ".") end
  if realm.state.news == before then return print("Done, with nothing for the room to hear.") end
  if news.room_is_muted(realm) then print('Done. The room is muted; "irpg news" shows what happened.') end
end

---@param realm IdleRealm
---@param args string
---@return false?
local function event(realm, args)
  local kind = (args == "" or args:lower() == "random") and (math.random(2) == 1 and "good" or "bad") or args:lower()
  if kind ~= "good" and kind ~= "bad" then return false end
  force(realm, require("rules.events")[kind == "good" and "godsend" or "calamity"])
end

---@param realm IdleRealm
---@param args string
---@return false?
local function brawl(realm, args)
  local kind = args == "" and "good" or args:lower()
  if kind ~= "good" and kind ~= "evil" then return false end
  force(realm, function() return require("rules.fights").brawl(realm, kind == "good") end)
end

---@param realm IdleRealm
---@param args string
---@return false?
local function trigger(realm, args)
  local kind = args:lower()
  if kind == "team" or kind == "goodness" or kind == "evilness" then
    return force(realm, require("rules.events")[kind])
  end
  if kind ~= "penance" then return false end
  local penitents = require("rules.levels").penitents(realm)
  if #penitents == 0 then
    refuse("Nothing happened: penance is for online heroes above level 0 with over twice a level's time on the clock.")
  end
  realm:defer("penance", penitents)
  print("Penance is due from ", format.count(#penitents, "hero", "heroes"), ".")
end

---@param realm IdleRealm
local function newquest(realm)
  force(realm, function()
    local hindrance = require("rules.quests").start(realm)
    local hint = realm.state.quest and "" or '. "irpg set" can lower quest_min_level and quest_min_login'
    return hindrance and "no quest can start, as " .. hindrance .. hint
  end)
end

---@param realm IdleRealm
---@param args string
---@return false?
local function advance(realm, args)
  local seconds = parse.integer(args) or parse.duration(args)
  if not seconds or seconds < 1 then return false end
  if seconds + realm.state.backlog > LONGEST_ADVANCE then
    refuse("The realm can advance 366 days at a time, at most.")
  end
  if realm.state.area then require("rules.presence").check_some_places(realm) end
  print("Advancing the realm by ", format.clock(seconds), ".")
  require("rules.time").advance(realm, math.floor(seconds), me)
end

---@param realm IdleRealm
---@param name string
---@return IdleSubject
local function subject(realm, name)
  local id = realm.heroes.id_named(name)
  return id and realm.heroes:view(id) or { name = name, gender = "u", level = 0 }
end

---@param realm IdleRealm
---@param args string
---@return false?
local function testevent(realm, args)
  local tag, first, second = args:match("^([GCWLHEgcwlhe])%f[%s%z]%s*(%S*)%s*(%S*)$")
  if not tag then return false end
  local hero = subject(realm, first ~= "" and first or me.name)
  if tag:upper() == "H" then
    local other = subject(realm, second ~= "" and second or "Somebody")
    return print(realm:theme():say("H", { hero, other }, { gain = math.random(5, 12) }))
  end
  print(realm:theme():narrate(tag:upper(), hero, tag:upper() == "E" and { duration = format.clock(600) } or nil))
end

---@param realm IdleRealm
---@param args string
---@return false?
local function itemlevel(realm, args)
  local theme = realm:theme()
  local before, last = parse.last(args)
  local digits, letter = last:match("^(%d+)(%a?)$")
  local level, slot = parse.integer(digits or ""), parse.integer(before)
  if not level or level > HIGHEST_DESCRIBED or (not slot and (letter == "" or before ~= "")) then return false end
  if letter ~= "" then
    local find = require("rules.theme.itemfile").unique
    local unique = find(theme, letter) or find(theme, letter:lower())
    if not unique or (slot and slot ~= unique.slot) then
      return refuse('This theme has no unique with the letter "', letter, slot and '" in that slot.' or '".')
    end
    slot, letter = unique.slot, unique.letter
  end
  if not theme.slots[slot + 1] then
    refuse("This theme's slots are 0 to ", #theme.slots - 1, ". Usage: irpg itemlevel SLOT LEVEL")
  end
  print(theme:describe({ slot = assert(slot), level = level, letter = letter }, subject(realm, me.name)))
end

---@type IdleCommand[]
local commands = {
  {
    name = "hog",
    help = "Summons the Hand of God.",
    run = function(realm) force(realm, require("rules.events").hand_of_god) end,
  },
  { name = "event", usage = "[good|bad|random]", help = "A godsend or a calamity.", run = event },
  { name = "brawl", usage = "[good|evil]", help = "Two random heroes fight.", run = brawl },
  { name = "trigger", usage = "team|goodness|evilness|penance", help = "Forces that event.", run = trigger },
  { name = "newquest", help = "Starts a quest now.", run = newquest },
  { name = "advance", usage = "SECONDS", help = "Plays that much time now.", run = advance },
  {
    name = "testevent",
    aliases = { "eventtest" },
    usage = "G|C|W|L|H|E [NAME [NAME]]",
    help = "Shows you a line of that kind.",
    run = testevent,
  },
  { name = "itemlevel", usage = "SLOT LEVEL|60a", help = "Describes an item or a unique.", run = itemlevel },
}

return { commands = commands }
