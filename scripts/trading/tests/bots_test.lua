-- Bots play short runs of the shipped game, knowing only what a player's screen and client are told.
local setups = require "tests.setups"

local figures = setups.figures

local SEEDS = rounds(10, 50) -- each is played by both bots

local function whole(digits) return tonumber((digits:gsub(",", ""))) end

local function offers(screen)
  local list = {}
  for name, price, low, high, rest in screen:gmatch "\n(%a+) +([%d,]+)  [%a%- ]+ ([%d,]+)%-([%d,]+)([^\n]*)" do
    list[#list + 1] =
      { name = name, price = whole(price), usual = (whole(low) + whole(high)) / 2, held = rest:find "%d" }
  end
  return list
end

local function trade_well(player, screen)
  local market, best, most = offers(screen), nil, 0
  for _, offer in ipairs(market) do
    if offer.held and offer.price >= offer.usual then player:type("sell " .. offer.name .. " all") end
  end
  local now = figures(player)
  if now.place == "Tuppence Square" and now.debt > 0 and now.cash > now.debt * (now.day < 8 and 3 or 1) then
    player:type "repay all"
  elseif now.place == "Bandage Row" and now.life < 70 then
    player:type(now.cash > 12000 and "nurse buy soup" or "nurse buy tea max")
  end
  now = figures(player)
  for _, offer in ipairs(market) do
    local hope = (offer.usual * 0.9 - offer.price) * math.min(math.floor(now.cash / offer.price), now.space - now.held)
    if hope > most then
      best, most = offer, hope
    end
  end
  if best and now.day < now.last_day then player:type("buy " .. best.name .. " max") end
end

local function sensible(player, screen)
  if figures(player).foe then return player:type(figures(player).life > 75 and "attack" or "run") end
  trade_well(player, screen)
  return player:type(figures(player).place == "Bandage Row" and "square" or "row")
end

---Trades at any price, never repays or heals, fights everyone, and sometimes gives up.
local function careless(player, screen)
  if figures(player).foe then return player:type(math.random(3) == 1 and "attack" or "run") end
  if math.random(200) == 1 then return player:type("resign", "yes") end
  local market = offers(screen)
  local offer = market[math.random(#market)]
  player:type(offer.held and "sell " .. offer.name .. " all" or "buy " .. offer.name .. " max")
  return setups.pace(player, 1)
end

local function median(list)
  table.sort(list)
  return list[#list / 2]
end

test("in short runs sense beats carelessness, and every ending occurs", function(t)
  local game = t:install "trading"
  local player, endings, wins = t:player "Bot", {}, 0
  local scores = { [sensible] = {}, [careless] = {} }
  math.randomseed(1)
  for seed = 1, SEEDS do
    for _, turn in ipairs { sensible, careless } do
      t:seed(seed)
      local screen = player:type "trade short"
      local gives_up = turn == careless and seed == SEEDS -- a few seeds may hold no other run that does
      repeat
        screen = gives_up and player:type("resign", "yes") or turn(player, screen)
        setups.check_width(t, screen)
      until not figures(player).day
      local last = setups.top(game, "short")
      game.store:set("scores", nil)
      scores[turn][seed], endings[last.reason] = last.score, (endings[last.reason] or 0) + 1
    end
    wins = wins + (scores[sensible][seed] > scores[careless][seed] and 1 or 0)
  end
  local good, bad = median(scores[sensible]), median(scores[careless])
  print("sense wins ", wins, " of ", SEEDS, "; median scores ", good, " and ", bad, "; ", json.encode(endings))
  t:ok(wins >= 0.8 * SEEDS, "the sensible bot wins on most seeds")
  t:ok(good > 2500 and bad < 2500, "only the sensible bot gains")
  for _, reason in ipairs { "retired", "fight", "bookie", "quit", "event" } do
    t:ok(endings[reason], reason)
  end
end)
