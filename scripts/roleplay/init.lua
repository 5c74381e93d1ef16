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

---@param e Event
function on.install(e)
  require("commands.links").ensure()
  if not e.from then require("state.staff_list").adopt() end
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
  if e.count == 0 then require("commands.presence").disconnect(e.who) end
end

---Only those who follow or lead are watched. Most of them have just been brought along, and need nothing loaded.
---@param e Event
function on.arrive(e)
  local leader = world.get(store:get("party/behind/" .. e.who.id .. "/leader", e.who.id))
  local is_with_leader = leader and leader.location == e.who.location
  if not is_with_leader or store:get("party/ahead/" .. e.who.id) then require("commands.party_moves").arrive(e) end
end

---@param e { data: RoleplayNotice }
function on.wf_notices(e) require("commands.presence").go_on(e.data) end

---@param e { data: { topic: string, asker: integer, asked: integer } }
function on.offer_lapses(e) require("state.consent").remove(e.data.topic, e.data.asker, e.data.asked) end

---@param e { data: string }
function on.recent_lapses(e) store:set(e.data, nil) end

---@param e Event
function on.recycle(e) require("commands.presence").remove(e.who.id) end
