-- A page that found nobody there, kept until its sender leaves so that they can send it as mail.
--
-- Stores:  missed/<player>
local limits = require "rules.limits"

local missed_pages = {}

---@class SocialPage
---@field to integer
---@field also? integer[] The others who missed the same page.
---@field text string
---@field time? number

---@param page SocialPage
---@return integer[]
function missed_pages.addressees(page) return { page.to, unpack(page.also or {}) } end

---Whether a page is the one that has just missed someone else, as it went to several.
---@param page SocialPage
---@param to Object
---@param said string
---@return boolean
local function is_shared(page, to, said)
  local ids = missed_pages.addressees(page)
  for _, id in ipairs(ids) do
    if id == to.id then return false end
  end
  return page.time == now() and page.text == said and #ids < limits.ADDRESSEES
end

---Offers a command. A question would swallow whatever the player typed next.
---@param by Object?
---@param to Object
---@param said string
function missed_pages.offer(by, to, said)
  if not by or by.type ~= "player" or by:flag("guest") or to:flag("guest") then return end
  local path = "missed/" .. by.id
  ---@type SocialPage?
  local page = store:get(path)
  if page and is_shared(page, to, said) then
    page.also = { to.id, unpack(page.also or {}) }
    store:set(path, page)
    return by:tell("The mail would go to ", to, " too.")
  end
  page = { to = to.id, text = said, time = now() }
  store:set(path, page)
  by:tell("To send that to ", to, ' as mail, type "', text.command("@mail/page"), '".')
end

---@param id integer
---@return SocialPage?
function missed_pages.take(id)
  local page = store:get("missed/" .. id)
  if page then store:set("missed/" .. id, nil) end
  return page
end

return missed_pages
