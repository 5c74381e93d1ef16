-- Re-theming from inside the world.
local setups = require "tests.setups"

local builder, figures, saved = setups.builder, setups.figures, setups.saved

local function theme(player, ...)
  local seen = ""
  for _, line in ipairs { ... } do
    seen = seen .. player:type("trade theme " .. line) .. "\n"
  end
  return seen
end

---All that a trader in the square can read about the street that was Bandage Row, in lower case.
local function screens(t, game, player, word)
  game.store:set("runs/" .. player.id .. "/life", 13)
  local seen = player:type("look", "map", "prices", "look " .. word, word .. " x", word, "status", "traders", word)
  seen = seen .. figures(player).place .. player:type("yard", "wharf", word, "look " .. word, "square")
  for _, link in ipairs(player.location:links()) do
    seen = seen .. link.name .. link.description
  end
  t:contains(seen, "Cures are sold at Hop Lane", "Day 2 of 500, Hop Lane", "Hop Lane is not next door", "Hop Lane;")
  return seen:lower()
end

for how, rename in pairs {
  ["the theme"] = function(_, bea) theme(bea, "set streets/bandage row/name=Hop Lane") end,
  ["the file"] = function(t) setups.reload(t, "game.locations[2].name = 'Hop Lane'") end,
  ["@name"] = function(t, bea) bea:type("@name #" .. t:find("Bandage Row").id .. "=Hop Lane") end,
} do
  test("a street that is renamed by " .. how .. " is renamed on every screen", function(t)
    local bea, game = builder(t, "Bea")
    bea:type("trade", "@name row=Bandage Row;row;north")
    rename(t, bea)
    local seen = screens(t, game, bea, "hop")
    t:lacks(seen, "bandage")
    t:equal(seen:match "%f[%a]row%f[%A]", nil)
    t:contains(bea:type("north", "square", "row"), "Hop Lane", "Tuppence Square", "Hop Lane")
  end)
end

test("a name from @name can be changed again, reset or undone, and one that the theme refuses goes back", function(t)
  local bea = builder(t, "Bea")
  bea:type("trade", "@name here=Hop Market")
  t:contains(bea:type "status", "Hop Market")
  bea:type "@undo"
  t:contains(bea:type("park", "square", "status"), "Day 3 of 500, " .. bea.location.name)
  t:contains(bea:type("@name here=Hop Market", "@name here=" .. ("x"):rep(61)), "It stays Hop Market", "60 characters")
  theme(bea, "set streets/square/name=Malt Market")
  t:equal(bea.location.name, "Malt Market")
  theme(bea, "reset")
  t:equal(bea.location.name, "Tuppence Square")
  t:contains(bea:type("@name mattress=Sock Savings", "look"), "Sock Savings: type bank")
end)

test("the file's texts follow the names that they mention", function(t)
  local edit = "game.price_event_odds = 1 game.intro = 'Bandage Row, not Bandage Rowdies, is in Haggle End.'"
  local bea = builder(t, "Bea", edit)
  theme(bea, "set title=Hopton", "set bookie_name=Big Al", "set bookie_tolerance=2", "set start/cash=0")
  theme(bea, "set streets/row/name=Hop Lane", "set products/gossip/name=Stout")
  local seen = bea:type("look gate", "trade", "park", "square")
  t:contains(seen, "lies Hopton", "Hop Lane, not Bandage Rowdies, is in Hopton.", "Stout floods", "Big Al's parlour")
  t:contains(seen, "Big Al calls.", "Legs broken by Big Al")
  t:lacks(seen, "Haggle", "Auntie", "Gossip")
end)

test("the file's functions see the theme's settings and products", function(t)
  local edit = "table.insert(game.events, { action = function(p) p:give('product', game.products[1].id, 1) end })"
  local bea = builder(t, "Bea", edit)
  theme(bea, "set bookie_tolerance=1", "remove products/excuses")
  t:contains(bea:type("trade", "park"), "She takes what you owe", "You get 1 Gossip", "debt 0")
end)

test("products, streets, stores, equipment and foes are added, and play", function(t)
  local bea = builder(t, "Bea")
  bea:type "trade"
  theme(
    bea,
    "add products ale=name=Pale Ale; price_range=3",
    "add streets cellar=name=The Cellar; links=square; description=Damp.",
    "add equipment keg=name=Keg; price=5; adds=space; amount=9",
    "add equipment crown=name=Crown",
    "add stores cooper=name=The Cooper; street=cellar; sells=keg",
    "remove foes",
    "add foes troll=name=Troll; life=1; when=day>=3 and cash > 100; reward_gear=crown; reward_goods=ale",
    "set foes/troll/reward_count=4",
    "set encounters=yes",
    "set encounter_range=0"
  )
  local seen = bea:type("buy pale 2", "cellar", "cooper buy keg")
  t:contains(seen, "2 Pale Ale for 6", "Damp.", "Day 2 of 500, The Cellar", "goods 2/49")
  t:lacks(seen, "Troll")
  t:contains(bea:type("square", "attack", "row", "attack"), "Troll", "You get 1 Crown", "You get 4 Pale Ale")
  bea:type "square"
  theme(bea, "set foes/troll/name=Ogre")
  t:contains(bea:type "row", "Ogre is in your way")
end)

test("what is removed leaves the runs and the other entries, and reset brings it back", function(t)
  local bea, game = builder(t, "Bea")
  local objects, nurse = t:objects(), t:find "Nurse Brisk's hatch"
  bea:type("trade", "buy gossip 2", "buy excuses 3", "park")
  local seen =
    theme(bea, "remove products/gossip", "remove equipment/bag", "remove stores/luggage", "remove streets/park")
  t:contains(seen, "Removed", "Removed", "Removed", "Removed", "Day 2 of 500, Tuppence Square")
  t:equal(saved(game, bea).lots, { { product = "id-excuses", count = 3, price = 10 } })
  t:lacks(bea:type "map", "park", "Park", "luggage")
  t:equal(nurse.name, "Nurse Brisk's hatch")
  theme(bea, "reset")
  t:contains(bea:type "park", "Day 3", "Gossip")
  t:equal(t:objects(), objects)
end)

test("a whole game is pasted in, and its list pastes into another install", function(t)
  local bea, cat = builder(t, "Bea"), builder(t, "Cat")
  t:contains(
    bea:type(
      "trade theme edit",
      "remove products",
      "remove streets",
      "remove stores",
      "add products ale=name=Ale; price_range=2-9",
      "add streets tap=name=Tap Room",
      "add streets snug=name=Snug",
      "add stores slate=name=The Slate; street=snug; sells=loans",
      ".",
      "trade",
      "snug",
      "repay 1"
    ),
    "Day 1 of 500, Tap Room",
    "Ale",
    "You repay 1"
  )
  t:contains(cat:type "trade", "Tuppence Square", "Gossip")
  cat:type "trade theme edit"
  for line in bea:type("trade theme list"):gmatch "[^\n]+" do
    cat:type(line)
  end
  t:contains(cat:type(".", "map"), "Tap Room (here)", "Snug", "slate")
end)

test("a mistake is refused with its cause, and the game runs on", function(t)
  local bea, game = builder(t, "Bea")
  bea:type "trade"
  local before, objects = saved(game, bea), t:objects()
  for line, parts in pairs {
    ["set products/gossip/price_range=9-1"] = { '"Gossip"', "reversed" },
    ["add products ale"] = { '"ale"', "price_range" },
    ["set streets/park/name=cudgel yard"] = { "the name of another street" },
    ["set streets/park/name=Out"] = { '"Out" is a command' },
    ["remove products"] = { "at least one" },
    ["remove streets/row"] = { "Emotional Baggage", "would have no street" },
    ["add streets moon=links="] = { 'streets[8] "moon"', "unreachable" },
    ["add stores pub=sells=loans"] = { '"pub"', "street must be" },
    ["set stores/nurse/keyword=buy"] = { "Nurse Brisk", "choose another" },
    ["set foes/landlord/when=error('x')"] = { 'foes[13] "The Landlord"', "no comparison" },
    ["set equipment/bag/adds=luck"] = { '"strength" or "defense"' },
    ["add start/equipment sack=1"] = { '"sack", an id unknown' },
  } do
    t:contains(theme(bea, line), "unchanged", unpack(parts))
  end
  t:contains(bea:type "status", "Day 1")
  t:equal({ saved(game, bea), t:objects() }, { before, objects })
  t.wizard:type("@teleport *" .. t:player("Ann").name .. "=#" .. bea.location.id)
  t:contains(theme(t:find "Ann", "set start/cash=9"), "Only Bea")
end)

test("a street that the quota has no room for is refused whole", function(t)
  local bea = builder(t, "Bea")
  local objects = t:objects()
  t.wizard:type("@tune quota=" .. objects + 2)
  t:contains(theme(bea, "add streets moon"), "unchanged", "quota")
  t:equal(t:objects(), objects)
  t:contains(theme(bea, "set streets/row/name=Hop Lane", "list"), "is now: Hop Lane")
end)

test("a theme's description replaces a builder's, which a reload spares", function(t)
  local bea = builder(t, "Bea")
  bea:type("trade", "@describe here=Mine.")
  setups.reload(t, "game.locations[1].description = 'The file.'")
  theme(bea, "set title=Hopton")
  t:equal(bea.location.description, "Mine.")
  theme(bea, "set streets/square/description=The theme.")
  t:equal(bea.location.description, "The theme.")
end)
