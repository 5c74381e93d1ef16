-- What the tests of finding and describing people share.
local kit = {}

---Installs the package, and connects Ann and Bob in #0.
---@param t Test
---@return TestPlayer ann
---@return TestPlayer bob
---@return TestObject script
function kit.start(t)
  local script = t:install("roleplay")
  return t:player("Ann", { width = 80 }), t:player("Bob", { width = 80 }), script
end

---Has a player dig a room and go there. With a comment, they list it.
---@param t Test
---@param player TestPlayer
---@param name string
---@param comment? string
---@return TestObject
function kit.room(t, player, name, comment)
  player:type("@dig " .. name)
  local room = t:find(name)
  kit.move(t, player, room)
  if comment then t:contains(player:type("wa #set " .. comment), "is public") end
  return room
end

---@param t Test
---@param player TestPlayer
---@param room TestObject
function kit.move(t, player, room)
  t.wizard:type("@teleport #" .. player.id .. "=#" .. room.id)
  t:equal(player.location, room)
end

---The file of limits with some of them changed, for t:files.
---@param changes table<string, integer>
---@return table<string, string>
function kit.limits(changes)
  local source = assert(pkg.read("data/limits.lua"))
  for name, value in pairs(changes) do
    source = source:gsub(" " .. name .. " = %d+", " " .. name .. " = " .. value)
  end
  return { ["data/limits.lua"] = source }
end

---A screen with each run of spaces as one, so that a row can be looked for whatever the columns' widths.
---@param screen string
---@return string
function kit.squeezed(screen) return (screen:gsub(" +", " ")) end

return kit
