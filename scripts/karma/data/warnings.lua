-- Finds what a ruleset says in good form but to no effect, which its author would otherwise learn only by playing.
local warnings = {}

local CANNOT_BE_OWNED = { powerup = true, boost = true, scandal = true, mission = true, other = true }

---What is wrong with an entry of each kind.
---@type table<string, fun(note: fun(problem: string), entry: KarmaEntry, rules: KarmaRules)>
local checks = {}

function checks.client(note, client, rules)
  if #client.sellers == 0 then return end -- nobody will meet it
  if #client.required_providers == 0 then note("has no required_providers, so it can never be bought") end
  for _, provider in ipairs(client.required_providers) do
    local entry = rules.entries[provider]
    if CANNOT_BE_OWNED[entry.kind] then
      note(('requires "%s", but a %s never counts as a provider'):format(provider, entry.game_type))
    end
  end
  if #client.consumed_tokens == 0 and (client.income_factor > 0 or client.provided_tokens) then
    note("has no consumed_tokens, so it pays only its income_base; provided_tokens play no part in income")
  end
end

function checks.pusher(note, pusher, rules)
  if #pusher.provided_perps == 0 then return note("has no provided_clients, so it can never be bought") end
  local opens = math.huge
  for _, client in ipairs(pusher.provided_perps) do
    opens = math.min(opens, math.max(1, rules.entries[client].required_level))
  end
  if pusher.required_level > opens then
    note("has a required_level with no effect: a pusher opens with its first client, at level " .. opens)
  end
end

function checks.proxy(note, proxy)
  if #proxy.provided_perps == 0 then return note("has no provided_perps, so it offers no projects") end
  if proxy.max_slots == 0 then note("has no max_slots, so it can hold none of its projects") end
end

function checks.scandal(note, scandal)
  if scandal.price > 0 then note("has a price with no effect: a scandal costs only karma") end
end

function checks.origin(note, origin, rules)
  if not rules.entries[origin.origin_gestalt] then
    note('marks profiles from "' .. origin.origin_gestalt .. '", which is not in the ruleset')
  end
end

function checks.token(note, token)
  for _, field in ipairs { "findings_text", "knowledge_text" } do
    if token[field] and not token[field]:find("%s", 1, true) then
      note("has a " .. field .. " with no %s for the head count, so it is not shown")
    end
  end
end

---Adds to the rules' warnings.
---@param rules KarmaRules
---@param entries KarmaEntry[]
function warnings.find(rules, entries)
  for _, entry in ipairs(entries) do
    local function note(problem) table.insert(rules.warnings, entry.place .. " " .. problem) end
    if checks[entry.kind] then checks[entry.kind](note, entry, rules) end
    local is_bought = entry.kind ~= "scandal" and entry.kind ~= "mission" and entry.kind ~= "database"
    if entry.story and entry.story.text and not (is_bought and entry.story.trigger == "buy") then
      note('has a story that is never told: only the trigger "buy" works, on something that is bought')
    end
  end
end

return warnings
