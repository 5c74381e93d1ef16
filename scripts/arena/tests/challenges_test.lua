-- Consent, bets, and the ways in which someone might cheat at either.

local WHOLE_BATTLE, LIFETIME, START = 400, 300, 100

-- Owen, who is no wizard, runs the arena and has a unit in it. Ann's Kay is sure to beat the others.
local function arena(t)
  local owen = t:player("Owen", { flags = { "builder" }, pennies = START })
  local ann, bob = t:player("Ann", { pennies = START }), t:player("Bob", { pennies = START })
  local yard = t:matches(owen:type("@dig Yard"), "#%d+")
  for _, name in ipairs { "Owen", "Ann", "Bob", "Wizard" } do
    t.wizard:type("@teleport *" .. name .. "=" .. yard)
  end
  local script = t:install("arena", { by = owen })
  ann:type("recruit knight=Kay", "forge armor", "arm kay=armor", "equip kay=armor")
  bob:type("recruit person=Bors")
  owen:type("recruit person=Tor")
  t:find("Kay"):set("str", 9)
  return ann, bob, owen, script
end

local function purse(script)
  return script:run(function() return _G.script.pennies end)
end

local function fact(t, name, player)
  return tonumber(t.wizard:type(("@lua world.find('herald'):fact('%s', world.get(%d))"):format(name, player.id)))
end

test("another's unit fights only when its keeper accepts", function(t)
  local ann, bob = arena(t)
  t:contains(ann:type("fight kay=bors"), "You challenge Bob")
  t:contains(bob:heard(), "Ann challenges you", "Kay: Str 9", "Basic Armor (body): Def +5", "Bors: Str", "accept Ann")
  t:contains(ann:type("accept"), "No challenge")
  t:advance(LIFETIME - 1)
  t:contains(bob:type("challenges", "results"), "Kay vs Bors (1s left)", "No battle")
  t:contains(bob:type("accept"), "Battle 1 begins")
  t:advance(WHOLE_BATTLE)
  t:contains(ann:heard(), "Kay wins")
  t:equal({ fact(t, "wins", ann), fact(t, "losses", ann), fact(t, "units", ann) }, { 1, 0, 1 })
  t:equal({ fact(t, "wins", bob), fact(t, "losses", bob), fact(t, "units", bob) }, { 0, 1, 0 })
end)

test("a unit of one's own, or of a bout, fights at once, for no bet and no win", function(t)
  local ann, _, owen = arena(t)
  owen:type("@set herald=pace:0")
  ann:type("recruit person=Dummy")
  t:contains(ann:type("fight kay=dummy for 5"), "nobody to bet against")
  t:contains(ann:type("fight kay=dummy 7"), "seed 7.", "Kay wins")
  t:contains(ann:type("bout even 42", "fight kay=The Knight 8"), "seed 8.", "Kay wins")
  t:equal({ fact(t, "wins", ann), fact(t, "losses", ann) }, { 0, 0 })
end)

test("the winner of a bet takes both stakes, across restarts", function(t)
  local ann, bob, _, script = arena(t)
  t:contains(bob:type("fight bors=kay for 30"), "for 30 pennies each", "Kay: Str 9", "Stake 30 pennies")
  t:lacks(ann:heard(), "challenges")
  bob:type("yes")
  t:equal({ bob.pennies, purse(script) }, { START - 30, 30 })
  t:restart()
  t:contains(ann:type("accept bob", "no"), "Stake 30 pennies", "you pay nothing")
  t:contains(ann:type("accept", "yes"), "Battle 1 begins")
  t:restart()
  t:advance(WHOLE_BATTLE)
  t:contains(bob:heard(), "Kay wins", "Ann takes the pot of 60 pennies.")
  t:equal({ ann.pennies, bob.pennies, purse(script), script:timers() }, { START + 30, START - 30, 0, 0 })
end)

for way, case in pairs {
  ["is declined"] = { "Bob declines", function(_, bob) bob:type("decline") end },
  ["is withdrawn"] = { "Ann withdraws", function(ann) ann:type("withdraw") end },
  ["runs out"] = { "time ran out", function(_, _, _, t) t:advance(LIFETIME) end },
  ["runs out while the server is down"] = { "", function(_, _, _, t) t:restart(LIFETIME + 1) end },
  ["has its unit armed"] = { "has changed", function(ann) ann:type("forge potion", "arm kay=potion") end },
  ["has the rival's unit armed"] = { "has changed", function(_, bob) bob:type("forge potion", "arm bors=potion") end },
  ["has a unit dismissed"] = { "is gone", function(_, _, owen) owen:type("dismiss bors") end },
  ["has a unit fight"] = { "another battle", function(ann) ann:type("recruit person=Sam", "fight kay=sam") end },
  ["is re-themed"] = { "has changed", function(_, _, owen) owen:type("arena theme set attacks/kick/bonus=50") end },
  ["has a stat set"] = {
    "has changed",
    function(_, bob, owen)
      owen:type("@set Kay=hp:99")
      bob:type("accept")
    end,
  },
  ["has a unit recycled"] = {
    "is gone",
    function(_, bob, owen)
      owen:type("@recycle Kay", "yes")
      bob:type("accept ann")
    end,
  },
} do
  test("the stake goes back when a challenge " .. way, function(t)
    local ann, bob, owen, script = arena(t)
    ann:type("fight kay=bors for 30", "yes")
    local heard = {}
    local function recorded(player)
      heard[player] = ""
      return { type = function(_, ...) heard[player] = heard[player] .. player:type(...) end }
    end
    case[2](recorded(ann), recorded(bob), owen, t)
    t:advance(0)
    t:contains(heard[ann] .. ann:heard(), case[1])
    t:contains(heard[bob] .. bob:heard(), case[1])
    t:equal({ ann.pennies, bob.pennies, purse(script) }, { START, START, 0 })
    t:contains(bob:type("accept"), "No challenge")
  end)
end

test("a yes counts only for the terms that were shown", function(t)
  local ann, bob, owen, script = arena(t)
  ann:type("fight kay=bors for 30")
  bob:type("forge potion", "arm bors=potion")
  t:contains(ann:type("yes"), "has changed")

  ann:type("fight kay=bors for 30", "yes")
  bob:type("accept")
  ann:type("withdraw", "fight kay=bors for 30", "yes")
  t:contains(bob:type("yes"), "That challenge is off")

  ann:type("fight kay=bors for 30", "yes")
  bob:type("accept")
  owen:type("@set Kay=str:99")
  t:contains(bob:type("yes"), "has changed")

  ann:type("fight kay=bors for 30", "yes")
  bob:type("accept")
  owen:type("bout")
  t:contains(bob:type("yes"), "already under way")
  ann:type("withdraw")
  t:equal({ ann.pennies, bob.pennies, purse(script) }, { START, START, 0 })
end)

for way, lines in pairs {
  ["re-theming"] = { "arena theme set attacks/punch/bonus=999", "arena theme set items/armor/def=0" },
  ["setting a stat"] = { "@set Tor=str:999", "@set Kay=hp:1" },
  ["dismissing"] = { "dismiss kay", "dismiss tor" },
  ["recycling"] = { "@recycle Tor", "yes", "@recycle Kay", "yes" },
  ["teleporting"] = { "@teleport Tor=me" },
  ["cancelling the timer"] = { "@cancel arena", "roster" },
  ["quitting"] = { "QUIT" },
  ["uninstalling"] = { "@uninstall arena", "yes" },
  ["pausing and uninstalling"] = { "@set arena=QUELL", "@uninstall arena=force", "yes" },
} do
  test("an installer who is losing gains nothing by " .. way, function(t)
    local ann, _, owen, script = arena(t)
    owen:type("fight tor=kay for 30", "yes")
    ann:type("accept", "yes")
    t:advance(2)
    owen:type(unpack(lines))
    t:advance(WHOLE_BATTLE)
    t:equal({ ann.pennies, owen.pennies }, { START + 30, START - 30 })
    t:equal(script.valid, not way:find("uninstalling"))
    if not way:find("pausing") then t:contains(ann:heard(), "Kay wins", "Ann takes the pot") end
    if script.valid then t:equal({ fact(t, "wins", ann), fact(t, "losses", owen) }, { 1, 1 }) end
  end)
end

test("nobody chooses a challenge's seed, or sees how it goes in time to undo it", function(t)
  local ann, _, owen = arena(t)
  t:contains(ann:type("fight kay=tor 7"), "yours is not used")
  owen:type("@set herald=pace:0")
  local source = [[function on.use()
    refuse("Tor: ", world.find("Tor"):get("hp"), " ", world.find("Tor"):get("tie"))
  end]]
  local spy, tor = t:script("spy.lua", { source = source, owner = owen }), t:find("Tor")
  owen:type("@action peek=here", "@link peek=accept #" .. spy.id)
  t:equal(owen:type("peek"), ("Tor: %d %d"):format(tor:get("hp"), tor:get("tie")))
  t:lacks(owen:type("@trace accept"), "seed")
  t:rolls { 99 }
  t:contains(owen:type("accept"), "seed 99.", "Kay wins")
end)

test("a script that waits for a signal cannot undo a lost bet", function(t)
  local ann, _, owen = arena(t)
  local spoiler = t:script("spoiler.lua", { source = "function on.use() while true do end end", owner = owen })
  t:contains(owen:type("@action spoil=here", "@link spoil=#" .. spoiler.id, "@when herald.battle_begun=spoil"), "spoil")
  ann:type("fight kay=tor for 30", "yes")
  t:contains(t:script_errors(function() owen:type("accept", "yes") end), "step limit")
  t:equal({ ann.pennies, owen.pennies }, { START + 30, START - 30 })
end)

test("a challenge reaches nobody who is away or ignores it, and takes no line of theirs", function(t)
  local ann, bob, owen = arena(t)
  bob:type("@ignore Ann")
  t:contains(ann:type("fight kay=bors", "fight kay=bors for 5"), "can't be asked", "can't be asked")
  t:equal(bob:heard(), "")
  owen:quit()
  t:contains(ann:type("fight kay=tor"), "can't be asked")
  bob:type("@unignore Ann")
  ann:type("fight kay=bors for 5", "yes")
  t:lacks(bob:type("yes"), "stake")
  t:equal(bob.pennies, START)
  t.wizard:type("@mute Bob")
  t:contains(bob:type("fight bors=kay"), "muted")
end)

test("a player has one challenge open, and may not pester another with more", function(t)
  local ann, bob, _, script = arena(t)
  t:contains(ann:type("fight kay=bors", "fight kay=tor", "withdraw"), "still open")
  for _ = 2, 5 do
    t:contains(ann:type("fight kay=bors", "withdraw"), "You challenge")
  end
  bob:heard()
  t:contains(ann:type("fight kay=bors"), "none of your last 5", "5m")
  t:equal(bob:heard(), "")
  t:advance(LIFETIME)
  t:equal({ script:timers(), script.store:keys("unanswered/" .. ann.id) }, { 0, {} })
  t:contains(ann:type("fight kay=bors"), "You challenge")
end)

test("an arena has 50 challenges open", function(t)
  arena(t)
  for i = 1, 51 do
    local player = t:player("Fan" .. i)
    t.wizard:type("@teleport *Fan" .. i .. "=here")
    t:contains(
      player:type("recruit person=Unit " .. i, "fight Unit " .. i .. "=bors"),
      i <= 50 and "You chall" or "Too many"
    )
    player:quit()
  end
end)

test("of several challenges one is named, and the others for that unit end", function(t)
  local ann, bob, owen = arena(t)
  ann:type("fight kay=bors for 5", "yes")
  owen:type("fight tor=bors")
  t:contains(bob:type("accept", "accept nobody"), "Name one", "Try Owen or Ann")
  t:contains(bob:type("accept tor"), "Tor: Str", "The challenge from Ann is off: Bors is in another battle")
  t:equal(ann.pennies, START)
end)

test("the longest challenge is settled in one run, and a longer one is refused", function(t)
  local ann, bob, owen = arena(t)
  owen:type("arena theme edit", "slots=a, b, c, d, e, f, left hand, body", "items/sword/fits=a")
  for item = 1, 5 do
    local attacks = {}
    for i = 1, 5 do
      attacks[i] = "a" .. item .. i
      owen:type("add attacks " .. attacks[i] .. "=bonus=-99")
    end
    owen:type(("add items w%d=fits=a,b,c,d,e,f; attacks=%s"):format(item, table.concat(attacks, ",")))
  end
  t:contains(owen:type(".save"), "Saved")
  for name, player in pairs { Kay = ann, Bors = bob } do
    for item = 1, 5 do
      t:contains(
        player:type("forge w" .. item, "arm " .. name .. "=w" .. item, "equip " .. name .. "=w" .. item),
        "equips"
      )
    end
    owen:type("@set " .. name .. "=def:999", "@set " .. name .. "=hp:2490")
  end
  t:contains(ann:type("fight kay=bors for 5"), "too long")
  owen:type("@set Kay=hp:2489")
  ann:type("fight kay=bors for 5", "yes")
  local cost = t:cost(function() t:contains(bob:type("accept", "yes"), "Battle 1 begins") end)
  t:ok(cost.most_steps < 7e6 and cost.most_memory < 45e6, "well within a package's limits")
end)

for seed = 1, rounds(1, 4) do
  test("pennies are conserved, and move only from a loser to a winner: seed " .. seed, function(t)
    local ann, bob, owen, script = arena(t)
    local players, unit_of = { ann, bob, owen }, { [ann] = "Kay", [bob] = "Bors", [owen] = "Tor" }
    local BET = 7
    math.randomseed(seed)
    t:seed(seed)
    local function any(list) return list[math.random(#list)] end
    local function challenge(player, ...)
      local rival = any(players)
      if rival == player then rival = player == ann and bob or ann end
      player:type(("fight %s=%s for %d"):format(unit_of[player], unit_of[rival], BET), ...)
      return rival
    end
    local function recruit(player)
      player:type("@Q", "dismiss " .. unit_of[player], "recruit knight=" .. unit_of[player])
    end
    local moves = {
      challenge,
      function(player) challenge(player, "yes") end,
      function(player) challenge(player, "yes") end,
      function(player) player:type("accept " .. any(players).name) end,
      function(player) player:type(any { "yes", "yes", "no", "decline", "withdraw" }) end,
      function(player) player:type("forge potion", any { "arm ", "use " } .. unit_of[player] .. "=potion") end,
      function(player) challenge(player, "yes"):type("accept " .. player.name) end,
      function(player) challenge(player, "yes"):type("accept " .. player.name, "yes") end,
      function(player) challenge(player, "yes"):type("accept " .. player.name, "yes") end,
      recruit,
      recruit,
      recruit,
      function(player)
        player:drop()
        player:connect()
      end,
      function(player)
        local unit = unit_of[player]
        owen:type(any { "@recycle " .. unit, "@set " .. unit .. "=str:" .. math.random(9), "dismiss " .. unit }, "yes")
      end,
      function() owen:type("arena theme set attacks/kick/bonus=" .. math.random(5)) end,
      function() owen:type("@cancel arena") end,
      function(player)
        owen:type("@set arena=QUELL")
        player:type(any { "yes", "withdraw", "accept" })
        t:advance(any { 1, LIFETIME })
        owen:type("@set arena=!QUELL")
      end,
      function() t:advance(any { 1, 30, LIFETIME }) end,
      function() t:advance(120) end,
    }
    for step = 1, 200 do
      any(moves)(any(players))
      if step % 100 == 50 then t:restart(math.random(100)) end
      local staked = 0
      for _, id in ipairs(script.store:keys("challenges")) do
        staked = staked + script.store:get("challenges/" .. id .. "/bet")
      end
      t:equal(ann.pennies + bob.pennies + owen.pennies + staked, 3 * START, "at step " .. step)
    end
    owen:type("@Q", "roster")
    t:advance(WHOLE_BATTLE)
    t:ok(script.store:get("count", 0) >= 4, "some bets were fought")
    for _, player in ipairs(players) do
      t:equal(player.pennies, START + BET * (fact(t, "wins", player) - fact(t, "losses", player)), player.name)
    end
    t:equal(purse(script), 0)
  end)
end

test("uninstalling gives back the stake of an open challenge", function(t)
  local ann, _, owen = arena(t)
  ann:type("fight kay=tor for 30", "yes")
  owen:type("@uninstall arena", "yes")
  t:equal({ ann.pennies, owen.pennies }, { START, START })
end)

test("the owner's links cannot answer for a player", function(t)
  local ann, bob, owen = arena(t)
  owen:type("@action look=here", "@link look=accept", "@when herald.battle_ended=withdraw", "@set herald=pace:0")
  owen:type("fight tor=bors")
  t:contains(bob:type("look"), "Accept the challenge from Owen")
  t:contains(bob:type("look", "results"), "nothing has changed", "No battle")
  t:contains(bob:type("look", "yes"), "Battle 1 begins")

  owen:type("dismiss tor", "recruit person=Ulf")
  t:contains(ann:type("fight kay=ulf for 5", "yes", "bout 1", "challenges"), "Battle 2", "Ann challenges Owen")
  t:equal(ann.pennies, START - 5)
end)
