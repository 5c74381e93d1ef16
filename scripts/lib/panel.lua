-- A game's status, as a panel in the browser and as data for other clients.
--
--   panel.show(me, "Mine", { gold = 12, air = 8, air_max = 10, shift = 600 }, {
--     title = "The mine",
--     { "gold", "Gold" },
--     { "air", "Air", max = "air_max", grows = { by = 1, every = 30, next = 12 } },
--     { "shift", "Shift ends", countdown = true },
--   })
--
-- Show it again whenever a figure changes in a way that the layout did not foretell, and when the player connects.
local panel = {}

---How a value rises by itself, up to its row's max.
---@class PanelGrowth
---@field by number
---@field every number In seconds.
---@field next? number The seconds until it first rises. The default is `every`.

---One row of a panel. It is left out while the data has no value for it.
---@class PanelRow
---@field [1] string The key in the data.
---@field [2]? string The label. The default is made from the key.
---@field max? string|number Makes it a bar: the key of its maximum in the data, or the maximum itself.
---@field countdown? boolean The value is in seconds, which run down to 0 if this is true and stand still if false.
---@field grows? PanelGrowth

---A panel's rows, in order. Keys of the data that have no row are not shown.
---@class PanelLayout
---@field title? string The default is made from the panel's name.
---@field [integer] PanelRow

---Sends the layout as Game.NAME.Panel, and then the data as Game.NAME. The script must be able to Object:gmcp them.
---@param player Object
---@param name string Letters, digits and underscores.
---@param data table<string, any>
---@param layout? PanelLayout With none, the last one holds, or else every key is shown.
function panel.show(player, name, data, layout)
  if layout then
    local rows = {}
    for i, row in ipairs(layout) do
      rows[i] = { key = row[1], label = row[2], max = row.max, countdown = row.countdown, grows = row.grows }
    end
    player:gmcp(name .. ".Panel", { title = layout.title, rows = rows })
  end
  player:gmcp(name, data)
end

---Removes a panel that this script put up, wherever the player now is.
---@param player Object
---@param name string
function panel.hide(player, name) player:gmcp(name, {}) end

return panel
