-- Turns ruleset.json and default_game.json into the tables that the game reads. It runs once per load.
local fields = require "data.fields"
local format = require "format"
local handles = require "data.handles"
local resources = require "rules.resources"
local schema = require "schema"

local loader = {}

local FILE = "ruleset.json: "
local LONGEST_GESTALT = 64
local MOST_ENTRIES = 2000
local MOST_TOKENS = 600 -- so that a database's amounts fit in one property
local POWERUP_KINDS = { "ad", "upgrade", "teammember" }

---@class KarmaRules
---@field entries table<string, KarmaEntry> By gestalt.
---@field kinds table<string, KarmaEntry[]> By kind, each sorted by level, price and gestalt. Missions keep their order.
---@field counts table<string, integer> By game type.
---@field database KarmaEntry
---@field levels KarmaLevel[]
---@field origins table<string, string> The origin token of each source that has one, if any profiles carry it.
---@field derivable KarmaEntry[] The tokens that can be worked out from others.
---@field buyable KarmaEntry[] The tokens that can be bought.
---@field lower_titles string Every title, one to a line.
---@field start {values: table<string, integer>, perps: {gestalt: string, parent: integer?}[]}
---@field words KarmaWords
---@field places table<string, KarmaPlace>
---@field how_to_play string
---@field warnings string[]

---@class KarmaWritten An entry as the file has it.
---@field gestalt string
---@field game_type string
---@field type_data table
---@field outer table The object that holds game_type and type_data.
---@field place string

local check_game_type = schema.spelling(fields.GAME_TYPES)

---A gestalt becomes a property's name, which limits what it can be.
---@param gestalt any
---@param place string
local function check_gestalt(gestalt, place)
  if type(gestalt) ~= "string" or #gestalt > LONGEST_GESTALT or gestalt:find("[%c%s/:]") or not gestalt:find("%D") then
    local wanted = "a word of up to " .. LONGEST_GESTALT .. ' bytes, not all digits, without "/" or ":"'
    schema.reject(place, wanted, gestalt)
  end
end

---Finds every entry and notes its type, so that references can be checked.
---@param file table
---@param load KarmaLoad
---@return KarmaWritten[]
local function gather(file, load)
  local all, places = {}, {}
  local function add(value, place, _, key)
    local written = fields.entry(value, place, load) or schema.reject(place .. ".game_type", "given", nil)
    check_game_type(written.game_type, place)
    if value.type_data == nil then schema.reject(place .. ".type_data", "an object", nil) end
    written.outer, written.gestalt = value, key or written.type_data.gestalt
    check_gestalt(written.gestalt, "the gestalt of " .. place)
    written.place = key and place or place .. " (" .. written.gestalt .. ")"
    local folded = text.lower(written.gestalt)
    if places[folded] then error(written.place .. " has the same gestalt as " .. places[folded], 0) end
    if #all == MOST_ENTRIES then error(FILE .. "there are more than " .. MOST_ENTRIES .. " entries", 0) end
    places[folded], load.types[written.gestalt] = written.place, written.game_type
    table.insert(all, written)
  end
  for _, section in ipairs { "perps", "tokens", "powerups" } do
    for gestalt, value in pairs(schema.object(file[section], FILE .. section)) do
      add(value, FILE .. section .. "." .. gestalt, load, gestalt)
    end
  end
  for _, section in ipairs { "missions", "karmalauters", "karmalizers" } do
    fields.list(add)(file[section], FILE .. section, load)
  end
  return all
end

---@param items any[] Gestalts, or tables that have one.
---@return any[]
local function without_repeats(items)
  local seen, kept = {}, {}
  for _, item in ipairs(items) do
    local gestalt = type(item) == "table" and item.gestalt or item
    if not seen[gestalt] then table.insert(kept, item) end
    seen[gestalt] = true
  end
  return kept
end

---@param change integer
---@return string
local function modifier(change) return change ~= 0 and resources.signed(change) or "" end

---Gives a project its powerups of all kinds, in order and by gestalt.
---@param project KarmaEntry
---@param entries table<string, KarmaEntry>
local function gather_powerups(project, entries)
  project.powerups, project.powerup_offers = {}, {}
  for _, kind in ipairs(POWERUP_KINDS) do
    for _, offer in ipairs(without_repeats(project["provided_" .. kind .. "s"])) do
      offer.kind, project.powerup_offers[offer.gestalt] = kind, offer
      offer.price = offer.price or entries[offer.gestalt].price
      offer.required_level = offer.required_level or entries[offer.gestalt].required_level
      offer.cells = {
        format.number(offer.price),
        modifier(offer.collect_amount_modifier),
        modifier(offer.charge_cost_modifier),
        modifier(-offer.collect_risk_modifier),
      }
      table.insert(project.powerups, offer)
    end
  end
end

---An entry's type_data, with any known field that stands beside it, as Data Dealer's manual puts a proxy's projects.
---@param written KarmaWritten
---@param shape table<string, SchemaReader>
---@param load KarmaLoad
---@return table
local function all_fields(written, shape, load)
  local all = {}
  for field, value in pairs(written.type_data) do
    all[field] = value
    if field:sub(-1) == ":" and shape[field:sub(1, -2)] then
      schema.skip(load, written.place .. '."' .. field .. '"', "the colon belongs outside the quotes")
    end
  end
  for field, value in pairs(written.outer) do
    local inner = all[field]
    if shape[field] and (inner == nil or type(inner) == "table" and next(inner) == nil) then
      all[field] = value
    elseif shape[field] and json.encode(inner) ~= json.encode(value) then
      schema.skip(load, written.place .. "." .. field .. " beside type_data", "the one in type_data is what counts")
    end
  end
  return all
end

---@param written KarmaWritten
---@param load KarmaLoad
---@return KarmaEntry
local function read_entry(written, load)
  local known = fields.GAME_TYPES[written.game_type]
  local entry = known and known.read(all_fields(written, known.shape, load), written.place, load)
    or { price = 0, required_level = 0 }
  entry.gestalt, entry.game_type, entry.type_data = written.gestalt, written.game_type, written.type_data
  entry.kind, entry.place = known and known.kind or "other", written.place
  entry.title = entry.title or entry.label or entry.gestalt
  entry.lower_title, entry.lower_gestalt = text.lower(entry.title), text.lower(entry.gestalt)
  entry.sellers = {}
  for _, client in ipairs(entry.provided_clients or {}) do
    table.insert(entry.provided_perps, client)
  end
  entry.provided_perps = without_repeats(entry.provided_perps or {})
  if entry.kind == "token" then entry.json_key = json.encode(entry.gestalt) .. ":" end
  entry.origin_gestalt = entry.origin_gestalt or entry.origin_full_type
  if entry.origin_gestalt then entry.kind = "origin" end
  return entry
end

---@param file table
---@param load KarmaLoad
---@return KarmaLevel[]
local function read_levels(file, load)
  local levels = fields.list(fields.level)(file.levels, FILE .. "levels", load)
  if #levels == 0 then error(FILE .. "levels must hold at least one level", 0) end
  for i, level in ipairs(levels) do
    local place = FILE .. "levels[" .. i .. "]"
    level.number = level.number or i
    if level.number ~= i then schema.reject(place .. ".number", tostring(i), level.number) end
    if level.xp_max < level.xp_min then schema.reject(place .. ".xp_max", "at least its xp_min", level.xp_max) end
    local follows = i > 1 and levels[i - 1].xp_max + 1 or level.xp_min
    if level.xp_min ~= follows then
      schema.reject(place .. ".xp_min", follows .. ", to leave no gap or overlap", level.xp_min)
    end
  end
  return levels
end

---@param a KarmaEntry
---@param b KarmaEntry
---@return boolean
local function cheaper(a, b)
  if a.required_level ~= b.required_level then return a.required_level < b.required_level end
  if a.price ~= b.price then return a.price < b.price end
  return a.gestalt < b.gestalt
end

---@param entries KarmaEntry[]
---@return table<string, KarmaEntry[]>
local function by_kind(entries)
  local kinds = { origin = {}, other = {} }
  for _, shape in pairs(fields.GAME_TYPES) do
    kinds[shape.kind] = {}
  end
  for _, entry in ipairs(entries) do
    table.insert(kinds[entry.kind], entry)
  end
  for kind, list in pairs(kinds) do
    if kind ~= "mission" then table.sort(list, cheaper) end
  end
  return kinds
end

---Works out once what commands would otherwise search for.
---@param rules KarmaRules
local function index(rules)
  for _, city in ipairs(rules.kinds.city) do
    table.insert(rules.database.provided_perps, city.gestalt)
  end
  for _, kind in ipairs { "database", "city", "agent", "proxy", "pusher" } do
    for _, seller in ipairs(rules.kinds[kind]) do
      for _, gestalt in ipairs(seller.provided_perps) do
        table.insert(rules.entries[gestalt].sellers, seller.gestalt)
      end
    end
  end
  for _, project in ipairs(rules.kinds.project) do
    gather_powerups(project, rules.entries)
  end
  for _, entry in pairs(rules.entries) do
    for _, share in ipairs(entry.tokens or {}) do
      local source = share.amount > 0 and rules.entries[share.gestalt].origin_gestalt
      if source then rules.origins[source] = share.gestalt end
    end
  end
  for _, token in ipairs(rules.kinds.token) do
    if #token.contained_tokens > 0 then table.insert(rules.derivable, token) end
    if token.is_buyable then table.insert(rules.buyable, token) end
  end
end

---@param ruleset any The parsed ruleset.json.
---@param default_game any The parsed default_game.json.
---@return KarmaRules
function loader.build(ruleset, default_game)
  local load = { types = {}, warnings = {} }
  local file = fields.ruleset(ruleset, "ruleset.json", load)
  local rules = { entries = {}, counts = {}, origins = {}, derivable = {}, buyable = {}, warnings = load.warnings }
  local entries = {}
  for i, written in ipairs(gather(file, load)) do
    entries[i] = read_entry(written, load)
    rules.entries[written.gestalt] = entries[i]
    rules.counts[written.game_type] = (rules.counts[written.game_type] or 0) + 1
  end
  rules.levels, rules.kinds = read_levels(file, load), by_kind(entries)
  if (rules.counts.TokenPerp or 0) > MOST_TOKENS then
    error(FILE .. "there are more than " .. MOST_TOKENS .. " tokens", 0)
  end
  rules.database = rules.kinds.database[1] or error(FILE .. "perps must hold a DatabasePerp", 0)
  rules.start = require("data.default_game").read(default_game, rules, load)
  rules.lower_titles = handles.titles(entries)
  for entry, handle in pairs(handles.choose(entries)) do
    entry.handle = handle
  end
  index(rules)
  rules.words, rules.places, rules.how_to_play =
    require("data.game_texts").read(pkg.json "data/game.json", rules.database)
  require("data.warnings").find(rules, entries)
  return rules
end

return loader
