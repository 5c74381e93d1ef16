local folder = require "rules.theme.folder"

---@type Manifest
return {
  version = 1,
  summary = "A game won by doing nothing: heroes level up while their players keep silent.",
  category = "games",
  help_names = { "idle", "idle rpg", "irpg", "idling", "idol" },
  help = [[
Your hero gains levels while you stay connected where the game is, and keep
quiet. Items, fights, quests and luck all come by themselves. Talking, walking
out and quitting put time back on your clock; pages and whispers are free.

  register CLASS   Makes your hero and starts its clock. Invent any class.
  whoami, status   Your level and clock; all about a hero.
  logout, login    The cheap way to leave, and the way back.
  gear, top, map   Your items; the best heroes; where they wander.
  irpg help        Every command. Each also works after "irpg".

To run a game of your own, type "@install idlerpg" in a room of yours. Then:

  irpg theme blank   Starts a theme from nothing.
  irpg edit          Takes its lines, typed or pasted; end with "."
  irpg area ROOM     Lets heroes idle anywhere under a parent room.
  examine idol       Its facts and signals, for locks and @when:
  @lock door=idol.level>=5
  @when idol.level_up=LINK]],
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
