-- Running the place: news, rules and help pages, applications, and the queue of gripes and reports.
--
-- Set up:  @install staff, as the wizard who owns #0, in any room
-- Stores:  each module names its own part. Players go by number, which is never reused.
--
--   data/       the limits
--   state/      pages and reports as they are kept; the server keeps applications
--   commands/   what players and staff type, the links that lead here, and logins
--   screens/    how pages and reports look
--
-- This file runs at every login in the world, so each handler requires only what it needs.

---@param e Event
function on.install(e)
  require("commands.links").ensure()
  if not e.from then
    store:set("question", "Who would you like to play, and what brings you here?")
    world.take_applications(store:get("question"))
  end
  watch(world)
end

function on.uninstall() world.take_applications(nil) end

---@param e Event
function on.use(e) require("commands.links").run(e) end

---@param e Event
function on.lock(e) return require("commands.links").admits(e.this) end

---@param e Event
function on.connect(e)
  if e.count == 1 then require("commands.presence").connect(e.who) end
end

---@param e Event
function on.recycle(e) require("commands.presence").remove(e.who.id) end

---@param e Event
function on.application(e)
  require("screens.notices").tell_staff("approve", e.text .. " has applied.", "@applications " .. e.text)
end

function on.help_topics() return require("state.books").open("help"):titles() end

---@param e Event
function on.help_topic(e)
  local book = require("state.books").open("help")
  local page = book:titled(e.args)
  return page and require("screens.pages").page(book, page)
end

---@param e Event
function on.pasted(e) require("commands.pasting").take(e.text) end

function on.paste_dropped() require("commands.pasting").broken_off() end
