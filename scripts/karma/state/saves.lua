-- Games in the store, and all that must follow each change: karma on the player, the alarm, the panel, signals.
local empires = require "rules.empires"
local format = require "format"
local ruleset = require "data.ruleset"

local saves = {}

saves.FASTEST = 100000

---The owner's setting, which is the tower's "speed" property.
---@return number
function saves.speed()
  local tower = pkg.find("tower")
  local speed = tower and tonumber(tower:get("speed"))
  return speed and speed > 0 and math.max(1 / saves.FASTEST, math.min(saves.FASTEST, speed)) or 1
end

---@return integer
local function milliseconds() return math.floor(now() * 1000 + 0.5) end

---One number of a player's game, without opening it.
---@param player Object
---@param field string
---@return integer?
function saves.figure(player, field) return store:get("games/" .. player.id .. "/" .. field) end

---@param player Object
---@return boolean
function saves.exists(player) return saves.figure(player, "xp") ~= nil end

-- A merge changes every token, and most commands read none. So they are stored as one JSON text, `packed_tokens`,
-- which is unpacked when game.tokens is first read.
local UNPACK_TOKENS = {
  __index = function(game, field)
    if field ~= "tokens" then return nil end
    game.tokens = json.decode(game.packed_tokens)
    return game.tokens
  end,
}

---@param player Object
---@return KarmaPlay?
function saves.open(player)
  local game = store:get("games/" .. player.id)
  if not game then return nil end
  local rules = ruleset.current()
  game.earned = game.earned or math.max(0, game.cash - rules.start.values.cash_value) -- version 1 kept no count
  return empires.open(rules, setmetatable(game, UNPACK_TOKENS), milliseconds(), saves.speed())
end

---@return KarmaPlay
function saves.begin()
  local rules, time = ruleset.current(), milliseconds()
  return empires.open(rules, empires.new_game(rules, time), time, saves.speed())
end

---@param play KarmaPlay
---@param visit fun(charge: KarmaCharge, entry: KarmaEntry)
local function each_charge(play, visit)
  for _, perp in ipairs(play.game.perps) do
    local entry = perp.charge and empires.entry(play, perp)
    if entry then visit(perp.charge, entry) end
  end
  for _, token in ipairs(play.rules.derivable) do
    local derivation = play.game.derivations[token.gestalt]
    if derivation and derivation.charge then visit(derivation.charge, token) end
  end
end

---A player has one timer, for the next charge to end, and none while nothing is charging.
---@param player Object
---@param play KarmaPlay
function saves.set_alarm(player, play)
  local key, soonest = "ready:" .. player.id, math.huge
  each_charge(play, function(charge)
    if charge.ends > play.now then soonest = math.min(soonest, charge.ends) end
  end)
  if soonest == math.huge then
    timer.cancel(key)
  else
    timer.after((soonest - play.now) / 1000, "ready", { key = key, data = player })
  end
end

---@param player Object
---@return boolean
function saves.is_at_desk(player)
  local place = player.location
  return place ~= nil and place.key == "office:" .. player.id
end

---@param player Object
---@param play KarmaPlay
function saves.send_status(player, play)
  if saves.is_at_desk(player) then require("screens.status_panel").show(player, play) end
end

---Stores a game, and signals and forgets the play's events.
---@param player Object
---@param play KarmaPlay
function saves.keep(player, play)
  local game, tokens, karma_before = play.game, rawget(play.game, "tokens"), saves.figure(player, "karma")
  if tokens then game.packed_tokens = json.encode(tokens) end
  store:set("games/" .. player.id, rawset(game, "tokens", nil))
  game.tokens = tokens
  if script.wizard then
    local world_game = require "state.world_game"
    if world_game.is_this() then world_game.publish(player, game.karma) end
  end
  saves.set_alarm(player, play)
  saves.send_status(player, play)
  require("state.announcements").signal(player, play, karma_before)
  play.events = {}
end

---Tells a player, once, of each charge that has ended.
---@param player Object
---@param play KarmaPlay
---@return boolean told Whether there was any, so that the game must be kept.
function saves.announce(player, play)
  local titles = {}
  each_charge(play, function(charge, entry)
    if charge.told or charge.ends > play.now then return end
    charge.told = true
    titles[#titles + 1] = entry.title
  end)
  if #titles == 0 then return false end
  local hint = saves.is_at_desk(player) and { ": ", text.command("collect all") } or " in your office."
  player:tell(text.style({ format.list(titles), #titles == 1 and " is ready" or " are ready" }, "notice"), hint)
  return true
end

---@param id integer A player's.
function saves.erase(id)
  store:set("games/" .. id, nil)
  timer.cancel("ready:" .. id)
end

return saves
