-- Keeping the data file's texts true when a theme renames what they mention.
local mentions = {}

local LETTER = "^[%w\128-\255]"

---Replaces each whole old name in a text, trying the longest first.
---@param written string
---@param renamed table<string, string> The new name for each old one.
---@return string
function mentions.update(written, renamed)
  local found = {}
  for old in pairs(renamed) do
    local first, last = written:find(old, 1, true)
    while first do
      local whole = not (first > 1 and written:find(LETTER, first - 1) or written:find(LETTER, last + 1))
      if whole then found[#found + 1] = { first = first, last = last, new = renamed[old] } end
      first, last = written:find(old, last + 1, true)
    end
  end
  table.sort(found, function(a, b) return a.first < b.first or a.first == b.first and a.last > b.last end)
  local parts, done = {}, 0
  for _, mention in ipairs(found) do
    if mention.first > done then
      parts[#parts + 1], done = written:sub(done + 1, mention.first - 1) .. mention.new, mention.last
    end
  end
  return table.concat(parts) .. written:sub(done + 1)
end

local NAMED_LISTS = { "products", "equipment", "locations", "stores", "npcs" }
local TEXTS = {
  products = { "min_message", "max_message" },
  locations = { "description" },
  stores = { "name", "description" },
  events = { "description" },
}

---The new name for each that a theme has changed. A name that stays, and holds one of those, stands for itself, so
---that renaming Ice spares Ice Cream.
---@param rules TradingRules
---@param file TradingRules
---@return table<string, string>
local function renamed(rules, file)
  local changed, kept = {}, {}
  local function compare(old, new)
    if old ~= new then changed[old] = new end
  end
  compare(file.title, rules.title)
  compare(file.bookie_name, rules.bookie_name)
  for _, list in ipairs(NAMED_LISTS) do
    for key, entry in pairs(rules.by_key[list]) do
      if file.by_key[list][key] then compare(file.by_key[list][key].name, entry.name) end
      if list ~= "stores" then kept[#kept + 1] = entry.name end
    end
  end
  local all = {}
  for _, name in ipairs(kept) do
    if mentions.update(name, changed) ~= name then all[name] = name end
  end
  for old, new in pairs(changed) do
    all[old] = new
  end
  return all
end

---Brings the texts that are still the file's own up to a theme's names.
---@param rules TradingRules
---@param file TradingRules
function mentions.follow(rules, file)
  rules.renamed = renamed(rules, file)
  local function update(entry, original, fields)
    for _, field in ipairs(original and fields or {}) do
      if entry[field] == original[field] then entry[field] = mentions.update(entry[field], rules.renamed) end
    end
  end
  update(rules, file, { "gate_name", "gate_description", "intro", "bookie_message" })
  for list, fields in pairs(TEXTS) do
    for key, entry in pairs(rules.by_key[list]) do
      update(entry, file.by_key[list][key], fields)
    end
  end
end

return mentions
