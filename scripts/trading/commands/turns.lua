-- The course of a run in the world: starting, arriving, fighting and ending.
local hints = require "screens/footer"
local district = require "state/district"
local format = require "format"
local news = require "screens/news"
local game_file = require "rules/game_file"
local runs = require "rules/runs"
local saved_runs = require "state/saved_runs"
local trader = require "screens/trader"

local turns = {}

local SCORES_KEPT = 25

---Tells the others in a trader's room.
---@param player Object
---@param ... Text
function turns.gossip(player, ...)
  local room = player.location
  if not district.place(game_file.load(), room) then return end
  if player == me then return room:tell_others(player, ...) end
  for _, witness in ipairs(room:contents("player")) do
    if witness ~= player then witness:tell(player, ...) end
  end
end

---Every fault goes to @errors. The owner is told of the first since the data file was loaded.
---@param faults string[]
local function report(faults)
  for _, fault in ipairs(faults) do
    warn(fault)
    if not store:get("reported") and script.owner.connected then
      store:set("reported", true)
      script.owner:tell("trading/data.lua: ", fault, ' "@errors #', script.id, '" lists any more.')
    end
  end
end

---@param player Object
---@param play TradingPlay
local function close(player, play)
  local run, ending, score = play.run, assert(play.run.ending), runs.score(play.run)
  local entry = { name = player.name, score = score, day = run.day, level = runs.level(score) }
  entry.reason, entry.message = ending.reason, ending.message
  local rank = require("scores").record(trader.score_path(run.short), entry, SCORES_KEPT)
  saved_runs.erase(player)
  unwatch(player)
  player:tell(trader.ending(entry, rank))
  turns.gossip(player, "'s run is over. ", news.sentence(ending.message))
  if rank ~= 1 then return end
  local list = run.short and "short runs" or "full runs"
  for _, place in ipairs(play.rules.locations) do
    local room = district.room(place)
    if room then room:tell(player, " takes first place for ", list, ", with ", format.number(score), ".") end
  end
end

---Ends a command: tells what happened, keeps the run or closes it, and says what to do next.
---@param player Object
---@param play TradingPlay
---@param screen? Text Shown after the news, unless the run is over or in a fight.
function turns.conclude(player, play, screen)
  for _, item in ipairs(play.news) do
    local own, public = news.word(item)
    if own then player:tell(own) end
    if public then turns.gossip(player, public) end
  end
  report(play.faults)
  player:gmcp("Trading", trader.figures(play))
  if play.run.ending then return close(player, play) end
  saved_runs.keep(player, play.run)
  if screen and not play.run.fight then player:tell(screen) end
  player:tell(hints.footer(play))
end

---@param player Object
---@param play TradingPlay
local function show_day(player, play)
  player:tell(trader.dateline(play))
  turns.conclude(player, play, trader.prices(play))
end

---The run of `me`, wherever it stands.
---@return TradingPlay
function turns.own_play()
  local play = saved_runs.open(me)
  if not play then
    refuse("You have no run. Type ", text.command("trade short"), " or ", text.command("trade"), " to start one.")
  end
  return assert(play)
end

---The run of `me`, who must be where it stands.
---@return TradingPlay
local function play_here()
  local play = turns.own_play()
  if district.place(play.rules, me.location) ~= runs.place(play) then
    refuse("Your run stands at ", runs.place(play).name, ". Type ", text.command("trade"), " to return to it.")
  end
  return play
end

---The run of `me`, who must be where it stands and not in a fight.
---@return TradingPlay
function turns.free_play()
  local play = play_here()
  if play.run.fight then refuse(hints.cornered(play.run.fight.name)) end
  return play
end

---@param place TradingPlace
---@return Object
local function room_of(place)
  if not district.room(place) then district.build(game_file.load(), require("commands/list").COMMANDS) end
  return assert(district.room(place))
end

---@param play TradingPlay
local function go_to_run(play)
  local room = room_of(runs.place(play))
  if me.location == room then return show_day(me, play) end
  me:move(room)
end

---Starts a run, or returns to the one that `me` has.
---@param short boolean
function turns.enter(short)
  if me.type ~= "player" then refuse("Only players can trade.") end
  local play = saved_runs.open(me)
  if play then
    local hint = short and not play.run.short and ' For a short one, "resign" first.' or ""
    print("You return to your run.", hint)
    return go_to_run(play)
  end
  play = require("rules/days").begin(game_file.load(), short)
  play.run.serial = store:add("serial", 1)
  saved_runs.keep(me, play.run)
  watch(me) -- to erase the run if the player is deleted
  print(trader.opening(play))
  for _, item in ipairs(play.news) do
    print((news.word(item)))
  end
  play.news = {}
  go_to_run(play)
end

function turns.visit()
  if saved_runs.exists(me) then return turns.enter(false) end
  me:move(room_of(game_file.load().locations[1]))
end

---@param player Object Someone who has just come into a room of the district.
function turns.arrive(player)
  local play = saved_runs.open(player)
  local place = play and district.place(play.rules, player.location)
  if not (play and place) then return end
  if place ~= runs.place(play) then
    if play.run.fight then
      player:tell(play.run.fight.name, " has not finished with you, and drags you back.")
      return player:move(room_of(runs.place(play)))
    end
    require("rules/days").pass(play, place)
  end
  show_day(player, play)
end

---Shows a trader who connects in the district where they were.
---@param player Object
function turns.remind(player)
  local play = saved_runs.open(player)
  if play and district.place(play.rules, player.location) == runs.place(play) then show_day(player, play) end
end

---@param move "attack"|"flee"
function turns.fight(move)
  local play = play_here()
  if not play.run.fight then
    refuse("Nobody is fighting you. Type ", text.command("prices"), " to get on with trade.")
  end
  require("rules/fights")[move](play)
  turns.conclude(me, play, trader.prices(play))
end

function turns.ask_to_resign()
  local run = turns.own_play().run
  local question = { "End this run for good, with a score of ", format.number(runs.score(run)), "?" }
  require("confirm").ask(question, "resign", run.serial)
end

---@param serial integer The run that the question was about.
function turns.resign(serial)
  local play = turns.own_play()
  if play.run.serial ~= serial then refuse("That run is over already, and your new one goes on.") end
  runs.finish(play.run, "quit", "Resigned")
  turns.conclude(me, play)
end

return turns
