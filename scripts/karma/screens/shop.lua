-- The shop's tables: perps and tokens, a project's powerups, and image boosts.
local empires = require "rules.empires"
local format = require "format"
local phrases = require "screens.phrases"
local powerups = require "rules.powerups"
local purchases = require "rules.purchases"
local resources = require "rules.resources"

local shop = {}

---@param title string
---@return Column
local function figure(title) return { title = title, align = "right" } end

local PRICE = figure("Price")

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
  if lock then return text.style(lock:sub(1, 3) == "it " and lock:sub(4) or lock, "quiet") end
  return price > play.game.cash and resources.money(play, price - play.game.cash) .. " short"
    or text.style("for sale", "green")
end

---What a perp still has to offer, or with none what they all do. It is nil if there is nothing.
---@param play KarmaPlay
---@param seller? KarmaPerp
---@return Span?
function shop.perps(play, seller)
  local rows = {}
  for _, offer in ipairs(purchases.from(play, seller)) do
    if not purchases.is_taken(play, offer) then
      local entry = offer.entry
      local from = offer.parent and play.rules.entries[offer.parent.gestalt] or play.rules.database
      local status = availability(play, purchases.lock(play, offer), entry.price)
      rows[#rows + 1] = { name(entry), phrases.noun(entry), from.title, resources.money(play, entry.price), status }
    end
  end
  return #rows > 0 and text.table(rows, { "Offer", "Kind", "From", PRICE, "Status" }) or nil
end

---A project's powerups of one kind, under a heading that counts its slots.
---@param play KarmaPlay
---@param project KarmaPerp
---@param kind string
---@return Text
local function powerup_table(play, project, kind)
  local used, owned, for_sale = powerups.slots(play, project, kind)
  local rows, before, after = {}, play.words.before_money, play.words.after_money
  for _, offer in ipairs(play.rules.entries[project.gestalt].powerups) do
    if offer.kind == kind then
      local entry = play.rules.entries[offer.gestalt]
      local lock = powerups.has(project, offer.gestalt) and "installed"
        or resources.level_obstacle(play, offer.required_level)
        or used >= owned and "no free slot"
        or nil
      local title = entry.tokens[1] and { name(entry), " *" } or name(entry)
      local price, profiles, cost, karma = unpack(offer.cells)
      rows[#rows + 1] =
        { title, before .. price .. after, profiles, cost, karma, availability(play, lock, offer.price) }
    end
  end
  local held = kind == "ad" and play.rules.entries[project.gestalt].rename_ads_tab == true and "server" or kind
  local heading = ("Slots for %ss: %d of %d used, %d more for sale"):format(held, used, owned, for_sale)
  local columns = { "Powerup", PRICE, figure(play.words.Profiles), figure("Cost"), figure(play.words.Karma), "Status" }
  return { text.style(heading, "heading"), #rows > 0 and text.table(rows, columns) or "\n" }
end

---@param play KarmaPlay
---@param project KarmaPerp
---@return Text
function shop.powerups(play, project)
  local handle, tables = empires.handle(play, project), {}
  for i, kind in ipairs(powerups.KINDS) do
    tables[i] = powerup_table(play, project, kind)
  end
  local slot_cost = resources.money(play, play.rules.entries[project.gestalt].slot_cost)
  return {
    tables,
    "The changes are per charge. Those marked * also bring new kinds of data.\n",
    { 'Type "install POWERUP in ', handle, '".\n' },
    { "More slots cost ", slot_cost, ' each: "slots ', handle, ' ad 1".' },
  }
end

---@param play KarmaPlay
function shop.image(play)
  local karma, rows = play.game.karma, {}
  print(
    "Your ",
    play.words.karma,
    " is ",
    karma,
    " (",
    resources.standing(karma),
    "). Below 0, clients pay less and scandals strike."
  )
  for i, boost in ipairs(play.rules.kinds.boost) do
    local status = availability(play, purchases.lock(play, { entry = boost }), boost.price)
    rows[i] = { name(boost), "+" .. format.number(boost.karma_points), resources.money(play, boost.price), status }
  end
  if #rows == 0 then return print("Nobody here sells a better image.") end
  print(text.table(rows, { "Image boost", figure(play.words.Karma), PRICE, "Status" }))
  print('Type "buy NAME", as often as your conscience requires.')
end

return shop
