-- The whole trading game. To make another, put a changed copy at trading/data/game.lua under --scripts, and type
-- @reload. docs/trading.md describes every field. The figures are those of Wars (robhurring/wars); the words are ours.
local game = {
  title = "Haggle End",
  gate_name = "Haggle End gate",
  gate_description = "Wrought iron, twice repossessed. Beyond it lies Haggle End, where they deal in everything that "
    .. "money is not supposed to buy.",
  intro = "You arrive in Haggle End with a carpet bag and somebody else's money.",

  max_days = 500,
  short_days = 31,
  bank_interest = 15, -- basis points a day
  debt_interest = 1500,
  max_loan = 30000,
  bookie_name = "Auntie Vig",
  bookie_tolerance = 30,
  encounters = true,
  encounter_range = { 3, 7 },
  escape_odds = 3,
  bulletin_cost = 25000,
  bulletin_length = 140,
  price_event_odds = 30,
  price_event_rate = 3,

  start = {
    cash = 5000,
    debt = 2500,
    bank = 0,
    life = 100,
    strength = 25,
    defense = 10,
    space = 10,
    location_id = "square",
    products = {},
    equipment = { bag = 1 },
  },
}

game.bookie_message = game.bookie_name .. " calls. She is not angry, just disappointed. Her nephews are angry."

game.products = {
  {
    id = "excuses",
    name = "Excuses",
    price_range = { 10, 70 },
    min_message = "The railway has released its winter stock. Excuses are going for nothing.",
    max_message = "Every dog in town is off its homework. Excuses are scarce.",
  },
  {
    id = "gossip",
    name = "Gossip",
    price_range = { 200, 500 },
    min_message = "The vicar has left his diary on the bus. Gossip floods the market.",
    max_message = "The hairdresser has lost her voice. Gossip is at a premium.",
  },
  {
    id = "alibis",
    name = "Alibis",
    price_range = { 900, 1800 },
    min_message = "The butler has confessed to everything. Nobody needs Alibis.",
    max_message = "A detective has asked everyone into the library. Alibis soar.",
  },
  {
    id = "hunches",
    name = "Hunches",
    price_range = { 2400, 5000 },
    min_message = "Someone has checked the facts. Hunches collapse.",
    max_message = "Hunches are up. A lot of people had a feeling they would.",
  },
  {
    id = "loopholes",
    name = "Loopholes",
    price_range = { 3500, 7800 },
    min_message = "The council has passed a law in a hurry. Loopholes are everywhere.",
    max_message = "Tax is due on Friday. Grown dukes are weeping for Loopholes.",
  },
  {
    id = "miracles",
    name = "Miracles",
    price_range = { 10000, 15000 },
    min_message = "A plumber came when he said he would. Miracles look cheap now.",
    max_message = "Haggle End Athletic have reached the final. Miracles are in demand.",
  },
}

game.equipment = {
  { id = "bag", name = "Carpet Bag", price = 10000, adds = "space", amount = 30 },
  { id = "pocket", name = "Poacher's Pocket", price = 10000, limit = 2, adds = "space", amount = 15 },
  { id = "pram", name = "Innocent Pram", price = 50000, adds = "space", amount = 50 },

  { id = "umbrella", name = "Loaded Umbrella", price = 20000, adds = "strength", amount = 25 },
  { id = "baguette", name = "Last Week's Baguette", price = 100000, adds = "strength", amount = 50 },
  { id = "skin", name = "Thick Skin", price = 25000, adds = "defense", amount = 25 },

  { id = "tea", name = "Sweet Tea", price = 750, limit = 999, adds = "life", amount = 10, disposable = true },
  { id = "soup", name = "Chicken Soup", price = 6000, limit = 999, adds = "life", amount = 100, disposable = true },
  { id = "nap", name = "Proper Lie-Down", price = 20000, adds = "life", amount = 1000, disposable = true },
  { id = "wind", name = "Second Wind", price = 1000000, limit = 5, adds = "life", amount = 50 },

  -- Trophies
  { id = "lease", name = "New Lease of Life", adds = "life", amount = 100 },
  { id = "gavel", name = "Last Word", adds = "strength", amount = 50 },
  { id = "cupboard", name = "Lost Property Cupboard", adds = "space", amount = 80 },
  { id = "denial", name = "Plausible Deniability", adds = "defense", amount = 50 },
  { id = "island", name = "Small Offshore Island", adds = "space", amount = 300 },
}

game.locations = {
  {
    id = "square",
    name = "Tuppence Square",
    description = "The statue of the Unknown Creditor holds out one bronze hand. The fountain takes coins and has "
      .. "never been known to give anything back.",
    links = { "row", "corner", "wharf", "park" },
  },
  {
    id = "row",
    name = "Bandage Row",
    description = "A street for people who are leaving in a hurry, and for those who did not leave quite fast enough.",
    links = { "corner", "yard" },
  },
  {
    id = "corner",
    name = "Hearsay Corner",
    description = "They say that it is the oldest part of town. They say a lot of things here. Every net curtain moves "
      .. "as you pass, in order, like a salute.",
    links = { "station" },
  },
  {
    id = "wharf",
    name = "Fishy Wharf",
    description = "Things fall off the backs of boats here so regularly that there is a timetable.",
    links = { "park", "yard" },
  },
  {
    id = "park",
    name = "Dither Park",
    description = "All the paths fork. A man by the bandstand has been about to make an offer since spring.",
    links = { "station" },
  },
  {
    id = "station",
    name = "Limbo Station",
    description = "The 8.15 is expected shortly, as it was by the grandparents of those now waiting.",
    links = { "yard" },
  },
  {
    id = "yard",
    name = "Cudgel Yard",
    description = "The home of alternative dispute resolution. The cobbles have dents in them.",
    links = {},
  },
}

game.stores = {
  {
    location_id = "square",
    name = "Mattress Mutual",
    keyword = "bank",
    sells = "bank",
    description = "A bank so careful that the chain on the pen has a smaller chain.",
  },
  {
    location_id = "square",
    name = "Auntie Vig's parlour",
    keyword = "bookie",
    sells = "loans",
    description = "She is knitting something with no legs. She says that she hopes it won't be needed.",
  },
  {
    location_id = "row",
    name = "Emotional Baggage Ltd",
    keyword = "luggage",
    sells = { "bag", "pocket", "pram" },
    description = "You would be surprised how much a person can carry around.",
  },
  {
    location_id = "row",
    name = "Nurse Brisk's hatch",
    keyword = "nurse",
    sells = { "tea", "soup", "nap", "wind" },
    description = "She has seen worse, and will tell you about it while you eat.",
  },
  {
    location_id = "corner",
    name = "Parish notice board",
    keyword = "board",
    sells = "bulletins",
    description = "Speech is free. The drawing pin is extra.",
  },
  {
    location_id = "yard",
    name = "Blunt & Sons",
    keyword = "weapons",
    sells = { "umbrella", "baguette", "skin" },
    description = "Suppliers of closing arguments. Be warned: an armed trader attracts a better class of enemy.",
  },
}

game.npcs = {}

---Adds foes who differ only in name.
---@param names string[]
---@param kind table Their other fields.
local function gang(names, kind)
  for _, name in ipairs(names) do
    local npc = { id = name, name = name, life = { 85, 125 }, reward_count = { 1, 5 } }
    for field, value in pairs(kind) do
      npc[field] = value
    end
    table.insert(game.npcs, npc)
  end
end

gang(
  { "Clipboard Colin", "Gerald the Goose", "Loud Mime Lionel", "Granny Knuckles", "Two-for-One Ron", "Damp Stanley" },
  {
    strength = { 10, 25 },
    defense = { 0, 10 },
    when = "strength <= 25",
    reward_goods = { "excuses", "gossip", "alibis" },
    reward_cash = { 500, 2000 },
  }
)

gang({ "Bailiff Bess", "Warden Clamp", "Sister Severity", "No-Refunds Norris", "Big Small Print", "Gerald's Mother" }, {
  strength = { 35, 65 },
  defense = { 0, 20 },
  when = "strength > 25 and strength < 100",
  reward_goods = { "alibis", "hunches", "loopholes", "miracles" },
  reward_cash = { 2500, 6000 },
})

for _, boss in ipairs {
  {
    id = "landlord",
    name = "The Landlord",
    strength = 45,
    defense = 18,
    life = 100,
    when = "strength >= 50",
    reward_gear = "lease",
    reward_cash = { 10000, 20000 },
  },
  {
    id = "judge",
    name = "Judge Mental",
    strength = { 55, 65 },
    defense = { 25, 30 },
    life = { 150, 200 },
    when = "strength >= 50 and max_life > 100",
    reward_gear = "gavel",
    reward_cash = { 25000, 50000 },
  },
  {
    id = "clerk",
    name = "The Immovable Clerk",
    strength = 50,
    defense = 100,
    life = 250,
    when = "strength > 50",
    reward_gear = "cupboard",
    reward_cash = { 50000, 75000 },
  },
  {
    id = "minister",
    name = "The Minister Without Scruple",
    strength = 75,
    defense = 80,
    life = 350,
    when = "strength >= 100",
    reward_gear = "denial",
    reward_cash = { 75000, 100000 },
  },
  {
    id = "hand",
    name = "The Invisible Hand",
    strength = 100,
    defense = 140,
    life = 500,
    when = "strength >= 150 and defense >= 85",
    reward_gear = "island",
    reward_cash = { 200000, 500000 },
  },
} do
  table.insert(game.npcs, boss)
end

game.events = {
  {
    id = "find",
    description = "A fool and his money have parted, just here.",
    condition = function() return math.random(30) == 1 end, -- 0 is true in Lua, so always compare a roll
    action = function(p) p.cash = p.cash + math.random(0, 999) end,
  },
  {
    id = "parcel",
    description = "A stranger hands you a parcel, says that you never met, and runs.",
    condition = function() return math.random(40) == 1 end,
    action = function(p) p:give("product", game.products[math.random(#game.products)].id, math.random(5)) end,
  },
  {
    id = "settlement", -- the bookie ends the run of anyone who is still overdue after the day's events
    description = game.bookie_name .. " calls. She takes what you owe, and her nephews take an interest.",
    condition = function(p) return p.debt > 0 and p.days_in_debt > game.bookie_tolerance and p.cash > p.debt end,
    action = function(p)
      p.cash, p.debt, p.days_in_debt = p.cash - p.debt, 0, 0
      p.life = math.max(1, p.life / 2)
    end,
  },
  {
    id = "faint",
    description = "Faint from your wounds, you sit down in an antique shop. You are sold.",
    condition = function(p) return p.life <= 10 and math.random(5) == 1 end,
    action = function(p) p:kill("event", "Sold as seen, some damage") end,
  },
}

return game
