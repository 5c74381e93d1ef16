-- The shop's tables: perps and tokens, a project's powerups, and image boosts.
local format = require "format"
local means = require "means"
local naming = require "naming"
local offers = require "offers"
local phrases = require "phrases"
local powerups = require "powerups"

local catalogue = {}

local PRICE = { title = "Price", align = "right" }

---A title that shows the entry when clicked. One that is not unique carries its gestalt.
---@param entry KarmaEntry
---@return Span
local function name(entry)
  local label = entry.handle == entry.title and entry.title or entry.title .. " (" .. entry.gestalt .. ")"
  return text.command(label, "shop " .. entry.gestalt)
end

---@param play KarmaPlay
---@param lock string?
---@param price integer
---@return Text
local function availability(play, lock, price)
  if lock then return text.style((lock:gsub("^it ", "")), "quiet") end
  return price > play.game.cash and means.money(price - play.game.cash) .. " short" or text.style("for sale", "green")
end

---What a perp still has to offer, or with none what they all do. It is nil if there is nothing.
---@param play KarmaPlay
---@param seller? KarmaPerp
---@return Span?
function catalogue.perps(play, seller)
  local rows = {}
  for _, offer in ipairs(offers.from(play, seller)) do
    if not offers.is_taken(play, offer) then
      local entry = offer.entry
      local from = offer.parent and play.rules.entries[offer.parent.gestalt] or play.rules.database
      local status = availability(play, offers.lock(play, offer), entry.price)
      rows[#rows + 1] = { name(entry), phrases.noun(entry), from.title, means.money(entry.price), status }
    end
  end
  return #rows > 0 and text.table(rows, { "Offer", "Kind", "From", PRICE, "Status" }) or nil
end

---@param play KarmaPlay
---@param offer KarmaPowerupOffer
---@return string
local function effect(play, offer)
  local words = { phrases.signed(offer.collect_amount_modifier) .. " profiles" }
  if offer.charge_cost_modifier ~= 0 then words[#words + 1] = "cost " .. phrases.signed(offer.charge_cost_modifier) end
  if offer.collect_risk_modifier ~= 0 then
    words[#words + 1] = "karma " .. phrases.signed(-offer.collect_risk_modifier)
  end
  if #play.rules.entries[offer.gestalt].tokens > 0 then words[#words + 1] = "new data" end
  return table.concat(words, ", ")
end

---@param play KarmaPlay
---@param project KarmaPerp
---@return Text
function catalogue.powerups(play, project)
  local entry, rows, free, slots = play.rules.entries[project.gestalt], {}, {}, {}
  for i, kind in ipairs(powerups.KINDS) do
    local used, owned, for_sale = powerups.slots(play, project, kind)
    free[kind], slots[i] = used < owned, ("%s %d/%d (up to %d)"):format(kind, used, owned, owned + for_sale)
  end
  for i, offer in ipairs(entry.powerups) do
    local lock = powerups.has(project, offer.gestalt) and "installed"
      or means.level_obstacle(play, offer.required_level)
      or not free[offer.kind] and "no free slot"
      or nil
    local status = availability(play, lock, offer.price)
    rows[i] =
      { name(play.rules.entries[offer.gestalt]), offer.kind, means.money(offer.price), effect(play, offer), status }
  end
  local handle = naming.handle(play, project)
  return {
    text.table(rows, { "Powerup", "Slot", PRICE, "Effect", "Status" }),
    { "Slots: ", table.concat(slots, ", "), ".\n" },
    { 'Type "install POWERUP in ', handle, '".\n' },
    { "More slots cost ", means.money(entry.slot_cost), ' each: "slots ', handle, ' ad 1".' },
  }
end

---@param play KarmaPlay
function catalogue.image(play)
  local karma, rows = play.game.karma, {}
  print("Your karma is ", karma, " (", means.standing(karma), "). Below 0, clients pay less and scandals strike.")
  for i, boost in ipairs(play.rules.kinds.boost) do
    local status = availability(play, offers.lock(play, { entry = boost }), boost.price)
    rows[i] = { name(boost), "+" .. format.number(boost.karma_points), means.money(boost.price), status }
  end
  if #rows == 0 then return print("Nobody here sells a better image.") end
  print(text.table(rows, { "Image boost", { title = "Karma", align = "right" }, PRICE, "Status" }))
  print('Type "buy NAME", as often as your conscience requires.')
end

return catalogue
