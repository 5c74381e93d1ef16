-- Checks what data.lua returns, fills in the defaults, and gives it as plain data. A mistake is an error that names
-- its entry.
local days = require "rules/days"
local fields = require "rules/fields"
local gear = require "rules/gear"
local game_file = require "rules/game_file"
local streets = require "rules/streets"

local checker = {}

local MOST_ENTRIES = 200
local LONGEST_BULLETIN = 1000
local STATS = { "life", "space", "strength", "defense" }
local SERVICES = { "bank", "loans", "bulletins" }

---@class TradingEntry
---@field id string
---@field key string See game_file.key.
---@field name string
---@field label string How a message to the owner names it.
---@field list string The list of the data file that it is in.
---@field index integer Its place there.

---@class TradingProduct: TradingEntry
---@field price_range TradingRange
---@field min_message string
---@field max_message string

---@class TradingItem: TradingEntry
---@field price integer
---@field limit integer
---@field adds string?
---@field amount integer
---@field disposable boolean

---@class TradingPlace: TradingEntry
---@field description string
---@field links string[]? The keys that the file lists.
---@field neighbours string[] Keys, in file order.
---@field aliases string[] What to type to walk here, with the full name first.
---@field stores TradingStore[]

---@class TradingStore: TradingEntry
---@field location string
---@field service "bank"|"loans"|"bulletins"|"equipment"
---@field stock string[] Keys of equipment.
---@field cures boolean? Whether any of it heals.
---@field keyword string
---@field description string

---@class TradingNpc: TradingEntry
---@field strength TradingRange
---@field defense TradingRange
---@field life TradingRange

---@class TradingEvent: TradingEntry
---@field description string

---@class TradingHolding
---@field key string
---@field count integer

---@class TradingStart
---@field cash integer
---@field debt integer
---@field bank integer
---@field life integer
---@field strength integer
---@field defense integer
---@field space integer
---@field location string
---@field products TradingHolding[]
---@field equipment TradingHolding[]

---@class TradingRules
---@field title string
---@field gate_name string
---@field gate_description string
---@field intro string
---@field max_days integer
---@field short_days integer
---@field max_loan integer
---@field bookie_name string
---@field bookie_tolerance integer
---@field bank_interest integer
---@field debt_interest integer
---@field encounters boolean
---@field encounter_range TradingRange
---@field bulletin_cost integer
---@field bulletin_length integer
---@field price_event_odds integer
---@field price_event_rate number
---@field escape_odds integer
---@field start TradingStart
---@field products TradingProduct[]
---@field equipment TradingItem[]
---@field locations TradingPlace[]
---@field stores TradingStore[]
---@field npcs TradingNpc[]
---@field events TradingEvent[]
---@field by_key table<string, table<string, any>> The entries of each list that has ids.
---@field warnings string[]

---@param file TradingFields
---@return table
local function read_settings(file)
  return {
    title = file:name("title", "the trading district"),
    gate_name = file:name("gate_name", "trading gate"),
    gate_description = file:text("gate_description", "Beyond it, fortunes are made and lost on foot."),
    intro = file:text("intro", ""),
    max_days = file:whole("max_days", 500),
    short_days = file:whole("short_days", 31, 1),
    max_loan = file:whole("max_loan", 30000),
    bookie_name = file:name("bookie_name", "The bookie"),
    bookie_tolerance = file:whole("bookie_tolerance", 30),
    bank_interest = file:whole("bank_interest", 15),
    debt_interest = file:whole("debt_interest", 1500),
    encounters = file:flag("encounters", true),
    encounter_range = file:range("encounter_range", { 3, 7 }),
    bulletin_cost = file:whole("bulletin_cost", 25000),
    bulletin_length = file:whole("bulletin_length", 140, 1, LONGEST_BULLETIN),
    price_event_odds = file:whole("price_event_odds", 30),
    price_event_rate = file:factor("price_event_rate", 3),
    escape_odds = file:whole("escape_odds", 3, 1),
  }
end

---The key that an id in a field refers to.
---@param entry TradingFields
---@param field string
---@param id any
---@param list string
---@param rules TradingRules
---@return string
local function refer(entry, field, id, list, rules)
  local key = game_file.key(entry:check_id(field, id))
  if not rules.by_key[list][key] then
    entry:fail(field .. " names " .. fields.show(id) .. ", an id unknown in " .. list)
  end
  return key
end

---@param entry TradingFields
---@param field string
---@param list string
---@param rules TradingRules
---@return string[]
local function refer_to_each(entry, field, list, rules)
  local keys, seen = {}, {}
  for _, id in ipairs(entry:list(field)) do
    local key = refer(entry, field, id, list, rules)
    if not seen[key] then keys[#keys + 1] = key end
    seen[key] = true
  end
  return keys
end

---What each list's entries hold besides an id and a name.
---@type table<string, fun(entry: TradingFields, into: table, rules: TradingRules)>
local readers = {}

function readers.products(entry, product)
  product.price_range = entry:range("price_range")
  product.min_message = entry:text("min_message", "The price of " .. product.name .. " has crashed.")
  product.max_message = entry:text("max_message", "The price of " .. product.name .. " has soared.")
end

function readers.equipment(entry, item)
  item.price, item.limit = entry:whole("price", 0), entry:whole("limit", 1)
  item.disposable = entry:flag("disposable", false)
  if entry:get("adds") == nil and entry:get("amount", 0) == 0 then
    item.amount = 0 -- a token, for conditions to count
  else
    item.adds, item.amount = entry:choice("adds", STATS), entry:whole("amount")
  end
end

function readers.locations(entry, place, rules)
  place.description, place.stores = entry:text("description", ""), {}
  place.links = entry:get("links") ~= nil and refer_to_each(entry, "links", "locations", rules) or nil
end

function readers.stores(entry, shop, rules)
  shop.location = refer(entry, "location_id", entry:get("location_id"), "locations", rules)
  shop.keyword, shop.description = text.lower(entry:name("keyword", "")), entry:text("description", "")
  if type(entry:get("sells")) == "table" then
    shop.service, shop.stock = "equipment", refer_to_each(entry, "sells", "equipment", rules)
  else
    shop.service, shop.stock = entry:choice("sells", SERVICES, "a list of equipment ids"), {}
  end
  for _, key in ipairs(shop.stock) do
    shop.cures = shop.cures or gear.is_cure(rules.by_key.equipment[key])
  end
  local in_place = rules.by_key.locations[shop.location].stores
  in_place[#in_place + 1] = shop
  shop.key = shop.location .. "." .. #in_place
end

function readers.npcs(entry, npc)
  npc.strength, npc.defense, npc.life =
    entry:range("strength", 10), entry:range("defense", 10), entry:range("life", 50, 1)
  entry:callback("condition")
  entry:callback("rewards")
end

function readers.events(entry, event)
  event.description = entry:text("description", "")
  entry:callback("condition")
  entry:callback("action")
end

---@param list string
---@param index integer
---@param raw any
---@return string
local function label_of(list, index, raw)
  local label = list .. "[" .. index .. "]"
  if type(raw) ~= "table" then return label end
  local name = raw.name or raw.description
  return label .. (name and " " .. fields.show(name) or "") .. (raw.id and " (id " .. fields.show(raw.id) .. ")" or "")
end

---@param entry TradingFields
---@param into TradingEntry
---@param by_key table<string, TradingEntry>
local function claim_id(entry, into, by_key)
  into.id = entry:check_id("id", entry:get("id"))
  into.key = game_file.key(into.id)
  if by_key[into.key] then entry:fail("its id is repeated; " .. by_key[into.key].label .. " has it too") end
  by_key[into.key] = into
end

---Reads every id before any other field, as locations refer to later ones.
---@param file TradingFields
---@param list string
---@param rules TradingRules
local function read_list(file, list, rules)
  local raws, entries, read = file:list(list), {}, {}
  if #raws > MOST_ENTRIES then file:fail(list .. " has " .. #raws .. " entries; the most is " .. MOST_ENTRIES) end
  for index, raw in ipairs(raws) do
    local entry = fields.of(raw, label_of(list, index, raw))
    entries[index], read[index] = entry, { list = list, index = index, label = entry.label }
    if rules.by_key[list] then claim_id(entry, read[index], rules.by_key[list]) end
  end
  for index, entry in ipairs(entries) do
    if list ~= "events" then read[index].name = entry:name("name") end
    readers[list](entry, read[index], rules)
    entry:note_unknown(rules.warnings)
  end
  rules[list] = read
end

---What a trader starts with: { "bag" }, { bag = 1 }, { { "bag", 1 } } or { { id = "bag", count = 1 } }.
---@param start TradingFields
---@param list "products"|"equipment"
---@param rules TradingRules
---@return TradingHolding[]
local function read_holdings(start, list, rules)
  local raw, holdings = start:get(list, {}), {}
  if type(raw) ~= "table" then start:reject(list, raw, "a list of ids, or a table of counts by id") end
  local listed = fields.is_list(raw)
  for name, value in pairs(raw) do
    local id, count = name, value
    if type(value) == "table" then
      local entry = fields.of(value, "start." .. list)
      id = entry:get("id", entry:get(1))
      count = entry:get("count", entry:get("quantity", entry:get(2, 1)))
      entry:note_unknown(rules.warnings)
    elseif listed or type(value) == "string" and type(name) == "number" then
      id, count = value, 1
    end
    local key = refer(start, list, id, list, rules)
    holdings[#holdings + 1] = { key = key, count = start:check_whole("the count of " .. fields.show(id), count, 0) }
  end
  return holdings
end

---@param file TradingFields
---@param rules TradingRules
local function read_start(file, rules)
  local start = fields.of(file:get("start", {}), "start")
  local place = start:get("location_id", start:get("location", rules.locations[1].id))
  rules.start = {
    cash = start:whole("cash", 5000),
    debt = start:whole("debt", 2500),
    bank = start:whole("bank", 0),
    life = start:whole("life", 100, 1),
    strength = start:whole("strength", 25),
    defense = start:whole("defense", 10),
    space = start:whole("space", 10),
    location = refer(start, "location", place, "locations", rules),
    products = read_holdings(start, "products", rules),
    equipment = read_holdings(start, "equipment", rules),
  }
  start:note_unknown(rules.warnings)
  local _, left_behind = days.outfit(rules)
  if left_behind then start:fail("there is more " .. left_behind.label .. " than its limit or the space allows") end
end

---@param data any What data.lua returned.
---@param source string Its text.
---@return TradingRules
function checker.build(data, source)
  if type(data) ~= "table" then error("trading/data.lua must return a table.", 0) end
  local file = fields.of(data, "the top level")
  local rules = read_settings(file)
  rules.warnings, rules.by_key = {}, { products = {}, equipment = {}, locations = {}, npcs = {} }
  for _, list in ipairs { "products", "equipment", "locations", "stores", "npcs", "events" } do
    read_list(file, list, rules)
  end
  if #rules.products == 0 then file:fail("products needs at least one entry") end
  if #rules.locations == 0 then file:fail("locations needs at least one entry") end
  streets.lay_out(rules)
  read_start(file, rules)
  file:note_unknown(rules.warnings)
  if not source:find("days_in_debt", 1, true) then
    table.insert(rules.warnings, "No event reads days_in_debt, so the bookie will never call.")
  end
  return rules
end

return checker
