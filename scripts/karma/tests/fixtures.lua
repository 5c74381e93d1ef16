-- What the tests share: the rulesets, plays without a world, and a world with an office.
local empires = require "rules.empires"
local missions = require "rules.missions"

local fixtures = {}

---Lays Data Dealer's files over ours.
function fixtures.use_real(t)
  t:files("karma", {
    ["ruleset.json"] = t:shared "data/datadealer/ruleset_3.en.json",
    ["default_game.json"] = t:shared "data/datadealer/default_game.json",
  })
end

---Our ruleset as JSON, after a function has changed it.
function fixtures.edited(edit)
  local file = json.decode(assert(pkg.read "data/ruleset.json"))
  edit(file)
  return json.encode(file)
end

---A play at time 0 whose every draw is 0.5. It owns perps, each under the first that offers it, and has some figures.
function fixtures.play(owned, figures)
  local rules = require("data.ruleset").load()
  local game, ids = empires.new_game(rules, 0), { [rules.database.gestalt] = 1 }
  for _, gestalt in ipairs(owned or {}) do
    local entry, id = rules.entries[gestalt], #game.perps + 1
    game.perps[id] = { id = id, gestalt = gestalt, kind = entry.kind, parent = ids[entry.sellers[1]] or 1 }
    game.capacity, ids[gestalt] = game.capacity + (entry.profiles_max or 0), id
  end
  for field, value in pairs(figures or {}) do
    game[field] = value
  end
  local play = empires.open(rules, game, 0, 1)
  play.random = function() return 0.5 end
  return play
end

---Makes a play's next draws these, and 0.5 after them.
function fixtures.draw(play, ...)
  local draws = { ... }
  play.random = function() return table.remove(draws, 1) or 0.5 end
end

---Installs the game, and gives Ann in her new office, and the install.
function fixtures.office(t)
  local game = t:install "karma"
  local ann = t:player "Ann"
  ann:type "office"
  return ann, game
end

---A builder with no wizard powers, standing in a room of their own with a game in it, and that install.
function fixtures.builders_game(t, name)
  local builder = t:player(name or "Bea", { flags = { "builder" } })
  builder:type("@dig " .. builder.name .. " Hall")
  local hall = t:find(builder.name .. " Hall")
  t.wizard:type("@teleport *" .. builder.name .. "=#" .. hall.id)
  return builder, t:install("karma", { by = builder }), hall
end

---A new player in a game's lobby.
function fixtures.visitor(t, game, name)
  local player = t:player(name)
  t.wizard:type("@teleport *" .. name .. "=#" .. game.location.id)
  return player
end

---A new player in their office.
function fixtures.dealer(t, game, name)
  local player = fixtures.visitor(t, game, name)
  player:type "office"
  return player
end

---Has a player collect a set from the first contact.
function fixtures.collect(t, player)
  player:type "charge postman"
  t:advance(15)
  return player:type "collect postman"
end

---Types what each "Next:" line says, and waits when it says to, until a screen holds some words.
function fixtures.follow_until(t, player, words)
  local screen = player:type "status"
  for _ = 1, 300 do
    local step = t:matches(screen, "Next: ([^\n]+)")
    t:advance(step:find "^wait " and require("parse").duration(step:match "^wait (.-) for ") or 0)
    screen = player:type(step:find "^wait " and "status" or step)
    t:lacks(screen, "You can't", "could be")
    if screen:find(words, 1, true) then return screen end
  end
  error("never saw " .. words)
end

---Sets figures in a player's stored game.
function fixtures.grant(game, player, figures)
  for field, value in pairs(figures) do
    game.store:set("games/" .. player.id .. "/" .. field, value)
  end
end

function fixtures.saved(game, player) return game.store:get("games/" .. player.id) end

---Gives a player every perp, token and powerup that fits, with all missions done. Run it as the install.
function fixtures.max_out(player)
  local purchases, powerups, saves = require "rules.purchases", require "rules.powerups", require "state.saves"
  local play = assert(saves.open(player))
  play.game.cash, play.game.profiles = 1e9, 2000000
  require("rules.resources").add_xp(play, 10000)
  for _, token in ipairs(play.rules.kinds.token) do
    play.game.tokens[token.gestalt] = 12.345
  end
  for _, origin in pairs(play.rules.origins) do
    play.game.tokens[origin] = 12.345
  end
  for _ = 1, 6 do
    for _, offer in ipairs(purchases.from(play)) do
      if not purchases.obstacle(play, offer) then purchases.buy(play, offer) end
    end
  end
  for _, perp in ipairs(play.game.perps) do
    for _, offer in ipairs(play.rules.entries[perp.gestalt].powerups or {}) do
      if not powerups.slot_obstacle(play, perp, offer.kind, 1) then powerups.buy_slots(play, perp, offer.kind, 1) end
      if not powerups.obstacle(play, perp, offer) then powerups.install(play, perp, offer) end
    end
  end
  for _, mission in ipairs(play.rules.kinds.mission) do
    play.game.missions[mission.gestalt] = { done = true }
  end
  play.events = {} -- their signals are declared in init.lua, which is not run
  saves.keep(player, play)
  return #play.game.perps
end

---Starts only this mission of the play's ruleset, as if all others were done.
function fixtures.start_only(play, gestalt)
  for _, mission in ipairs(play.rules.kinds.mission) do
    play.game.missions[mission.gestalt] = mission.gestalt ~= gestalt and { done = true } or nil
  end
  missions.settle(play)
end

return fixtures
