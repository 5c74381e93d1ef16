-- Putting what happened into words, for the realm's outbox and its list of news.
local format = require "format"

local news = {}

news.KEPT = 200

---@param realm IdleRealm
---@return boolean
function news.room_is_muted(realm) return realm.settings.silentmode % 2 == 1 end

---Has an event told in the idol's room, and keeps it as news. The parts are sentences.
---@param realm IdleRealm
---@param about IdleHero[] They hear it anywhere in the area.
---@param ... string
function news.announce(realm, about, ...)
  local story, state = table.concat({ ... }, " "), realm.state
  state.news = state.news + 1
  store:set("news/" .. state.news % news.KEPT, math.floor(now()) .. " " .. story)
  if not news.room_is_muted(realm) then table.insert(realm.outbox, { text = story, about = about }) end
end

---The latest events, oldest first.
---@param realm IdleRealm
---@param count integer
---@return { time: number, story: string }[]
function news.latest(realm, count)
  local events, last = {}, realm.state.news
  for n = math.max(1, last - count + 1), last do
    local time, story = store:get("news/" .. n % news.KEPT):match("^(%d+) (.*)$")
    events[#events + 1] = { time = tonumber(time), story = story }
  end
  return events
end

---Announces a story about several heroes, with a line for each.
---@param realm IdleRealm
---@param about IdleHero[]
---@param story string
---@param lines string[]
function news.announce_each(realm, about, story, lines)
  local indent = "\n  "
  news.announce(realm, about, story .. indent .. table.concat(lines, indent))
end

---Has a hero's player told alone, now or when they next connect.
---@param realm IdleRealm
---@param hero IdleHero
---@param ... string
function news.notify(realm, hero, ...)
  local player = realm.settings.silentmode < 2 and hero.player and world.get(hero.player)
  if not player then return end
  local notice = table.concat({ ... }, " ")
  if player.connected then return table.insert(realm.outbox, { text = notice, to = player, style = "private" }) end
  hero.unheard = hero.unheard and hero.unheard .. "\n" .. notice or notice
end

---A theme's text as a sentence.
---@param s string
---@param mark? string Ends it if nothing does. The default is a full stop.
---@return string
function news.sentence(s, mark) return (s == "" or s:find("[.!?][\"')]?$")) and s or s .. (mark or ".") end

---@param realm IdleRealm
---@param hero IdleHero
---@return string
function news.clock(realm, hero)
  return ("%s reaches level %d in %s."):format(hero.name, hero.level + 1, format.clock(realm:clock(hero)))
end

---Changes a hero's clock, and returns the words for it.
---@param realm IdleRealm
---@param hero IdleHero
---@param seconds integer
---@param gains boolean Whether they are taken off.
---@return string
function news.shift(realm, hero, seconds, gains)
  realm:shift(hero, gains and -seconds or seconds)
  local change = gains and "removed from" or "added to"
  return ("%s is %s %s's clock. %s"):format(format.clock(seconds), change, hero.name, news.clock(realm, hero))
end

---Like news.shift, by a percentage of the clock.
---@param realm IdleRealm
---@param hero IdleHero
---@param percent integer
---@param gains boolean
---@return string
function news.shift_share(realm, hero, percent, gains)
  return news.shift(realm, hero, require("rules.formulas").share(realm:clock(hero), percent), gains)
end

---"A, B, C, and D".
---@param heroes IdleHero[] Three or more.
---@return string
function news.names(heroes)
  local names = {}
  for i, hero in ipairs(heroes) do
    names[i] = (i == #heroes and "and " or "") .. hero.name
  end
  return table.concat(names, ", ")
end

return news
