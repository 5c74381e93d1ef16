-- Telling the room and the players what a run has left in the realm's outbox.
local messages = {}

---Tells a story in the idol's room, and to those elsewhere whom it concerns.
---@param realm IdleRealm
---@param message IdleMessage
---@param actor Object? Whose command caused it.
local function tell_story(realm, message, actor)
  local room = realm.room()
  room:tell(message.text)
  if actor and actor.location ~= room then print(message.text) end
  if not realm.state.area then return end
  for _, hero in ipairs(message.about) do
    local player = hero.player and world.get(hero.player)
    if player and player ~= actor and player.connected and player.location ~= room then
      if require("state.area").holds(player) then player:tell(message.text) end
    end
  end
end

---Empties the outbox.
---@param realm IdleRealm
---@param actor? Object `me`, if all that is in it comes of their command.
function messages.deliver(realm, actor)
  for _, message in ipairs(realm.outbox) do
    if message.to then
      message.to:tell(text.style(message.text, message.style))
    else
      tell_story(realm, message, actor)
    end
  end
  realm.outbox = {}
end

---Answers `me`, after the news that their command has made.
---@param realm IdleRealm
---@param ... Text
function messages.reply(realm, ...)
  messages.deliver(realm, me)
  print(...)
end

return messages
