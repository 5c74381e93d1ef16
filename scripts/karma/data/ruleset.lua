-- The loaded ruleset. The loader is required only when the files have changed, so commands do not pay for it.
local ruleset = {}

---A data file. One at the top of the package, where overlays have always gone, wins.
---@param name string
---@return any
local function file(name) return pkg.json(pkg.read(name) and name or "data/" .. name) end

---The ruleset as the files have it.
---@return KarmaRules
function ruleset.load()
  return pkg.cache(
    "ruleset",
    function() return require("data.loader").build(file "ruleset.json", file "default_game.json") end
  )
end

---The ruleset under this install's theme.
---@return KarmaRules
function ruleset.current() return require("data.theming"):rules() end

---An entry as clients and other scripts get it, with its sprites as the file has them.
---@param entry KarmaEntry
---@return table
function ruleset.depict(entry)
  return {
    gestalt = entry.gestalt,
    game_type = entry.game_type,
    title = entry.title,
    perp_sprite = entry.perp_sprite,
    popup_sprite = entry.popup_sprite,
    slot_sprite = entry.slot_sprite,
  }
end

return ruleset
