-- The kinds of unit and item. Things follow the theme as it changes, and one whose kind has been removed goes on by
-- the copy that is kept here.
-- Stores:  kinds/units/<id> and kinds/items/<id>
local theme = require "state.theme"

local kinds = {}

---@alias ArenaSection "units"|"items"

---@param section ArenaSection
---@param id string
---@return any
function kinds.remembered(section, id) return store:get("kinds/" .. section .. "/" .. id) end

---@param section ArenaSection
---@param id any A thing's property, which may hold anything.
---@return any
function kinds.find(section, id)
  if type(id) ~= "string" or not id:find("^[%w_-]+$") then return nil end
  return theme:rules()[section][id] or kinds.remembered(section, id)
end

---@param section ArenaSection
---@param kind ArenaKind
function kinds.remember(section, kind) store:set("kinds/" .. section .. "/" .. kind.id, kind) end

---@param in_use table<ArenaSection, table<string, ArenaKind>>
function kinds.remember_only(in_use) store:set("kinds", in_use) end

---What the theme's strongest potion heals.
---@return integer
function kinds.most_healing()
  local most = 0
  for _, kind in pairs(theme:rules().items) do
    most = math.max(most, kind.heals or 0)
  end
  return most
end

return kinds
