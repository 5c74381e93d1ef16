-- What a theme may change, and making rules of the data that it leaves. A theme says "streets" and "foes" for the
-- data file's locations and npcs.
local checker = require "rules.checker"
local game_file = require "rules.game_file"
local mentions = require "rules.mentions"
local names = require "rules.names"
local schema = require "schema"
local theme = require "theme"

local theming = {}

local SOURCE = "the theme:"

---@return table
function theming.fields()
  local street, counts = theme.reference "streets", theme.entries("number", { map = true })
  return {
    products = theme.entries { name = "text", price_range = "range", min_message = "text", max_message = "text" },
    streets = theme.entries { name = "text", description = "text", links = theme.references "streets" },
    stores = theme.entries {
      name = "text",
      street = street,
      sells = theme.references("equipment", { "bank", "loans", "bulletins" }),
      keyword = "text",
      description = "text",
    },
    foes = theme.entries {
      name = "text",
      strength = "range",
      defense = "range",
      life = "range",
      when = "text",
      reward_cash = "range",
      reward_goods = theme.references "products",
      reward_count = "range",
      reward_gear = theme.reference "equipment",
    },
    equipment = theme.entries {
      name = "text",
      price = "number",
      limit = "number",
      adds = "text",
      amount = "number",
      disposable = "flag",
    },
    events = theme.entries({ description = "text", when = "text", odds = "number" }, { name = "description" }),
    start = {
      cash = "number",
      debt = "number",
      bank = "number",
      life = "number",
      strength = "number",
      defense = "number",
      space = "number",
      street = street,
      products = counts,
      equipment = counts,
    },
    title = "text",
    gate_name = "text",
    gate_description = "text",
    intro = "text",
    max_days = "number",
    short_days = "number",
    daily_days = "number",
    bank_interest = "number",
    debt_interest = "number",
    max_loan = "number",
    bookie_name = "text",
    bookie_tolerance = "number",
    bookie_message = "text",
    encounters = "flag",
    encounter_range = "range",
    escape_odds = "number",
    price_event_odds = "number",
    price_event_rate = "number",
    bulletin_cost = "number",
    bulletin_length = "number",
  }
end

---The rules of the data file alone.
---@return TradingRules
local function file_rules()
  return pkg.cache("file", function() return checker.build(game_file.data(), game_file.NAME .. ":") end)
end

---A copy of a table, with some fields under other names.
---@param original table?
---@param new_names table<string, string>
---@return table
local function with_names(original, new_names)
  local copy = {}
  for field, value in pairs(original or {}) do
    copy[new_names[field] or field] = value
  end
  return copy
end

---@param entries table[]?
---@param new_names table<string, string>
---@return table[]
local function each_with_names(entries, new_names)
  local copies = {}
  for i, entry in ipairs(entries or {}) do
    copies[i] = with_names(entry, new_names)
  end
  return copies
end

---@type table?
local unchanged

---The data file as a theme sees it.
---@return table
function theming.data()
  if unchanged then return unchanged end
  local rules = file_rules()
  unchanged = with_names(game_file.data(), { locations = "streets", npcs = "foes" })
  unchanged.stores = each_with_names(unchanged.stores, { location_id = "street" })
  unchanged.start = with_names(unchanged.start, { location_id = "street", location = "street" })
  for _, list in ipairs { "products", "equipment" } do
    local counts = {}
    for _, holding in ipairs(rules.start[list]) do
      local id = rules.by_key[list][holding.key].id
      counts[id] = (counts[id] or 0) + holding.count
    end
    unchanged.start[list] = counts
  end
  return unchanged
end

---@param data table A copy, with the file's names for its fields.
---@param file TradingRules
local function forget_removed(data, file)
  local kept = {}
  for _, list in ipairs { "products", "equipment", "locations" } do
    kept[list] = schema.ids(data[list], schema.at(SOURCE, list))
  end
  local function removed(list, id) return id and file.by_key[list][names.key(id)] and not kept[list][tostring(id)] end
  local function remaining(list, ids)
    if type(ids) ~= "table" then return ids end
    local left = {}
    for _, id in ipairs(ids) do
      if not removed(list, id) then left[#left + 1] = id end
    end
    return left
  end
  for _, place in ipairs(data.locations) do
    place.links = remaining("locations", place.links)
  end
  for index, shop in ipairs(data.stores) do
    shop.sells = remaining("equipment", shop.sells)
    if shop.location_id and not kept.locations[tostring(shop.location_id)] then
      local label = schema.label(schema.at(SOURCE, "stores"), index, shop)
      schema.fail(label, "would have no street; move it or remove it first")
    end
  end
  for _, npc in ipairs(data.npcs) do
    npc.reward_goods = remaining("products", npc.reward_goods)
    if removed("equipment", npc.reward_gear) then npc.reward_gear = nil end
  end
  if removed("locations", data.start.location_id) then data.start.location_id = nil end
  for _, list in ipairs { "products", "equipment" } do
    local holdings = {}
    for id, count in pairs(data.start[list] or {}) do
      if not removed(list, id) then holdings[#holdings + 1] = { id, count } end
    end
    data.start[list] = holdings
  end
end

---Lets each store keep its objects when another is removed, so that builders' links to it still reach it.
---@param rules TradingRules
---@param file TradingRules
local function keep_store_keys(rules, file)
  for _, shop in ipairs(rules.stores) do
    local key = names.key(shop.id)
    shop.key = file.by_key.stores[key] and file.by_key.stores[key].key or key
  end
end

---What the data file's functions must find in their `game`.
---@param rules TradingRules
---@param file TradingRules
---@return table
local function changed_settings(rules, file)
  local changed = { products = {} }
  for field, value in pairs(rules) do
    if type(value) ~= "table" and value ~= file[field] then changed[field] = value end
  end
  for i, product in ipairs(rules.products) do
    local range = product.price_range
    changed.products[i] = { id = product.id, name = product.name, price_range = { range.low, range.high } }
  end
  return changed
end

---Refuses a new name that players could not tell from another street's, or could not type. A file's own names stand.
---@param rules TradingRules
---@param file TradingRules
local function check_street_names(rules, file)
  local counts = {}
  for _, place in ipairs(rules.locations) do
    counts[text.lower(place.name)] = (counts[text.lower(place.name)] or 0) + 1
  end
  for _, place in ipairs(rules.locations) do
    local name, was = text.lower(place.name), file.by_key.locations[place.key]
    local problem = counts[name] > 1 and "the name of another street" or names.is_command(name) and "a command"
    if problem and not (was and was.name == place.name) then error(('"%s" is %s'):format(place.name, problem), 0) end
  end
end

---@param themed table
---@return TradingRules
local function build(themed)
  local file, data = file_rules(), with_names(themed, { streets = "locations", foes = "npcs" })
  data.locations, data.npcs = each_with_names(data.locations, {}), each_with_names(data.npcs, {})
  data.stores = each_with_names(data.stores, { street = "location_id" })
  data.start = with_names(data.start, { street = "location_id" })
  forget_removed(data, file)
  local rules = checker.build(data, SOURCE)
  check_street_names(rules, file)
  keep_store_keys(rules, file)
  mentions.follow(rules, file)
  rules.themed = changed_settings(rules, file)
  return rules
end

---Makes rules of the data that a theme leaves, or raises an error in the theme's own words.
---@param data table
---@return TradingRules
function theming.check(data)
  if data == unchanged then return file_rules() end
  local ok, result = pcall(build, data)
  if ok then return result end
  local problem = tostring(result):gsub("^" .. SOURCE .. " ", ""):gsub("^npcs", "foes"):gsub("^locations", "streets")
  error(problem:gsub("in locations$", "in streets"):gsub(": location_id ", ": street ") .. ".", 0)
end

return theming
