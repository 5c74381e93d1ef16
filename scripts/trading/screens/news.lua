-- Words for what the rules note down: what the trader reads, and what the room hears after the trader's name.
local format = require "format"

local news = {}

---@param message string
---@return string
function news.sentence(message) return message:find('[.!?"]$') and message or message .. "." end

---@param gift { entry: TradingEntry, taken: integer, left: integer }
---@return string
local function word_gift(gift)
  local entry, sentences = gift.entry, {}
  if gift.taken > 0 then sentences[1] = "You get " .. format.number(gift.taken) .. " " .. entry.name .. "." end
  if gift.left > 0 then
    local why = entry.list == "products" and "for lack of space" or "as you can take no more"
    table.insert(sentences, format.number(gift.left) .. " " .. entry.name .. " left behind, " .. why .. ".")
  end
  return table.concat(sentences, " ")
end

---@type table<string, fun(item: table): Text?, Text?>
local wordings = {}

function wordings.headline(item) return text.style(item.message, "notice") end

function wordings.outcome(item)
  local lines, changes = {}, {}
  local function add(line) lines[#lines + 1] = { #lines > 0 and "\n" or "", line } end
  if item.heading and item.heading ~= "" then add(text.style(item.heading, "notice")) end
  for _, change in ipairs(item.changes) do
    local by = change.by
    if by ~= 0 then changes[#changes + 1] = change.figure .. (by > 0 and " +" or " ") .. format.number(by) end
  end
  if #changes > 0 then add(table.concat(changes, ", "):gsub("^%l", string.upper) .. ".") end
  for _, gift in ipairs(item.gifts) do
    if gift.taken + gift.left > 0 then add(word_gift(gift)) end
  end
  return #lines > 0 and lines or nil
end

function wordings.dropped(item)
  return "The game has changed, and you lose " .. format.count(item.count, "item") .. " that it has no place for."
end

function wordings.ambush(item)
  return text.style(item.foe .. " steps into your path, looking for a fight!", "bold red"),
    { " is set upon by ", item.foe, ", and a fight begins." }
end

function wordings.strike(item)
  if item.damage == 0 then return { "You swing at ", item.foe, " and miss." } end
  return { "You hit ", item.foe, " for ", format.number(item.damage), "." }
end

function wordings.struck(item)
  if item.damage == 0 then return { item.foe, " misses you." } end
  return { item.foe, " hits you for ", format.number(item.damage), "." }
end

function wordings.foe_beaten(item)
  return text.style("You have beaten " .. item.foe .. "!", "bold green"), { " has beaten ", item.foe, "." }
end

function wordings.caught() return "You try to run, but are caught by the collar." end

function wordings.escape(item)
  local cost = item.dropped > 0 and ", dropping " .. format.number(item.dropped) .. " as you go" or ""
  return { "You escape", cost, "." }, { " escapes from ", item.foe, " at an undignified speed." }
end

---@param item table
---@return Text? own
---@return Text? public
function news.word(item) return wordings[item.kind](item) end

return news
