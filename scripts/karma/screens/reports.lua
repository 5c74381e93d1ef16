-- Tells the player what the rules say has happened.
local format = require "format"
local phrases = require "screens.phrases"
local powerups = require "rules.powerups"
local resources = require "rules.resources"
local ruleset = require "data.ruleset"

local reports = {}

local UNLOCKED_BY_LEVEL = { "city", "agent", "contact", "proxy", "project", "boost" }

---@type table<string, fun(event: table, play: KarmaPlay)>
local tell = {}

---@param play KarmaPlay
---@param change integer
---@return string
local function karma_note(play, change)
  return change ~= 0 and " " .. play.words.Karma .. " " .. resources.signed(change) .. "." or ""
end

---@param entries KarmaEntry[]
---@return string
local function with_nouns(entries)
  local words = {}
  for i, entry in ipairs(entries) do
    words[i] = entry.title .. " (" .. phrases.noun(entry) .. ")"
  end
  return format.list(words)
end

---@param entry KarmaEntry
local function show_purchase(entry)
  if entry.story.trigger == "buy" and entry.story.text then print(text.style(entry.story.text, "italic")) end
  me:gmcp("Karma.Entry", ruleset.depict(entry))
end

function tell.adviser(event, play) print(text.style({ play.words.Adviser, ": " }, "notice"), event.words) end

function tell.postponed(event, play)
  print(
    "Your ",
    play.words.adviser,
    " could not see to that: ",
    event.reason,
    ". Later, type: ",
    text.command(event.command)
  )
end

function tell.bought(event, play)
  local entry = event.entry
  local price = entry.price > 0 and " for " .. resources.money(play, entry.price) or ", free"
  print("You buy ", with_nouns { entry }, price, ".", karma_note(play, event.karma or 0))
  if entry.kind == "city" then
    local room, bonus = format.number(entry.profiles_max), format.number(entry.profileset_size)
    print(
      "Your ",
      play.words.database,
      " has room for ",
      room,
      " more, and ",
      bonus,
      " ",
      play.words.profiles,
      " join the queue."
    )
  end
  show_purchase(entry)
  if #event.unlocked > 0 then print("Now interested in your data: ", with_nouns(event.unlocked), ".") end
end

function tell.charged(event, play)
  local cost = event.ap > 0 and event.ap .. " AP" or resources.money(play, event.cash)
  local deal = event.charge.cash and " The deal is worth " .. resources.money(play, event.charge.cash) .. "." or ""
  local time = format.duration((event.charge.ends - play.now) / 1000)
  print("You charge ", event.entry.title, " for ", cost, ": ready in ", time, ".", deal)
end

function tell.paid(event, play)
  print("You collect ", resources.money(play, event.cash), " from ", event.entry.title, ".")
end

function tell.delivered(event, play)
  print("You collect ", phrases.set(play, event.set), ".", karma_note(play, event.karma))
end

function tell.derived(event, play)
  local before, after = phrases.percent(event.before), phrases.percent(event.after)
  if before == after then return print(event.entry.title, " stays at ", after, ". It takes new data to learn more.") end
  print("You work out ", event.entry.title, ": from ", before, " to ", after, " of your ", play.words.profiles, ".")
end

function tell.integrated(event, play)
  local set, merge = event.set, event.merge
  local counts = format.number(merge.new) .. " new, " .. format.count(merge.duplicates, "duplicate")
  print("You integrate ", phrases.set(play, set), ": ", counts, ".")
  for _, token in ipairs(next(event.learnt) and play.rules.kinds.token or {}) do
    local amount = event.learnt[token.gestalt]
    if amount then print("  ", phrases.about(token, "findings_text", set.size * amount / 100)) end
  end
  if merge.after == play.game.capacity then
    print("Your ", play.words.database, " is full. Only another city makes more room.")
  end
end

function tell.scandal(event, play)
  local entry = event.entry
  print(text.style({ "Scandal! ", entry.title }, "bold red"), entry.description and { "\n", entry.description } or "")
  print(
    event.karma < 0 and play.words.Karma .. " " .. event.karma .. ". " or "",
    "To repair your name, see ",
    text.command("image"),
    "."
  )
  me:gmcp("Karma.Entry", ruleset.depict(entry))
end

---@param project KarmaPerp
---@param play KarmaPlay
local function show_figures(project, play) print("It now takes ", phrases.figures(play, project), ".") end

function tell.installed(event, play)
  local project = play.rules.entries[event.project.gestalt]
  print("You install ", event.entry.title, " in ", project.title, " for ", resources.money(play, event.price), ".")
  show_purchase(event.entry)
  show_figures(event.project, play)
end

function tell.sold(event, play)
  local project = play.rules.entries[event.project.gestalt]
  print("You sell ", event.entry.title, " from ", project.title, " for ", resources.money(play, event.refund), ".")
  show_figures(event.project, play)
end

function tell.slots(event, play)
  local slots = format.count(event.count, powerups.NOUNS[event.slot] .. " slot")
  print(
    "You add ",
    slots,
    " to ",
    play.rules.entries[event.project.gestalt].title,
    " for ",
    resources.money(play, event.price),
    "."
  )
end

---@param project KarmaEntry
---@param is_new fun(required: integer): boolean
local function show_new_powerups(project, is_new, play)
  local titles = {}
  for _, offer in ipairs(project.powerups) do
    if is_new(offer.required_level) then
      local title = play.rules.entries[offer.gestalt].title
      titles[#titles + 1] =
        { #titles > 0 and ", " or "", offer.notification and text.style(title .. " (!)", "bold") or title }
    end
  end
  if #titles > 0 then print("New for ", project.title, ": ", titles, ".") end
end

function tell.level(event, play)
  local level, unlocked = event.level, {}
  local function is_new(required) return required > event.from and required <= level.number end
  print(
    text.style("You reach level " .. level.number .. "!", "bold green"),
    " Your AP are refilled, to ",
    level.ap_max,
    "."
  )
  for _, kind in ipairs(UNLOCKED_BY_LEVEL) do
    for _, entry in ipairs(play.rules.kinds[kind]) do
      if is_new(entry.required_level) then unlocked[#unlocked + 1] = entry end
    end
  end
  if #unlocked > 0 then print("Unlocked: ", with_nouns(unlocked), ".") end
  for _, project in ipairs(play.rules.kinds.project) do
    if play.owned[project.gestalt] then show_new_powerups(project, is_new, play) end
  end
end

function tell.mission(event, play) print("\n", phrases.briefing(play, event.mission), "\n") end

function tell.accomplished(event, play)
  local heading = text.style({ "Mission complete: ", event.mission.title }, "bold green")
  print(heading, "\n  You get ", phrases.rewards(play, event.mission), ".")
end

function tell.stopped(event) print("Stopped at ", event.title, ": ", event.reason, ".") end

---@param play KarmaPlay
function reports.show(play)
  for _, event in ipairs(play.events) do
    tell[event.kind](event, play)
  end
end

return reports
