-- The format of the two data files: Data Dealer's, field by field. Fields that are not named here are ignored.
local format = require "format"
local schema = require "schema"

local anything = schema.anything

---@class KarmaShare
---@field gestalt string A token.
---@field amount number From 0 to 100: a share of the profiles, or a weight.
---@field is_required? boolean

---@class KarmaPowerupOffer
---@field gestalt string
---@field kind string "ad", "upgrade" or "teammember".
---@field price integer
---@field required_level integer
---@field charge_cost_modifier integer
---@field collect_amount_modifier integer
---@field collect_risk_modifier integer
---@field notification boolean
---@field cells string[] Its price and its changes to profiles, cost and karma, as the shop shows them.

---@class KarmaGoal
---@field workflow string
---@field target string
---@field amount integer
---@field project? string

---An entry of the ruleset. Beside these fields it has those of its game type, as listed below.
---@class KarmaEntry
---@field gestalt string
---@field game_type string
---@field kind string The game type as players call it, or "other".
---@field title string
---@field json_key? string A token's gestalt as the key of a JSON object, with the colon.
---@field lower_title string
---@field lower_gestalt string
---@field handle string What to type for it: its title, or its gestalt where the title is not unique.
---@field place string Where the file has it, for warnings.
---@field sellers string[] The perps that offer it.
---@field type_data table As the file has it.
---@field [string] any

---@class KarmaLevel
---@field number integer
---@field xp_min integer
---@field xp_max integer
---@field ap_max integer
---@field ap_inc_value integer
---@field ap_inc_interval number

---@class KarmaLoad: SchemaLoad
---@field types table<string, string> The game_type of each gestalt.

local LONGEST_NAME = 200
local ENTITIES = { amp = "&", lt = "<", gt = ">", quot = '"', nbsp = " " }

---@param written string
---@return string
local function without_html(written)
  if written:find("\r", 1, true) then written = written:gsub("\r\n?", "\n") end
  if written:find("<", 1, true) then written = written:gsub("<[bB][rR]%s*/?>", "\n"):gsub("</?%a[^<>]*>", "") end
  if written:find("&", 1, true) then written = written:gsub("&(%a+);", ENTITIES) end
  return written
end

local prose = schema.text { optional = true, lines = true, longest = math.huge, prepare = without_html }
local name = schema.text { optional = true, longest = LONGEST_NAME, prepare = without_html }
local flag = schema.flag(false)
local count = schema.number { default = 0 }
local signed = schema.number { default = 0, least = -1e12 }
local one = schema.number { default = 1 }
local measure = schema.number { default = 0, fractions = true }
local percent = schema.number { default = 0, most = 100, fractions = true }

---@param shape table<string, SchemaReader>
---@param essential? string Without this field the whole object is skipped.
---@return SchemaReader
local function record(shape, essential) return schema.record(shape, { unknown = "ignore", essential = essential }) end

---@param read SchemaReader
---@return SchemaReader
local function list(read) return schema.list(read, { gaps = true }) end

---A list whose items are put in the order of their `position`.
---@param read SchemaReader
---@return SchemaReader
local function ordered_list(read)
  local read_list = list(read)
  return function(value, place, load)
    local items = read_list(value, place, load)
    table.sort(items, function(a, b) return a.position < b.position end)
    return items
  end
end

---A gestalt of one of some game types, or of any. One that names nothing of the kind is skipped with a warning.
---@param ... string
---@return SchemaReader
local function reference(...)
  local kinds, allowed = { ... }, {}
  for _, kind in ipairs(kinds) do
    allowed[kind] = true
  end
  return function(value, place, load)
    if value == nil or value == "" then return nil end
    if type(value) ~= "string" then schema.reject(place, "a gestalt", value) end
    local kind = load.types[value]
    if kind and (#kinds == 0 or allowed[kind]) then return value end
    local problem = kind and " is a " .. kind .. ", not a " .. format.list(kinds, "or") or " is not in the ruleset"
    return schema.skip(load, place, '"' .. value .. '"' .. problem)
  end
end

---The gestalt in "game_type:gestalt".
---@type SchemaReader
local function full_type(value, place)
  if value == nil or value == "" then return nil end
  return type(value) == "string" and value:match(":(.+)$") or schema.reject(place, '"game_type:gestalt"', value)
end

---A record that names an entry by its `gestalt`, its `full_type` or both.
---@param shape table<string, SchemaReader>
---@return SchemaReader
local function ref(shape)
  local read = record(shape, "gestalt")
  return function(value, place, load)
    local written = schema.object(value, place)
    if written.gestalt == nil then
      local named = { gestalt = full_type(written.full_type, place .. ".full_type", load) }
      for field, item in pairs(written) do
        named[field] = item
      end
      return read(named, place, load)
    end
    local other = type(written.full_type) == "string" and written.full_type:match(":(.+)$")
    if other and other ~= written.gestalt then
      schema.skip(load, place .. ".full_type", 'it names "' .. other .. '", but the gestalt is what counts')
    end
    return read(written, place, load)
  end
end

local token = reference "TokenPerp"
local shares = list(ref { gestalt = token, amount = percent })

---@type SchemaReader
local function sprite(value, place) return next(schema.object(value, place)) ~= nil and value or nil end

---@type SchemaReader
local function token_or_share(value, place, load)
  return token(type(value) == "table" and (value.gestalt or value) or value, place, load)
end

---A price or level that is absent here is the powerup's own.
---@param powerup_type string
---@return SchemaReader
local function powerup_offers(powerup_type)
  return list(ref {
    gestalt = reference(powerup_type),
    price = schema.optional(count),
    required_level = schema.optional(count),
    charge_cost_modifier = signed,
    collect_amount_modifier = signed,
    collect_risk_modifier = signed,
    notification = flag,
  })
end

local COMMON = {
  title = name,
  label = name,
  subtitle = prose,
  description = prose,
  price = count,
  required_level = count,
  story = record { text = prose, trigger = name },
  perp_sprite = sprite,
  popup_sprite = sprite,
  slot_sprite = sprite,
}
local WORKER = { charge_time = measure, xp_inc = one, collect_AP_cost = one }
local SOURCE = { charge_cost = count, collect_amount = count, collect_risk = signed, tokens = shares }

local CITY = {
  provided_perps = list(reference("AgentPerp", "PusherPerp", "ProxyPerp")),
  profiles_max = count,
  profileset_size = count,
  tokens = shares,
}
local PROJECT = {
  slot_cost = count,
  rename_ads_tab = anything,
  ad_slots = count,
  max_ad_slots = count,
  provided_ads = powerup_offers "AdPowerup",
  upgrade_slots = count,
  max_upgrade_slots = count,
  provided_upgrades = powerup_offers "UpgradePowerup",
  teammember_slots = count,
  max_teammember_slots = count,
  provided_teammembers = powerup_offers "TeamMemberPowerup",
}
local PROXY = { provided_perps = list(reference "ProjectPerp"), max_slots = count, max_instances = one }
local PUSHER = {
  provided_perps = list(reference "ClientPerp"),
  provided_clients = list(reference "ClientPerp"),
  required_providers = list(reference()),
}
local CLIENT = {
  income_base = measure,
  income_factor = measure,
  consumed_tokens = shares,
  provided_tokens = anything,
  required_providers = list(reference()),
  requirements_text = prose,
}
local TOKEN = {
  contained_tokens = ordered_list(ref { gestalt = token, amount = percent, is_required = flag, position = signed }),
  is_buyable = flag,
  is_supertoken = flag,
  requirements_text = prose,
  findings_text = prose,
  knowledge_text = prose,
  origin_gestalt = name,
  origin_full_type = full_type,
}

local workflow = schema.choice({
  "buy_perp",
  "buy_powerup",
  "charge_perp",
  "collect_profiles",
  "collect_cash",
  "integrate_profiles",
  "upgrade_token",
}, { skip = true })
local goal = record(
  { workflow = workflow, target = reference(), amount = count, project = reference(), position = signed },
  "target"
)
local reward_target = schema.choice(
  { "cash_value", "xp_value", "karma_value", "ap_value", "collect_amount" },
  { skip = true }
)
local MISSION = {
  required_mission = reference "Mission",
  goals = ordered_list(function(value, place, load)
    local read = goal(value, place, load)
    if value.workflow == nil then schema.reject(place .. ".workflow", "given", nil) end
    return read and read.workflow and read or nil
  end),
  rewards = list(record({ target = reward_target, amount = signed }, "target")),
  provided_tokens = list(token_or_share),
  tutorial = list(record {
    description = prose,
    buyPerp = reference(),
    buyParent = reference(),
    integrateProfileSet = reference(),
  }),
}

---@param kind string
---@param ... table<string, SchemaReader>
---@return {kind: string, shape: table<string, SchemaReader>, read: SchemaReader}
local function game_type(kind, ...)
  local shape = {}
  for _, part in ipairs { COMMON, ... } do
    for field, read in pairs(part) do
      shape[field] = read
    end
  end
  return { kind = kind, shape = shape, read = record(shape) }
end

local fields = { name = name, list = list, reference = reference, full_type = full_type }

fields.GAME_TYPES = {
  DatabasePerp = game_type "database",
  CityPerp = game_type("city", CITY),
  AgentPerp = game_type("agent", { provided_perps = list(reference "ContactPerp") }),
  ContactPerp = game_type("contact", WORKER, SOURCE),
  ProxyPerp = game_type("proxy", PROXY),
  ProjectPerp = game_type("project", WORKER, SOURCE, PROJECT),
  PusherPerp = game_type("pusher", PUSHER),
  ClientPerp = game_type("client", WORKER, CLIENT),
  TokenPerp = game_type("token", WORKER, TOKEN),
  AdPowerup = game_type("powerup", { tokens = shares }),
  UpgradePowerup = game_type("powerup", { tokens = shares }),
  TeamMemberPowerup = game_type("powerup", { tokens = shares }),
  Karmalauter = game_type("boost", { karma_points = schema.number { least = 1 } }),
  Karmalizer = game_type("scandal", { karma_points = schema.number { least = -200, most = -1 } }),
  Mission = game_type("mission", MISSION),
}

fields.entry = record({ game_type = name, type_data = schema.object }, "game_type")

fields.ruleset = record {
  perps = anything,
  tokens = anything,
  powerups = anything,
  levels = anything,
  missions = anything,
  karmalauters = anything,
  karmalizers = anything,
}

fields.default_game = record { Imperium = anything, game_values = anything }

fields.level = record {
  number = schema.optional(count),
  xp_min = count,
  xp_max = count,
  ap_max = count,
  ap_inc_value = count,
  ap_inc_interval = schema.number { least = 1, fractions = true },
}

fields.game_values = record {
  cash_value = count,
  karma_value = schema.number { default = 0, least = -100, most = 100 },
  xp_value = count,
  xp_level = anything,
  ap_snapshot = count,
  profiles_value = count,
  profiles_max = count,
}

return fields
