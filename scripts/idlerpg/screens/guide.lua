-- What a player reads on looking at the idol.
local format = require "format"
local formulas = require "rules.formulas"

local guide = {}

local DEEDS = {
  { "talk", "talking, per character" },
  { "logout", "logout" },
  { "quit", "QUIT" },
  { "rename", "changing your name" },
  { "part", "leaving the %s without logout" },
  { "kick", "being kicked" },
}

---@param realm IdleRealm
---@return Text
function guide.explain(realm)
  local id = me and realm.heroes.id_of(me)
  local level, costs = id and realm.heroes:field(id, "level") or 0, {}
  for i, deed in ipairs(DEEDS) do
    local seconds = formulas.penalty(realm.settings, formulas.penalty_kind(deed[1]).base or 1, level)
    costs[i] = { "\n  ", deed[2]:format(realm:extent()), ": ", format.duration(seconds) }
  end
  local step = id and { text.command("whoami"), " shows your clock; ", text.command("login"), " starts it." }
    or { "To begin, invent a class: ", text.command("register Night Owl"), "." }
  return {
    text.style("The idle RPG: a game that you win by doing nothing.", "heading"),
    { "\nStay connected ", require("state.area").described(), ", and keep quiet." },
    "\nYour hero's clock runs down to the next level, and items, fights, quests and",
    "\nluck all come by themselves.",
    { "\nPenalties add to the clock, and grow with each level. At level ", level, ":" },
    costs,
    "\nPages, whispers and the game's commands are free, and so is a dropped",
    {
      "\nconnection if you are back within ",
      format.duration(realm.settings.splitwait),
      ". Visitors may talk freely.",
    },
    { "\n", step },
    { "\nTry ", text.command("top"), ", ", text.command("map"), " and ", text.command("quest"), "; " },
    { text.command("irpg help"), " lists every command." },
  }
end

return guide
