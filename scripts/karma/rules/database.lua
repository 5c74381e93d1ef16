-- The database: its queue of profile sets, merging them in, and what its tokens are worth.
local empires = require "rules.empires"
local formulas = require "rules.formulas"
local resources = require "rules.resources"

local database = {}

database.LONGEST_QUEUE = 100
local INTEGRATION_AP = 1

---Adds token shares to a table of amounts, each up to 100.
---@param amounts table<string, number>
---@param shares KarmaShare[]
---@return table<string, number> amounts
function database.add_shares(amounts, shares)
  for _, share in ipairs(shares) do
    if share.amount > 0 then amounts[share.gestalt] = math.min(100, (amounts[share.gestalt] or 0) + share.amount) end
  end
  return amounts
end

---@param source KarmaEntry
---@param size integer
---@param amounts table<string, number>
---@return KarmaSet
function database.new_set(source, size, amounts)
  return { source = source.gestalt, title = source.title, size = size, tokens = json.encode(amounts) }
end

---What a set's source is called now.
---@param play KarmaPlay
---@param set KarmaSet
---@return string
function database.source_title(play, set) return (play.rules.entries[set.source] or set).title end

---@param play KarmaPlay
---@return string?
function database.queue_obstacle(play)
  if #play.game.queue < database.LONGEST_QUEUE then return nil end
  return "the queue is full, at " .. database.LONGEST_QUEUE .. " sets, so integrate some first"
end

---An empty set is discarded.
---@param play KarmaPlay
---@param set KarmaSet
function database.enqueue(play, set)
  if set.size > 0 then table.insert(play.game.queue, set) end
end

---@param play KarmaPlay
---@return string?
function database.obstacle(play)
  if #play.game.queue == 0 then
    return "no " .. play.words.profiles .. " are waiting. Collect some from a contact first"
  end
  if play.game.capacity == 0 then return "the " .. play.words.database .. " has no room at all. Buy a city first" end
  return resources.obstacle(play, 0, INTEGRATION_AP)
end

---@param play KarmaPlay
---@param place integer In the queue.
function database.integrate(play, place)
  local game = play.game
  local set = table.remove(game.queue, place)
  local merge = formulas.merge(game.profiles, game.capacity, set.size, play.random)
  local tokens, brought, learnt = game.tokens, json.decode(set.tokens), {}
  for gestalt, amount in pairs(tokens) do
    tokens[gestalt] = formulas.blend(merge, amount, brought[gestalt] or 0)
  end
  for gestalt, amount in pairs(brought) do
    if not tokens[gestalt] then
      tokens[gestalt] = formulas.blend(merge, 0, amount)
      learnt[gestalt] = amount
    end
  end
  game.profiles = merge.after
  resources.pay(play, 0, INTEGRATION_AP)
  empires.report(play, { kind = "integrated", set = set, merge = merge, learnt = learnt })
  resources.add_xp(play, 1)
end

---Works a token out from the data that is new since its last charge, and marks that data as used.
---@param play KarmaPlay
---@param token KarmaEntry
---@param derivation KarmaDerivation
---@return number gain
function database.derive(play, token, derivation)
  local game, used_before, total = play.game, derivation.used or {}, 0
  derivation.used = {}
  for _, part in ipairs(token.contained_tokens) do
    local amount = game.tokens[part.gestalt]
    if amount then
      local usable = math.max(0, amount - (used_before[part.gestalt] or 0) / game.profiles) * part.amount / 100
      total = formulas.combine(game.profiles, game.capacity, total, usable, play.random)
      derivation.used[part.gestalt] = amount * game.profiles
    end
  end
  local own = game.tokens[token.gestalt]
  return math.max(0, formulas.combine(game.profiles, game.capacity, own, total, play.random) - own)
end

---How full the player's cities are, added up. Those with no origin token share the profiles that no other city claims.
---@param play KarmaPlay
---@return number
local function fill(play)
  local game, sum, unclaimed, unmarked_room, any_marked = play.game, 0, 100, 0, false
  for _, city in ipairs(play.rules.kinds.city) do
    local room = play.owned[city.gestalt] and city.profiles_max or 0
    local origin = room > 0 and play.rules.origins[city.gestalt]
    if origin then
      local share = game.tokens[origin] or 0
      sum, unclaimed, any_marked = sum + share / 100 * game.profiles / room, unclaimed - share, true
    else
      unmarked_room = unmarked_room + room
    end
  end
  if unmarked_room == 0 and not any_marked then unmarked_room = game.capacity end -- all of it from the default game
  return unmarked_room > 0 and sum + math.max(0, unclaimed) / 100 * game.profiles / unmarked_room or sum
end

---What a client would pay now.
---@param play KarmaPlay
---@param client KarmaEntry
---@return integer
function database.income(play, client)
  local game, quality = play.game, 0
  for _, wanted in ipairs(client.consumed_tokens) do
    quality = quality + (game.tokens[wanted.gestalt] or 0) * wanted.amount / 10000
  end
  return formulas.income(client, quality * fill(play), game.karma)
end

return database
