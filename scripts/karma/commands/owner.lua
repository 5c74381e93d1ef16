-- The commands of whoever runs the game, but for its theme.
local saves = require "state.saves"

local owner = {}

---@param args string
function owner.speed(args)
  local factor = args:find("^%d*%.?%d+$") and tonumber(args)
  if args ~= "" then
    if not factor or factor <= 0 or factor > saves.FASTEST then
      refuse("The speed must be a number above 0 and up to ", saves.FASTEST, ". The usual is 1.")
    end
    assert(pkg.find("tower")):set("speed", factor)
    require("state.upkeep").everywhere()
  end
  print("The speed is ", saves.speed(), ". It divides the time of new charges and of action points.")
end

---@param args string
function owner.evict(args)
  local player = world.player((args:gsub("^%*", "")))
  if not (player and saves.exists(player)) then
    return refuse('Nobody called "', args, '" has an empire. Type "ranking" to see who has.')
  end
  require("confirm").ask({ "Erase ", player, "'s whole empire, for good?" }, "evict", player)
end

---@param player Object One whose eviction has been confirmed.
function owner.close_office(player)
  if not (player.valid and saves.exists(player)) then refuse("That empire is gone already.") end
  require("commands.presence").remove(player.id)
  player:tell(me, " has closed your office, and your empire is gone.")
  print(player, "'s empire is erased.")
end

return owner
