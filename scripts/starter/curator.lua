-- The museum's curator: puts a gallery back as it was once its last visitor has left,
-- and lends visitors the links that have to sit on a player.
-- Set up:  @set curator=WIZARD, then call "open" for each gallery, as world.txt does
-- Stores:  galleries/<room id>, where each exhibit rests and what is lent there;
--          lent/<player id>, the links that a visitor has on loan

---@class starter.Exhibit
---@field thing Object
---@field rests Object

---@class starter.Loan
---@field name string
---@field to Object
---@field success string

---@class starter.Gallery
---@field exhibits starter.Exhibit[]
---@field loans starter.Loan[]

---@param room Object
---@return starter.Gallery?
local function gallery_at(room) return room.valid and store:get("galleries/" .. room.id) or nil end

---Puts exhibits back where they rest: all of them, or only those that are not left in the gallery.
---@param gallery starter.Gallery
---@param keep_in? Object
local function put_back(gallery, keep_in)
  for _, exhibit in ipairs(gallery.exhibits) do
    if exhibit.thing.valid and exhibit.rests.valid then
      local at = exhibit.thing.location
      while keep_in and at.type ~= "room" do
        at = at.location
      end
      if at ~= keep_in then exhibit.thing:move(exhibit.rests) end
    end
  end
end

---@param id integer|string A player's number.
local function call_in_loans(id)
  for _, link in ipairs(store:get("lent/" .. id, {})) do
    if link.valid then link:recycle() end
  end
  store:set("lent/" .. id, nil)
end

---@param room Object
---@return boolean
local function has_visitors(room)
  for _, player in ipairs(room:contents("player")) do
    if player.connected then return true end
  end
  return false
end

---Makes a room a gallery, with its exhibits resting where they are now.
---@param e Event
function api.open(e)
  if e.caller ~= script.owner then refuse("Only the museum's owner opens galleries.") end
  local room, gallery = e.data.room, { exhibits = {}, loans = {} }
  for i, name in ipairs(e.data.exhibits) do
    local thing = assert(world.find(name))
    gallery.exhibits[i] = { thing = thing, rests = thing.location }
  end
  for i, loan in ipairs(e.data.loans or {}) do
    gallery.loans[i] = { name = loan.name, to = assert(world.find(loan.to)), success = loan.success }
  end
  store:set("galleries/" .. room.id, gallery)
  room:hook()
  world.create("link", { name = "reset", location = room, destinations = { script } })
end

---@param e Event
function on.use(e)
  local gallery = gallery_at(e.this)
  if not gallery then return refuse("There is nothing to reset here.") end
  put_back(gallery)
  here:tell("The curator bustles through, and everything is as it was.")
end

---@param e Event
function on.arrive(e)
  local gallery = gallery_at(e.this)
  if not gallery or #gallery.loans == 0 or not e.who.valid or not e.who.connected or e.who.location ~= e.this then
    return
  end
  call_in_loans(e.who.id)
  local lent = {}
  for i, loan in ipairs(gallery.loans) do
    lent[i] =
      world.create("link", { name = loan.name, location = e.who, destinations = { loan.to }, success = loan.success })
  end
  store:set("lent/" .. e.who.id, lent)
end
on.connect = on.arrive

---@param e Event
function on.leave(e)
  local gallery = gallery_at(e.this)
  if not gallery or not e.who.valid or e.who.type ~= "player" or e.who.connected and e.who.location == e.this then
    return
  end
  if #gallery.loans > 0 then call_in_loans(e.who.id) end
  put_back(gallery, has_visitors(e.this) and e.this or nil)
end
on.disconnect = on.leave

---A crash says no goodbyes, so the galleries are tidied before anyone connects.
function on.start()
  for _, id in ipairs(store:keys("lent")) do
    call_in_loans(id)
  end
  for _, id in ipairs(store:keys("galleries")) do
    put_back(store:get("galleries/" .. id))
  end
end
