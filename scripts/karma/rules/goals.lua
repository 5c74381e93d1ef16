-- Progress towards the goals of the active missions. A goal stays met once it is.
local empires = require "rules.empires"
local powerups = require "rules.powerups"

local goals = {}

-- A head count is a product of doubles, which may fall just short of the whole number that it stands for.
local TOLERANCE = 1e-6

---Goals are stored by what they ask, so that progress outlasts a change of their order.
---@param goal KarmaGoal
---@return string
local function key(goal) return goal.workflow .. ":" .. goal.target .. ":" .. (goal.project or goal.amount) end

---@param play KarmaPlay
---@return KarmaEntry[]
function goals.active_missions(play)
  local active = {}
  for _, mission in ipairs(play.rules.kinds.mission) do
    local progress = play.game.missions[mission.gestalt]
    if progress and not progress.done then active[#active + 1] = mission end
  end
  return active
end

---How many missions are done.
---@param play KarmaPlay
---@return integer
function goals.completed(play)
  local count = 0
  for _, mission in ipairs(play.rules.kinds.mission) do
    local progress = play.game.missions[mission.gestalt]
    if progress and progress.done then count = count + 1 end
  end
  return count
end

---@param play KarmaPlay
---@param token string
---@return number
function goals.head_count(play, token) return play.game.profiles * (play.game.tokens[token] or 0) / 100 end

---@param play KarmaPlay
---@param mission KarmaEntry
---@param goal KarmaGoal
---@return boolean met
---@return number so_far Towards its amount.
function goals.progress(play, mission, goal)
  local progress = play.game.missions[mission.gestalt]
  local met = progress.met ~= nil and progress.met[key(goal)] == true
  if goal.workflow == "integrate_profiles" then return met, goals.head_count(play, goal.target) end
  return met, progress.collected and progress.collected[key(goal)] or 0
end

---@param play KarmaPlay
---@param mission KarmaEntry
---@param goal KarmaGoal
local function meet(play, mission, goal)
  local progress = play.game.missions[mission.gestalt]
  progress.met = progress.met or {}
  progress.met[key(goal)] = true
end

---Whether the empire as it stands meets a goal. Some goals need an action instead.
---@param play KarmaPlay
---@param goal KarmaGoal
---@return boolean
local function holds(play, goal)
  if goal.workflow == "buy_perp" then return empires.has(play, goal.target) end
  if goal.workflow == "integrate_profiles" then
    return goals.head_count(play, goal.target) + TOLERANCE >= goal.amount
  end
  if goal.workflow ~= "buy_powerup" then return false end
  for _, perp in ipairs(play.game.perps) do
    if (goal.project or perp.gestalt) == perp.gestalt and powerups.has(perp, goal.target) then return true end
  end
  return false
end

---Meets those goals of a mission that the empire meets as it stands.
---@param play KarmaPlay
---@param mission KarmaEntry
---@return boolean complete
function goals.review(play, mission)
  local complete = true
  for _, goal in ipairs(mission.goals) do
    if holds(play, goal) then meet(play, mission, goal) end
    complete = goals.progress(play, mission, goal) and complete
  end
  return complete
end

---Counts an action towards every active goal that asks for it.
---@param play KarmaPlay
---@param workflow string
---@param target string
---@param amount? integer For actions that add up.
function goals.count(play, workflow, target, amount)
  for _, mission in ipairs(goals.active_missions(play)) do
    local progress = play.game.missions[mission.gestalt]
    for _, goal in ipairs(mission.goals) do
      if goal.workflow == workflow and goal.target == target then
        local total = amount and amount + select(2, goals.progress(play, mission, goal))
        progress.collected = progress.collected or {}
        progress.collected[key(goal)] = total
        if not total or total >= goal.amount then meet(play, mission, goal) end
      end
    end
  end
end

return goals
