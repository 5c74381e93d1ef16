-- What the tests share: the rulesets, plays without a world, and a world with an office.
local empires = require "rules/empires"
local missions = require "rules/missions"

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
  local file = json.decode(pkg.read "data/ruleset.json")
  edit(file)
  return json.encode(file)
end

---A play at time 0 whose every draw is 0.5. It owns perps, each under the first that offers it, and has some figures.
function fixtures.play(owned, figures)
  local rules = require("data/ruleset").load()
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

---Sets figures in a player's stored game.
function fixtures.grant(game, player, figures)
  for field, value in pairs(figures) do
    game.store:set("games/" .. player.id .. "/" .. field, value)
  end
end

function fixtures.saved(game, player) return game.store:get("games/" .. player.id) end

---Gives a player every perp, token and powerup that fits, with all missions done. Run it as the install.
function fixtures.max_out(player)
  local purchases, powerups, saves = require "rules/purchases", require "rules/powerups", require "state/saves"
  local play = saves.open(player)
  play.game.cash, play.game.profiles = 1e9, 2000000
  require("rules/resources").add_xp(play, 10000)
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
