-- What the tests share: changed data files, and a world with a trader in it.
local setups = {}

local SHIPPED = assert(pkg.read "data/game.lua")

---Takes the chance out of the shipped game: no fights, finds or price events, and every price at the low end.
setups.CALM = [[
  game.encounters, game.price_event_odds = false, 0
  game.events = { game.events[3] }
  for _, product in ipairs(game.products) do product.price_range[2] = product.price_range[1] end
]]

---The shipped data file, after some statements have changed `game`.
function setups.edited(edit)
  return (SHIPPED:gsub("return game%s*$", function() return edit .. "\nreturn game" end))
end

---Installs a data file, and starts a run for Ann.
function setups.playing(t, source, command)
  local game = t:install("trading", { files = { ["data/game.lua"] = source } })
  local ann = t:player "Ann"
  ann:type(command or "trade")
  return ann, game
end

---Starts a run in the calm game, with more changes.
function setups.calm(t, edit, command) return setups.playing(t, setups.edited(setups.CALM .. (edit or "")), command) end

---Loads the calm game with other changes, and returns what the wizard is told.
function setups.reload(t, edit)
  t:files("trading", { ["data/game.lua"] = setups.edited(setups.CALM .. edit) })
  return t.wizard:type "@reload trading"
end

---A player's figures, as their client was last sent them.
function setups.figures(player) return (player:gmcp "Game.Trading") end

---The best entry on a score list.
function setups.top(game, list) return game.store:get("scores/" .. (list or "full") .. "/1") end

---A builder in a room of their own, with the calm game installed there.
function setups.builder(t, name, edit)
  local builder = t:player(name, { flags = { "builder" }, pennies = 10000 })
  builder:type("@dig Hall==hall", "@action visit=me", "@link visit=$hall", "visit")
  local files = { ["data/game.lua"] = setups.edited(setups.CALM .. (edit or "")) }
  return builder, t:install("trading", { by = builder, files = files })
end

---The link on an object that has a name among its aliases.
function setups.link(source, alias)
  for _, link in ipairs(source:links()) do
    if (";" .. link.name .. ";"):find(";" .. alias .. ";", 1, true) then return link end
  end
end

function setups.saved(game, player) return game.store:get("runs/" .. player.id) end

function setups.check_width(t, screen)
  for line in screen:gmatch "[^\n]+" do
    if #line > 80 then t:ok(text.len(line) <= 80, line) end
  end
end

---Walks between the square and the park, and returns what the last day showed.
function setups.pace(player, days)
  local seen
  for _ = 1, days do
    seen = player:type(player.location.name == "Dither Park" and "square" or "park")
  end
  return seen
end

return setups
