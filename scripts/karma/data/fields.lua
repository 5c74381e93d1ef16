-- The format of the two data files: Data Dealer's, field by field. Fields that are not named here are ignored.
local readers = require "data/readers"

local count, signed, flag, prose, name = readers.count, readers.signed, readers.flag, readers.prose, readers.name
local list, record, reference, anything = readers.list, readers.record, readers.reference, readers.anything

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

local one = readers.number { absent = 1 }
local measure = readers.number { fractions = true }
local percent = readers.number { most = 100, fractions = true }
local token = reference "TokenPerp"
local shares = list(record({ gestalt = token, amount = percent }, "gestalt"))

---@type KarmaReader
local function sprite(value, place, load) return next(readers.object(value, place, load)) ~= nil and value or nil end

---@type KarmaReader
local function token_or_share(value, place, load)
  return token(type(value) == "table" and (value.gestalt or value) or value, place, load)
end

---@param powerup_type string
---@return KarmaReader
local function powerup_offers(powerup_type)
  return list(record({
    gestalt = reference(powerup_type),
    price = count,
    required_level = count,
    charge_cost_modifier = signed,
    collect_amount_modifier = signed,
    collect_risk_modifier = signed,
    notification = flag,
  }, "gestalt"))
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
  required_providers = list(reference()),
  requirements_text = prose,
}
local TOKEN = {
  contained_tokens = list(
    record({ gestalt = token, amount = percent, is_required = flag, position = signed }, "gestalt")
  ),
  is_buyable = flag,
  is_supertoken = flag,
  requirements_text = prose,
  findings_text = prose,
  knowledge_text = prose,
  origin_gestalt = name,
}

local workflow = readers.choice(
  "buy_perp",
  "buy_powerup",
  "charge_perp",
  "collect_profiles",
  "collect_cash",
  "integrate_profiles",
  "upgrade_token"
)
local goal = record(
  { workflow = workflow, target = reference(), amount = count, project = reference(), position = signed },
  "target"
)
local reward_target = readers.choice("cash_value", "xp_value", "karma_value", "ap_value", "collect_amount")
local MISSION = {
  required_mission = reference "Mission",
  goals = list(function(value, place, load)
    local read = goal(value, place, load)
    if value.workflow == nil then readers.reject(place .. ".workflow", "given", nil) end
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
---@param ... table<string, KarmaReader>
---@return {kind: string, read: KarmaReader}
local function game_type(kind, ...)
  local shape = {}
  for _, part in ipairs { COMMON, ... } do
    for field, read in pairs(part) do
      shape[field] = read
    end
  end
  return { kind = kind, read = record(shape) }
end

local fields = {}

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
  Karmalauter = game_type("boost", { karma_points = readers.number { least = 1 } }),
  Karmalizer = game_type("scandal", { karma_points = readers.number { least = -200, most = -1 } }),
  Mission = game_type("mission", MISSION),
}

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
  number = count,
  xp_min = count,
  xp_max = count,
  ap_max = count,
  ap_inc_value = count,
  ap_inc_interval = readers.number { least = 1, fractions = true },
}

fields.game_values = record {
  cash_value = count,
  karma_value = readers.number { least = -100, most = 100 },
  xp_value = count,
  ap_snapshot = count,
  profiles_value = count,
  profiles_max = count,
}

return fields
