-- The status panel, which a player has while they are in their own office.
local panel = require "panel"
local resources = require "rules.resources"

local status_panel = {}

local NAME = "Karma"

---@param player Object
---@param play KarmaPlay
function status_panel.show(player, play)
  local game, level, words = play.game, play.level, play.words
  local every = level.ap_inc_interval / play.speed / 1000
  panel.show(player, NAME, {
    cash = game.cash,
    xp = game.xp,
    level = level.number,
    ap = resources.ap(play),
    ap_max = level.ap_max,
    karma = game.karma,
    standing = resources.standing(game.karma),
    profiles = game.profiles,
    queued = #game.queue,
  }, {
    title = words.Karma,
    { "cash", words.Cash },
    { "level", "Level" },
    { "xp", "XP" },
    {
      "ap",
      "Action points",
      max = "ap_max",
      grows = { by = level.ap_inc_value, every = every, next = resources.ap_wait(play) },
    },
    { "karma", words.Karma },
    { "standing", "Standing" },
    { "profiles", words.Profiles },
    { "queued", "Sets to integrate" },
  })
end

---@param player Object
function status_panel.hide(player) panel.hide(player, NAME) end

return status_panel
