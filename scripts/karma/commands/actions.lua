-- The commands that change a game: each finds what the player means, refuses with the obstacle or acts, and
-- lets the missions catch up.
local database = require "rules.database"
local empires = require "rules.empires"
local match = require "match"
local missions = require "rules.missions"
local names = require "commands.names"
local parse = require "parse"
local powerups = require "rules.powerups"
local purchases = require "rules.purchases"
local workers = require "rules.workers"

local actions = {}

local FOR_SALE = { "city", "agent", "contact", "proxy", "project", "pusher", "client", "token", "powerup" }

---@param action string
---@param reason string?
local function refuse_if(action, reason)
  if reason then refuse("You can't ", action, ": ", reason, ".") end
end

---@param play KarmaPlay
---@return KarmaEntry[]
local function on_offer(play)
  local entries = { unpack(play.rules.kinds.boost) }
  for _, offer in ipairs(purchases.from(play)) do
    entries[#entries + 1] = offer.entry
  end
  return entries
end

---The entry that a name means, from among some likely ones or else from all that has a price.
---@param play KarmaPlay
---@param typed string
---@param likely? KarmaEntry[] The default is what is on offer.
---@return KarmaEntry
function actions.find(play, typed, likely)
  local entry = names.entry(typed, likely or on_offer(play))
  for _, kind in ipairs(FOR_SALE) do
    entry = entry or names.entry(typed, play.rules.kinds[kind])
  end
  if not entry then refuse('There is nothing called "', typed, '". Type "shop" to see what is for sale.') end
  return assert(entry)
end

---@param play KarmaPlay
---@param entry KarmaEntry
---@return string
local function why_not_offered(play, entry)
  if entry.kind == "powerup" then return 'it is a powerup, so type "install ' .. entry.handle .. ' in PROJECT"' end
  if #entry.sellers == 0 then return "it is not for sale" end
  return "it comes only through " .. purchases.titles(play, entry.sellers, "or")
end

---@param play KarmaPlay
---@param args string
function actions.buy(play, args)
  local entries = on_offer(play)
  local name, parent_name = names.split(play, args, "for", entries, names.owned(play))
  local entry, chosen = actions.find(play, name, entries), {}
  for _, perp in ipairs(parent_name and names.perps(play, parent_name) or {}) do
    chosen[perp.id] = true
  end
  local parents, reason = {}, nil
  for _, offer in ipairs(purchases.of(play, entry)) do
    if not parent_name or chosen[offer.parent and offer.parent.id or 1] then
      local obstacle = purchases.obstacle(play, offer)
      if not obstacle then parents[#parents + 1] = offer.parent or false end
      if not reason or not purchases.is_taken(play, offer) then reason = obstacle end
    end
  end
  if #parents == 0 then refuse_if("buy " .. entry.title, reason or why_not_offered(play, entry)) end
  purchases.buy(play, { entry = entry, parent = names.only(play, parents, "buy " .. entry.handle .. " for ") or nil })
  missions.settle(play)
end

---@class KarmaChore
---@field verb string
---@field phase string The phase in which a worker is due for it.
---@field obstacle fun(play: KarmaPlay, worker: KarmaWorker): string?
---@field perform fun(play: KarmaPlay, worker: KarmaWorker)

local CHARGE = { verb = "charge", phase = "idle", obstacle = workers.charge_obstacle, perform = workers.charge }
local COLLECT = { verb = "collect", phase = "ready", obstacle = workers.collect_obstacle, perform = workers.collect }

---@param play KarmaPlay
---@param chore KarmaChore
local function do_for_all(play, chore)
  local done = 0
  for _, worker in ipairs(workers.all(play)) do
    if workers.phase(play, worker) == chore.phase then
      local reason = chore.obstacle(play, worker)
      if done == 0 then refuse_if(chore.verb .. " " .. worker.entry.title, reason) end
      if reason then return empires.report(play, { kind = "stopped", title = worker.entry.title, reason = reason }) end
      chore.perform(play, worker)
      missions.settle(play)
      done = done + 1
    end
  end
  if done > 0 then return end
  local soonest = workers.soonest(play)
  local hint = soonest and soonest.entry.title .. " has " .. workers.time_left(play, soonest) .. " left. " or ""
  refuse("Nothing is ", chore.phase, ". ", hint, 'Type "status" to see how things stand.')
end

---@param play KarmaPlay
---@param args string
---@param chore KarmaChore
local function do_chore(play, args, chore)
  if args:lower() == "all" then return do_for_all(play, chore) end
  local entry = names.entry(args, workers.entries(play))
  if not entry then
    local owned = names.candidates(args, names.owned(play))
    if #owned == 1 then
      local reason = 'only contacts, projects, clients and derived tokens work. See "shop %s" for what it offers'
      refuse_if(chore.verb .. " " .. owned[1].title, reason:format(owned[1].handle))
    end
    refuse('You have no contact, project, client or derived token called "', args, '". Type "status" to list them.')
    return
  end
  local twins = names.narrow(args, workers.of(play, entry.gestalt))
  local worker = twins[1]
  for i = #twins, 1, -1 do
    if workers.phase(play, twins[i]) == chore.phase then worker = twins[i] end
  end
  refuse_if(chore.verb .. " " .. entry.title, chore.obstacle(play, worker))
  chore.perform(play, worker)
  missions.settle(play)
end

---@param play KarmaPlay
---@param args string
function actions.charge(play, args) do_chore(play, args, CHARGE) end

---@param play KarmaPlay
---@param args string
function actions.collect(play, args) do_chore(play, args, COLLECT) end

---@param play KarmaPlay
---@param args string
function actions.integrate(play, args)
  local queue = play.game.queue
  refuse_if("integrate", database.obstacle(play))
  for _ = 1, args == "" and 1 or parse.amount(args, #queue, "integrate that many sets") do
    if #queue == 0 then return end -- a tutorial has taken the rest
    local reason = database.obstacle(play)
    if reason then
      return empires.report(play, { kind = "stopped", title = database.source_title(play, queue[1]), reason = reason })
    end
    database.integrate(play, 1)
    missions.settle(play)
  end
end

---The powerups that some projects offer.
---@param play KarmaPlay
---@param projects KarmaEntry[]
---@return KarmaEntry[]
local function powerups_of(play, projects)
  local entries = {}
  for _, project in ipairs(projects) do
    for _, offer in ipairs(project.powerups) do
      entries[#entries + 1] = play.rules.entries[offer.gestalt]
    end
  end
  return entries
end

---Reads "POWERUP in PROJECT", where the project may be left out if only one fits.
---@param play KarmaPlay
---@param args string
---@param verb "install"|"sell"
---@return KarmaPerp project
---@return KarmaPowerupOffer offer
local function find_powerup(play, args, verb)
  local word, owned = verb == "sell" and "from" or "in", names.owned(play, "project")
  if #owned == 0 then refuse('Powerups go in projects, and you have none yet. Type "shop" to find one.') end
  local name, project_name = names.split(play, args, word, play.rules.kinds.powerup, owned)
  local projects = project_name and names.perps(play, project_name, "project") or play.game.perps
  if project_name then owned = { play.rules.entries[projects[1].gestalt] } end
  local entry = names.entry(name, powerups_of(play, owned))
    or refuse('No powerup called "', name, '" fits. Type "shop ', owned[1].handle, '" to see those that do.')
  ---@cast entry KarmaEntry
  local offering, fitting = {}, {}
  for _, project in ipairs(projects) do
    if project.kind == "project" and empires.entry(play, project) and powerups.offer(play, project, entry.gestalt) then
      offering[#offering + 1] = project
      if powerups.has(project, entry.gestalt) == (verb == "sell") then fitting[#fitting + 1] = project end
    end
  end
  local project = #fitting > 0 and names.only(play, fitting, ("%s %s %s "):format(verb, entry.handle, word))
    or offering[1]
  return project, assert(powerups.offer(play, project, entry.gestalt))
end

---@param play KarmaPlay
---@param args string
function actions.install(play, args)
  local project, offer = find_powerup(play, args, "install")
  local reason, needs_slot = powerups.obstacle(play, project, offer)
  if needs_slot then
    local for_sale = select(3, powerups.slots(play, project, offer.kind)) > 0
    local command = ('"slots %s %s 1"'):format(empires.handle(play, project), offer.kind)
    reason = reason .. (for_sale and ". Add one with " .. command or ". Sell a powerup to make room")
  end
  refuse_if("install " .. play.rules.entries[offer.gestalt].title, reason)
  powerups.install(play, project, offer)
  missions.settle(play)
end

---@param play KarmaPlay
---@param args string
function actions.sell(play, args)
  if #names.owned(play, "project") == 0 then
    refuse(
      '"sell" takes a powerup out of a project, and you have none. ',
      'To sell data, "charge" a client, or "offer" it to another player.'
    )
  end
  local project, offer = find_powerup(play, args, "sell")
  local title = play.rules.entries[offer.gestalt].title
  refuse_if("sell " .. title, not powerups.has(project, offer.gestalt) and "it is not installed" or nil)
  powerups.sell(play, project, offer)
  missions.settle(play)
end

---@param play KarmaPlay
---@param args string
---@return false?
function actions.slots(play, args)
  local rest, amount = parse.last(args)
  local name, word = parse.last((rest:gsub("[Tt]eam [Mm]ember", "teammember")))
  if name == "" then return false end
  word = word:lower():gsub("s$", "")
  local kind = word == "server" and "ad" or match.one(word, powerups.KINDS, { what = "kind of slot" })
  local project = names.only(play, names.perps(play, name, "project"), "slots ", " " .. kind .. " " .. amount)
  local title = play.rules.entries[project.gestalt].title
  local action = "add " .. powerups.NOUNS[kind] .. " slots to " .. title
  local count = parse.amount(amount, select(3, powerups.slots(play, project, kind)), action)
  refuse_if(action, powerups.slot_obstacle(play, project, kind, count))
  powerups.buy_slots(play, project, kind, count)
  return nil
end

return actions
