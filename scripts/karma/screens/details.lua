-- What there is to say about one entry or perp: for "look", "shop NAME" and "tokens NAME".
local database = require "rules.database"
local empires = require "rules.empires"
local format = require "format"
local goals = require "rules.goals"
local phrases = require "screens.phrases"
local powerups = require "rules.powerups"
local purchases = require "rules.purchases"
local resources = require "rules.resources"
local shop = require "screens.shop"
local workers = require "rules.workers"

local details = {}

local MOST_SETS_SHOWN = 10
local MOST_TOKENS_SHOWN = 20

---A table stands on lines of its own, so only prose needs a break before it.
---@param lines Text[]
---@param ... Text
local function add(lines, ...) lines[#lines + 1] = { type(lines[#lines]) == "table" and "\n" or "", ... } end

---@param play KarmaPlay
---@param wanted KarmaShare[]
---@return Span
local function needs(play, wanted)
  local rows = {}
  for _, share in ipairs(wanted) do
    local token = play.rules.entries[share.gestalt]
    if token.kind == "token" then
      local title = share.is_required and token.title .. " (required)" or token.title
      rows[#rows + 1] = { title, share.amount, phrases.percent(play.game.tokens[share.gestalt] or 0) }
    end
  end
  return text.table(rows, { "Wants", { title = "Weight", align = "right" }, { title = "You have", align = "right" } })
end

---@param play KarmaPlay
---@param entry KarmaEntry
---@return string
local function duration(play, entry) return format.duration(entry.charge_time / play.speed / 1000) end

---What is said of each kind. There is no perp for an entry that is only on offer.
---@type table<string, fun(lines: Text[], play: KarmaPlay, entry: KarmaEntry, perp: KarmaPerp?)>
local sections = {}

function sections.contact(lines, play, entry, perp)
  perp = perp or { id = 0, gestalt = entry.gestalt, kind = entry.kind }
  add(lines, "Takes ", duration(play, entry), ", at ", phrases.figures(play, perp), ".")
  add(lines, "Yields: ", phrases.shares(play, powerups.tokens(play, perp)), ".")
end
sections.project = sections.contact

function sections.client(lines, play, entry)
  if entry.requirements_text then add(lines, entry.requirements_text) end
  add(
    lines,
    "A deal takes ",
    duration(play, entry),
    " and would pay ",
    resources.money(play, database.income(play, entry)),
    " now."
  )
  if #entry.consumed_tokens > 0 then table.insert(lines, needs(play, entry.consumed_tokens)) end
end

function sections.city(lines, play, entry)
  add(lines, "Makes room for ", resources.profiles(play, entry.profiles_max), ".")
end

function sections.proxy(lines, play, entry, perp)
  local held = perp and " and has " .. purchases.projects_in(play, perp) or ""
  add(lines, "Can run ", format.count(entry.max_slots, "project"), held, ".")
end

function sections.boost(lines, play, entry) add(lines, "Adds ", entry.karma_points, " ", play.words.karma, ".") end

function sections.powerup(lines, play, entry)
  if #entry.tokens > 0 then add(lines, "Adds: ", phrases.shares(play, database.add_shares({}, entry.tokens)), ".") end
end

function sections.token(lines, play, entry)
  add(lines, phrases.about(entry, "knowledge_text", goals.head_count(play, entry.gestalt)))
  if #entry.contained_tokens == 0 then return end
  if entry.requirements_text then add(lines, entry.requirements_text) end
  add(lines, "Charging it works it out from other tokens, in ", duration(play, entry), ".")
  table.insert(lines, needs(play, entry.contained_tokens))
end

function sections.database(lines, play)
  local game = play.game
  add(lines, "Holds ", resources.profiles(play, game.profiles), ", with room for ", format.number(game.capacity), ".")
  local known = 0
  for _, token in ipairs(play.rules.kinds.token) do
    local amount = game.tokens[token.gestalt]
    known = known + (amount and 1 or 0)
    if amount and known <= MOST_TOKENS_SHOWN then
      add(lines, "  ", phrases.about(token, "knowledge_text", game.profiles * amount / 100))
    end
  end
  if known > MOST_TOKENS_SHOWN then add(lines, "  and ", known - MOST_TOKENS_SHOWN, " more kinds of fact") end
  add(
    lines,
    #game.queue > 0 and "Waiting to be integrated, oldest first:"
      or "No " .. play.words.profiles .. " wait to be integrated."
  )
  for place = 1, math.min(#game.queue, MOST_SETS_SHOWN) do
    local set = game.queue[place]
    add(lines, "  ", place, ". ", phrases.set(play, set))
  end
  if #game.queue > MOST_SETS_SHOWN then add(lines, "  and ", #game.queue - MOST_SETS_SHOWN, " more") end
  add(lines, "Its commands are ", text.command("integrate"), " and ", text.command("tokens"), ".")
end

---@param play KarmaPlay
---@param entry KarmaEntry
---@param perp? KarmaPerp
---@return Text[]
local function describe(play, entry, perp)
  local lines = {}
  local parent = perp and perp.parent and empires.entry(play, play.game.perps[perp.parent])
  local role = { " (", phrases.noun(entry), parent and ", under " .. parent.title or "", ")" }
  add(lines, text.style(entry.title, "heading"), entry.kind ~= "database" and role or "")
  if entry.subtitle then add(lines, entry.title, " ", entry.subtitle, ".") end
  if entry.description then add(lines, entry.description) end
  if sections[entry.kind] then sections[entry.kind](lines, play, entry, perp) end
  return lines
end

---An entry that is not a perp of the player's.
---@param play KarmaPlay
---@param entry KarmaEntry
---@return Text
function details.entry(play, entry)
  local lines = describe(play, entry)
  if #entry.provided_perps > 0 then add(lines, "Offers ", purchases.titles(play, entry.provided_perps, "and"), ".") end
  local offer, worker = purchases.of(play, entry)[1], workers.of(play, entry.gestalt)[1]
  if worker then add(lines, "State: ", phrases.state(play, worker), ".") end
  if offer and not purchases.is_taken(play, offer) then
    local lock = purchases.lock(play, offer)
    add(
      lines,
      "Price ",
      resources.money(play, entry.price),
      lock and ", but " .. lock .. "." or { ": ", text.command("buy " .. entry.handle) }
    )
  end
  return lines
end

---@param play KarmaPlay
---@param perp KarmaPerp
---@param footer Text
---@return Text
function details.perp(play, perp, footer)
  local entry = empires.entry(play, perp)
  if not entry then return { "It lies dormant until the ruleset has ", perp.gestalt, " again.\n", footer } end
  local lines, worker = describe(play, entry, perp), workers.at(play, perp)
  if perp.kind == "project" then
    local installed = {}
    for i, offer in ipairs(powerups.installed(play, perp)) do
      installed[i] = offer.gestalt
    end
    local titles = #installed > 0 and purchases.titles(play, installed, "and") or "none"
    add(lines, "Powerups: ", titles, ". For more: ", text.command("shop " .. empires.handle(play, perp)))
  end
  if worker then add(lines, "State: ", phrases.state(play, worker), ".") end
  local for_sale = shop.perps(play, perp)
  if for_sale then table.insert(lines, for_sale) end
  add(lines, footer)
  return lines
end

return details
