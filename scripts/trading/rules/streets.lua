-- The map: which locations are neighbours, the ways between them, and what to type for each location and store.
local format = require "format"
local names = require "rules.names"
local schema = require "schema"

local streets = {}

local MOST_STREETS = 500

---@param entry TradingEntry
---@param problem string
local function fail(entry, problem) schema.fail(entry.label, problem) end

---@param places TradingPlace[]
local function join(places)
  local joined, count = {}, 0
  for _, place in ipairs(places) do
    joined[place.key] = {}
    for _, key in ipairs(place.links or {}) do
      joined[place.key][key] = true
    end
    place.neighbours = {}
  end
  for i, a in ipairs(places) do
    for j = i + 1, #places do
      local b = places[j]
      if not (a.links and b.links) or joined[a.key][b.key] or joined[b.key][a.key] then
        table.insert(a.neighbours, b.key)
        table.insert(b.neighbours, a.key)
        count = count + 1
      end
    end
    if count > MOST_STREETS then
      fail(a, "makes over " .. format.count(MOST_STREETS, "pair") .. " of neighbours; give locations fewer links")
    end
  end
end

---For each location that can be reached from one, the neighbour that is a step nearer to that one.
---@param rules TradingRules
---@param goal TradingPlace
---@return table<string, TradingPlace> steps
---@return TradingPlace[] nearest_first
function streets.steps_towards(rules, goal)
  local steps, queue = { [goal.key] = goal }, { goal }
  for _, place in ipairs(queue) do
    for _, key in ipairs(place.neighbours) do
      if not steps[key] then
        steps[key], queue[#queue + 1] = place, rules.by_key.locations[key]
      end
    end
  end
  return steps, queue
end

---@class TradingWay
---@field shop TradingStore
---@field place TradingPlace Where it stands.
---@field days integer How long the walk takes.
---@field step TradingPlace? The neighbour to walk to first, unless it is here.

---The way from a place to every store, nearest first.
---@param rules TradingRules
---@param from TradingPlace
---@return TradingWay[]
function streets.ways_to_stores(rules, from)
  local back, places = streets.steps_towards(rules, from)
  local ways, days, first = {}, { [from.key] = 0 }, {}
  for _, place in ipairs(places) do
    local key, before = place.key, back[place.key].key
    if place ~= from then
      days[key], first[key] = days[before] + 1, first[before] or place
    end
    for _, shop in ipairs(place.stores) do
      ways[#ways + 1] = { shop = shop, place = place, days = days[key], step = first[key] }
    end
  end
  return ways
end

---@param ways TradingWay[]
---@param service string What a store sells, or "cures".
---@return TradingWay?
function streets.nearest(ways, service)
  for _, way in ipairs(ways) do
    if way.shop.service == service or service == "cures" and way.shop.cures then return way end
  end
  return nil
end

---@param rules TradingRules
local function check_reach(rules)
  local first = rules.locations[1]
  local steps = streets.steps_towards(rules, first)
  for _, place in ipairs(rules.locations) do
    if not steps[place.key] then fail(place, "is unreachable from " .. first.name .. "; add to its links") end
  end
end

---Takes the keywords that the file gives. A bank, bookie or board needs none, so its own may give way.
---@param rules TradingRules
---@return table<string, table<string, boolean>> in_use The words that are taken in each location.
local function claim_keywords(rules)
  local in_use = {}
  for _, place in ipairs(rules.locations) do
    in_use[place.key] = {}
  end
  for _, shop in ipairs(rules.stores) do
    local taken, word = in_use[shop.location], shop.keyword
    local unusable = word ~= "" and (names.is_command(word) or taken[word] or names.object_name(word) ~= word)
    if unusable and shop.service == "equipment" then
      fail(shop, 'has the keyword "' .. word .. '", which is in use there or cannot be a command; choose another')
    elseif unusable then
      shop.keyword = ""
    end
    taken[shop.keyword] = true
  end
  return in_use
end

---Gives each location its full name, then its id, then each word of its name that no other location has.
---@param rules TradingRules
---@param in_use table<string, table<string, boolean>>
local function name_places(rules, in_use)
  local claimed, uses = {}, {}
  local function offer(place, alias)
    local word = text.lower(alias)
    if claimed[word] or names.is_command(word) then return false end
    for _, key in ipairs(place.neighbours) do
      if in_use[key][word] then return false end
    end
    for _, key in ipairs(place.neighbours) do
      in_use[key][word] = true
    end
    claimed[word] = true
    table.insert(place.aliases, alias)
    return true
  end
  for _, place in ipairs(rules.locations) do
    place.aliases = {}
    local name, number = names.object_name(place.name), 1
    while not offer(place, number == 1 and name or name .. " " .. number) do
      number = number + 1
    end
    for _, word in ipairs(names.handles(place.name)) do
      uses[word] = (uses[word] or 0) + 1
    end
  end
  for _, place in ipairs(rules.locations) do
    local accepted = names.object_name(place.id) == place.id and offer(place, place.id)
    -- An id may be left from an earlier name, which no screen should show.
    if accepted and not names.has_words(place.name, place.id) then place.spare_alias = table.remove(place.aliases) end
  end
  for _, place in ipairs(rules.locations) do
    offer(place, (place.aliases[1]:gsub("^[Tt]he ", "")))
    for _, word in ipairs(names.handles(place.name)) do
      if uses[word] == 1 then offer(place, word) end
    end
  end
end

---@param shop TradingStore
---@param taken table<string, boolean>
---@return string
local function invent_keyword(shop, taken)
  for _, word in ipairs(names.handles(shop.name)) do
    if not taken[word] then return word end
  end
  local number = 1
  while taken["store" .. number] do
    number = number + 1
  end
  return "store" .. number
end

---Fills in every location's neighbours and aliases, and every store's keyword.
---@param rules TradingRules
function streets.lay_out(rules)
  join(rules.locations)
  check_reach(rules)
  local in_use = claim_keywords(rules)
  name_places(rules, in_use)
  for _, shop in ipairs(rules.stores) do
    if shop.keyword == "" then shop.keyword = invent_keyword(shop, in_use[shop.location]) end
    in_use[shop.location][shop.keyword] = true
  end
end

return streets
