-- A project's powerups and the slots that hold them.
local database = require "rules.database"
local empires = require "rules.empires"
local formulas = require "rules.formulas"
local resources = require "rules.resources"

local powerups = {}

powerups.KINDS = { "ad", "upgrade", "teammember" }
powerups.NOUNS = { ad = "ad", upgrade = "upgrade", teammember = "team member" }

---@param project KarmaPerp
---@param gestalt string
---@return integer? first
---@return integer? last
local function position(project, gestalt) return (project.powerups or ""):find(" " .. gestalt .. " ", 1, true) end

---Those that a perp has installed and the ruleset still offers it.
---@param play KarmaPlay
---@param perp KarmaPerp
---@return KarmaPowerupOffer[]
function powerups.installed(play, perp)
  local installed, offered = {}, play.rules.entries[perp.gestalt].powerup_offers
  for gestalt in (perp.powerups or ""):gmatch("[^ ]+") do
    installed[#installed + 1] = offered[gestalt]
  end
  return installed
end

---A contact's or project's figures, with whatever is installed.
---@param play KarmaPlay
---@param perp KarmaPerp
---@return integer cost
---@return integer amount
---@return integer risk
function powerups.figures(play, perp)
  local entry = play.rules.entries[perp.gestalt]
  local cost, amount, risk = entry.charge_cost, entry.collect_amount, entry.collect_risk
  if perp.kind ~= "project" then return cost, amount, risk end
  for _, offer in ipairs(powerups.installed(play, perp)) do
    cost = cost + offer.charge_cost_modifier
    amount = amount + offer.collect_amount_modifier
    risk = risk + offer.collect_risk_modifier
  end
  return math.max(0, cost), math.max(1, amount), risk
end

---The tokens that a contact's or project's profiles hold.
---@param play KarmaPlay
---@param perp KarmaPerp
---@return table<string, number>
function powerups.tokens(play, perp)
  local amounts = database.add_shares({}, play.rules.entries[perp.gestalt].tokens)
  for _, offer in ipairs(powerups.installed(play, perp)) do
    database.add_shares(amounts, play.rules.entries[offer.gestalt].tokens)
  end
  return amounts
end

---@param play KarmaPlay
---@param project KarmaPerp
---@param kind string
---@return integer used
---@return integer owned
---@return integer for_sale
function powerups.slots(play, project, kind)
  local entry, used = play.rules.entries[project.gestalt], 0
  for _, offer in ipairs(powerups.installed(play, project)) do
    if offer.kind == kind then used = used + 1 end
  end
  local owned = entry[kind .. "_slots"] + (project.slots and project.slots[kind] or 0)
  return used, owned, math.max(0, entry["max_" .. kind .. "_slots"] - owned)
end

---@param play KarmaPlay
---@param project KarmaPerp
---@param gestalt string
---@return KarmaPowerupOffer?
function powerups.offer(play, project, gestalt) return play.rules.entries[project.gestalt].powerup_offers[gestalt] end

---@param project KarmaPerp
---@param gestalt string
---@return boolean
function powerups.has(project, gestalt) return position(project, gestalt) ~= nil end

---@param play KarmaPlay
---@param project KarmaPerp
---@param offer KarmaPowerupOffer
---@return string? reason
---@return boolean? for_want_of_a_slot
function powerups.obstacle(play, project, offer)
  if powerups.has(project, offer.gestalt) then return "it is installed already" end
  local too_early = resources.level_obstacle(play, offer.required_level)
  if too_early then return too_early end
  local used, owned = powerups.slots(play, project, offer.kind)
  if used >= owned then return "no " .. powerups.NOUNS[offer.kind] .. " slot is free", true end
  return resources.obstacle(play, offer.price, 0)
end

---@param play KarmaPlay
---@param project KarmaPerp
---@param offer KarmaPowerupOffer
function powerups.install(play, project, offer)
  resources.pay(play, offer.price, 0)
  project.powerups = (project.powerups or " ") .. offer.gestalt .. " "
  local entry = play.rules.entries[offer.gestalt]
  empires.report(play, { kind = "installed", project = project, entry = entry, price = offer.price })
  resources.add_xp(play, 1)
end

---@param play KarmaPlay
---@param project KarmaPerp
---@param offer KarmaPowerupOffer One that is installed.
function powerups.sell(play, project, offer)
  local refund = formulas.refund(offer.price)
  local first, last = position(project, offer.gestalt)
  project.powerups = project.powerups:sub(1, first) .. project.powerups:sub(last + 1)
  play.game.cash = play.game.cash + refund
  empires.report(play, { kind = "sold", project = project, entry = play.rules.entries[offer.gestalt], refund = refund })
  resources.add_xp(play, 1)
end

---@param play KarmaPlay
---@param project KarmaPerp
---@param kind string
---@param count integer
---@return string?
function powerups.slot_obstacle(play, project, kind, count)
  local _, owned, for_sale = powerups.slots(play, project, kind)
  if count > for_sale then return "it has " .. owned .. ", and can take " .. for_sale .. " more" end
  return resources.obstacle(play, count * play.rules.entries[project.gestalt].slot_cost, 0)
end

---@param play KarmaPlay
---@param project KarmaPerp
---@param kind string
---@param count integer
function powerups.buy_slots(play, project, kind, count)
  local price = count * play.rules.entries[project.gestalt].slot_cost
  resources.pay(play, price, 0)
  project.slots = project.slots or {}
  project.slots[kind] = (project.slots[kind] or 0) + count
  empires.report(play, { kind = "slots", project = project, slot = kind, count = count, price = price })
end

return powerups
