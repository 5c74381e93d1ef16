local folder = require "rules.theme.folder"

---@type Manifest
return {
  version = 1,
  summary = "A game won by doing nothing: heroes level up while their players sit silent in this room.",
  -- Any other theme may be broken without stopping the realms that do not use it.
  check = function()
    for _, name in ipairs(folder.names()) do
      folder.load(name)
    end
    folder.stand_ins()
    local default = folder.load(folder.DEFAULT)
    if not default.items then
      error(("data/themes/%s: %s"):format(default.name, default.broken or "no items.txt"), 0)
    end
  end,
}
