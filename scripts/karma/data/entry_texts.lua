-- The ruleset's names and texts as a theme sees them, and the rules with a theme's in their place. Those rules share
-- all else with the files', so a theme never has a big ruleset read again.
local ruleset = require "data.ruleset"
local schema = require "schema"

local entry_texts = {}

local LONGEST_TITLE = 200
local SECTIONS = {
  perps = { "database", "city", "agent", "contact", "proxy", "project", "pusher", "client" },
  tokens = { "token" },
  powerups = { "powerup" },
  boosts = { "boost" },
  scandals = { "scandal" },
  missions = { "mission" },
}
local PLAIN_FIELDS = { "title", "subtitle", "description", "requirements_text", "findings_text", "knowledge_text" }

---@generic T: table
---@param original T
---@return T
local function copy(original)
  local made = {}
  for key, value in pairs(original) do
    made[key] = value
  end
  return made
end

---@param entry KarmaEntry
---@return table
local function texts_of(entry)
  local texts = { kind = entry.kind, story = entry.story.trigger == "buy" and entry.story.text or nil, tutorial = {} }
  for _, field in ipairs(PLAIN_FIELDS) do
    texts[field] = entry[field]
  end
  for i, step in ipairs(entry.tutorial or {}) do
    texts.tutorial[i] = step.description or ""
  end
  return texts
end

---The sections of game.json, and those above, each keyed by gestalt.
---@return table
function entry_texts.of_files()
  return pkg.cache("texts", function()
    local data, kinds = copy(pkg.json "data/game.json"), ruleset.load().kinds
    for section, held in pairs(SECTIONS) do
      data[section] = {}
      for _, kind in ipairs(held) do
        for _, entry in ipairs(kinds[kind]) do
          data[section][entry.gestalt] = texts_of(entry)
        end
      end
    end
    return data
  end)
end

local prose = schema.text { optional = true, lines = true, longest = math.huge } -- the theme limits what is typed
local head_count = require("data.game_texts").with_blank(prose, "the head count")
local READERS =
  { title = schema.text { longest = LONGEST_TITLE }, findings_text = head_count, knowledge_text = head_count }

---@param original KarmaEntry
---@param texts table
---@param place string
---@return KarmaEntry
local function reworded(original, texts, place)
  local entry, load = copy(original), { warnings = {} }
  for _, field in ipairs(PLAIN_FIELDS) do
    if texts[field] ~= original[field] then
      entry[field] = (READERS[field] or prose)(texts[field], place .. field, load)
    end
  end
  entry.lower_title = text.lower(entry.title)
  entry.story = { text = prose(texts.story, place .. "story", load), trigger = "buy" }
  entry.tutorial = original.tutorial and {}
  for i, step in ipairs(original.tutorial or {}) do
    entry.tutorial[i] = copy(step)
    entry.tutorial[i].description = prose(texts.tutorial[i], place .. "tutorial/" .. i, load)
  end
  return entry
end

---Points all that holds entries at those in rules.entries, and works their handles out again.
---@param rules KarmaRules
local function index_again(rules)
  local handles, entries, all = require "data.handles", rules.entries, {}
  for _, entry in pairs(entries) do
    all[#all + 1] = entry
  end
  for entry, handle in pairs(handles.choose(all)) do
    if handle ~= entry.handle then
      entries[entry.gestalt] = copy(entry)
      entries[entry.gestalt].handle = handle
    end
  end
  local function current(list)
    local found = {}
    for i, entry in ipairs(list) do
      found[i] = entries[entry.gestalt]
    end
    return found
  end
  rules.kinds = copy(rules.kinds)
  for kind, list in pairs(rules.kinds) do
    rules.kinds[kind] = current(list)
  end
  rules.derivable, rules.buyable = current(rules.derivable), current(rules.buyable)
  rules.database, rules.lower_titles = entries[rules.database.gestalt], handles.titles(all)
end

---The rules with these texts. It raises an error that names one which will not do.
---@param data table Like what of_files gives, and sharing the entries that have not changed.
---@return KarmaRules
function entry_texts.apply(data)
  local plain, files = ruleset.load(), entry_texts.of_files()
  if data == files then return plain end
  local rules = copy(plain)
  rules.entries = copy(plain.entries)
  for section in pairs(SECTIONS) do
    for gestalt, texts in pairs(data[section] ~= files[section] and data[section] or {}) do
      if texts ~= files[section][gestalt] then
        rules.entries[gestalt] = reworded(plain.entries[gestalt], texts, section .. "/" .. gestalt .. "/")
      end
    end
  end
  index_again(rules)
  rules.words, rules.places, rules.how_to_play = require("data.game_texts").read(data, rules.database)
  return rules
end

return entry_texts
