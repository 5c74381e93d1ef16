-- What the game costs the server. "muckle test --bench scripts/karma" times the commands.
local fixtures = require "tests.fixtures"

local IDLE_OFFICES = rounds(40, 1000)
local DAY = 24 * 60 * 60

local function full_empire(t)
  fixtures.use_real(t)
  local ann, game = fixtures.office(t)
  t:equal(game:run(fixtures.max_out, ann), 43)
  t.wizard:type "speed 100000"
  ann:type "office"
  return ann
end

for line, part in pairs {
  status = "data empire",
  look = "Uncle Enzo",
  ["look sweep"] = "Powerups: ",
  ["look database"] = "Holds",
  shop = "You own everything",
  ["shop sweep"] = "Slots for ads",
  tokens = "Body Mass Index",
} do
  test("a full real empire: " .. line, function(t)
    local ann = full_empire(t)
    t:contains(ann:type(line), part)
    t:benchmark(function() ann:type(line) end)
  end)
end

test("a full real empire: sell and install, together", function(t)
  local ann = full_empire(t)
  local function round() return ann:type("sell logo from sweep", "install logo in sweep") end
  t:contains(round(), "You sell", "You install")
  t:benchmark(round)
end)

test("a full real empire: charge, the alarm, collect and integrate, together", function(t)
  local ann = full_empire(t)
  local function round()
    ann:type "charge sweep"
    t:advance(1)
    return ann:type("collect sweep", "integrate")
  end
  t:contains(round(), "You collect", "You integrate")
  t:benchmark(round)
end)

test("idle offices run no script and hold no timer", function(t)
  local game = t:install "karma"
  for i = 1, IDLE_OFFICES do
    local player = t:player("Idler" .. i)
    player:type "office"
    if i % 10 == 0 then player:type "charge pete" end
    if i % 20 == 0 then player:quit() end
  end
  t:advance(60)
  t:equal(game:timers(), 0)
  t:equal(t:cost(function() t:advance(DAY) end).runs, 0)
  t:benchmark(function() t:advance(DAY) end)
end)
