-- The everyday commands of a role-playing world, with the forms and properties of Fuzzball's programs.
--
-- Set up:  @install roleplay, as the wizard who owns #0, in any room
-- Stores:  each module names its own part. What a player chooses is in properties on that player.
--
--   data/, rules/   the limits, and who may see or reach whom
--   state/          what is kept
--   commands/       a file for each command, and the links that lead to them
--   screens/        help and lists
--
-- This file runs at every login in the world, so each handler requires only what it needs.
local company = require "commands.company"

---@param e Event
function on.install(e)
  require("commands.links").ensure()
  watch(world)
  company.install(e)
end

---@param e Event
function on.use(e) require("commands.links").run(e) end

---@param e Event
function on.connect(e) company.connect(e) end

---@param e Event
function on.disconnect(e) company.disconnect(e) end

---@param e Event
function on.recycle(e) company.recycle(e) end
