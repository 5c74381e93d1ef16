-- The loaded ruleset. The loader is required only when the files have changed, so commands do not pay for it.
local ruleset = {}

---@return KarmaRules
function ruleset.load()
  return pkg.cache(
    "ruleset",
    function() return require("loader").build(pkg.json("ruleset.json"), pkg.json("default_game.json")) end
  )
end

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
