-- Lists of messages as players type them: "3", "1 4", "2-5", "7-", "-3", "all", "unread".
local number_lists = {}

---@class SocialNumbered
---@field number integer
---@field unread? boolean

local SYNONYMS = { u = "unread", new = "unread" }

---@param word string
---@return (fun(item: SocialNumbered): boolean)? fits Nil if the word is not part of a list.
local function test_for(word)
  word = SYNONYMS[word] or word
  if word == "all" then
    return function() return true end
  end
  if word == "unread" then
    return function(item) return item.unread == true end
  end
  if word == "read" then
    return function(item) return not item.unread end
  end
  local from, to = word:match("^(%d*)%-(%d*)$")
  if not from then
    from, to = word:match("^((%d+))$")
  end
  if not from or word == "-" then return nil end
  local first, last = tonumber(from) or 1, tonumber(to) or math.huge
  return function(item) return item.number >= first and item.number <= last end
end

---The items that a list names, in their own order and once each; nil if it is not a list.
---@generic T: SocialNumbered
---@param typed string
---@param items T[]
---@return T[]?
function number_lists.from(typed, items)
  local chosen, picked = {}, {}
  if not typed:find("[^%s,]") then return nil end
  for word in typed:lower():gmatch("[^%s,]+") do
    local fits = test_for(word)
    if not fits then return nil end
    for _, item in ipairs(items) do
      chosen[item] = chosen[item] or fits(item)
    end
  end
  for _, item in ipairs(items) do
    if chosen[item] then picked[#picked + 1] = item end
  end
  return picked
end

return number_lists
