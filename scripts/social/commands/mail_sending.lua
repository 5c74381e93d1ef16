-- Addressing mail and sending it. A message goes to all its addressees or to none.
local checks = require "commands.checks"
local format = require "format"
local limits = require "rules.limits"
local mailboxes = require "state.mailboxes"
local player_names = require "screens.player_names"
local screens = require "screens.messages"

local sending = {}

local OPENING = 30 -- characters of the text that stand in for a subject

---A subject with "Re: " or "Fwd: " before it, once.
---@param prefix string
---@param subject string
---@return string
function sending.prefixed(prefix, subject)
  return subject:sub(1, #prefix) == prefix and subject or format.shorten(prefix .. subject, limits.SUBJECT)
end

---Spaces and commas part names, but a player from an older world may have a comma in theirs.
---@param typed string
---@return string[]
local function names_in(typed)
  local names = {}
  for word in typed:gmatch("%S+") do
    local bare = word:gsub("^%*", "")
    local player = world.player(bare) or world.player((bare:gsub(",$", "")))
    if player then
      names[#names + 1] = player.name
    else
      for name in word:gmatch("[^,]+") do
        names[#names + 1] = name
      end
    end
  end
  return names
end

---The numbers of the players in a typed list, once each.
---@param typed string
---@return integer[]
function sending.addressees(typed)
  local ids, seen = {}, {}
  for _, name in ipairs(names_in(typed)) do
    local player = player_names.named(name)
    if not seen[player] then ids[#ids + 1] = player.id end
    seen[player] = true
    if #ids > limits.ADDRESSEES then refuse("A message can go to at most ", limits.ADDRESSEES, " players.") end
  end
  if #ids == 0 then refuse('Say whom it is for, before the "=".') end
  return ids
end

---@param ids integer[]
---@return string
function sending.names(ids)
  local names = {}
  for i, id in ipairs(ids) do
    local player = world.get(id)
    names[i] = player and player.name or "a removed player"
  end
  return format.list(names)
end

---@param id integer
---@return Object
local function reachable(id)
  if not world.get(id) then refuse("Nothing was sent: the player it is for has been removed.") end
  local player = assert(world.get(id))
  if player:flag("guest") then refuse("Nothing was sent: ", player, " is a guest, and has no mailbox.") end
  mailboxes.check_room(player, me.id)
  return player
end

---Sends a message from `me`, who is not told if an addressee ignores them.
---@param ids integer[]
---@param subject string?
---@param body string
function sending.send(ids, subject, body)
  checks.voice("send mail")
  checks.length(body, limits.TEXT, "A message")
  checks.pace(limits.MAIL_RATE, #ids)
  subject = subject or format.shorten(body:match("%S[^\n]*") or "(no subject)", OPENING)
  local header = { by = me.id, name = me.name, to = ids, subject = subject, time = now(), unread = true }
  print("Mail sent to ", sending.names(ids), ".")
  for _, id in ipairs(ids) do
    local player = reachable(id)
    if not player:ignores(me) then
      local button = screens.button("@mail " .. mailboxes.deliver(id, header, body))
      player:tell(text.style("You have new mail from " .. me.name .. ".", "notice"), " ", button, " reads it.")
    end
  end
end

return sending
