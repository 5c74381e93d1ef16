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
  if not e.from then require("state.roster").adopt() end
  require("rules.places").prepare()
  watch(world)
end

function on.start() require("rules.places").prepare() end

---@param e Event
function on.use(e) require("commands.links").run(e) end

---@param e Event
function on.connect(e) require("commands.presence").connect(e.who, e.count) end

---@param e Event
function on.disconnect(e)
  if e.count == 0 then require("commands.presence").announce(e.who, "disconnected") end
  company.disconnect(e)
end

---@param e { data: RoleplayNotice }
function on.wf_notices(e) require("commands.presence").go_on(e.data) end

---@param e Event
function on.recycle(e)
  require("checks").forget(e.who.id)
  require("state.roster").forget(e.who.id)
  company.recycle(e)
end
