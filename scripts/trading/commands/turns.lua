-- The course of a run in the world: starting, arriving, fighting and resigning.
local current_rules = require "state.current_rules"
local daily = require "state.daily"
local district = require "state.district"
local format = require "format"
local runs = require "rules.runs"
local saved_runs = require "state.saved_runs"
local run_panel = require "screens.run_panel"
local trader = require "screens.trader"

local turns = {}

---Every fault goes to @errors. The owner is told of the first since the data file was loaded.
---@param faults string[]
local function report(faults)
  for _, fault in ipairs(faults) do
    warn(fault)
    if not store:get("reported") and script.owner.connected then
      store:set("reported", true)
      script.owner:tell(fault, ' "@errors #', script.id, '" lists any more.')
    end
  end
end

---Ends a command: tells what happened, keeps the run or closes it, and says what to do next.
---@param player Object
---@param play TradingPlay
---@param screen? Text Shown after the news, unless the run is over or in a fight.
function turns.conclude(player, play, screen)
  for _, item in ipairs(play.news) do
    local own, public = require("screens.news").word(item)
    if own then player:tell(own) end
    if public then district.tell_others(player, public) end
    if item.kind == "foe_beaten" then signal("foe_beaten", player) end
  end
  report(play.faults)
  saved_runs.keep(player, play)
  if play.run.ending or district.place(play.rules, player.location) then run_panel.show(player, play) end
  if play.run.ending then return require("commands.endings").close(player, play) end
  if screen and not play.run.fight then player:tell(screen) end
  player:tell(require("screens.footer").text(play))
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
  if play.run.fight then refuse(require("screens.footer").cornered(play.run.fight.name)) end
  return play
end

---The room of a place, which is built again if it has been recycled.
---@param place TradingPlace
---@return Object
function turns.room_of(place)
  if not district.room(place) then district.build(current_rules.load(), require("commands.list").COMMANDS) end
  return assert(district.room(place))
end

---@param play TradingPlay
local function go_to_run(play)
  local room = turns.room_of(runs.place(play))
  if me.location == room then return show_day(me, play) end
  me:move(room)
end

---Uses up today's try of `me`.
---@return integer date
local function claim_daily()
  local records = require "state.records"
  if me:flag "guest" then
    refuse("The daily run gives each player one try, so it is not for guests. Try ", text.command("trade short"), ".")
  end
  if records.get(me, "daily") == daily.today() then
    local wait = format.duration(daily.until_next())
    refuse(
      "You have had today's daily run. The next opens at 00:00 UTC, in ",
      wait,
      ".\nType ",
      text.command("scores daily"),
      " to see how you stand."
    )
  end
  records.set(me, "daily", daily.today())
  return daily.open()
end

---@param run TradingRun
---@param kind string
---@return string
local function resign_hint(run, kind)
  local matches = kind == "" or kind == "short" and run.short or kind == "daily" and run.daily == daily.today()
  if matches then return "" end
  return kind == "daily" and ' For today\'s daily run, finish it or "resign".' or ' For a short one, "resign" first.'
end

---Starts a run, or returns to the one that `me` has.
---@param kind string "short", "daily", or "" for a full run.
function turns.enter(kind)
  if me.type ~= "player" then refuse("Only players can trade.") end
  local play = saved_runs.open(me)
  if play then
    print("You return to your run.", resign_hint(play.run, kind))
    return go_to_run(play)
  end
  local date = kind == "daily" and claim_daily() or nil
  play = require("rules.days").begin(current_rules.load(), daily.quotes(date, 1))
  play.run.short, play.run.daily, play.run.serial = kind == "short", date, store:add("serial", 1)
  saved_runs.keep(me, play)
  watch(me) -- to erase the run and the record if the player is deleted
  signal("started", me)
  print(trader.opening(play))
  for _, item in ipairs(play.news) do
    print((require("screens.news").word(item)))
  end
  play.news = {}
  go_to_run(play)
end

function turns.visit()
  if saved_runs.exists(me) then return turns.enter "" end
  me:move(turns.room_of(current_rules.load().locations[1]))
end

---@param player Object Someone who has just come into a room of the district.
function turns.arrive(player)
  local play = saved_runs.open(player)
  local place = play and district.place(play.rules, player.location)
  if not (play and place) then return end
  if place ~= runs.place(play) then
    if play.run.fight then
      player:tell(play.run.fight.name, " has not finished with you, and drags you back.")
      return player:move(turns.room_of(runs.place(play)))
    end
    play.quotes = daily.quotes(play.run.daily, play.run.day + 1)
    require("rules.days").pass(play, place)
  end
  show_day(player, play)
end

---@param player Object Someone who has just left a room of the district.
function turns.leave(player)
  local gone = saved_runs.exists(player) and not district.place(current_rules.load(), player.location)
  if gone then run_panel.hide(player) end
end

---@param player Object
function turns.update_panel(player)
  local play = district.place(current_rules.load(), player.location) and saved_runs.open(player)
  if play then run_panel.show(player, play) end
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
  require("rules.fights")[move](play)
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
