-- What to type for each entry, which follows from all the titles together.
local handles = {}

---An entry's title, or its gestalt where typing the title could mean something else.
---@param entries KarmaEntry[]
---@return table<KarmaEntry, string>
function handles.choose(entries)
  local uses, gestalts, chosen = { all = 1 }, {}, {} -- "charge all" must never mean one perp
  for _, entry in ipairs(entries) do
    local title = entry.lower_title
    if entry.kind ~= "origin" and entry.kind ~= "mission" then
      uses[title], gestalts[entry.lower_gestalt] = (uses[title] or 0) + 1, entry
    end
  end
  for _, entry in ipairs(entries) do
    local title = entry.lower_title
    local is_clear = uses[title] == 1 and (gestalts[title] or entry) == entry and not title:find(":%d+$")
    chosen[entry] = is_clear and entry.title or entry.gestalt
  end
  return chosen
end

---Every title in lower case, one to a line.
---@param entries KarmaEntry[]
---@return string
function handles.titles(entries)
  local titles = {}
  for i, entry in ipairs(entries) do
    titles[i] = entry.lower_title
  end
  return table.concat(titles, "\n")
end

return handles
