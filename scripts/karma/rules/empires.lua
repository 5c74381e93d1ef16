-- A game, which is stored, and a play, which is one command's view of it. The rules work on a play and print nothing:
-- they list what happened in play.events. Each action has an `obstacle`, which says why it cannot be done now.
local empires = {}

---@class KarmaSet Profiles that wait to be integrated.
---@field source string A gestalt.
---@field title string For when its source has left the ruleset.
---@field size integer
---@field tokens string Their amounts by gestalt, as JSON, so that a long queue is cheap to load.

---@class KarmaCharge Work under way. Its result is fixed when it starts.
---@field ends integer In milliseconds.
---@field told? boolean The owner has heard that it is ready.
---@field set? KarmaSet Contacts and projects.
---@field risk? integer Contacts and projects.
---@field cash? integer Clients.
---@field gain? number Tokens.
---@field profiles? integer Tokens: the size of the database that the gain refers to.

---@class KarmaPerp
---@field id integer Its place in the game's list. The database is 1.
---@field gestalt string
---@field kind string
---@field parent? integer
---@field charge? KarmaCharge
---@field powerups? string The gestalts installed, each with a space on either side. One property is cheap to load.
---@field slots? table<string, integer> Those bought, by kind.

---@class KarmaDerivation
---@field charge? KarmaCharge
---@field used? table<string, number> Amount times profiles, of each contained token at the last charge.

---@class KarmaProgress
---@field done? boolean
---@field met? table<string, boolean> By goal.
---@field collected? table<string, integer> By goal.

---@class KarmaGame
---@field cash integer
---@field spent integer
---@field earned integer What clients and other players have paid, less what was paid to other players.
---@field traded? boolean It has bought from another player, or sold to one.
---@field xp integer
---@field karma integer
---@field ap integer As it stood at ap_time.
---@field ap_time number In milliseconds.
---@field profiles integer
---@field capacity integer
---@field tokens table<string, number>
---@field packed_tokens? string How the store holds them.
---@field queue KarmaSet[]
---@field perps KarmaPerp[]
---@field derivations table<string, KarmaDerivation>
---@field missions table<string, KarmaProgress> Those that have started.

---@class KarmaPlay
---@field rules KarmaRules
---@field words KarmaWords
---@field game KarmaGame
---@field now integer In milliseconds.
---@field speed number
---@field random fun(): number
---@field level KarmaLevel
---@field owned table<string, KarmaPerp[]> By gestalt. Dormant perps are left out.
---@field events table[]

---@param rules KarmaRules
---@param now integer
---@return KarmaGame
function empires.new_game(rules, now)
  local values, perps = rules.start.values, {}
  for id, perp in ipairs(rules.start.perps) do
    perps[id] = { id = id, gestalt = perp.gestalt, kind = rules.entries[perp.gestalt].kind, parent = perp.parent }
  end
  return {
    cash = values.cash_value,
    spent = 0,
    earned = 0,
    xp = values.xp_value,
    karma = values.karma_value,
    ap = values.ap_snapshot,
    ap_time = now,
    profiles = values.profiles_value,
    capacity = math.max(values.profiles_max, values.profiles_value),
    tokens = {},
    queue = {},
    perps = perps,
    derivations = {},
    missions = {},
  }
end

---@param rules KarmaRules
---@param xp integer
---@return KarmaLevel
function empires.level_at(rules, xp)
  for _, level in ipairs(rules.levels) do
    if xp <= level.xp_max then return level end
  end
  return rules.levels[#rules.levels]
end

---A perp's entry, or nil if it lies dormant because the ruleset has changed.
---@param play KarmaPlay
---@param perp KarmaPerp
---@return KarmaEntry?
function empires.entry(play, perp)
  local entry = play.rules.entries[perp.gestalt]
  return entry and entry.kind == perp.kind and entry or nil
end

-- Many commands never ask what is owned by gestalt, so play.owned is made when it is first read.
local FIND_OWNED = {
  __index = function(play, field)
    if field ~= "owned" then return nil end
    local owned, entries = {}, play.rules.entries
    for _, perp in ipairs(play.game.perps) do
      local gestalt = perp.gestalt
      local entry, twins = entries[gestalt], owned[gestalt]
      if entry and entry.kind == perp.kind then
        if twins then
          twins[#twins + 1] = perp
        else
          owned[gestalt] = { perp }
        end
      end
    end
    play.owned = owned
    return owned
  end,
}

---@param play KarmaPlay
---@param entry KarmaEntry
---@param parent KarmaPerp
function empires.add_perp(play, entry, parent)
  local perps, twins = play.game.perps, play.owned[entry.gestalt] or {}
  local perp = { id = #perps + 1, gestalt = entry.gestalt, kind = entry.kind, parent = parent.id }
  perps[perp.id], twins[#twins + 1], play.owned[entry.gestalt] = perp, perp, twins
end

---What to type for a perp that is not dormant: "gestalt:2" for the second of twins.
---@param play KarmaPlay
---@param perp KarmaPerp
---@return string
function empires.handle(play, perp)
  local gestalt, count, number = perp.gestalt, 0, 0
  for _, other in ipairs(play.game.perps) do
    if other.gestalt == gestalt and other.kind == perp.kind then
      count = count + 1
      if other == perp then number = count end
    end
  end
  return count > 1 and gestalt .. ":" .. number or play.rules.entries[gestalt].handle
end

---Whether a token is in the database. While the tokens are packed, its key is sought in their JSON, which is quicker
---than unpacking them.
---@param play KarmaPlay
---@param token KarmaEntry
---@return boolean
function empires.knows(play, token)
  local tokens, packed, key = rawget(play.game, "tokens"), play.game.packed_tokens or "", token.json_key
  if tokens then return tokens[token.gestalt] ~= nil end
  return packed:find("," .. key, 1, true) ~= nil or packed:sub(2, #key + 1) == key
end

---Whether the player has a perp, or has a token in the database.
---@param play KarmaPlay
---@param gestalt string
---@return boolean
function empires.has(play, gestalt)
  if play.owned[gestalt] then return true end
  local entry = play.rules.entries[gestalt]
  return entry ~= nil and entry.json_key ~= nil and empires.knows(play, entry)
end

---@param play KarmaPlay
---@param event table Its `kind` names a function in screens/reports.lua.
function empires.report(play, event) play.events[#play.events + 1] = event end

---@param rules KarmaRules
---@param game KarmaGame
---@param now integer
---@param speed number
---@return KarmaPlay
function empires.open(rules, game, now, speed)
  game.perps[1].gestalt = rules.database.gestalt
  local play = {
    rules = rules,
    words = rules.words,
    game = game,
    now = now,
    speed = speed,
    random = math.random,
    level = empires.level_at(rules, game.xp),
    events = {},
  }
  return setmetatable(play, FIND_OWNED) --[[@as KarmaPlay]]
end

return empires
