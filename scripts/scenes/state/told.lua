-- Who has been told that a room is logged. Nothing is kept of anyone else.
--
-- Stores:  told/<room>/start, the players who were there when it began, and the log's next line then
--          told/<room>/players/<player>, the log's next line when they came in or logged in
--          told/<room>/puppets/<puppet>, the owner who was told
--          waiting/<player>/puppets/<puppet>, the room of which its owner is to be told at login
local told = {}

---Whether it is a thing whose owner hears through it. What other things say is never kept.
---@param thing Object
---@return boolean
function told.is_puppet(thing) return thing.type == "thing" and thing:flag("zombie") and not thing:flag("dark") end

---@param room Object
---@param body Object A player or a puppet.
---@return string
local function path(room, body)
  return "told/" .. room.id .. (body.type == "player" and "/players/" or "/puppets/") .. body.id
end

---Notes a crowd at once.
---@param room Object
---@param ids integer[]
---@param line integer
function told.start(room, ids, line)
  store:set("told/" .. room.id .. "/start", { players = " " .. table.concat(ids, " ") .. " ", line = line })
end

---@param room Object
---@param body Object
---@param line integer
function told.note(room, body, line) store:set(path(room, body), body.type == "player" and line or body.owner.id) end

---Has a puppet's owner told at each login, for as long as it stays.
---@param room Object
---@param puppet Object
function told.at_login(room, puppet) store:set("waiting/" .. puppet.owner.id .. "/puppets/" .. puppet.id, room.id) end

---@param room Object
---@param body Object
function told.forget(room, body)
  store:set(path(room, body), nil)
  if body.type == "thing" then store:set("waiting/" .. body.owner.id .. "/puppets/" .. body.id, nil) end
  local start = "told/" .. room.id .. "/start/players"
  local players = store:get(start, "")
  local first, last = players:find(" " .. body.id .. " ", 1, true)
  if first then store:set(start, players:sub(1, first) .. players:sub(last + 1)) end
end

---The first line that someone is known to have heard, or nil if they have not been told.
---@param room Object
---@param body Object
---@param line integer The log's next line. A puppet may have been deaf until now.
---@return integer?
function told.since(room, body, line)
  local noted = store:get(path(room, body))
  if body.type ~= "player" then return noted == body.owner.id and line or nil end
  local start = not noted and store:get("told/" .. room.id .. "/start")
  return noted or start and start.players:find(" " .. body.id .. " ", 1, true) and start.line or nil
end

---@param room integer
function told.clear(room) store:set("told/" .. room, nil) end

return told
