-- The screens about a whole empire. They change nothing.
local empires = require "rules.empires"
local format = require "format"
local goals = require "rules.goals"
local phrases = require "screens.phrases"
local resources = require "rules.resources"
local workers = require "rules.workers"

local overviews = {}

---@param play KarmaPlay
---@return table<integer, KarmaPerp[]>
local function children_by_parent(play)
  local children = {}
  for _, perp in ipairs(play.game.perps) do
    children[perp.id] = {}
    if perp.parent then table.insert(children[perp.parent], perp) end
  end
  return children
end

---The empire as a tree. A screen reader is spared the branches.
---@param play KarmaPlay
---@return Text
function overviews.tree(play)
  local children, lines = children_by_parent(play), {}
  local function draw(perp, branch, indent)
    local entry, worker = empires.entry(play, perp), workers.at(play, perp)
    local label = entry and entry.title or perp.gestalt
    if perp.parent then label = label .. " (" .. (entry and perp.kind or "dormant") .. ")" end
    local state = worker and phrases.state(play, worker)
    lines[#lines + 1] = { text.decoration(branch), state and label .. ": " or label, state or "", "\n" }
    for i, child in ipairs(children[perp.id]) do
      local last = i == #children[perp.id]
      draw(child, indent .. (last and "`- " or "|- "), indent .. (last and "   " or "|  "))
    end
  end
  draw(play.game.perps[1], "", "")
  return lines
end

---@param play KarmaPlay
---@return Text[][]
local function figures(play)
  local game, level = play.game, play.level
  local ap, next_level = resources.ap(play), play.rules.levels[level.number + 1]
  local regain = ap < level.ap_max and ", next in " .. format.duration(resources.ap_wait(play)) or ""
  local promotion = next_level and ", next level at " .. format.number(next_level.xp_min) or ""
  local waiting = #game.queue > 0 and ", " .. format.count(#game.queue, "set") .. " to integrate" or ""
  return {
    { play.words.Cash, resources.money(play, game.cash) .. " (" .. resources.money(play, game.spent) .. " spent)" },
    { "Level", level.number },
    { "XP", format.number(game.xp) .. promotion },
    { "AP", ap .. "/" .. level.ap_max .. regain },
    { play.words.Karma, game.karma .. " (" .. resources.standing(game.karma) .. ")" },
    { play.words.Profiles, format.number(game.profiles) .. " of " .. format.number(game.capacity) .. waiting },
  }
end

---@param play KarmaPlay
---@param offers integer Those from other players.
function overviews.status(play, offers)
  print(text.style({ me, "'s data empire" }, "heading"))
  local rows, phases = figures(play), { ready = {}, charging = {}, idle = {} }
  for _, worker in ipairs(workers.all(play)) do
    local phase = workers.phase(play, worker)
    local time = phase == "charging" and " (" .. workers.time_left(play, worker) .. ")" or ""
    table.insert(phases[phase], worker.entry.title .. time)
  end
  for _, heading in ipairs { "Ready", "Charging", "Idle" } do
    local titles = phases[heading:lower()]
    if #titles > 0 then rows[#rows + 1] = { heading, table.concat(titles, ", ") } end
  end
  if offers > 0 then rows[#rows + 1] = { "Offers", { offers, " to answer: ", text.command("offers") } } end
  for _, mission in ipairs(goals.active_missions(play)) do
    for _, goal in ipairs(mission.goals) do
      local words, met = phrases.goal(play, mission, goal)
      if not met then rows[#rows + 1] = { "Goal", words } end
    end
  end
  print(text.table(rows))
end

---@param play KarmaPlay
function overviews.missions(play)
  for _, mission in ipairs(goals.active_missions(play)) do
    print(phrases.briefing(play, mission))
  end
  local done, all = goals.completed(play), #play.rules.kinds.mission
  print("You have completed ", done, " of ", format.count(all, "mission"), ".")
  if done == all then print("All that is left is to top the ", text.command("ranking"), ".") end
end

---@param play KarmaPlay
function overviews.tokens(play)
  local game, rows, any_derived = play.game, {}, nil
  for _, token in ipairs(play.rules.kinds.token) do
    local amount = game.tokens[token.gestalt]
    if amount then
      local worker = token.contained_tokens[1] and workers.of(play, token.gestalt)[1]
      local title = token.is_supertoken and text.style({ token.title, " (super)" }, "bold") or token.title
      local people = format.number(game.profiles * amount / 100)
      rows[#rows + 1] = { title, phrases.percent(amount), people, worker and phrases.state(play, worker) }
      any_derived = any_derived or worker
    end
  end
  if #rows == 0 then
    return print(
      "Your ",
      play.words.database,
      " knows nothing about anybody. Integrate some ",
      play.words.profiles,
      "."
    )
  end
  print(
    "Your ",
    play.words.database,
    " holds ",
    resources.profiles(play, game.profiles),
    ". A token is one kind of fact about them."
  )
  local share, people = { title = "Share", align = "right" }, { title = "People", align = "right" }
  print(text.table(rows, { "Token", share, people, any_derived and "Derived" }))
  print('Type "tokens NAME" for more.', any_derived and " A derived token can be charged and collected." or "")
end

return overviews
