-- The commands with which a player makes and changes their hero.
local arguments = require "commands.arguments"
local messages = require "screens.messages"

local ALIGNMENTS = {
  good = "You fight 10% stronger and may be blessed along with another good hero, but the evil may rob you.",
  neutral = "Neither side will notice you.",
  evil = "You fight 10% weaker and may be forsaken, but you strike more cruelly and may rob the good.",
}
local GENDER_OF_SEX = { male = "m", female = "f", neuter = "n" }
local PRONOUNS = { m = "he", f = "she", n = "it", u = "they", pc = "he/she/it" }

---@param realm IdleRealm
local function check_entry(realm)
  local area = require "state.area"
  if me.type ~= "player" or not me.connected or not area.holds(me) then
    refuse("To idle here you must be a connected player ", area.described(), ".")
  end
  if require("rules.presence").is_full(realm) then
    refuse("The realm has ", realm.roster.MOST, " heroes online, which is its limit. Try again later.")
  end
end

---@param realm IdleRealm
---@param args string
local function register(realm, args)
  local heroes = realm.heroes
  if heroes.id_of(me) then refuse('You already have a hero here. Try "login", "whoami" or "newclass CLASS".') end
  local class = arguments.class(args)
  check_entry(realm)
  if heroes.id_named(me.name) then
    refuse(
      "A hero from an old save already has your name. An admin can hand it to you with ",
      ('"irpg assign %s=%s", or delete it.'):format(me.name, me.name)
    )
  end
  if realm.state.heroes >= heroes.MOST then
    refuse("The realm has ", heroes.MOST, ' heroes, which is its limit. An admin can make room with "irpg delold".')
  end
  local hero = heroes:create(me.name, class)
  heroes:give(hero, me)
  local readable, sex = pcall(me.get, me, "sex", "")
  hero.gender = readable and GENDER_OF_SEX[require("parse").trim(tostring(sex)):lower()] or "u"
  require("rules.presence").login(realm, hero, ("Welcome %s, the %s, a new level 0 hero!"):format(hero.name, class))
  realm:signal("registered", hero)
  messages.reply(
    realm,
    "You are registered and logged in. Now do nothing: talking here or walking out sets you back. ",
    'Pages and whispers are free. "whoami" shows your clock; "logout" is the cheap way to leave.'
  )
end

---@param realm IdleRealm
local function login(realm)
  local hero = realm.heroes:edit(arguments.own(realm))
  if hero.presence == "online" then refuse('You are already logged in. "whoami" shows your clock.') end
  check_entry(realm)
  require("rules.presence").login(realm, hero)
  messages.reply(realm, "You are logged in. Now do nothing.")
end

---@param realm IdleRealm
local function logout(realm)
  local hero = realm.heroes:edit(arguments.own(realm))
  if hero.presence == "offline" then refuse('You are not logged in. "login" starts your clock.') end
  require("rules.presence").logout(realm, hero, "logout")
  messages.reply(realm, 'You are logged out, and may talk and leave freely. "login" starts your clock again.')
end

---@param realm IdleRealm
---@param args string
---@return false?
local function align(realm, args)
  local alignment = args:lower()
  if not ALIGNMENTS[alignment] then return false end
  realm.heroes:edit(arguments.own(realm)).alignment = alignment
  print("Your alignment is now ", alignment, ". ", ALIGNMENTS[alignment])
end

---@param realm IdleRealm
---@param args string
---@return false?
local function gender(realm, args)
  local chosen = GENDER_OF_SEX[args:lower()] or args:lower()
  if not PRONOUNS[chosen] then return false end
  realm.heroes:edit(arguments.own(realm)).gender = chosen
  print("Your gender is now ", chosen, ': stories will call you "', PRONOUNS[chosen], '".')
end

---@param realm IdleRealm
---@param args string
local function newclass(realm, args)
  local hero = realm.heroes:edit(arguments.own(realm))
  hero.class = arguments.class(args)
  print("You are now ", hero.name, ", the level ", hero.level, " ", hero.class, ".")
end

---@param realm IdleRealm
---@param args string
---@return false?
local function removeme(realm, args)
  if args ~= "" and args:lower() ~= "yes" and args:lower() ~= "y" then return false end
  local hero = realm.heroes:edit(arguments.own(realm))
  local title = ("%s, the level %d %s"):format(hero.name, hero.level, hero.class)
  if args == "" then return print("This deletes ", title, ', for good. To confirm, type "irpg removeme yes".') end
  require("rules.presence").delete(realm, hero)
  messages.reply(realm, "Your hero ", title, ", is deleted.")
end

---@type IdleCommand[]
local commands = {
  { name = "register", link = "register", usage = "CLASS", help = "Makes your hero; invent a class.", run = register },
  { name = "login", link = "login", help = "Starts your hero's clock.", run = login },
  { name = "logout", link = "logout", help = "Stops it, for a small penalty.", run = logout },
  { name = "align", link = "align", usage = "good|neutral|evil", help = "Takes a side, for free.", run = align },
  { name = "gender", link = "gender", usage = "m|f|n|pc|u", help = "He, she, it, he/she/it or they.", run = gender },
  { name = "newclass", link = "newclass", usage = "CLASS", help = "Changes your class, for free.", run = newclass },
  { name = "removeme", usage = "[yes]", help = "Deletes your hero.", run = removeme },
}

return { commands = commands }
