-- The admin commands for heroes and for running the realm.
local format = require "format"
local arguments = require "commands.arguments"
local parse = require "parse"

local LONGEST_REASON = 200
local DELETED_AT_ONCE = 100 -- any more go in slices

---@param realm IdleRealm
---@param name string
---@return IdleHero
local function edit(realm, name) return realm.heroes:edit(arguments.named(realm, name)) end

---Tells the room, and the admin even if the room is muted.
---@param realm IdleRealm
---@param hero IdleHero? Whom it is about.
---@param ... string
local function proclaim(realm, hero, ...)
  local news = require "rules.news"
  news.announce(realm, { hero }, ...)
  require("screens.messages").deliver(realm, me)
  if news.room_is_muted(realm) then print(table.concat({ ... }, " ")) end
end

---@param realm IdleRealm
---@param args string
---@return false?
local function push(realm, args)
  local name, amount = parse.first(args)
  local sign, length = amount:match("^(%-?)(.*)$")
  local seconds = parse.integer(amount) or parse.duration(length)
  if not seconds then return false end
  local hero, forward = edit(realm, name), sign == ""
  local room = forward and realm:clock(hero) or require("rules.formulas").LONGEST_CLOCK - realm:clock(hero)
  local change = require("rules.news").shift(realm, hero, math.min(math.floor(math.abs(seconds)), room), forward)
  proclaim(realm, hero, ("%s has pushed %s %s."):format(me.name, hero.name, forward and "ahead" or "back"), change)
end

---@param realm IdleRealm
---@param args string
---@return false?
local function chclass(realm, args)
  local name, class = parse.first(args)
  if class == "" then return false end
  local hero = edit(realm, name)
  hero.class = arguments.class(class)
  print(hero.name, "'s class is now ", hero.class, ".")
end

---@param realm IdleRealm
---@param args string
local function kick(realm, args)
  local hero = edit(realm, args)
  if hero.presence == "offline" then refuse(hero.name, " is offline, so there is nothing to kick.") end
  proclaim(realm, hero, ("%s has kicked %s out of the game."):format(me.name, hero.name))
  require("rules.presence").logout(realm, hero, "kick")
end

---@param realm IdleRealm
---@param args string
local function del(realm, args)
  local hero = edit(realm, args)
  require("rules.presence").delete(realm, hero)
  proclaim(realm, hero, ("%s has deleted the hero %s."):format(me.name, hero.name))
end

---@param realm IdleRealm
---@param args string
---@return false?
local function delold(realm, args)
  local days = args:find("^[%d.]+$") and tonumber(args)
  if not days then return false end
  local heroes, old = realm.heroes, {}
  for _, id in ipairs(heroes.ids()) do
    if heroes:field(id, "last_seen") <= now() - days * 86400 and heroes:field(id, "presence") == "offline" then
      old[#old + 1] = id
    end
  end
  for i = 1, math.min(#old, DELETED_AT_ONCE) do
    heroes:delete(heroes:view(old[i]))
  end
  realm:defer("delete", { unpack(old, DELETED_AT_ONCE + 1) })
  print(
    "Deleted ",
    format.count(#old, "hero", "heroes"),
    " not logged in for ",
    args,
    days == 1 and " day." or " days."
  )
end

---@param realm IdleRealm
---@param args string
---@return false?
local function assign(realm, args)
  local name, player_name = parse.split(args)
  if name == "" or not player_name or player_name == "" then return false end
  local hero = edit(realm, name)
  local player = player_name:lower() == "me" and me or world.player((player_name:gsub("^%*", "")))
  if not player then return refuse('There is no player called "', player_name, '".') end
  if hero.player then refuse(hero.name, " already has a player. Only an imported hero can be assigned.") end
  if realm.heroes.id_of(player) then
    refuse(player.name, ' already has a hero here. "irpg del ', player.name, '" would make way.')
  end
  print("The hero ", hero.name, " now belongs to ", player.name, ', who can type "login" here.')
  realm.heroes:give(hero, player)
end

---@param admin boolean
---@return fun(realm: IdleRealm, args: string)
local function appoint(admin)
  return function(realm, args)
    if not me:controls(script) then refuse("Only ", script.owner, " and wizards may choose the admins.") end
    local hero = realm.heroes:view(arguments.named(realm, args))
    store:set("admins/" .. hero.id, admin or nil)
    print(hero.name, admin and " is now an admin." or " is no longer one of the named admins.")
  end
end

---@param realm IdleRealm
---@param args string
local function pause(realm, args)
  if text.len(args) > LONGEST_REASON then refuse("A reason may be ", LONGEST_REASON, " characters long at most.") end
  local pausing = not realm.state.paused
  realm.state.paused = pausing and args or nil
  require("rules.time").halt(realm)
  local story = (pausing and "%s has paused the realm" or "%s has resumed the realm"):format(me.name)
  proclaim(realm, nil, require("rules.news").sentence(args ~= "" and story .. ": " .. args or story))
  if pausing then print('Clocks and penalties are stopped until you type "irpg pause" again.') end
end

---@type IdleCommand[]
local commands = {
  { name = "push", usage = "NAME SECONDS", help = "Takes time off; negative adds.", run = push },
  { name = "chclass", usage = "NAME CLASS", help = "Changes a hero's class.", run = chclass },
  { name = "kick", usage = "NAME", help = "Logs a hero out, at a high price.", run = kick },
  { name = "del", usage = "NAME", help = "Deletes a hero.", run = del },
  { name = "delold", usage = "DAYS", help = "Deletes heroes gone that long.", run = delold },
  { name = "assign", usage = "HERO=PLAYER", help = "Hands an imported hero over.", run = assign },
  { name = "mkadmin", usage = "NAME", help = "Makes a hero's player an admin.", run = appoint(true) },
  { name = "deladmin", usage = "NAME", help = "Undoes mkadmin.", run = appoint(false) },
  { name = "pause", usage = "[REASON]", help = "Stops or restarts the realm.", run = pause },
}

return { commands = commands }
