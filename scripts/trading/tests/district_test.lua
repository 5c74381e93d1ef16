-- The game as players meet it in the world.
local setups = require "tests.setups"

local calm, figures, saved = setups.calm, setups.figures, setups.saved

test("a newcomer is led from the gate to a first profit", function(t)
  t:install "trading"
  local ann = t:player "Ann"
  t:contains(ann:type "look gate", "trade short", "rules")
  t:rolls { 40, 200, 1350, 3700, 7000, 12000, 3, 3, 3, 3, 3, 3 }
  t:contains(
    ann:type "trade short",
    "Buy low",
    "Tuppence Square",
    "Day 1 of 31",
    "Next: buy gossip max, or walk on: row"
  )
  ann:type "buy gossip max"
  t:contains(ann:type "yard", "Cudgel Yard is not next door. Go by way of row.")
  t:rolls { 40, 500, 1350, 3700, 7000, 12000, 3, 3, 3, 3, 3, 3, 2, 2 }
  t:contains(ann:type "Bandage Row", "Next: sell gossip all (+7,500)")
  t:contains(ann:type("sell gossip all", "square"), "Next: ")
  t:contains(ann:type "help buy", "buy PRODUCT N")
end)

test("every screen fits 80 columns, with no wrapping by the server", function(t)
  local rich = "game.start.cash, game.start.products = 9000000, { 'excuses', 'gossip', 'alibis', 'hunches' }"
  t:install("trading", { files = { ["data/game.lua"] = setups.edited(rich .. "game.encounters = false") } })
  local ann = t:player "Ann"
  local seen = ann:type("look gate", "rules", "trade", "bank", "bookie", "buy mir max", "status", "map", "traders")
    .. "\n"
    .. ann:type("look parlour", "look market", "row", "nurse", "luggage", "luggage sell bag", "post x", "deposit 1")
    .. "\n"
    .. ann:type(
      "yard",
      "weapons",
      "look blunt",
      "wharf",
      "park",
      "station",
      "corner",
      "read",
      "resign",
      "yes",
      "scores"
    )
  t:contains(seen, "Miracles", "Leads to", "Second Wind", "Limbo Station", "Best full runs")
  setups.check_width(t, seen)
end)

test("only arriving somewhere else passes a day, however it happens", function(t)
  local ann, game = setups.playing(t, setups.edited "")
  local before = saved(game, ann)
  ann:type("look", "prices", "out", "trade", "trade short", "home", "trade", "square")
  t:advance(86400)
  ann:quit()
  ann:connect()
  t:restart()
  t.wizard:type "@reload"
  t:equal(saved(game, ann), before)
  t.wizard:type("@teleport *Ann=#" .. t:find("Cudgel Yard").id)
  t:contains(ann:heard(), "Day 2 of 500, Cudgel Yard", "Excuses")
  t:lacks(t.wizard:heard(), "Day 2")
end)

test("visitors wander freely, and hear only of large trades", function(t)
  local ann = calm(t, "game.start.cash = 20000")
  local bob = t:player "Bob"
  t:contains(bob:type("trade visit", "park", "square", "buy gossip 1"), "To play, type trade short", "You have no run")
  ann:type("buy gossip 1", "buy miracles 1")
  t:equal(bob:heard(), "Ann buys 1 Miracles for 10,000.")
  t:matches(bob:type "traders", "Ann +Tuppence Square +1 +10")
end)

test("resigning asks first, and only about the run that it was typed in", function(t)
  local ann, game = calm(t)
  t:contains(ann:type("resign", "no", "status"), "nothing has changed", "Day 1")
  ann:type "resign"
  game.store:set("runs/" .. ann.id .. "/serial", 99)
  t:contains(ann:type "yes", "your new one goes on")
end)

test("bulletins are paid for, literal, capped and lasting, and the owner can delete them", function(t)
  local ann = calm(t, "game.start.cash = 26 * 25000")
  t:contains(ann:type "post hello", "no bulletin board here")
  t:contains(ann:type("corner", "post " .. ("é"):rep(141)), "that has 141. You paid nothing")
  ann:type("post " .. ("é"):rep(140))
  for i = 2, 26 do
    ann:type("post {name:me} %n ^red^ " .. i)
  end
  t:contains(ann:type "post more", "costs 25,000, and you have 0")
  local board = ann:type("resign", "yes", "read")
  t:contains(board, "26. Ann: {name:me} %n ^red^ 26", "2. Ann: ")
  t:lacks(board, "é")
  t:contains(ann:type "unpost 26", "Only the game's owner")
  t:contains(t.wizard:type("trade visit", "corner", "unpost 26"), "You take down bulletin 26")
  t:lacks(ann:type "board", "26. ")
end)

test("a builder can install it, and two installs share nothing", function(t)
  local ann, first = calm(t)
  local bob = t:player("Bob", { flags = { "builder" }, pennies = 10000 })
  bob:type "@dig Annex"
  t.wizard:type("@teleport *Bob=#" .. t:find("Annex").id)
  local second = t:install("trading", { by = bob })
  t.wizard:type("@teleport *Ann=#" .. t:find("Annex").id)
  t:contains(ann:type("trade", "park", "resign", "yes"), "Day 1", "Day 2", "Resigned")
  t:equal(saved(first, ann).day, 1)
  t:equal(first.store:get "scores", nil)
  t:equal(#second.store:get "scores/full", 1)
end)

test("nobody can carry off the game's things or reach a run", function(t)
  local ann, game = calm(t)
  local bob = t:player("Bob", { flags = { "builder" }, pennies = 1000 })
  local bank, before = t:find "Mattress Mutual", saved(game, ann)
  bob:type("get gate", "trade visit", "get mattress", "@action fetch=me", "@link fetch=#" .. bank.id, "fetch")
  t:script_errors(function()
    bob:type("@lua world.get(" .. game.id .. '):set("runs/' .. ann.id .. '/cash", 1e9) error("stop")')
    bob:type("@lua world.get(" .. bank.id .. '):move(me) error("stop")')
  end)
  t:equal(bob:contents "thing", {})
  t:equal(bank.location, ann.location)
  t:equal(saved(game, ann), before)
end)

test("a deleted player's run is erased, and uninstalling leaves nothing", function(t)
  local objects = t:objects()
  local ann, game = calm(t)
  ann:type "out"
  t.wizard:type("@toad Ann", "yes")
  t:equal(game.store:keys "runs", {})
  t.wizard:type("@uninstall #" .. game.id, "yes")
  t:equal(t:objects(), objects)
end)

test("a recycled room is rebuilt when a trader needs it", function(t)
  local ann = calm(t)
  ann:type("park", "out")
  t.wizard:type("@recycle #" .. t:find("Dither Park").id, "yes")
  t:contains(ann:type("trade", "square", "park"), "Day 2", "Day 3", "Day 4")
  t:equal(figures(ann).place, "Dither Park")
end)

for _, line in ipairs { "prices", "walk" } do
  test("the cost of a command: " .. line, function(t)
    local ann = setups.playing(t, setups.edited "game.max_days, game.start.debt, game.encounters = 0, 0, false")
    t:benchmark(function() t:contains(line == "walk" and setups.pace(ann, 1) or ann:type(line), "Next: ") end)
  end)
end
