-- Loading the data file: other people's, mistaken ones, and changes under a running game.
local setups = require "tests.setups"

local calm, reload, saved = setups.calm, setups.reload, setups.saved

local MISTAKES = {
  ["game.products[2].id = 'excuses'"] = { '"Gossip"', "id is repeated", '"Excuses"' },
  ["game.npcs[14].id = 'landlord'"] = { '"Judge Mental"', "id is repeated" },
  ["game.products[2].price_range = { 9, 1 }"] = { '"Gossip"', "price_range {9, 1} is reversed" },
  ["game.products[2].price_range = { -1, 1 }"] = { '"Gossip"', "price_range must be a whole number", "-1" },
  ["game.products[2].price_range = { 1,000, 2,000 }"] = { '"Gossip"', "{low, high}" },
  ["game.products[2].price_range = { 1.5, 2 }"] = { '"Gossip"', "whole number" },
  ["game.products[2].name = nil"] = { 'products[2] (id "gossip")', "name is missing" },
  ["game.products[2].name = ('x'):rep(61)"] = { "at most 60 characters" },
  ["game.products[2] = nil"] = { "products must be a list", "no gaps" },
  ["game.products = {}"] = { "at least one" },
  ["for i = 7, 201 do game.products[i] = {} end"] = { "201 entries; the most is 200" },
  ["game.equipment[1].price = -1"] = { '"Carpet Bag"', "price must be", "is -1" },
  ["game.equipment[1].price = '10'"] = { '"Carpet Bag"', "price must be", 'the text "10"' },
  ["game.equipment[1].adds = 'luck'"] = { '"Carpet Bag"', '"strength" or "defense"' },
  ["game.locations[2].links = { 'moon' }"] = { '"Bandage Row"', '"moon", an id unknown in locations' },
  ["game.locations[8] = { id = 8, name = 'Moon', links = {} }"] = { '"Moon"', "unreachable" },
  ["for i = 8, 200 do game.locations[i] = { id = i, name = 'L' .. i } end"] = { "over 500 pairs" },
  ["game.stores[1].location_id = 'moon'"] = { '"Mattress Mutual"', '"moon"' },
  ["game.stores[1].sells = 'fish'"] = { '"Mattress Mutual"', "a list of equipment ids" },
  ["game.stores[3].sells = { 'sack' }"] = { '"Emotional Baggage Ltd"', '"sack"' },
  ["game.stores[4].keyword = 'Luggage'"] = { "Nurse Brisk", "in use" },
  ["game.npcs[1].life = { 5, 1 }"] = { '"Clipboard Colin"', "reversed" },
  ["game.npcs[1].when = 'luck > 3'"] = { '"Clipboard Colin"', 'unknown figure "luck"' },
  ["game.npcs[1].when = 'day > 3 or day < 2'"] = { '"Clipboard Colin"', "no comparison" },
  ["game.npcs[1].when = ('day > 3 and '):rep(10) .. 'day > 3'"] = { "over 10 comparisons" },
  ["game.npcs[1].reward_goods = { 'fish' }"] = { '"Clipboard Colin"', '"fish", an id unknown in products' },
  ["game.equipment[1].amount = nil"] = { '"Carpet Bag"', "needs an amount" },
  ["game.equipment[1].adds = nil"] = { '"Carpet Bag"', "adds must be" },
  ["game.events[1].action = 5"] = { "events[1]", "must be a function" },
  ["game.start.equipment = { 'sack' }"] = { "start", '"sack"' },
  ["game.start.products = { gossip = 41 }"] = { "start", '"Gossip"', "space" },
  ["game.encounter_range = { 7, 3 }"] = { "encounter_range", "reversed" },
  ["game.debt_interest = 0.15"] = { "debt_interest must be", "0.15" },
  ["game.max_days = 0 / 0"] = { "max_days" },
  ["game = nil"] = { "must return a table" },
  ["game = = 1"] = { "game.lua" },
}

test("a mistake is refused with its entry's name, and the running game goes on", function(t)
  local ann = calm(t)
  for edit, parts in pairs(MISTAKES) do
    t:contains(reload(t, edit), "the old ones stay", unpack(parts))
  end
  t:contains(ann:type("buy gossip 1", "park"), "You buy 1 Gossip for 200", "Day 2")
end)

test("an unknown field, or a missing bookie, gets a warning", function(t)
  calm(t)
  t:contains(reload(t, "game.max_day, game.equipment[1].limt = 5, 2"), '"max_day"', '"Carpet Bag"', '"limt" is unknown')
  t:files("trading", { ["data/game.lua"] = assert(pkg.read "tests/testdata/orbit.lua") })
  t:contains(t.wizard:type "@reload trading", "the bookie will never call")
end)

test("another author's file plays, with defaults for all that it leaves out", function(t)
  local ann = setups.playing(t, pkg.read "tests/testdata/orbit.lua")
  t:contains(ann:type "status", "Day 1 of 500, Home", "Space 15")
  t:contains(ann:type "buy i 1", "Ice, Ice Cream or Isotope 235")
  t:contains(ann:type("buy ice 2", "buy ice c 1"), "2 Ice for 10", "1 Ice Cream for 9")
  t:contains(ann:type("buy isotope 235", "buy isotope 235 max"), "from 1 to 12", "12 Isotope 235 for 0")
  t:contains(ann:type("quartermaster buy pod 2", "quartermaster buy permit"), "goods 15/25", "1 Permit")
  t:contains(ann:type("grill", "deposit 1", "run 2", "the home"), "Day 2", "bank 1", "Day 3 of 500, Run", "Day 4")
end)

test("starting gear may be written in any of four ways", function(t)
  local ann = calm(t)
  for _, form in ipairs {
    "{ 'pocket', 'pocket' }",
    "{ pocket = 2 }",
    "{ { 'pocket', 2 } }",
    "{ { id = 'pocket', count = 2 } }",
  } do
    t:contains(reload(t, "game.start.equipment = " .. form), "loaded")
    t:contains(ann:type("resign", "yes", "trade", "status"), "Gear: 2 Poacher's Pocket")
  end
end)

for encoding, form in pairs { ["UTF-8 with a BOM"] = { "\239\187\191", "é" }, ["Latin-1"] = { "", "\233" } } do
  test("a file saved on Windows reads like a clean one: " .. encoding, function(t)
    local source = setups.edited("game.products[1].name = 'Caf" .. form[2] .. "'")
    t:contains(setups.playing(t, form[1] .. source:gsub("\n", "\r\n")):type "prices", "Café")
  end)
end

test("the largest district builds and plays", function(t)
  local ann = calm(
    t,
    [[
    for i = 8, 200 do
      game.locations[i] = { id = i, name = "Lane " .. i, links = { i > 8 and i - 1 or "square", "park" } }
      game.stores[i - 1] = { location_id = i, name = "Bank", sells = "bank" }
    end
    for i = 7, 200 do game.products[i] = { id = i, name = "Ware " .. i, price_range = 1 } end
  ]]
  )
  t:contains(ann:type("park", "lane 200", "buy ware 200 max"), "Day 3", "You buy 40 Ware 200")
  t:contains(t.wizard:type "trade theme set streets/200/name=The End", "is now: The End")
  t:contains(ann:type "status", "Day 3 of 500, The End")
end)

test("a changed file keeps runs alive, dropping only what is gone", function(t)
  local ann, game = calm(t)
  ann:type("buy gossip 2", "buy excuses 30", "park")
  local edit = [[
    game.products[2].id, game.equipment[1].id, game.locations[5].id = "news", "sack", "green"
    game.start.equipment, game.stores[3].sells, game.npcs = {}, { "sack" }, {}
    game.locations[1].links, game.locations[4].links = { "row", "corner", "wharf", "green" }, { "yard" }
  ]]
  t:contains(reload(t, edit), "loaded")
  t:contains(ann:heard(), "Day 2 of 500, Tuppence Square", "you lose 23 items")
  t:equal(saved(game, ann).lots, { { product = "id-excuses", count = 10, price = 10 } })
  t:contains(ann:type "green", "Day 3")
  local objects = t:objects()
  reload(t, edit .. "game.max_days = 9")
  t:equal(t:objects(), objects)
  t:contains(ann:type "status", "Day 3 of 9")
end)

test("a foe who is gone from the file ends the fight", function(t)
  local ann = calm(t, "game.encounters, game.encounter_range = true, 0")
  t:contains(ann:type("park", "square"), "is in your way")
  reload(t, "game.npcs = {}")
  t:contains(ann:type "square", "Day 3")
end)

test("lots are limited", function(t)
  local ann, game = calm(t, "game.start.space = 5000")
  local lots = {}
  for price = 1, 999 do
    lots[price] = { product = "id-alibis", count = 1, price = price }
  end
  game.store:set("runs/" .. ann.id .. "/lots", lots)
  t:contains(ann:type("buy gossip 1", "buy excuses 1"), "You buy 1 Gossip", "sell some of your many lots")
end)
