local MINE = [[
local panel = require "panel"
function on.use(e)
  if e.args == "leave" then return panel.hide(me, "Mine") end
  panel.show(me, "Mine", { air = 8, air_max = 10, shift = 600 }, {
    title = "The mine",
    { "shift", "Shift ends", countdown = false },
    { "air", max = "air_max", grows = { by = 1, every = 30 } },
  })
end
]]

test("a panel's data goes as it is, and its layout under a deeper name", function(t)
  local ann = t:player("Ann")
  t:link("mine", t:script("mine.lua", { source = MINE }))
  ann:type("mine")
  t:equal(ann:gmcp("Game.Mine"), { air = 8, air_max = 10, shift = 600 })
  t:equal(ann:gmcp("Game.Mine.Panel"), {
    title = "The mine",
    rows = {
      { key = "shift", label = "Shift ends", countdown = false },
      { key = "air", max = "air_max", grows = { by = 1, every = 30 } },
    },
  })
  ann:type("mine leave")
  t:equal(ann:gmcp("Game.Mine"), {})
end)
