-- The commands that show heroes, the quest and the realm.
local format = require "format"
local arguments = require "commands.arguments"
local formulas = require "rules.formulas"

local LONGEST_TOP = 50

---@param realm IdleRealm
local function whoami(realm)
  local hero = realm.heroes:view(arguments.own(realm))
  local clock = format.clock(realm:clock(hero))
  print(("You are %s, the level %d %s. Next level in %s."):format(hero.name, hero.level, hero.class, clock))
  if hero.presence ~= "online" then print('Your clock is stopped until you type "login".') end
  if realm.state.paused then print("The realm is paused.") end
end

---@param hero IdleHero
---@return string
local function penalty_totals(hero)
  local totals = {}
  for _, penalty in ipairs(formulas.PENALTIES) do
    local seconds = hero.penalties[penalty.kind]
    if seconds then totals[#totals + 1] = penalty.kind .. " " .. format.clock(seconds) end
  end
  return #totals > 0 and table.concat(totals, "; ") or "none"
end

---@param realm IdleRealm
---@param args string
local function status(realm, args)
  local hero = realm.heroes:view(arguments.named(realm, args))
  local idled = hero.idled + (hero.presence == "online" and realm.state.time - hero.since or 0)
  print(text.style(("%s, the level %d %s"):format(hero.name, hero.level, hero.class), "heading"))
  print("Next level in ", format.clock(realm:clock(hero)), ".")
  print("Status: ", hero.presence, hero.player and "" or ", with no player yet")
  print("Alignment: ", hero.alignment)
  print("Idled: ", format.clock(idled))
  print("Item sum: ", hero.sum)
  print(("Place: [%d,%d]"):format(realm:place(hero)))
  print("Penalties: ", penalty_totals(hero))
  print("Created ", format.date(hero.created), "; last login ", format.date(hero.last_login), " (UTC).")
end

---@param realm IdleRealm
---@param args string
local function inventory(realm, args)
  local hero, theme, rows = realm.heroes:view(arguments.named(realm, args)), realm:theme(), {}
  for i, slot in ipairs(theme.slots) do
    local item = realm.heroes.item(hero, i - 1)
    local letter = theme:unique(item.slot, item.letter) and item.letter or ""
    rows[i] = { slot.name, item.level .. letter, theme:describe(item, hero) }
  end
  print(text.style(hero.name .. "'s items", "heading"), " (item sum ", hero.sum, ")")
  print(text.table(rows, { "Slot", { title = "Level", align = "right" }, "Item" }))
end

---@param realm IdleRealm
local function no_quest(realm)
  local wait, settings = realm.state.quest_due - realm.state.time, realm.settings
  print("There is no active quest. ", wait > 0 and "The next is due in " .. format.clock(wait) .. "." or "One is due.")
  local needs = "It takes four online heroes of level %d or more, logged in for %s."
  print(needs:format(settings.quest_min_level, format.duration(settings.quest_min_login)))
end

---@param realm IdleRealm
local function quest(realm)
  local current, party = realm.state.quest, {}
  if not current then return no_quest(realm) end
  for i, id in ipairs(current.party) do
    party[i] = realm.heroes:view(id)
  end
  local news = require "rules.news"
  print(news.names(party), " are on a quest to ", news.sentence(current.text))
  print(require("rules.quests").task(realm))
  for _, hero in ipairs(party) do
    if hero.presence == "away" then
      print(hero.name, " is away, and the quest cannot finish until all four are back.")
    elseif current.points then
      print(("%s is at [%d,%d]."):format(hero.name, realm:place(hero)))
    end
  end
end

---@param realm IdleRealm
---@param args string
---@return false?
local function top(realm, args)
  local count, rows = arguments.count(args, LONGEST_TOP), {}
  if not count then return false end
  for place, hero in ipairs(require("rules.ranking").best(realm, count)) do
    rows[place] = { place, hero.name, hero.level, hero.class, format.clock(realm:clock(hero)), hero.sum, hero.presence }
  end
  if #rows == 0 then return print('There are no heroes yet. Be the first: "register CLASS".') end
  ---@param title string
  local function right(title) return { title = title, align = "right" } end
  print(
    text.table(rows, { right("#"), "Name", right("Level"), "Class", right("Next level"), right("Items"), "Status" })
  )
end

---@param realm IdleRealm
---@param args string
---@return false?
local function list_news(realm, args)
  local news = require "rules.news"
  local count = arguments.count(args, news.KEPT)
  if not count then return false end
  if realm.state.news == 0 then print("Nothing has happened yet, which is the spirit of the thing.") end
  for _, event in ipairs(news.latest(realm, count)) do
    print(text.style(format.duration(math.floor(now()) - event.time) .. " ago: ", "quiet"), event.story)
  end
end

---@param realm IdleRealm
local function info(realm)
  local state, admins = realm.state, { script.owner.name }
  for _, id in ipairs(store:keys("admins")) do
    admins[#admins + 1] = realm.heroes:field(id, "name")
  end
  print(require("screens.theme").summary(realm))
  print(("Heroes: %d, with %d online and %d away."):format(state.heroes, #realm.roster.ids, #realm:queue("away")))
  print("They idle ", require("state.area").described(), ".")
  print("Admins: ", table.concat(admins, ", "), ", and any wizard.")
  print("Realm time: ", format.clock(state.time), ".")
  if state.paused then print("The realm is paused", state.paused ~= "" and ": " .. state.paused or ".") end
end

---@type IdleCommand[]
local commands = {
  { name = "whoami", link = "whoami", help = "Your level, class and clock.", run = whoami },
  { name = "status", link = "status", usage = "[NAME]", help = "All about a hero.", run = status },
  {
    name = "inventory",
    aliases = { "gear" },
    link = "gear",
    usage = "[NAME]",
    help = 'A hero\'s items. Also "gear".',
    run = inventory,
  },
  { name = "quest", link = "quest", help = "Who is questing, and for what.", run = quest },
  { name = "top", link = "top", usage = "[N]", help = "The best heroes.", run = top },
  { name = "news", usage = "[N]", help = "What happened lately.", run = list_news },
  { name = "info", help = "The theme, counts and admins.", run = info },
}

return { commands = commands }
