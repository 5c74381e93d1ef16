-- Checks a game's data, fills in the defaults, and gives it as plain rules. A mistake is an error that names its entry.
local days = require "rules.days"
local figures = require "rules.figures"
local game_file = require "rules.game_file"
local gear = require "rules.gear"
local names = require "rules.names"
local schema = require "schema"
local streets = require "rules.streets"

local checker = {}

local MOST_ENTRIES = 200
local LONGEST_NAME, LONGEST_BULLETIN, LONGEST_DAILY = 60, 1000, 100
local LISTS = { "products", "equipment", "locations", "stores", "npcs", "events" }
local STATS = { "life", "space", "strength", "defense" }
local WARN = { unknown = "warn" }

---@param default integer?
---@param least? integer
---@param most? integer
---@return SchemaReader
local function whole(default, least, most) return schema.number { default = default, least = least, most = most } end

---@param default? string
---@return SchemaReader
local function name(default) return schema.text { default = default, longest = LONGEST_NAME } end

local prose, optional_prose = schema.text { default = "" }, schema.text { optional = true }

---Makes a reader of an id in a list, which gives its key.
---@param list string
---@return SchemaReader
local function key_in(list)
  local read = schema.reference(list)
  return function(value, place, load) return names.key(read(value, place, load)) end
end

---Makes a reader of ids in a list, which gives each one's key once.
---@param list string
---@return SchemaReader
local function keys_in(list)
  local read = schema.list(key_in(list))
  return function(value, place, load)
    local keys, seen = {}, {}
    for _, key in ipairs(read(value, place, load)) do
      if not seen[key] then keys[#keys + 1] = key end
      seen[key] = true
    end
    return keys
  end
end

---@type SchemaReader
local function condition(value, place, load)
  local written = optional_prose(value, place, load)
  if not written then return nil end
  local comparisons, problem = figures.read_condition(written)
  return comparisons or schema.fail(place, tostring(problem))
end

local service = schema.choice({ "bank", "loans", "bulletins" }, { others = "a list of equipment ids" })
local stock = keys_in "equipment"

---@type SchemaReader
local function wares(value, place, load) return (type(value) == "table" and stock or service)(value, place, load) end

local holding = schema.record({
  id = schema.anything,
  count = schema.anything,
  quantity = schema.anything,
  schema.anything,
  schema.anything,
}, WARN)

---Makes a reader of starting goods or gear: { "bag" }, { bag = 1 }, { { "bag", 1 } } or { { id = "bag", count = 1 } }.
---@param list "products"|"equipment"
---@return SchemaReader
local function holdings_of(list)
  local read_key, read_count = key_in(list), whole()
  return function(value, place, load)
    if value == nil then return {} end
    if type(value) ~= "table" then schema.reject(place, "a list of ids, or a table of counts by id", value) end
    local holdings, listed = {}, schema.is_list(value)
    for field, item in pairs(value) do
      local id, count = field, item
      if type(item) == "table" then
        local entry = holding(item, place, load)
        id, count = entry.id or entry[1], entry.count or entry.quantity or entry[2] or 1
      elseif listed or type(item) == "string" and type(field) == "number" then
        id, count = item, 1
      end
      local key = read_key(id, place, load)
      holdings[#holdings + 1] = { key = key, count = read_count(count, schema.at(place, tostring(id)), load) }
    end
    return holdings
  end
end

---The fields of each list's entries, besides the id.
---@type table<string, table<string, SchemaReader>>
local ENTRY_FIELDS = {
  products = {
    name = name(),
    price_range = schema.range {},
    min_message = optional_prose,
    max_message = optional_prose,
  },
  equipment = {
    name = name(),
    price = whole(0),
    limit = whole(1),
    adds = schema.optional(schema.choice(STATS)),
    amount = schema.optional(whole()),
    disposable = schema.flag(false),
  },
  locations = { name = name(), description = prose, links = schema.optional(keys_in "locations") },
  stores = { name = name(), location_id = key_in "locations", sells = wares, keyword = name "", description = prose },
  npcs = {
    name = name(),
    strength = schema.range { default = 10 },
    defense = schema.range { default = 10 },
    life = schema.range { default = 50, least = 1 },
    when = condition,
    reward_cash = schema.optional(schema.range {}),
    reward_goods = keys_in "products",
    reward_count = schema.range { default = 1 },
    reward_gear = schema.optional(key_in "equipment"),
    condition = schema.callback,
    rewards = schema.callback,
  },
  events = {
    description = prose,
    when = condition,
    odds = whole(1, 1),
    condition = schema.callback,
    action = schema.callback,
  },
}

---@param list string
---@param least? integer
---@return SchemaReader
local function entries_of(list, least)
  ENTRY_FIELDS[list].id = schema.id
  local read = schema.record(ENTRY_FIELDS[list], WARN)
  return schema.entries(function(value, place, load)
    local entry = read(value, place, load)
    entry.list, entry.label, entry.key = list, place, names.key(entry.id)
    return entry
  end, { least = least, most = MOST_ENTRIES })
end

local read_game = schema.record({
  title = name "the trading district",
  gate_name = name "trading gate",
  gate_description = schema.text { default = "Beyond it, fortunes are made and lost on foot." },
  intro = prose,
  max_days = whole(500),
  short_days = whole(31, 1),
  daily_days = schema.optional(whole(nil, 1, LONGEST_DAILY)),
  max_loan = whole(30000),
  bookie_name = name "The bookie",
  bookie_tolerance = whole(30),
  bookie_message = optional_prose,
  bank_interest = whole(15),
  debt_interest = whole(1500),
  encounters = schema.flag(true),
  encounter_range = schema.range { default = { 3, 7 } },
  bulletin_cost = whole(25000),
  bulletin_length = whole(140, 1, LONGEST_BULLETIN),
  price_event_odds = whole(30),
  price_event_rate = schema.number { default = 3, least = 1, fractions = true },
  escape_odds = whole(3, 1),
  products = entries_of("products", 1),
  equipment = entries_of "equipment",
  locations = entries_of("locations", 1),
  stores = entries_of "stores",
  npcs = entries_of "npcs",
  events = entries_of "events",
  start = schema.record({
    cash = whole(5000),
    debt = whole(2500),
    bank = whole(0),
    life = whole(100, 1),
    strength = whole(25),
    defense = whole(10),
    space = whole(10),
    location_id = schema.optional(key_in "locations"),
    location = schema.optional(key_in "locations"),
    products = holdings_of "products",
    equipment = holdings_of "equipment",
  }, WARN),
}, WARN)

---What follows from an entry's fields, once all are read.
---@type table<string, fun(entry: table, rules: TradingRules)>
local complete = {}

function complete.products(product)
  product.min_message = product.min_message or ("The price of " .. product.name .. " has crashed.")
  product.max_message = product.max_message or ("The price of " .. product.name .. " has soared.")
end

function complete.equipment(item)
  if item.adds and not item.amount then schema.fail(item.label, "needs an amount, which is how much it adds") end
  item.amount = item.amount or 0 -- with neither, it is a token for conditions to count
  if item.amount > 0 and not item.adds then
    schema.choice(STATS)(nil, schema.at(item.label, "adds"), { warnings = {} })
  end
end

function complete.locations(place) place.stores = {} end

function complete.stores(shop, rules)
  local sells_gear, in_place = type(shop.sells) == "table", rules.by_key.locations[shop.location_id].stores
  shop.location, shop.keyword = shop.location_id, text.lower(shop.keyword)
  shop.service, shop.stock = sells_gear and "equipment" or shop.sells, sells_gear and shop.sells or {}
  for _, key in ipairs(shop.stock) do
    shop.cures = shop.cures or gear.is_cure(rules.by_key.equipment[key])
  end
  rules.has_lender = rules.has_lender or shop.service == "loans"
  in_place[#in_place + 1] = shop
  shop.key = shop.location .. "." .. #in_place
end

---@param rules TradingRules
---@param source string
local function check_start(rules, source)
  local start = rules.start --[[@as table]]
  start.location = start.location_id or start.location or rules.locations[1].key
  local _, left_behind = days.outfit(rules)
  if left_behind then
    schema.fail(schema.at(source, "start"), 'has more "' .. left_behind.name .. '" than its limit or the space allows')
  end
end

---@param data table The data file's table, perhaps with a theme laid over it.
---@param source string How a mistake names it, with a colon.
---@return TradingRules
function checker.build(data, source)
  local load = { warnings = {}, ids = {} }
  for _, list in ipairs(LISTS) do
    load.ids[list] = schema.ids(data[list], schema.at(source, list), { most = MOST_ENTRIES })
  end
  local rules = read_game(data, source, load)
  rules.warnings, rules.by_key, rules.renamed, rules.has_lender = load.warnings, {}, {}, false
  for _, list in ipairs(LISTS) do
    rules.by_key[list] = {}
    for _, entry in ipairs(rules[list]) do
      rules.by_key[list][entry.key] = entry
      if complete[list] then complete[list](entry, rules) end
    end
  end
  rules.daily_days = rules.daily_days or math.min(rules.short_days, LONGEST_DAILY)
  rules.bookie_message = rules.bookie_message
    or rules.bookie_name .. " calls for the debt, and has run out of patience."
  rules.has_bookie = rules.has_lender or game_file.has_own_bookie(rules)
  streets.lay_out(rules)
  check_start(rules, source)
  if not rules.has_bookie then table.insert(rules.warnings, "No store sells loans, so the bookie will never call.") end
  return rules
end

return checker
