-- A player's cash, action points, experience and karma.
local empires = require "rules.empires"
local format = require "format"

local resources = {}

resources.KARMA_LIMIT = 100
resources.GOOD_KARMA = 25

---@param play KarmaPlay
---@param amount number
---@return string
function resources.money(play, amount)
  local words = play.words
  return words.before_money .. format.number(amount) .. words.after_money
end

---@param play KarmaPlay
---@param count number
---@return string
function resources.profiles(play, count) return format.count(count, play.words.profile, play.words.profiles) end

---@param n number
---@return string
function resources.signed(n) return (n > 0 and "+" or "") .. format.number(n) end

---@param play KarmaPlay
---@return integer ap
---@return number time When the last whole interval ended.
---@return number interval
local function regenerate(play)
  local game, level = play.game, play.level
  local interval = level.ap_inc_interval / play.speed
  local ticks = math.max(0, math.floor((play.now - game.ap_time) / interval))
  return math.min(level.ap_max, game.ap + ticks * level.ap_inc_value), game.ap_time + ticks * interval, interval
end

---@param play KarmaPlay
---@return integer
function resources.ap(play) return (regenerate(play)) end

---The seconds until action points next rise.
---@param play KarmaPlay
---@return number
function resources.ap_wait(play)
  local _, time, interval = regenerate(play)
  return (time + interval - play.now) / 1000
end

---@param play KarmaPlay
---@param change integer
function resources.add_ap(play, change)
  local ap, time = regenerate(play)
  play.game.ap, play.game.ap_time = math.max(0, math.min(play.level.ap_max, ap + change)), time
end

---Why a cost cannot be paid, if it cannot.
---@param play KarmaPlay
---@param cash integer
---@param ap integer
---@return string?
function resources.obstacle(play, cash, ap)
  if cash > play.game.cash then
    local price, held = resources.money(play, cash), resources.money(play, play.game.cash)
    return "it costs " .. price .. ", and you have " .. held .. " in " .. play.words.cash
  end
  if ap > 0 and ap > resources.ap(play) then
    local wait = format.duration(resources.ap_wait(play))
    return "it takes "
      .. ap
      .. " AP, and you have "
      .. resources.ap(play)
      .. " (the next action point is in "
      .. wait
      .. ")"
  end
  return nil
end

---@param play KarmaPlay
---@param required integer
---@return string?
function resources.level_obstacle(play, required)
  return required > play.level.number and "it needs level " .. required or nil
end

---@param play KarmaPlay
---@param cash integer
---@param ap integer
function resources.pay(play, cash, ap)
  play.game.cash, play.game.spent = play.game.cash - cash, play.game.spent + cash
  if ap > 0 then resources.add_ap(play, -ap) end
end

---A new level fills the action points and restarts their clock.
---@param play KarmaPlay
---@param xp integer
function resources.add_xp(play, xp)
  local game, before = play.game, play.level
  game.xp = math.max(0, game.xp + xp)
  play.level = empires.level_at(play.rules, game.xp)
  if play.level.number <= before.number then return end
  game.ap, game.ap_time = play.level.ap_max, play.now
  empires.report(play, { kind = "level", from = before.number, level = play.level })
end

---@param karma integer
---@return "good"|"neutral"|"bad"
function resources.standing(karma)
  if karma < 0 then return "bad" end
  return karma >= resources.GOOD_KARMA and "good" or "neutral"
end

---@param play KarmaPlay
---@param points integer
---@return integer change What was left of the points after clamping.
function resources.add_karma(play, points)
  local before = play.game.karma
  play.game.karma = math.max(-resources.KARMA_LIMIT, math.min(resources.KARMA_LIMIT, before + points))
  return play.game.karma - before
end

return resources
