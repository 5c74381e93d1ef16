-- Words that several screens share.
local advice = require "screens.advice"
local database = require "rules.database"
local format = require "format"
local goals = require "rules.goals"
local powerups = require "rules.powerups"
local resources = require "rules.resources"
local workers = require "rules.workers"

local phrases = {}

local NOUNS = { boost = "image boost" }

---@param amount number
---@return string
function phrases.percent(amount) return (amount > 0 and amount < 10 and "%.2f%%" or "%.0f%%"):format(amount) end

---Tokens with their shares, in the ruleset's order. Origin tokens are never shown.
---@param play KarmaPlay
---@param amounts table<string, number>
---@return string
function phrases.shares(play, amounts)
  local words = {}
  for _, token in ipairs(play.rules.kinds.token) do
    if amounts[token.gestalt] then words[#words + 1] = token.title .. " " .. phrases.percent(amounts[token.gestalt]) end
  end
  return #words > 0 and table.concat(words, ", ") or "nothing"
end

---@param play KarmaPlay
---@param set KarmaSet
---@return string
function phrases.set(play, set)
  return resources.profiles(play, set.size) .. " from " .. database.source_title(play, set)
end

---@param entry KarmaEntry
---@return string
function phrases.noun(entry) return entry.is_supertoken and "supertoken" or NOUNS[entry.kind] or entry.kind end

---A token's sentence about a number of people. The sentence is data, so it is cut at its "%s" and never formatted.
---@param token KarmaEntry
---@param field "findings_text"|"knowledge_text"
---@param people number
---@return string
function phrases.about(token, field, people)
  local sentence, count = token[field] or "", format.number(people)
  local at = sentence:find("%s", 1, true)
  return at and sentence:sub(1, at - 1) .. count .. sentence:sub(at + 2) or token.title .. ": " .. count .. " people"
end

---@param play KarmaPlay
---@param worker KarmaWorker
---@return Text
function phrases.state(play, worker)
  local phase = workers.phase(play, worker)
  if phase == "charging" then return "charging, " .. workers.time_left(play, worker) .. " left" end
  return phase == "ready" and text.style(phase, "bold green") or phase
end

---@param play KarmaPlay
---@param perp KarmaPerp A contact or project.
---@return string
function phrases.figures(play, perp)
  local cost, amount, risk = powerups.figures(play, perp)
  return ("%s a charge for about %s and %s %s"):format(
    resources.money(play, cost),
    resources.profiles(play, amount),
    resources.signed(-risk),
    play.words.karma
  )
end

---@param play KarmaPlay
---@param goal KarmaGoal
---@return string
local function task(play, goal)
  local entries = play.rules.entries
  local target, workflow = entries[goal.target].title, goal.workflow
  if workflow == "buy_perp" then return "Buy " .. target end
  if workflow == "buy_powerup" then
    return "Install " .. target .. (goal.project and " in " .. entries[goal.project].title or "")
  end
  if workflow == "charge_perp" then return "Charge " .. target end
  if workflow == "upgrade_token" then return "Charge and collect the token " .. target end
  if workflow == "collect_cash" then return "Collect " .. resources.money(play, goal.amount) .. " from " .. target end
  if workflow == "collect_profiles" then
    return "Collect " .. resources.profiles(play, goal.amount) .. " from " .. target
  end
  return "Have " .. target .. " on file for " .. format.count(goal.amount, "person", "people")
end

---@param play KarmaPlay
---@param mission KarmaEntry An active one.
---@param goal KarmaGoal
---@return string words
---@return boolean met
function phrases.goal(play, mission, goal)
  local met, so_far = goals.progress(play, mission, goal)
  local note = met and " (done)" or so_far >= 1 and " (" .. format.number(math.floor(so_far)) .. " so far)" or ""
  return task(play, goal) .. note, met
end

---@param play KarmaPlay
---@param mission KarmaEntry
---@return string
function phrases.rewards(play, mission)
  local words = {}
  for _, reward in ipairs(mission.rewards) do
    local amount = format.number(reward.amount)
    words[#words + 1] = ({
      cash_value = resources.money(play, reward.amount),
      xp_value = amount .. " XP",
      karma_value = amount .. " " .. play.words.karma,
      ap_value = amount .. " AP",
      collect_amount = #mission.provided_tokens > 0 and resources.profiles(play, reward.amount) or nil,
    })[reward.target]
  end
  return #words > 0 and format.list(words) or "a warm glow"
end

---A mission with its goals and rewards.
---@param play KarmaPlay
---@param mission KarmaEntry
---@return Text
function phrases.briefing(play, mission)
  local lines = { text.style({ "Mission: ", mission.title }, "heading") }
  if mission.description then lines[#lines + 1] = { "\n", mission.description } end
  if play.game.missions[mission.gestalt].done then return lines end
  for _, goal in ipairs(mission.goals) do
    lines[#lines + 1] = { "\n", text.decoration("  - "), (phrases.goal(play, mission, goal)) }
  end
  return { lines, "\n  Reward: ", phrases.rewards(play, mission) }
end

---The figures on one line, and the next step.
---@param play KarmaPlay
---@return Text
function phrases.footer(play)
  local game = play.game
  local figures = ("%s %s, XP %s, level %d, AP %d/%d, %s %d."):format(
    play.words.Cash,
    resources.money(play, game.cash),
    format.number(game.xp),
    play.level.number,
    resources.ap(play),
    play.level.ap_max,
    play.words.karma,
    game.karma
  )
  return { text.style(figures, "quiet"), "\n", advice.next(play) }
end

return phrases
