-- Building a realm, and keeping it in step with its theme and settings.
local install = {}

local FIRST_QUEST_WITHIN = 6 * 3600
local DESCRIPTION = "A stone figure reclines on a stone cushion. It has not lifted a finger in a thousand years, "
  .. "and it looks wonderful."

---Makes the idol and its links, and the state of a new realm.
function install.build()
  local idol = pkg.ensure("idol", "thing", {
    name = "Idol of Idleness",
    description = DESCRIPTION,
    location = pkg.find("idol") and pkg.find("idol").location or script.location,
    home = script.location,
    pinned = true,
    hook = true,
  })
  ---@param name string
  ---@param description string
  local function link(name, description)
    pkg.ensure(
      "link/" .. name,
      "link",
      { name = name, description = description, location = idol, destinations = { script } }
    )
  end
  link("irpg", 'The idle RPG. "help idlerpg" explains the game, and "irpg help" lists its commands.')
  for _, command in ipairs(require("commands.dispatch").for_players()) do
    if command.link then
      link(command.link, command.link .. (command.usage and " " .. command.usage or "") .. ": " .. command.help)
    end
  end
  if store:get("state") then return end
  -- stylua: ignore
  local state = {
    time = 0, walked = 0, span = 0, backlog = 0, wear = 0, slots = 0, heroes = 0, last_hero = 0, news = 0,
    last = {}, quest_due = math.random(0, FIRST_QUEST_WITHIN),
  }
  store:set("state", state)
end

---Takes up a change of theme, lines or settings.
---@param realm IdleRealm
function install.conform(realm)
  store:add("edition", 1)
  realm:reread()
  local settings, roster, ground = realm.settings, realm.roster, realm:ground()
  if not realm.files.broken then store:set("items", realm.files.item_lines) end
  if realm.state.slots ~= #realm:theme().slots then
    realm.state.slots = #realm:theme().slots
    realm:redo("add_up", realm.heroes.ids())
  end
  for i = 1, #roster.ids do
    roster.x[i], roster.y[i] = roster.x[i] % settings.mapx, roster.y[i] % settings.mapy
  end
  if ground then ground:wrap(settings.mapx, settings.mapy) end
end

---Nobody is connected after a restart, and it is not their fault.
---@param realm IdleRealm
function install.restart(realm)
  require("rules.time").halt(realm)
  for i = #realm.roster.ids, 1, -1 do
    require("rules.presence").suspend(realm, realm.heroes:edit(realm.roster.ids[i]), true)
  end
end

---Lets the idle timeout reach the players again.
---@param realm IdleRealm
function install.dismantle(realm)
  for _, id in ipairs(realm.roster.ids) do
    local player = world.get(realm.heroes:field(id, "player"))
    if player then player:allow_idle(false) end
  end
end

return install
