-- A page that found nobody there, kept until its sender leaves so that they can send it as mail.
--
-- Stores:  missed/<player>
local missed_pages = {}

---@class SocialPage
---@field to integer
---@field text string

---Offers a command. A question would swallow whatever the player typed next.
---@param by Object?
---@param to Object
---@param said string
function missed_pages.offer(by, to, said)
  if not by or by.type ~= "player" or by:flag("guest") or to:flag("guest") then return end
  ---@type SocialPage
  local page = { to = to.id, text = said }
  store:set("missed/" .. by.id, page)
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
