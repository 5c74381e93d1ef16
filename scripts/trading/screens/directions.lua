-- What to type to get somewhere.
local streets = require "rules.streets"

local directions = {}

---The shortest word of a place's name that walks there, to click.
---@param place TradingPlace
---@return Span
function directions.walk(place)
  local best = place.aliases[1]
  for _, alias in ipairs(place.aliases) do
    if alias == place.id and not tonumber(alias) then return text.command(alias) end
    if #alias < #best and not tonumber(alias) then best = alias end
  end
  return text.command(text.lower(best))
end

---The words that walk to each neighbour of a place.
---@param rules TradingRules
---@param place TradingPlace
---@return Text
function directions.ways(rules, place)
  local ways = {}
  for i, key in ipairs(place.neighbours) do
    ways[i] = { i > 1 and ", " or "", directions.walk(rules.by_key.locations[key]) }
  end
  return ways
end

---Says where a store is: "here", or a place and the first step towards it.
---@param way TradingWay
---@return Text
function directions.along(way)
  local step = way.step
  if not step then return "here" end
  return { "at ", way.place.name, step == way.place and " (type " or " (by way of ", directions.walk(step), ")" }
end

---Says where the nearest store with a service is, if there is one.
---@param rules TradingRules
---@param from TradingPlace
---@param service string What a store sells, or "cures".
---@return Text?
function directions.to_service(rules, from, service)
  local way = streets.nearest(streets.ways_to_stores(rules, from), service)
  return way and directions.along(way)
end

return directions
