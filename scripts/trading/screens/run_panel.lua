-- Game.Trading: a run's figures for clients, and their panel in the browser.
local panel = require "panel"
local runs = require "rules.runs"

local run_panel = {}

local NAME = "Trading"

---@param play TradingPlay
---@return table
local function figures(play)
  local run, score = play.run, runs.score(play.run)
  return {
    day = run.day,
    last_day = runs.last_day(play),
    place = runs.place(play).name,
    cash = run.cash,
    bank = run.bank,
    debt = run.debt,
    life = run.life,
    max_life = runs.stat(play, "life"),
    held = runs.held(run),
    space = runs.stat(play, "space"),
    score = score,
    level = runs.level(score),
    foe = run.fight and run.fight.name,
    foe_life = run.fight and run.fight.life,
    foe_max_life = run.fight and run.fight.max_life,
    ending = run.ending and run.ending.reason,
  }
end

---Sends a run's figures. If the run has ended they say how, and the panel then goes.
---@param player Object
---@param play TradingPlay
function run_panel.show(player, play)
  panel.show(player, NAME, figures(play), {
    title = play.rules.title,
    { "day", "Day", max = runs.last_day(play) and "last_day" or nil },
    { "place", "Street" },
    { "cash", "Cash" },
    { "debt", "Debt" },
    { "bank", "Bank" },
    { "held", "Goods", max = "space" },
    { "life", "Life", max = "max_life" },
    { "score", "Score" },
    { "level", "Level" },
    { "foe", "Foe" },
    { "foe_life", "Foe's life", max = "foe_max_life" },
  })
  if play.run.ending then run_panel.hide(player) end
end

---@param player Object
function run_panel.hide(player) panel.hide(player, NAME) end

return run_panel
