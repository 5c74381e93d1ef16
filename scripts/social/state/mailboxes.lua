-- Each player's mail. Every addressee has a copy of their own, and a message's number is its place in the box.
--
-- Stores:  mail/<player>/headers/<serial> and bodies/<serial>
--          mail/<player>/unread and cleared, the counts that a login and a logout ask for
local limits = require "rules.limits"

local mailboxes = {}

---@class SocialHeader: SocialSigned
---@field to integer[] All its addressees.
---@field subject string
---@field time number
---@field unread? boolean
---@field cleared? boolean

---@class SocialMessage: SocialHeader, SocialNumbered
---@field serial integer

---@param id integer
---@param ... string|integer
---@return string
local function path(id, ...) return table.concat({ "mail", id, ... }, "/") end

---@param id integer
---@return SocialMessage[] messages Oldest first.
function mailboxes.list(id)
  local messages = {}
  for number, serial in ipairs(store:keys(path(id, "headers"))) do
    local message = store:get(path(id, "headers", serial))
    message.number, message.serial = number, tonumber(serial)
    messages[number] = message
  end
  return messages
end

---@param id integer
---@param message SocialMessage
---@return string
function mailboxes.body(id, message) return store:get(path(id, "bodies", message.serial)) end

---@param id integer
---@param count "unread"|"cleared"
---@return integer
function mailboxes.count(id, count) return store:get(path(id, count), 0) end

---@param id integer
---@param message SocialHeader
---@param amount 1|-1
local function tally(id, message, amount)
  local count = message.cleared and "cleared" or message.unread and "unread"
  if count and store:add(path(id, count), amount) == 0 then store:set(path(id, count), nil) end
end

---@param id integer
---@param message SocialMessage
---@param mark "unread"|"cleared"
---@param set boolean
function mailboxes.mark(id, message, mark, set)
  if (message[mark] or false) == set then return end
  tally(id, message, -1)
  message[mark] = set or nil
  tally(id, message, 1)
  store:set(path(id, "headers", message.serial, mark), message[mark])
end

---Refuses if there is no room. One sender cannot fill a box, and so shut out all the others.
---@param player Object
---@param sender integer
function mailboxes.check_room(player, sender)
  local messages, unread = mailboxes.list(player.id), 0
  if #messages >= limits.MAILBOX then
    refuse("Nothing was sent: ", player, "'s mailbox is full, at ", limits.MAILBOX, " messages. Try again later.")
  end
  for _, message in ipairs(messages) do
    if message.unread and message.by == sender then unread = unread + 1 end
  end
  if unread >= limits.UNREAD_FROM_ONE then
    refuse("Nothing was sent: ", player, " has yet to read ", unread, " messages of yours. Wait until they have.")
  end
end

---@param id integer
---@param header SocialHeader
---@param body string
---@return integer number
function mailboxes.deliver(id, header, body)
  local serials = store:keys(path(id, "headers"))
  local serial = (tonumber(serials[#serials] or 0) or 0) + 1
  store:set(path(id, "headers", serial), header)
  store:set(path(id, "bodies", serial), body)
  tally(id, header, 1)
  return #serials + 1
end

---Deletes the cleared messages.
---@param id integer
---@return integer deleted
function mailboxes.purge(id)
  local cleared = mailboxes.count(id, "cleared")
  if cleared == 0 then return 0 end
  for _, message in ipairs(mailboxes.list(id)) do
    if message.cleared then
      store:set(path(id, "headers", message.serial), nil)
      store:set(path(id, "bodies", message.serial), nil)
    end
  end
  store:set(path(id, "cleared"), nil)
  return cleared
end

---@param id integer A player who was removed.
function mailboxes.forget(id) store:set(path(id), nil) end

return mailboxes
